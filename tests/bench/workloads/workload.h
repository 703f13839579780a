#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <functional>
#include <string>
#include <vector>

namespace npuscope::bench {

/// Made-up input in one of the forms that users bring, at any size.
struct Workload {
    std::string name;
    /// In tasks, nodes or instructions.
    std::int64_t usualSize;
    /// Fills an empty folder, and returns what to open.
    std::function<std::filesystem::path(const std::filesystem::path& folder, std::int64_t size)> write;
};

std::vector<Workload> pyptoWorkloads();
std::vector<Workload> ascendWorkloads();
std::vector<Workload> graphWorkloads();
std::vector<Workload> kernelWorkloads();
std::vector<Workload> collectiveWorkloads();
/// Captures of a job from the simulator. Their size is in framework operations.
std::vector<Workload> simulatedWorkloads();

/// Between them, they use every importer.
std::vector<Workload> workloads();
std::filesystem::path writeWorkload(std::string_view name, const std::filesystem::path& folder, std::int64_t size);

/// Makes the folders on the way, and throws if a write fails.
std::ofstream createFile(const std::filesystem::path& path);

/// A JSON array of what `element` gives for `first`, `first + step` and so on below `end`.
void writeList(std::ostream& out, std::int64_t first, std::int64_t end, std::int64_t step,
               const std::function<std::string(std::int64_t)>& element);

/// Looks random, but is the same in each run, and whenever it is asked again.
std::int64_t scattered(std::int64_t seed, std::int64_t limit);

/// Nanoseconds as profilers write them.
std::string microseconds(std::uint64_t nanoseconds);

/// Runs a tool such as `tar`, and throws if it fails.
void runTool(const std::vector<std::string>& command);

} // namespace npuscope::bench
