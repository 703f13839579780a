#include "core/collective/checked_log.h"
#include "core/importers/loader.h"
#include "tests/bench/workloads/workload.h"
#include "tests/support/ccu_logs.h"

#include <cmath>
#include <print>

namespace npuscope::bench {
namespace {

using Path = std::filesystem::path;

/// A ring has about this many tasks for each pair of ranks.
constexpr double ringTasksPerPair = 20;

Path writeRing(const Path& folder, std::int64_t tasks) {
    constexpr int workers = 4;
    const int ranks =
        std::max(2, static_cast<int>(std::lround(std::sqrt(static_cast<double>(tasks) / ringTasksPerPair))));
    createFile(folder / "ring.log") << test::testCase(
        "Ring.reduce_scatter", test::ListedCollective::ring("ReduceScatter", ranks, workers, 4096).listing());
    return folder / "ring.log";
}

Path writeCcuLog(const Path& folder, std::int64_t tasks) {
    constexpr int ranks = 8;
    constexpr int tasksInLoop = 4;
    createFile(folder / "vm.log")
        << test::CcuCollective::allGather(ranks, 1 + static_cast<int>(tasks / ranks / tasksInLoop)).vmLog();
    return folder / "vm.log";
}

Path writeDump(const Path& folder, std::int64_t tasks, const char* name,
               std::string (*dumpOf)(const hccl::TaskGraph&)) {
    const Path log = writeCcuLog(folder, tasks);
    const Document document = loadDocument({{log}, {.variant = "parallel"}}).value();
    std::filesystem::remove(log);
    createFile(folder / name) << dumpOf(document.annexes.find<hccl::CheckedLog>()->shownGraph());
    return folder / name;
}

/// What torch_npu's analysis says of eight ranks' collectives and links.
Path writeCommunication(const Path& folder, std::int64_t operations) {
    constexpr std::int64_t ranks = 8;
    for (std::int64_t rank = 0; rank < ranks; ++rank) {
        const Path output = folder / std::format("rank{}_ascend_pt", rank) / "ASCEND_PROFILER_OUTPUT";
        std::ofstream times = createFile(output / "communication.json");
        std::ofstream links = createFile(output / "communication_matrix.json");
        for (std::int64_t index = 0; index <= operations / ranks; ++index) {
            const std::string_view before = index == 0 ? R"({"step1":{"collective":{)" : ",";
            std::print(times,
                       R"json({}"hcom_allReduce__1_{}_1@g":{{"Communication Time Info":{{"Start Timestamp(us)":{},)json"
                       R"json("Elapse Time(ms)":2,"Transit Time(ms)":1,"Wait Time(ms)":0.{}}},)json"
                       R"json("Communication Bandwidth Info":{{"HCCS":{{"Transit Size(MB)":4}}}}}})json",
                       before, index, 3000 * index, scattered(index + rank, 99));
            std::print(
                links,
                R"json({}"hcom_send__{}@g":{{"{}-{}":{{"Transport Type":"HCCS","Transit Size(MB)":4,"Transit Time(ms)":1}}}})json",
                before, index, rank, (rank + index) % ranks);
        }
        times << "}}}";
        links << "}}}";
    }
    return folder;
}

} // namespace

std::vector<Workload> collectiveWorkloads() {
    return {
        {"ring", 20'000, writeRing},
        {"ccu-log", 5'000, writeCcuLog},
        {"ccu-dot", 5'000, std::bind_back(writeDump, "TaskGraph_1.dot", test::dotDumpOf)},
        {"ccu-insight", 5'000, std::bind_back(writeDump, "graph.msgpack", test::insightDumpOf)},
        {"communication", 10'000, writeCommunication},
    };
}

} // namespace npuscope::bench
