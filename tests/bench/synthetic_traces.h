#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace npuscope::bench {

struct SyntheticTrace {
    /// One of `syntheticShapes()`.
    std::string shape;
    std::uint64_t tasks = 1'000'000;
    /// For a core list.
    std::uint64_t lanes = 72;
    bool isIndented = false;
    /// Gives each record its own order of keys.
    bool shufflesKeys = false;
    std::uint64_t seed = 1;
};

/// "ascend": torch_npu's layers, attributes and flows. "nested": call trees, written as they end.
/// "pairs": the same as B and E events. "cores": a PyPTO core list. "simulated": one from the simulator.
std::vector<std::string> syntheticShapes();

void writeSyntheticTrace(const SyntheticTrace& trace, const std::filesystem::path& path);

} // namespace npuscope::bench
