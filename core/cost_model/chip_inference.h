#pragma once

#include "core/model/device.h"

#include <map>

namespace npuscope {

/// What the kernels of a device show of its chip.
struct KernelEvidence {
    /// Whether each core has both a cube unit and a vector unit.
    bool hasUnifiedCores = false;
    /// By block count: the number of kernels on cube or unified cores, and on vector cores.
    std::map<std::int64_t, std::int64_t> cubeKernelCounts;
    std::map<std::int64_t, std::int64_t> vectorKernelCounts;
};

/// Fills the family and the core counts that `chip` lacks, where the catalog chips that fit its name, its clock and
/// `evidence` agree on them.
void inferChip(const KernelEvidence& evidence, ChipInfo& chip);

} // namespace npuscope
