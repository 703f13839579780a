#pragma once

#include "core/kernel/kernel_program.h"

namespace npuscope {

/// The most that one core's memory holds at a time.
struct BufferUse {
    StringId core;
    std::string_view memory;
    std::int64_t peakBytes = 0;
    std::optional<std::int64_t> capacity;
    /// The row whose write brings it to the peak.
    std::uint32_t row = 0;
    std::size_t tensors = 0;

    bool overflows() const { return capacity && peakBytes > *capacity; }
};

/// A named tensor holds room from the start of its first write to the end of its last use. Unnamed results are not
/// counted. The views refer to the priced kernel.
std::vector<BufferUse> bufferUseOf(const KernelProgram& program);

} // namespace npuscope
