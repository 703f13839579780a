#include "core/analysis/statistics/trace_summary.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

using namespace npuscope;
using namespace npuscope::test;

class ChromeImportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void epochTimesKeepEveryNanosecond() {
        const auto document = loadText(R"([
            {"ph":"X","name":"a","pid":1,"tid":2,"ts":"1800000000000003.111","dur":0.02},
            {"ph":"X","name":"b","pid":1,"tid":2,"ts":1800000000000003.131,"dur":10.030000000000001},
            {"ph":"X","name":"c","pid":1,"tid":2,"ts":1.800000000000013161e15,"dur":5e-4}])");
        CHECK_EQ(describeTasks(*document->trace),
                 Lines{"Process 1 / Thread 2:0 a 1800000000000003111..1800000000000003131",
                       "Process 1 / Thread 2:0 b 1800000000000003131..1800000000000013161",
                       "Process 1 / Thread 2:0 c 1800000000000013161..1800000000000013162"});
        CHECK_EQ(describeDiagnostics(*document), "");
    }

    void onlyContainmentMakesAChild() {
        const auto trace = loadText(R"([
            {"ph":"X","name":"inner","pid":1,"tid":1,"ts":1,"dur":2},
            {"ph":"X","name":"outer","pid":1,"tid":1,"ts":0,"dur":10},
            {"ph":"X","name":"across","pid":1,"tid":1,"ts":8,"dur":6}])")
                               ->trace;
        CHECK_EQ(trace->parentOf(taskNamed(*trace, "inner")), taskNamed(*trace, "outer"));
        QVERIFY(!trace->parentOf(taskNamed(*trace, "across")));
        CHECK_EQ(trace->rowOf(taskNamed(*trace, "across")), 1);
        CHECK_EQ(trace->content(LaneId{0}).totals.busy, 14'000);
    }

    void beginAndEndPairUpAndMergeTheirArguments() {
        const auto document = loadText(R"([
            {"ph":"E","pid":1,"tid":1,"ts":0},
            {"ph":"E","pid":1,"tid":1,"ts":9,"args":{"result":"ok"}},
            {"ph":"B","name":"outer","pid":1,"tid":1,"ts":1,"args":{"size":3}},
            {"ph":"B","name":"inner","pid":1,"tid":1,"ts":2},
            {"ph":"E","pid":1,"tid":1,"ts":4},
            {"ph":"B","name":"open","pid":1,"tid":2,"ts":5}])");
        CHECK_EQ(describeTasks(*document->trace),
                 Lines{"Process 1 / Thread 1:0 outer 1000..9000", "Process 1 / Thread 1:1 inner 2000..4000",
                       "Process 1 / Thread 2:0 open 5000..9000 [never ended; left out of totals]"});
        CHECK_EQ(describeAttributes(*document->trace, "outer"), "result=ok size=3");
        CHECK_EQ(summarise(*document->trace).all.total, 10'000);
        CHECK_CONTAINS(describeDiagnostics(*document), "an end event with no begin was dropped (1) @14");
    }

    void asyncSlicesCrossThreadsAndShareIds() {
        const auto trace = loadText(R"([
            {"ph":"b","cat":"io","id":0,"name":"read","pid":1,"tid":1,"ts":0},
            {"ph":"b","cat":"io","id":0,"name":"seek","pid":1,"tid":1,"ts":1},
            {"ph":"n","cat":"io","id":0,"name":"half","pid":1,"tid":1,"ts":5},
            {"ph":"e","cat":"io","id":0,"name":"seek","pid":1,"tid":2,"ts":2},
            {"ph":"e","cat":"io","id":0,"pid":1,"tid":2,"ts":8},
            {"ph":"b","cat":"rpc","id2":{"global":"0x1"},"name":"call","pid":1,"ts":3},
            {"ph":"e","cat":"rpc","id2":{"global":"0x1"},"name":"call","pid":2,"ts":4}])")
                               ->trace;
        CHECK_EQ(describeTasks(*trace),
                 Lines{"Process 1 / Async io:0 read 0..8000", "Process 1 / Async io:1 seek 1000..2000",
                       "Process 1 / Async io:1 half 5000..5000 [instant]", "Process 1 / Async rpc:0 call 3000..4000"});
    }

    void instantsAndCountersAreKeptButNotCounted() {
        const auto document = loadText(R"({"traceEvents":[
            {"ph":"X","name":"work","pid":1,"tid":1,"ts":0,"dur":1},
            {"ph":"i","name":"gc","s":"p","pid":1,"tid":1,"ts":2},
            {"ph":"C","name":"HBM","pid":2,"ts":5,"args":{"read":2,"write":"3.5"}},
            {"ph":"C","name":"HBM","pid":2,"ts":4,"args":{"read":NaN,"write":1}},
            {"ph":"C","name":"Acc PMU","pid":2,"ts":4,"args":{"acc_id":7,"value":9}}]})");
        const Lines whole = describeWhole(*document);
        CHECK_EQ(Lines(whole.begin(), whole.end() - 1),
                 Lines{"Process 1 / Thread 1:0 work 0..1000 ", "Process 1 / Instants:0 gc 2000..2000 [instant] ",
                       "Process 2 / Acc PMU 7 4000=9", "Process 2 / HBM: read 5000=2", "Process 2 / HBM: write 4000=1",
                       "Process 2 / HBM: write 5000=3.5"});
        CHECK_EQ(summarise(*document->trace).all.span, 1000);
    }

    void metadataNamesAndOrdersLanesWhereverItStands() {
        const auto trace = loadText(R"([
            {"ph":"X","name":"op","pid":5,"tid":5,"ts":0,"dur":1},
            {"ph":"X","name":"k1","pid":"4294967301","tid":10,"ts":0,"dur":1},
            {"ph":"X","name":"k2","pid":4294967301,"tid":9,"ts":0,"dur":1},
            {"ph":"M","name":"thread_name","pid":5,"tid":77,"args":{"name":"never used"}},
            {"args":{"name":"Python"},"ph":"M","name":"process_name","pid":5},
            {"ph":"M","name":"process_name","pid":4294967301,"args":{"name":"Ascend Hardware"}}])")
                               ->trace;
        CHECK_EQ(describeTasks(*trace),
                 Lines{"Ascend Hardware / Stream 9:0 k2 0..1000", "Ascend Hardware / Stream 10:0 k1 0..1000",
                       "Python / Thread 5:0 op 0..1000"});
        CHECK_EQ(trace->lanes().size(), 3);
        CHECK_EQ(trace->lane(LaneId{0}).kind, LaneKind::Stream);
    }

    void argumentsKeepTheirDigitsAndShape() {
        const auto document = loadText(R"([{"ph":"X","name":"a","ts":0,"dur":1,"args":{"hash":18446744073709551615,
            "at":1800000000000003.111,"r":0.25,"grid":[8, "a b"],"o":{"p":{"q":true}},"none":null,"bw":-inf,"k\u0065y":1}},
            {"ph":"X","name":"b","ts":1,"dur":1,"args":"plain"}])");
        CHECK_EQ(describeAttributes(*document->trace, "a"),
                 R"(at=1800000000000003.111 bw=-inf grid=[8,"a b"] hash=18446744073709551615 key=1 o.p.q=true r=0.25)");
        CHECK_EQ(describeAttributes(*document->trace, "b"), "args=plain");
        CHECK_CONTAINS(describeDiagnostics(*document), "no finite number");
    }

    void flowsBindByTheRules() {
        const auto trace = loadText(R"([
            {"ph":"f","bp":"e","cat":"c","name":"n","id":1800000000000003111,"pid":2,"tid":1,"ts":20},
            {"ph":"X","name":"parent","pid":1,"tid":1,"ts":0,"dur":10},
            {"ph":"X","name":"first","pid":1,"tid":1,"ts":0,"dur":2},
            {"ph":"X","name":"second","pid":1,"tid":1,"ts":2,"dur":3},
            {"ph":"X","name":"p","pid":2,"tid":1,"ts":15,"dur":5},
            {"ph":"X","name":"q","pid":2,"tid":1,"ts":20,"dur":5},
            {"ph":"X","name":"r","pid":2,"tid":1,"ts":30,"dur":5},
            {"ph":"s","cat":"c","name":"n","id":1800000000000003111,"pid":1,"tid":1,"ts":0},
            {"ph":"s","cat":"c","name":"n","id":1800000000000003112,"pid":1,"tid":1,"ts":4},
            {"ph":"t","cat":"c","name":"n","id":1800000000000003112,"pid":2,"tid":1,"ts":16},
            {"ph":"f","cat":"c","name":"n","id":1800000000000003112,"pid":2,"tid":1,"ts":21},
            {"ph":"s","cat":"async_npu","name":"torch_to_npu","id":"3","pid":1,"tid":1,"ts":10},
            {"ph":"f","bp":"e","cat":"async_npu","name":"torch_to_npu","id":3,"pid":2,"tid":1,"ts":15},
            {"ph":"f","bp":"e","cat":"async_npu","name":"torch_to_npu","id":3,"pid":2,"tid":1,"ts":35}])")
                               ->trace;
        CHECK_EQ(describeEdges(*trace), Lines{"first -flow-> q", "p -flow-> r", "parent -launch-> p",
                                              "parent -launch-> r", "second -flow-> p"});
    }

    void slicesCanCarryTheirOwnFlows() {
        const auto trace = loadText(R"([{"ph":"X","name":"a","tid":1,"ts":0,"dur":1,"bind_id":"0x9","flow_out":true},
            {"ph":"X","name":"b","tid":2,"ts":2,"dur":1,"bind_id":"0x9","flow_in":true,"flow_out":true},
            {"ph":"X","name":"c","tid":3,"ts":4,"dur":1,"bind_id":"0x9","flow_in":true}])")
                               ->trace;
        CHECK_EQ(describeEdges(*trace), Lines{"a -flow-> b", "b -flow-> c"});
    }

    void connectionIdStandsInForAMissingFlow() {
        const auto trace = loadText(R"([
            {"ph":"M","name":"process_name","pid":1,"args":{"name":"CANN"}},
            {"ph":"M","name":"process_name","pid":2,"args":{"name":"Ascend Hardware"}},
            {"ph":"X","name":"launch","pid":1,"tid":1,"ts":0,"dur":1,"args":{"connection_id":6}},
            {"ph":"X","name":"query","pid":1,"tid":1,"ts":1,"dur":1,"args":{"connection_id":-1}},
            {"ph":"X","name":"kernel","pid":2,"tid":1,"ts":3,"dur":1,"args":{"connection_id":6}},
            {"ph":"X","name":"other","pid":2,"tid":1,"ts":5,"dur":1,"args":{"connection_id":-1}}])")
                               ->trace;
        CHECK_EQ(describeEdges(*trace), Lines{"launch -launch?-> kernel"});
        CHECK_EQ(summarise(*trace).flows, 0);
    }

    void aBadFieldSpoilsAtMostItsEvent() {
        const auto document = loadText(R"([null,{},
            {"ph":"X","name":"no time","ts":null,"dur":1,"args":{"lost":1}},
            {"ph":"X","name":"negative","ts":1,"dur":-4},
            {"ph":"P","name":"sample","ts":1},
            {"ph":"X","name":null,"pid":null,"tid":null,"cat":null,"ts":2,"dur":1,"args":null}])");
        CHECK_EQ(describeTasks(*document->trace),
                 Lines{"Trace / Thread:0 negative 1000..1000 [no usable duration in the file]",
                       "Trace / Thread:0  2000..3000"});
        CHECK_EQ(document->trace->attributes().valueCount(), 0);
        CHECK_EQ(document->diagnostics.entries().size(), 5);
    }

    void aStrayTimestampDoesNotDecideTheFirstView() {
        const auto trace = loadText(R"([{"ph":"X","name":"lost","ts":7,"dur":1},
            {"ph":"X","name":"a","ts":1800000000000000,"dur":5},{"ph":"X","name":"b","ts":1800000000000010,"dur":5}])")
                               ->trace;
        CHECK_EQ(trace->focus().length(), 15'000);
        CHECK_EQ(trace->span().start, 7000);
    }

    void aLongPauseIsNoStray() {
        const auto trace =
            loadText(R"([{"ph":"X","name":"a","ts":0,"dur":50000},{"ph":"X","name":"b","ts":3000000,"dur":50000}])")
                ->trace;
        CHECK_EQ(trace->focus(), trace->span());
    }

    void unusableFilesNameTheCause() {
        CHECK_CONTAINS(errorOfText(""), "the file is empty");
        CHECK_CONTAINS(errorOfText(R"({"hello":1})"), "not a kind of file that npuscope opens");
        CHECK_CONTAINS(errorOfText(R"({"traceEvents":[]})"), "holds no slice");
        CHECK_CONTAINS(errorOfText(R"([{"ph":"X","ts":1)"),
                       "byte 1: it holds no slice, instant or counter: the file ends early");
        CHECK_CONTAINS(errorOfText(R"([{"ph":"X","args":)" + std::string(5000, '[')), "nests deeper than the limit");
        CHECK_CONTAINS(errorOfPath("no/such/file.json"), "no/such/file.json: No such file");
    }
};

const bool isRegistered = registerSuite<ChromeImportTest>();

#include "chrome_import_test.moc"
