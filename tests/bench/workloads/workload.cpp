#include "tests/bench/workloads/workload.h"

#include "core/base/text.h"
#include "tests/bench/measure.h"

#include <format>

namespace npuscope::bench {

std::vector<Workload> workloads() {
    std::vector<Workload> all;
    for (const auto family :
         {pyptoWorkloads, ascendWorkloads, graphWorkloads, kernelWorkloads, collectiveWorkloads, simulatedWorkloads})
        all.append_range(family());
    return all;
}

std::filesystem::path writeWorkload(std::string_view name, const std::filesystem::path& folder, std::int64_t size) {
    const std::vector<Workload> all = workloads();
    return all.at(std::ranges::find(all, name, &Workload::name) - all.begin()).write(folder, size);
}

std::ofstream createFile(const std::filesystem::path& path) {
    std::filesystem::create_directories(path.parent_path());
    std::ofstream out(path, std::ios::binary);
    out.exceptions(std::ios::failbit | std::ios::badbit);
    return out;
}

void writeList(std::ostream& out, std::int64_t first, std::int64_t end, std::int64_t step,
               const std::function<std::string(std::int64_t)>& element) {
    out << '[';
    for (std::int64_t index = first; index < end; index += step)
        out << (index == first ? "" : ",") << element(index);
    out << ']';
}

std::int64_t scattered(std::int64_t seed, std::int64_t limit) {
    return static_cast<std::int64_t>(hashText({}, seed) % limit);
}

std::string microseconds(std::uint64_t nanoseconds) {
    return std::format("{}.{:03}", nanoseconds / 1000, nanoseconds % 1000);
}

void runTool(const std::vector<std::string>& command) {
    if (runProcess(command).status != 0)
        throw std::runtime_error(command.front() + " failed");
}

} // namespace npuscope::bench
