#pragma once

#include "core/model/trace.h"

namespace npuscope::test {

/// For RapidCheck properties: up to three lanes of tasks that nest, overlap, touch and have no length, named "a" to
/// "d". Each has an attribute "n", and times are far from zero.
std::shared_ptr<const Trace> randomTrace();

/// A range in and around that trace's span.
TimeRange randomRangeIn(const Trace& trace);

} // namespace npuscope::test
