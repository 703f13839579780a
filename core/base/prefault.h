#pragma once

#include <cstddef>

namespace npuscope {

/// Has the kernel supply a fresh block's pages now, without changing a byte. A spare core can do that for a thread that
/// is about to fill the block, which would otherwise spend a third of its time waiting for them.
void prefault(const void* block, std::size_t bytes);

} // namespace npuscope
