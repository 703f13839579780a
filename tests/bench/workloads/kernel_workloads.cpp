#include "tests/bench/workloads/workload.h"

#include <bit>
#include <format>
#include <print>

namespace npuscope::bench {
namespace {

using Path = std::filesystem::path;

/// A double-buffered vector kernel, written out as msKPP's kernels are. Each tile has tensors of its own.
Path writeKernel(const Path& folder, std::int64_t rows, bool variesSize) {
    std::ofstream out = createFile(folder / "kernel.csv");
    out << "seq,instruction,dtype,src,dst,elements,reads,writes,flag_src_pipe,flag_dst_pipe,event_id\n";
    for (std::int64_t row = 0, tile = 0; row < rows; ++tile) {
        const std::int64_t size = 4096 + (variesSize ? tile : 0);
        const auto add = [&](const std::string& cells) {
            if (row < rows)
                std::println(out, "{},{}", row++, cells);
        };
        const auto flag = [&](const char* name, const char* pipes) {
            add(std::format("{},,,,,,,{},{}", name, pipes, tile % 2));
        };
        if (tile >= 2)
            flag("WAIT_FLAG", "MTE3,MTE2");
        for (const char tensor : {'x', 'y'})
            add(std::format("MOV,FP16,GM,UB,{},,{}{},,,", size, tensor, tile));
        flag("SET_FLAG", "MTE2,V");
        flag("WAIT_FLAG", "MTE2,V");
        add(std::format("VADD,FP16,,,{0},x{1} y{1},z{1},,,", size, tile));
        flag("SET_FLAG", "V,MTE3");
        flag("WAIT_FLAG", "V,MTE3");
        add(std::format("MOV,FP16,UB,GM,{},z{},,,,", size, tile));
        flag("SET_FLAG", "MTE3,MTE2");
    }
    return folder / "kernel.csv";
}

Path writeMskppTrace(const Path& folder, std::int64_t instructions) {
    std::ofstream out = createFile(folder / "trace.json");
    out << R"({"displayTimeUnit":"ns","traceEvents":[)"
           R"({"args":{"name":"kernel perf prediction"},"name":"process_name","ph":"M","pid":0},)"
           R"({"args":{"name":"PIPE-MTE2"},"name":"thread_name","ph":"M","pid":0,"tid":0},)"
           R"({"args":{"name":"PIPE-V"},"name":"thread_name","ph":"M","pid":0,"tid":1})";
    for (std::int64_t index = 0; index < instructions; ++index)
        std::print(
            out,
            R"json(,{{"pid":0,"ph":"X","ts":{},"dur":{},"tid":{},"id":-1,"name":"{}","args":{{"Cycle":185,"Size(B)":{}}}}})json",
            static_cast<double>(index) / 10, 0.1, index % 2, index % 2 == 0 ? "MOV-GM_TO_UB" : "VADD",
            32 * (1 + index % 99));
    out << "]}";
    return folder / "trace.json";
}

/// Eight cores, which run a loop whose body grows with the run.
Path writeSimulation(const Path& folder, std::int64_t instructions) {
    struct Step {
        std::string_view name;
        bool isOnVectorPipe;
        std::string_view detail;
    };
    constexpr std::array steps{
        Step{"MOV_OUT_TO_UB", false, "Src:OUT,Dst:UB,XD:X20=0x10000,XN:X13=0x20000,XM:X0=0x200010,"},
        Step{"SET_FLAG", false, "PIPE:MTE2,TRIGGERPIPE:VEC,FLAGID:0,"},
        Step{"WAIT_FLAG", true, "PIPE:MTE2,TRIGGERPIPE:VEC,FLAGID:0,"},
        Step{"VADD", true, "XD:X0=0x100,XN:X1=0,XM:X0=0x100,XT:X2=0x200080808010101,Dtype:F16,"},
    };
    constexpr std::int64_t cores = 8;
    const std::int64_t addresses = std::ssize(steps) * (1 + instructions / 400);
    for (std::int64_t core = 0; core < cores; ++core) {
        const std::string name = std::format("core{}.veccore0", core);
        std::ofstream trace = createFile(folder / name / "trace.json");
        std::ofstream table = createFile(folder / name / (name + "_instr_exe.csv"));
        table << "instr,addr,pipe,call_count,cycles,running_time(us),detail\n";
        trace << R"({"displayTimeUnit":"ns","profilingType":"op","schemaVersion":1,"traceEvents":[)"
                 R"({"args":{"name":"VECTOR"},"name":"process_name","ph":"M","pid":30,"tid":0},)"
                 R"({"args":{"name":"MTE2"},"name":"process_name","ph":"M","pid":60,"tid":0})";
        for (std::int64_t index = 0; index < instructions / cores; ++index) {
            const auto [instruction, isOnVectorPipe, detail] = steps[index % steps.size()];
            std::print(
                trace,
                R"(,{{"args":{{"detail":"{}","pc_addr":"{:#x}"}},"dur":{},"name":"{}","ph":"X","pid":{},"tid":1,"ts":{}}})",
                detail, 4 * (index % addresses), instruction.ends_with("FLAG") ? 1 / 1850.0 : 0.08, instruction,
                isOnVectorPipe ? 30 : 60, static_cast<double>(index) / 10);
            if (index < addresses)
                std::println(table, R"({},{:#x},{},12,1776,0.96,"{}")", instruction, 4 * index,
                             isOnVectorPipe ? "VECTOR" : "MTE2", detail);
        }
        trace << "]}";
    }
    return folder;
}

Path writeBoardTables(const Path& folder, std::int64_t blocks) {
    std::ofstream out = createFile(folder / "PipeUtilization.csv");
    out << "block_id,sub_block_id,aiv_time(us),aiv_total_cycles,aiv_vec_time(us),aiv_vec_ratio,aiv_mte2_time(us),\n";
    for (std::int64_t block = 0; block < blocks; ++block)
        std::println(out, "{},vector0,{},36000,5.5,0.3,9.25,", block, 15 + scattered(block, 9));
    return folder / "PipeUtilization.csv";
}

Path writeBoardBinary(const Path& folder, std::int64_t blocks) {
    std::string json = R"({"name":"add","soc":"Ascend910B1","duration":30,"block_detail":{"row":[)";
    for (std::int64_t block = 0; block < blocks; ++block)
        json += std::format(R"({}{{"value":["{}","vector","{}"]}})", block == 0 ? "" : ",", block,
                            15 + scattered(block, 9));
    json += "]}}";
    createFile(folder / "visualize_data.bin")
        << std::string_view(std::bit_cast<std::array<char, 8>>(json.size())) << std::string_view("\5\0ZZ", 4) << json;
    return folder / "visualize_data.bin";
}

} // namespace

std::vector<Workload> kernelWorkloads() {
    return {
        {"kernel", 10'000, std::bind_back(writeKernel, false)},
        {"kernel-sizes", 10'000, std::bind_back(writeKernel, true)},
        {"mskpp", 20'000, writeMskppTrace},
        {"simulator", 50'000, writeSimulation},
        {"board-tables", 500, writeBoardTables},
        {"board-binary", 500, writeBoardBinary},
    };
}

} // namespace npuscope::bench
