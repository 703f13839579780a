#include "tests/bench/workloads/workload.h"

#include <format>
#include <print>
#include <utility>

namespace npuscope::bench {
namespace {

using Path = std::filesystem::path;

constexpr std::int64_t cores = 72;
constexpr std::int64_t cubeCores = 24;
constexpr std::int64_t kernels = 40;

std::int64_t startOf(std::int64_t task) {
    return 4'400'000'000'000 + task * 20;
}

std::string_view typeOf(std::int64_t core) {
    return core < cubeCores ? "AIC" : "AIV";
}

Path writeRecords(const Path& folder, std::int64_t tasks, bool isNewestLayout) {
    std::ofstream out = createFile(folder / "records.json");
    out << R"({"chip_swimlane_level":3,"metadata":{"clock_freq_hz":50000000,"core_types":)";
    writeList(out, 0, cores, 1, [](std::int64_t core) { return core < cubeCores ? R"("aic")" : R"("aiv")"; });
    out << R"(},"aicore_tasks":)";
    writeList(out, 0, tasks, 1, [](std::int64_t task) {
        return std::format("[{}, {}, {}, {}, {}, 14]", task % cores, task, task / cores, startOf(task),
                           startOf(task) + 900);
    });
    out << (isNewestLayout ? R"(,"scheduler_tasks":{"producer":"aicpu","records":)" : R"(,"aicpu_tasks":)");
    writeList(out, 0, tasks, 1, [](std::int64_t task) {
        return std::format("[{}, {}, {}, {}]", task % cores, task / cores, startOf(task) - 50, startOf(task) + 990);
    });
    out << (isNewestLayout ? R"(},"scheduler_records":{"streams":[{"records":)" : R"(,"aicpu_scheduler_phases":[)");
    writeList(out, 0, tasks, 2, [](std::int64_t task) {
        return std::format(R"({{"kind": "dispatch", "start_cycles": {}, "end_cycles": {}, "loop_iter": {}, )"
                           R"("tasks_processed": 2, "shared_at_start": [3, 0, 0], "shared_at_end": [1, 0, 0]}})",
                           startOf(task) - 60, startOf(task) - 50, task);
    });
    out << (isNewestLayout ? "}]}}" : "]}");
    return folder / "records.json";
}

Path writeDeps(const Path& folder, std::int64_t tasks) {
    std::ofstream out = createFile(folder / "deps.json");
    out << R"({"tasks":)";
    writeList(out, 0, tasks, 1, [](std::int64_t task) {
        return std::format(
            R"({{"task_id":"{}","scope":"auto","kernel_ids":[{},-1,-1],"args":[{{"idx":0,"type":"INPUT",)"
            R"("tensor_id":"1491790605242939","dtype":"FLOAT32","shape":[16,512],"strides":[512,1]}}]}})",
            task, task % kernels);
    });
    out << R"(,"tensors":[],"edges":)";
    writeList(out, 4 * cores, 2 * tasks, 1, [](std::int64_t edge) {
        return std::format(R"({{"pred":"{}","succ":"{}","arg":-1,"source":"explicit"}})", edge / 2 - cores - edge % 2,
                           edge / 2);
    });
    out << '}';
    createFile(folder / "name_map.json") << R"({"callable_id_to_name":{"0":"matmul","1":"softmax"}})";
    return folder / "deps.json";
}

/// `lists(out, core)` writes what follows a core's type.
Path writeCores(const Path& file, const std::function<void(std::ostream&, std::int64_t)>& lists) {
    std::ofstream out = createFile(file);
    for (std::int64_t core = 0; core < cores; ++core) {
        std::print(out, R"({}{{"blockIdx":{},"coreType":"{}",)", core == 0 ? '[' : ',', core, typeOf(core));
        lists(out, core);
        out << '}';
    }
    out << ']';
    return file;
}

Path writeStaticRun(const Path& folder, std::int64_t tasks) {
    std::ofstream topology = createFile(folder / "topo.json");
    writeList(topology, 0, tasks, 1, [](std::int64_t task) {
        return std::format(R"({{"taskId":{},"funcName":"leaf{}","semanticLabel":"","successors":[{},{}]}})", task,
                           task % kernels, task + cores, task + 2 * cores);
    });
    return writeCores(folder / "cores.json", [&](std::ostream& out, std::int64_t core) {
        out << R"("tasks":)";
        writeList(out, core, tasks, cores, [](std::int64_t task) {
            return std::format(R"({{"taskId":{},"subGraphId":{},"execStart":{},"execEnd":{}}})", task, task % kernels,
                               startOf(task), startOf(task) + 900);
        });
    });
}

/// Leaves that load, add and store, and one root that calls them in a chain.
void writeProgram(const Path& file, std::int64_t leaves, std::int64_t calls) {
    std::ofstream out = createFile(file);
    out << R"({"entryhash":"1","functions":[)";
    for (std::int64_t leaf = 0; leaf < leaves; ++leaf)
        std::print(
            out,
            R"({{"hash":"{0}","func_magicname":"leaf{0}","graphtype":3,"operations":[)"
            R"({{"opcode":"COPY_IN","ioperands":[1],"ooperands":[2]}},{{"opcode":"ADD","ioperands":[2,2],"ooperands":[2]}},)"
            R"({{"opcode":"COPY_OUT","ioperands":[2],"ooperands":[1]}}],"rawtensors":[{{"rawmagic":9,"datatype":7}}],)"
            R"("tensors":[{{"magic":1,"shape":[{1},64],"rawtensor":9,"mem_type":{{"tobe":15}}}},)"
            R"({{"magic":2,"shape":[{1},64],"rawtensor":9,"mem_type":{{"tobe":0}}}}]}},)",
            100 + leaf, 1 + leaf % 200);
    out << R"({"hash":"7","func_magicname":"root","graphtype":2,"rawtensors":[{"rawmagic":9,"datatype":7}],"operations":)";
    writeList(out, 0, calls, 1, [&](std::int64_t call) {
        return std::format(R"({{"opmagic":{},"calleehash":"{}","ioperands":[{}],"ooperands":[{}]}})", call,
                           100 + call % leaves, call, call + cores);
    });
    out << R"(,"tensors":)";
    writeList(out, 0, calls + cores, 1, [](std::int64_t tensor) {
        return std::format(R"({{"magic":{},"shape":[16,64],"rawtensor":9}})", tensor);
    });
    out << "}]}";
}

/// Eight batches, in which some tasks wait for many.
Path writeDynamicRun(const Path& folder, std::int64_t tasks) {
    const std::int64_t calls = std::max<std::int64_t>(1, tasks / 8);
    const std::int64_t leaves = 1 + tasks / 100;
    writeProgram(folder / "program.json", leaves, calls);
    std::ofstream topology = createFile(folder / "dyn_topo.txt");
    topology << "seqNo,taskId,rootIndex,rootHash,opmagic,leafIndex,leafHash,coreType,psgId,successors\n";
    for (std::int64_t task = 0; task < tasks; ++task) {
        const std::int64_t call = task % calls;
        std::print(topology, "{},{},0,7,{},{},{},{},0,", task / calls, call, call, call % leaves, 100 + call % leaves,
                   task % cores < cubeCores ? 1 : 0);
        for (const std::int64_t next : {call + cores + scattered(task, 200), (call / 500 + 2) * 500})
            if (next < calls)
                topology << ',' << next;
        topology << '\n';
    }
    return writeCores(folder / "tilefwk_L1_prof_data.json", [&](std::ostream& out, std::int64_t core) {
        out << R"("tasks":)";
        writeList(out, core, tasks, cores, [&](std::int64_t task) {
            return std::format(R"({{"seqNo":{},"taskId":{},"leafIndex":{},"execStart":{},"execEnd":{}}})", task / calls,
                               task % calls, task % calls % leaves, startOf(task),
                               startOf(task) + scattered(task, 1400));
        });
    });
}

Path writePipeLog(const Path& folder, std::int64_t operations) {
    return writeCores(folder / "pipe.swim.json", [&](std::ostream& out, std::int64_t core) {
        for (std::string_view before = R"("pipeLogs":{)"; const char* pipe : {"MTE_IN", "VECTOR_ALU", "MTE_OUT"}) {
            std::print(out, R"({}"{}":)", std::exchange(before, ","), pipe);
            writeList(out, core, operations / 3, cores, [&](std::int64_t at) {
                return std::format(R"({{"tileOp":"{}_{}","execStart":{},"execEnd":{}}})", pipe, at % 7, at,
                                   at + scattered(at, cores));
            });
        }
        out << '}';
    });
}

Path writeMergedTrace(const Path& folder, std::int64_t tasks) {
    std::ofstream out = createFile(folder / "merged_swimlane.json");
    const auto threadOf = [](std::int64_t task) { return 1002 + 2 * (task % cores); };
    out << R"([{"ph":"M","name":"process_name","pid":1,"args":{"name":"Machine View"}})";
    for (std::int64_t core = 0; core < cores; ++core)
        std::print(out, R"(,{{"ph":"M","name":"thread_name","pid":1,"tid":{},"args":{{"name":"{}_{}"}}}})",
                   threadOf(core), typeOf(core), core + 1);
    for (std::int64_t task = 0; task < tasks; ++task) {
        std::print(out,
                   R"json(,{{"ph":"X","name":"0-0-{0}-0-{1}(leaf{1})","pid":1,"tid":{2},"ts":{0},"dur":50.5}})json",
                   task, task % kernels, threadOf(task));
        if (const std::int64_t before = task - cores - scattered(task, 99); before >= 0)
            std::print(out,
                       R"(,{{"ph":"s","name":"machine-view-last-dep","id":{0},"pid":1,"tid":{1},"ts":{2}.4999}})"
                       R"(,{{"ph":"f","bp":"e","name":"machine-view-last-dep","id":{0},"pid":1,"tid":{3},"ts":{0}}})",
                       task, threadOf(before), before + 50, threadOf(task));
    }
    out << ']';
    return folder / "merged_swimlane.json";
}

} // namespace

std::vector<Workload> pyptoWorkloads() {
    return {
        {"runtime", 50'000, std::bind_back(writeRecords, false)},
        {"runtime-newest", 50'000, std::bind_back(writeRecords, true)},
        {"runtime-deps", 50'000,
         [](const Path& folder, std::int64_t tasks) {
             writeDeps(folder, tasks);
             return writeRecords(folder, tasks, false);
         }},
        {"deps-alone", 20'000, writeDeps},
        {"cores-topo", 50'000, writeStaticRun},
        {"cores-program", 50'000, writeDynamicRun},
        {"pipe-log", 50'000, writePipeLog},
        {"merged-swimlane", 50'000, writeMergedTrace},
    };
}

} // namespace npuscope::bench
