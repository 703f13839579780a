#include "core/analysis/statistics/trace_summary.h"
#include "tests/support/files.h"
#include "tests/support/graphs.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

using namespace npuscope;
using namespace npuscope::test;

namespace {

std::string oneCore(std::string_view tasks, std::string_view type = "AIC") {
    return std::format(R"([{{"blockIdx":0,"coreType":"{}","tasks":[{}]}}])", type, tasks);
}

std::string twoTasks() {
    return oneCore(R"({"taskId":0,"execStart":1,"execEnd":2},{"taskId":1,"execStart":5,"execEnd":7})");
}

constexpr const char* program = R"({"entryhash":"1","functions":[
    {"hash":"18000000000000000001","func_magicname":"load","graphtype":3},
    {"hash":18000000000000000002,"func_magicname":"store","graphtype":3},
    {"hash":"77","func_magicname":"root","graphtype":2,
     "operations":[{"opmagic":10,"calleehash":"18000000000000000001","ooperands":[4],"semantic_label":{"label":"in"}},
                   {"opmagic":11,"calleehash":18000000000000000002,"ioperands":[4],"semantic_label":["out"]}],
     "tensors":[{"magic":4,"shape":[16,8],"rawtensor":9}],"rawtensors":[{"rawmagic":9,"datatype":8}])";

} // namespace

class CoreListTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theClockIsInferred() {
        const auto clockOf = [](const std::string& text) { return describeClock(loadText(text)->trace->clock()); };
        const std::string late = R"({"execStart":900000000100,"execEnd":900000000350})";
        CHECK_EQ(clockOf(oneCore(late)), "measured, 50 MHz (assumed)");
        CHECK_EQ(clockOf(oneCore(late, "AIC_3")), "simulated, 1.8 GHz (assumed)");
        CHECK_EQ(clockOf(twoTasks()), "simulated, 1.8 GHz (assumed)");
        CHECK_EQ(clockOf(oneCore(late + R"(,{"execStart":0,"execEnd":1},)" + late)), "measured, 50 MHz (assumed)");
        CHECK_EQ(loadBeside({{"cores.json", oneCore(late)}, {"machine_trace_perf_data_0.json", R"([{"freq":1000}])"}})
                     ->trace->clock()
                     .hertz,
                 1'000'000'000);
    }

    void conversionsKeepEverySlice() {
        const auto trace = loadText(R"([
            {"tasks":[{"execEnd":9,"taskName":"b","execStart":4}],"coreType":"AIV","blockIdx":3},
            {"blockIdx":3,"coreType":"Fake Core_0","tasks":[{"taskName":"f","execStart":0,"execEnd":1}]},
            {"blockIdx":3,"coreType":"AIV","tasks":[{"taskName":"a","execStart":1.25,"execEnd":2}]}])")
                               ->trace;
        CHECK_EQ(describeTasks(*trace).front(), "Vector / AIV_3:0 a 1250..2000");
        CHECK_EQ(summarise(*trace).cores.lanes, 1);
        CHECK_EQ(summarise(*trace).all.total, 5750);
    }

    void anUnknownCoreTypeIsReported() {
        const auto document = loadText(oneCore(R"({"execStart":1,"execEnd":2})", "DSP"));
        CHECK_EQ(describeTasks(*document->trace), Lines{"Other cores / Core_0:0 task 1..2"});
        CHECK_CONTAINS(describeDiagnostics(*document), "a core of missing or unknown type");
    }

    void aCutFileKeepsItsWholeTasks() {
        const auto document = loadText(twoTasks().substr(0, twoTasks().size() - 9));
        CHECK_EQ(describeTasks(*document->trace), Lines{"Cube / AIC_0:0 task 1..2"});
        CHECK_CONTAINS(describeDiagnostics(*document), "ends early, inside a record");
    }

    void edgesPassThroughUntimedNodes() {
        const auto document = loadBeside({{"swim.json", twoTasks()}, {"topo.json", R"([
            {"taskId":0,"funcName":"a","successors":[2,2]},{"taskId":1,"funcName":"b","successors":[]},
            {"taskId":2,"funcName":"join","successors":[1]}])"}});
        CHECK_EQ(describeEdges(*document->trace), Lines{"a -dependency-> join", "join -dependency-> b"});
        CHECK_EQ(describeTasks(*document->trace).back(), "join [never timed]");
    }

    void aForeignTopologyIsRefused() {
        const TemporaryDirectory folder;
        const auto cores = folder.write("swim.json", twoTasks());
        const auto topology = folder.write("topo.json", R"([{"taskId":8,"successors":[9]}])");
        CHECK_CONTAINS(describeDiagnostics(*loadPath(cores)), "not used: it knows only 0 of the timeline's 2 tasks");
        CHECK_EQ(loadPath(cores)->trace->taskCount(), 2);
        CHECK_CONTAINS(loadDocument({{cores, topology}}).error().text(), "belongs to another run");
    }

    void idsRepeatInALaterBatchInEachLayout() {
        const std::string cores = oneCore(R"({"seqNo":0,"taskId":0,"execStart":1,"execEnd":2},
            {"seqNo":0,"taskId":1,"execStart":3,"execEnd":4},{"seqNo":1,"taskId":1,"execStart":5,"execEnd":6},
            {"seqNo":1,"taskId":0,"execStart":7,"execEnd":8})");
        for (const auto& [columns, cells] :
             {std::pair("", ","), {"wrapId,", "-1,"}, {"wrapId,staticSuccCount,", "-1,1,"}}) {
            const auto trace =
                loadBeside(
                    {{"swim.json", cores},
                     {"dyn_topo.txt",
                      std::format(
                          "seqNo,taskId,rootIndex,rootHash,opmagic,leafIndex,leafHash,coreType,psgId,{0}successors\n"
                          "0,0,0,7,1,10,5,1,0,{1}1\n0,1,0,7,2,11,5,1,0,{1}\n1,1,0,7,1,12,5,1,0,{1}0,\n1,0,0,7,2,13,5,1,"
                          "0,{1}\n",
                          columns, cells)}})
                    ->trace;
            CHECK_EQ(describeEdges(*trace), Lines{"leaf 10 -dependency-> leaf 11", "leaf 12 -dependency-> leaf 13"});
        }
    }

    void aDynamicProgramIsJoinedByHash() {
        const std::string dynamic = std::string(program) + "}]}";
        const auto trace =
            loadBeside({{"swim.json", twoTasks()},
                        {"program.json", dynamic},
                        {"dyn_topo.txt", "seqNo,taskId,rootHash,opmagic,leafHash,successors\n"
                                         "0,0,77,11,18000000000000000002,1\n0,1,77,10,18000000000000000001\n"}})
                ->trace;
        CHECK_EQ(describeEdges(*trace), Lines{"store -dependency-> load"});
        CHECK_CONTAINS(describeAttributes(*trace, "load"), "outputs=BF16[16,8] rootHash=77 semanticLabel=in");
        CHECK_EQ(describeEdges(*loadGraph(TemporaryDirectory().write("p", dynamic)).trace),
                 Lines{"load -dependency?-> store"});
    }

    void aDynamicProgramNeedsItsTopology() {
        const TemporaryDirectory folder;
        const auto document = load({{folder.write("a", twoTasks()), folder.write("b", std::string(program) + "}]}")}});
        CHECK_CONTAINS(describeDiagnostics(*document), "not used: only the run's dyn_topo.txt or topo.json");
    }

    void aStaticProgramStatesItsEdges() {
        const auto trace = loadBeside({{"swim.json", twoTasks()},
                                       {"program.json", std::string(program) +
                                                            R"(,"topo":{"entrys":[{"esg_id":0,"out_graph":[1]}]}}]})"}})
                               ->trace;
        CHECK_EQ(describeEdges(*trace), Lines{"load -dependency-> store"});
        CHECK_EQ(describeAttributes(*trace, "store"), "inputs=BF16[16,8] semanticLabel=out taskId=1");
    }

    void syncEventsLieInsideTheirTask() {
        const auto document = loadText(oneCore(R"({"execStart":10,"execEnd":20,"syncEvents":[
            {"idx":1,"type":"CV_SYNC_WAIT","time":17},{"idx":0,"type":"CV_SYNC_SET","time":12},{"time":99}]})"));
        CHECK_EQ(describeTasks(*document->trace),
                 Lines{"Cube / AIC_0:0 task 10..20", "Cube / AIC_0:1 CV_SYNC_SET 12..12 [instant]",
                       "Cube / AIC_0:1 CV_SYNC_WAIT 17..17 [instant]"});
        CHECK_CONTAINS(describeDiagnostics(*document), "inside its task is not drawn (1)");
    }

    void pipeLogsGiveALaneToEachPipe() {
        for (const std::size_t windowBytes : {16, 4096})
            CHECK_EQ(describeTasks(*loadText(R"([{"blockIdx":1,"coreType":"AIV"},{"pipeLogs":{
                "CUBE":[{"tileOp":"m","execStart":4,"execEnd":9},{"tileOp":"n","execStart":9,"execEnd":11}],
                "MTE_IN":[{"tileOp":"c","execStart":0,"execEnd":4}]},"blockIdx":0,"coreType":"AIC"}])",
                                             {}, {windowBytes})
                                        ->trace),
                     Lines{"AIC_0 / MTE_IN:0 c 0..4", "AIC_0 / CUBE:0 m 4..9", "AIC_0 / CUBE:0 n 9..11"});
    }

    void listsBesideThePipeLogsAreCountedAtAnyWindowSize() {
        for (const std::size_t windowBytes : {8, 30, 4096}) {
            const auto document = loadText(R"([{"pipeLogs":{"CUBE":[{"tileOp":"m","execStart":4,"execEnd":9}]},
                "other":{"A":[{"execStart":1,"execEnd":2},{"execStart":2,"execEnd":3}],"B":[{"execStart":1,"execEnd":2}]},
                "blockIdx":0,"coreType":"AIC"}])",
                                           {}, {windowBytes});
            CHECK_EQ(describeTasks(*document->trace), Lines{"AIC_0 / CUBE:0 m 4..9"});
            CHECK_CONTAINS(describeDiagnostics(*document), "pipeLogs\" was skipped (3)");
        }
    }

    void aGraphAloneIsLaidOutByDepth() {
        const Document document =
            loadGraph(TemporaryDirectory().write("t", R"([{"taskId":0,"funcName":"c","successors":[]},
            {"taskId":1,"funcName":"a","successors":[0,2]},{"taskId":2,"funcName":"b","successors":[0]},
            {"taskId":3,"funcName":"d","successors":[]}])"));
        CHECK_EQ(document.trace->clock().kind, TimeKind::Order);
        CHECK_EQ(describeTasks(*document.trace), Lines{"Tasks / Slot 1:0 a 0..1", "Tasks / Slot 1:0 b 1..2",
                                                       "Tasks / Slot 1:0 c 2..3", "Tasks / Slot 2:0 d 0..1"});
    }

    void aCycleIsAnError() {
        const Document document =
            loadGraph(TemporaryDirectory().write("t", "seqNo,taskId,successors\n0,1,2\n0,2,3\n0,3,1\n"));
        QVERIFY(document.diagnostics.has(Severity::Error));
        CHECK_CONTAINS(describeDiagnostics(document), "1 -> 2 -> 3 -> 1 in batch 0");
        CHECK_EQ(document.trace->timedTaskCount(), 3);
    }

    void windowsAndThreadsChangeNothing() {
        QVERIFY(rc::check([] {
            std::string cores = "[";
            std::string topology = "[";
            int id = 0;
            for (int core = *rc::gen::inRange(1, 5); core > 0; --core) {
                cores += R"({"tasks":[)";
                for (int left = *rc::gen::inRange(1, 12); left > 0; --left, ++id) {
                    cores += std::format(R"({{"taskId":{},"execStart":{}{},"execEnd":{}}}{})", id, id * 10,
                                         *rc::gen::inRange(0, 30) == 7 ? ".5" : "", id * 10 + *rc::gen::inRange(-2, 30),
                                         left > 1 ? "," : "");
                    topology += std::format(R"({}{{"taskId":{},"funcName":"f{}","successors":[{}]}})",
                                            id > 0 ? "," : "", id, id, id + *rc::gen::inRange(1, 9));
                }
                cores += std::format(R"(],"blockIdx":{},"coreType":"AIV"}}{})", core % 3, core > 1 ? "," : "]");
            }
            const auto describe = [&](const JsonReadOptions& options) {
                return describeWhole(*loadBeside({{"swim.json", cores}, {"topo.json", topology + "]"}}, options));
            };
            RC_ASSERT(describe({*rc::gen::inRange<std::size_t>(1, 300), *rc::gen::inRange(1U, 5U)}) == describe({}));
        }));
    }
};

const bool isRegistered = registerSuite<CoreListTest>();

#include "core_list_test.moc"
