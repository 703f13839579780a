#pragma once

#include <cstddef>
#include <functional>

namespace npuscope {

unsigned coreCount();

/// Calls `work` once for each index below `count`, on up to `threads` threads including the caller's, and waits.
/// The first exception is rethrown here.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work, unsigned threads = coreCount());

} // namespace npuscope
