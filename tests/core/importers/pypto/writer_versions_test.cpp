#include "core/model/trace_metadata.h"
#include "tests/support/ascend_fixtures.h"
#include "tests/support/suite.h"

#include <format>

using namespace npuscope;
using namespace npuscope::test;

class WriterVersionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void calendarColumnsAreBlocks() {
        const auto document = loadText(R"({"aicore_tasks":[[0,7,1,100,500,0,0,2],[1,7,1,110,500,0,1,2]],
            "aicpu_tasks":[[0,1,90,510],[1,1,95,510]],
            "metadata":{"clock_freq_hz":1000000000,"core_types":["aic","aic"],"scheduler_model":"calendar"}})");
        QVERIFY(!document->diagnostics.has(Severity::Warning));
        const Trace& trace = *document->trace;
        const TaskId second = trace.firstTaskOf(LaneId{1});
        QVERIFY(trace.attributeOf(second, "block_index") == Value(std::int64_t{1}) &&
                !trace.attributeOf(second, "run"));
        QVERIFY(trace.attributeOf(second, "dispatch_tick") == Value(std::int64_t{95}));
        CHECK_EQ(trace.metadata().devices.at(0).chip.name, "950");
    }

    void timedTaskIsMixedUnderEitherNumbering() {
        for (const auto& [mixedNumber, hubNumber] : {std::pair(2, 6), {6, 2}}) {
            const TemporaryDirectory scratch;
            scratch.write("dyn_topo.txt", std::format("seqNo,taskId,leafIndex,coreType,staticSuccCount,successors\n"
                                                      "0,0,1,{},1,1\n0,1,2,{},0\n",
                                                      hubNumber, mixedNumber));
            const auto document = loadPath(scratch.write(
                "prof.json", R"([{"blockIdx":0,"coreType":"AIC","tasks":[{"taskId":1,"execStart":5,"execEnd":9}]}])"));
            CHECK_CONTAINS(describeAttributes(*document->trace, "leaf 2"), "coreType=MIX");
            CHECK_CONTAINS(describeAttributes(*document->trace, "hub"), "coreType=HUB_MIX");
            QVERIFY(!describeDiagnostics(*document).contains("swapped"));
        }
    }

    void outerGraphMustAgreeOnTheKindOfCore() {
        for (const bool agrees : {true, false}) {
            const TemporaryDirectory scratch;
            scratch.write("deps.json", std::format(R"({{"tasks":[{{"task_id":"1","kernel_ids":[{}]}},)"
                                                   R"({{"task_id":"2","kernel_ids":[-1,-1,-1]}}],"edges":[]}})",
                                                   agrees ? "4,-1,-1" : "-1,4,-1"));
            const auto document = loadPath(scratch.write("records.json", R"({"metadata":{"core_types":["aic"]},
                "aicore_tasks":[[0,1,1,10,20],[0,901,2,30,40],[0,902,3,50,60]]})"));
            CHECK_EQ(std::ranges::contains(taskNames(*document), "kernel 4"), agrees);
            CHECK_EQ(document->trace->conventions().edgeAdvice.contains("deps.json"), !agrees);
        }
    }

    void missingStartGivesNoDuration() {
        for (const char* text : {R"({"metadata":{"core_types":["aic"]},
                                     "aicore_tasks":[[0,1,1,90000000010,90000000020],[0,2,2,0,90000000040]]})",
                                 R"([{"blockIdx":0,"coreType":"AIC","tasks":[{"execStart":0,"execEnd":90000000040},
                                     {"execStart":90000000010,"execEnd":90000000020}]}])"}) {
            const auto document = loadText(text);
            CHECK_EQ(document->trace->content(LaneId{}).totals.busy, 10);
            CHECK_EQ(document->trace->span().length(), 30);
            CHECK_CONTAINS(describeDiagnostics(*document), "start was not recorded");
        }
    }

    void schedulerPhasesDoNotCompute() {
        const auto trace = loadText(R"({"metadata":{"core_types":["aic"]},"aicore_tasks":[[0,1,1,10,20]],
            "aicpu_scheduler_phases":[[{"kind":"dispatch","start_cycles":1,"end_cycles":9}]]})")
                               ->trace;
        CHECK_EQ(nameOf(trace->task(taskNamed(*trace, "dispatch")).category), "control");
    }
};

const bool isRegistered = registerSuite<WriterVersionsTest>();

#include "writer_versions_test.moc"
