#pragma once

namespace npuscope {

/// A visitor made of lambdas.
template <class... Cases>
struct Overloaded : Cases... { // NOLINT(misc-multiple-inheritance)
    using Cases::operator()...;
};

} // namespace npuscope
