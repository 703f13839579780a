#include "tests/bench/synthetic_traces.h"
#include "tests/bench/workloads/workload.h"

#include <format>
#include <print>
#include <random>

namespace npuscope::bench {
namespace {

using Path = std::filesystem::path;

constexpr std::int64_t epoch = 1'800'000'000'000'000'000;

/// As wide as a real kernel_details.csv with pipe ratios.
Path writeKernelDetails(const Path& folder, std::int64_t rows) {
    constexpr int metricColumns = 26;
    std::ofstream out = createFile(folder / "kernel_details.csv");
    out << "Step Id,Model ID,Task ID,Stream ID,Name,Type,OP State,Accelerator Core,Start Time(us),Duration(us),"
           "Wait Time(us),Block Dim,Mix Block Dim,HF32 Eligible,Input Shapes,Input Data Types,Input Formats,"
           "Output Shapes,Output Data Types,Output Formats,Context ID";
    for (int column = 0; column < metricColumns; ++column)
        out << ",metric_" << column;
    std::minstd_rand random; // NOLINT(bugprone-random-generator-seed): each run measures the same file.
    for (std::int64_t row = 0; row < rows; ++row) {
        std::print(
            out,
            "\n1,4294967295,{},{},aclnnMatmul_MatMulV2_{},MatMulV2,dynamic,AI_CORE,{}.{:03}\t,{}.{:03},0.25,24,0,NO,"
            R"("""{},4096;4096,512""",DT_BF16;DT_BF16,ND;ND,"""512,512""",DT_BF16,ND,N/A)",
            row % 65536, row % 4, random() % 200, epoch / 1000 + row * 30, random() % 1000, random() % 100,
            random() % 1000, random() % 64 * 128);
        for (int column = 0; column < metricColumns; ++column)
            std::print(out, ",{}.{:03}", column % 2 == 0 ? random() % 100 : 0, random() % 1000);
    }
    return folder / "kernel_details.csv";
}

Path writeTaskTimes(const Path& folder, std::int64_t rows) {
    std::ofstream out = createFile(folder / "task_time.csv");
    out << "Device_id,kernel_name,kernel_type,stream_id,task_id,task_time(us),task_start(us)\n";
    for (std::int64_t row = 0; row < rows; ++row)
        std::println(out, "0,layer{}/Add,KERNEL_AIVEC,{},{},{},{}\t", row, scattered(row, 1 + rows / 500), row % 65536,
                     microseconds(scattered(row, 9000)), microseconds(epoch + row * 10'000));
    return folder / "task_time.csv";
}

/// Each task has its kernel's details and a CANN call that launched it.
Path writeDatabase(const Path& folder, std::int64_t tasks) {
    std::filesystem::create_directories(folder);
    runTool({"sqlite3", folder / "msprof.db",
             std::format(R"(
        CREATE TEMP VIEW n AS SELECT value AS i, 1800000000000000000 + value * 30000 AS t FROM generate_series(1, {});
        CREATE TABLE STRING_IDS(id INTEGER PRIMARY KEY, value TEXT);
        INSERT INTO STRING_IDS SELECT value, 'some_name_or_shape_' || value FROM generate_series(0, 999);
        CREATE TABLE TASK(startNs, endNs, deviceId, connectionId, globalTaskId, globalPid, taskType, contextId, streamId,
                          taskId, modelId);
        INSERT INTO TASK SELECT t, t + i % 9000, 0, i, i, 77, 1, 4294967295, i % 4, i % 65536, 4294967295 FROM n;
        CREATE TABLE COMPUTE_TASK_INFO(name, globalTaskId INTEGER PRIMARY KEY, blockNum, mixBlockNum, taskType, opType,
            inputFormats, inputDataTypes, inputShapes, outputFormats, outputDataTypes, outputShapes, opState);
        INSERT INTO COMPUTE_TASK_INFO SELECT 100 + i % 200, i, 24, 0, 2, 3, 4, 5, 300 + i % 500, 4, 5, 300 + i % 90, 6 FROM n;
        CREATE TABLE CANN_API(startNs, endNs, type, globalTid, connectionId INTEGER PRIMARY KEY, name);
        INSERT INTO CANN_API SELECT t - 9000, t - 4000, 10000, 4294967297, i, 7 FROM n;)",
                         tasks)});
    return folder / "msprof.db";
}

/// Steps of layers, each of which is launched, computes, hands over by an event, and now and then all-reduces.
void writeTrainingRank(const Path& folder, std::int64_t rank, std::int64_t layers) {
    constexpr std::int64_t layerLength = 100'000;
    constexpr std::int64_t layersInStep = 200;
    enum Process : std::uint8_t { Python = 1, Cann, Hardware, Communication };
    std::ofstream out = createFile(folder / "trace_view.json");
    std::ofstream table = createFile(folder / "op_summary.csv");
    table << "Task ID,Stream ID,Op Name,OP Type,Task Type,Task Start Time(us),Task Duration(us),Block Dim,Input Shapes,"
             "Input Data Types,Output Shapes,Output Data Types,aic_mac_ratio\n";
    for (int pid = Python; const char* name : {"Python", "CANN", "Ascend Hardware", "Communication"}) {
        std::print(out, R"({}{{"ph":"M","name":"process_name","pid":{},"args":{{"name":"{}"}}}})",
                   pid == Python ? '[' : ',', pid, name);
        ++pid;
    }
    for (std::int64_t layer = 0; layer < layers; ++layer) {
        const std::int64_t now = epoch + rank * 3'000'000 + layer * layerLength;
        const auto slice = [&](int pid, int tid, std::string_view name, std::int64_t from, std::int64_t to) {
            std::print(
                out, R"(,{{"ph":"X","name":"{}","pid":{},"tid":{},"ts":"{}","dur":{},"args":{{"connection_id":{}}}}})",
                name, pid, tid, microseconds(now + from), microseconds(to - from), name.contains("EVENT") ? -1 : layer);
        };
        const std::int64_t end = 30'000 + scattered(layer + rank, 40'000);
        const std::string kernel = std::format("MatMulV2_{}", layer % 97);
        if (layer % layersInStep == 0)
            slice(Python, 1, std::format("ProfilerStep#{}", layer / layersInStep), 0, layersInStep * layerLength);
        slice(Python, 1, "aten::matmul", 100, 9000);
        slice(Cann, 1, "Node@launch", 2000, 8000);
        slice(Hardware, 2, kernel, 10'000, end);
        slice(Hardware, 2, "EVENT_RECORD", end, end + 20);
        slice(Hardware, 3, "EVENT_WAIT", 5000, end + 700);
        if (layer % 8 == 0)
            slice(Communication, 0, std::format("hcom_allReduce__1_{}_1", layer / 8), end + 800, 99'000);
        std::println(table,
                     R"({},2,{},MatMulV2,AI_CORE,{},{},24,"{},512;512,512",FLOAT16;FLOAT16,"{},512",FLOAT16,0.5)",
                     layer % 65536, kernel, microseconds(now + 10'000), microseconds(end - 10'000), 1 + layer / 10,
                     1 + layer / 10);
    }
    out << ']';
}

Path writeTraining(const Path& folder, std::int64_t ranks, std::int64_t tasks) {
    constexpr std::int64_t tasksInLayer = 5;
    for (std::int64_t rank = 0; rank < ranks; ++rank)
        writeTrainingRank(folder / std::format("rank{}_ascend_pt", rank) / "ASCEND_PROFILER_OUTPUT", rank,
                          1 + tasks / ranks / tasksInLayer);
    return folder;
}

Path writeArchive(const Path& folder, std::int64_t tasks) {
    runTool({"tar", "--zstd", "-cf", folder / "job.tar.zst", "-C", writeTraining(folder / "job", 4, tasks), "."});
    return folder / "job.tar.zst";
}

Workload synthetic(std::string name, const std::string& shape) {
    return {std::move(name), 100'000, [shape](const Path& folder, std::int64_t tasks) {
                std::filesystem::create_directories(folder);
                writeSyntheticTrace({shape, static_cast<std::uint64_t>(tasks)}, folder / "trace.json");
                return folder / "trace.json";
            }};
}

} // namespace

std::vector<Workload> ascendWorkloads() {
    return {
        synthetic("ascend-json", "ascend"),
        synthetic("begin-end-pairs", "pairs"),
        {"training", 100'000, [](const Path& folder, std::int64_t tasks) { return writeTraining(folder, 2, tasks); }},
        {"many-ranks", 32'000,
         [](const Path& folder, std::int64_t tasks) { return writeTraining(folder, 1 + tasks / 2000, tasks); }},
        {"archive", 50'000, writeArchive},
        {"kernel-details", 20'000, writeKernelDetails},
        {"task-time", 50'000, writeTaskTimes},
        {"database", 50'000, writeDatabase},
    };
}

} // namespace npuscope::bench
