#pragma once

#include "core/model/document.h"
#include "core/model/trace_metadata.h"

namespace npuscope {

/// The figures of a device's chip that analyses compute with.
struct ResolvedChip {
    std::int64_t cubeCoreCount = 0;
    std::int64_t vectorCoreCount = 0;
    std::int64_t coreHertz = 0;
    /// Set where the capture does not tell the value. Text that shows the value must say so.
    bool areCoreCountsAssumed = true;
    bool isClockAssumed = true;

    /// The number of blocks of a kernel that can run at once.
    std::int64_t getCoreCount(CoreType type) const {
        return type == CoreType::Vector || type == CoreType::MixedVector ? vectorCoreCount : cubeCoreCount;
    }
};

/// Completes `stated` from the catalog chip that fits it best. `assumedModel` decides where several fit.
ResolvedChip resolveChip(const ChipInfo& stated, const ChipModel& assumedModel);

/// The same for a device of `document`, or for its first device if `device` is empty.
ResolvedChip resolveChip(const Document& document, std::optional<DeviceId> device = {});

} // namespace npuscope
