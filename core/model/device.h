#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace npuscope {

/// The chip of a device, as far as the capture tells. A value that it does not tell is empty.
struct ChipInfo {
    /// "910B4", or a family such as "910B".
    std::string name;
    std::optional<std::int64_t> cubeCoreCount;
    std::optional<std::int64_t> vectorCoreCount;
    std::optional<std::int64_t> coreHertz;
};

/// One accelerator of one rank. Its lanes refer to it by `Lane::device`.
struct Device {
    /// "NPU 3", "GPU 0". Empty if the input has no label for it.
    std::string label;
    /// Local to its host.
    std::optional<std::int64_t> number;
    /// An index into `Document::parts`.
    std::uint32_t part = 0;
    ChipInfo chip;
};

} // namespace npuscope
