#include "core/collective/checked_log.h"
#include "core/io/json_document.h"
#include "tests/fuzz/targets.h"
#include "tests/support/ascend_fixtures.h"
#include "tests/support/ccu_logs.h"
#include "tests/support/ge_fixtures.h"

namespace npuscope::fuzz {
namespace {

using namespace test;

/// Stands between the seeds of one file in tests/fuzz/seeds.
constexpr std::string_view nextSeed = "\n====\n";

/// An empty name leaves that file of the input out.
std::string fixtures(const Lines& names) {
    const auto contentOf = [](const std::string& name) { return name.empty() ? name : readFile(fixture(name)); };
    return {std::from_range, names | std::views::transform(contentOf) | std::views::join_with(nextFile)};
}

hccl::TaskGraph ccuGraph() {
    const DocumentPtr document = loadText(CcuCollective::allGather(2, 1).vmLog(), {.variant = "parallel"});
    return document->annexes.find<hccl::CheckedLog>()->shownGraph();
}

Lines binaryGraphs() {
    const auto op = [](const std::string& name, const std::string& type, const std::string& more) {
        return wireBytes(6, wireBytes(1, name) + wireBytes(2, type) + more);
    };
    const std::string event = wireBytes(10, wireBytes(1, "event_id") + wireBytes(2, wireNumber(3, 0)));
    const std::string model =
        wireBytes(7, wireBytes(1, "g") + op("a", "Relu", wireBytes(34, wireBytes(3, wireNumber(1, 2)))) +
                         op("s", "Send", wireBytes(5, "a:-1") + event) + op("r", "Recv", wireNumber(22, 1) + event));
    const std::string om = omBytes({{{0, model}, {1, "weights"}}}, false);
    return {model, om, omBytes({{{0, model}}, {{0, model}}}, true), omBytes({{{7, om}}}, true, 3)};
}

Lines archives() {
    const TemporaryDirectory scratch;
    scratch.write("run/t.json", R"([{"ph":"X","ts":1,"dur":1}])");
    runIn(scratch, "zip -qr a.zip run && tar -b1 -cf a.tar run && gzip -k a.tar && zstd -q run/t.json -o t.zst && "
                   "gzip -c run/t.json > t.gz");
    Lines files;
    for (const char* name : {"a.zip", "a.tar", "a.tar.gz", "t.zst", "t.gz"})
        files.push_back(readFile(scratch.path(name)));
    return files;
}

Lines generated(std::string_view target) {
    static const std::map<std::string_view, Lines (*)()> makers{
        {"task-table", [] { return Lines{fixtures({"costs/kernel_details.csv"})}; }},
        {"mskpp", [] { return Lines{fixtures({"costs/mskpp_trace.json"})}; }},
        {"simulator",
         [] {
             return Lines{fixtures({"costs/simulator/core0.veccore0/trace.json"}),
                          fixtures({"", "costs/simulator/core1.veccore0/core1.veccore0_instr_exe.csv"})};
         }},
        {"board",
         [] {
             return Lines{fixtures(
                 {"costs/board/PipeUtilization.csv", "costs/board/Memory.csv", "costs/board/OpBasicInfo.csv"})};
         }},
        {"core-list", [] { return Lines{fixtures({"costs/pypto/swim.json", "", "costs/pypto/program.json"})}; }},
        {"workspace", [] { return Lines{fixtures({"stored/workspace_v1.npuscope"})}; }},
        {"ge-binary", binaryGraphs},
        {"archive", archives},
        {"hccl-test-log",
         [] {
             return Lines{testCase("a.b", ListedCollective::ring("AllReduce", 2, 1, 8).listing()),
                          ListedCollective::mesh("AllToAll", 2, 8, "RDMA").listing(true),
                          CcuCollective::allGather(2, 1).legacyLog()};
         }},
        {"hccl-vm-log",
         [] {
             const std::string microcode =
                 "[PID:7] curRank=0\n[PID:7] CcuInstrInfo: startInstrId=0, instrCount=2\n"
                 "[PID:7][HCCL-VM-HCCL_LOG][a:1] [7]0: Load SqeArg[0] to Xn[1]\n"
                 "[PID:7][HCCL-VM-HCCL_LOG][a:1] [7]1: Loop From startInstrId[0] to endInstrId[1]\n"
                 "[PID:7] start ccu task dieId=0, missionId=0, instStartId=0, instCnt=2\n";
             return Lines{CcuCollective::allGather(2, 1).vmLog(),
                          microcode + CcuCollective::allGather(2, 1).vmLog(false)};
         }},
        {"hccl-dot", [] { return Lines{dotDumpOf(ccuGraph())}; }},
        {"hccl-insight",
         [] {
             const std::string packed = insightDumpOf(ccuGraph());
             return Lines{packed,
                          Json::from_msgpack(packed).dump().append(nextFile).append(
                              R"({"success":true,"op_param":{"cmd_type":6,"data_type":4,"data_count":8,"root":0}})")};
         }},
    };
    return makers.contains(target) ? makers.at(target)() : Lines();
}

} // namespace

Lines seedsOf(std::string_view target) {
    Lines seeds = generated(target);
    const std::string written = readFile(std::format("tests/fuzz/seeds/{}.txt", target));
    for (const auto seed : written | std::views::split(nextSeed))
        seeds.emplace_back(std::string_view(seed));
    return seeds;
}

} // namespace npuscope::fuzz
