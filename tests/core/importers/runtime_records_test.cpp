#include "core/analysis/statistics/trace_summary.h"
#include "tests/support/files.h"
#include "tests/support/graphs.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

using namespace npuscope;
using namespace npuscope::test;

namespace {

std::string recordsWith(std::string_view sections, std::string_view metadata = {}) {
    return std::format(R"({{"metadata":{{"clock_freq_hz":50000000,"core_types":["aic","aiv","aiv"]{}}},{}}})", metadata,
                       sections);
}

DocumentPtr loadRun(const std::string& records, const JsonReadOptions& options = {}) {
    return loadBeside({{"records.json", records},
                       {"name_map.json", R"({"callable_id_to_name":{"0":"mm","1":"act","2":"sum"}})"},
                       {"deps.json", R"({"tasks":[{"task_id":"1","kernel_ids":[0,1,1]},
                           {"task_id":"2","kernel_ids":[-1,2,-1],"args":[{"type":"INPUT","dtype":"INT8","shape":[4,2]}]}],
                           "edges":[{"pred":"1","succ":"2"},{"pred":"1","succ":"2"},{"pred":"9","succ":"1"}]})"}},
                      options);
}

std::string lane(int pid, int tid, std::string_view process, std::string_view name) {
    return std::format(R"({{"ph":"M","name":"process_name","pid":{0},"args":{{"name":"{2}"}}}},
        {{"ph":"M","name":"thread_name","pid":{0},"tid":{1},"args":{{"name":"{3}"}}}},)",
                       pid, tid, process, name);
}

std::string bar(int pid, int tid, std::string_view name, double start, double length) {
    return std::format(R"({{"ph":"X","pid":{},"tid":{},"name":"{}","ts":{},"dur":{}}},)", pid, tid, name, start,
                       length);
}

std::string arrow(std::string_view name, int pid, std::pair<int, double> from, std::pair<int, double> to) {
    return std::format(R"({{"ph":"s","name":"{0}","id":"{1}.{2}.{4}","pid":{1},"tid":{2},"ts":{3}}},
        {{"ph":"f","bp":"e","name":"{0}","id":"{1}.{2}.{4}","pid":{1},"tid":{4},"ts":{5}}},)",
                       name, pid, from.first, from.second, to.first, to.second);
}

} // namespace

class RuntimeRecordsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void oneTaskRunsOnManyCores() {
        const auto trace =
            loadRun(recordsWith(R"("aicore_tasks":[[0,1,1,10,20],[1,1,1,11,25],[2,1,1,12,22],[2,2,2,30,40]])"))->trace;
        CHECK_EQ(describeTasks(*trace),
                 Lines{"Cube / AIC_0:0 mm 10..20", "Vector / AIV_1:0 act 11..25", "Vector / AIV_2:0 act 12..22",
                       "Vector / AIV_2:0 sum 30..40", "task [never timed]"});
        CHECK_EQ(describeEdges(*trace), Lines{"act -dependency-> sum", "task -dependency-> mm"});
        CHECK_CONTAINS(describeAttributes(*trace, "sum"), "args=INPUT INT8[4,2]");
    }

    void idsRepeatInALaterRun() {
        for (const std::string& records :
             {recordsWith(R"("aicore_tasks":[[0,1,1,1,2,0,0],[1,2,1,3,4,0,0],[0,1,1,11,12,0,1],[1,2,1,13,14,0,1]])"),
              recordsWith(R"("aicore_tasks":[[0,1,1,1,2],[1,2,1,3,4],[0,1,1,11,12],[1,2,1,13,14]])"),
              recordsWith(R"("aicore_tasks":[[0,1,1,1,2],[1,2,1,3,4],[0,1,2,11,12],[1,2,2,13,14]])",
                          R"(,"run_boundaries":[0,10])")}) {
            const auto trace = loadRun(records)->trace;
            CHECK_EQ(trace->edges().count(EdgeKind::Dependency), 4);
            for (const TaskId producer : {TaskId{0}, TaskId{1}})
                CHECK_EQ(trace->task(trace->edges().from(producer).front().to).start, trace->task(producer).end + 1);
        }
    }

    void rowsAreMissingOnEitherSide() {
        for (const std::string_view table : {R"("aicpu_tasks":[[1,7,28,44],[1,8,50,60]])",
                                             R"("scheduler_tasks":{"records":[[1,7,28,44],[1,8,50,60]]})"}) {
            const auto document = loadRun(
                recordsWith(std::format(R"("aicore_tasks":[[0,1,7,10,20],[1,2,7,30,40],[1,null,9,1,2]],{})", table)));
            CHECK_CONTAINS(describeAttributes(*document->trace, "sum"), "dispatch_tick=28 finish_tick=44");
            QVERIFY(!describeAttributes(*document->trace, "mm").contains("finish_tick"));
            for (const char* part : {"no dispatch and finish times (1)", "missing from the timeline (1)",
                                     "not all whole numbers was skipped (1) @"})
                CHECK_CONTAINS(describeDiagnostics(*document), part);
        }
    }

    void aRunWithNoDependencyFileKeepsItsPhases() {
        const auto document = loadText(recordsWith(R"("aicore_tasks":[[0,1,1,10,20]],
            "aicpu_scheduler_phases":[[],[{"kind":"dispatch","start_cycles":7,"end_cycles":9}]],
            "aicpu_orchestrator_phases":[[{"task_id":1,"start_cycles":2,"end_cycles":5}]])"));
        CHECK_EQ(describeTasks(*document->trace),
                 Lines{"Cube / AIC_0:0 task 10..20", "AI CPU phases / Scheduler 1:0 dispatch 7..9",
                       "AI CPU phases / Orchestrator 0:0 submit 2..5"});
        CHECK_EQ(describeDiagnostics(*document),
                 "with no deps.json, its tasks have no names and no dependencies (1)\n");
        CHECK_CONTAINS(document->trace->conventions().edgeAdvice, "deps.json");
    }

    void theOldestLayoutIsInMicroseconds() {
        const auto trace = loadText(R"({"tasks":[
            {"task_id":1,"func_id":4,"core_id":0,"core_type":"aic","start_time_us":1.5,"end_time_us":2,"fanout":[2]},
            {"task_id":2,"func_id":5,"core_id":9,"core_type":"aiv","start_time_us":3,"end_time_us":4,"fanout":[]}]})",
                                    {}, {32})
                               ->trace;
        CHECK_EQ(describeTasks(*trace),
                 Lines{"Cube / AIC_0:0 kernel 4 1500..2000", "Vector / AIV_9:0 kernel 5 3000..4000"});
        CHECK_EQ(describeEdges(*trace), Lines{"kernel 4 -dependency-> kernel 5"});
    }

    void rawRecordsWinInAFolder() {
        const TemporaryDirectory folder;
        folder.write("a_merged_swimlane.json", "[" + bar(1, 1, "x", 0, 1) + "]");
        folder.write("records.json", recordsWith(R"("aicore_tasks":[[0,1,1,10,20]])"));
        CHECK_EQ(loadPath(folder.path())->sources.front().format, "pypto-runtime-records");
    }

    void edgesDrawnOncePerViewCountOnce() {
        for (const double leaves : {0.0, 2.0}) {
            std::string events;
            for (const auto& [pid, view] : {std::pair(1, "Scheduler View"), {2, "Worker View"}})
                events += lane(pid, 1, view, "AIC_0") + lane(pid, 2, view, "AIV_24") + lane(pid, 3, view, "AIV_25") +
                          bar(pid, 1, "mm(t1)", 0, 2) + bar(pid, 1, "next(t3)", 2, 1) + bar(pid, 2, "sum(t2)", 5, 1) +
                          bar(pid, 3, "sum(t2)", 6, 1) + bar(pid, 3, "setup", 5, 1) +
                          arrow("dependency", pid, {1, leaves}, {2, 5}) +
                          arrow("hb_violation", pid, {1, leaves}, {3, 5});
            // An arrow that leaves a bar with no neighbour shows which side this writer uses.
            events += arrow("dependency", 2, {2, 5 + leaves / 2}, {1, 2});
            const auto trace = loadText("[" + events + "]")->trace;
            CHECK_EQ(describeEdges(*trace), Lines{"mm -dependency-> sum", "sum -dependency-> next"});
            CHECK_EQ(summarise(*trace).all.total, 5000);
            CHECK_EQ(summarise(*trace).cores.lanes, 3);
        }
    }

    void theCompilersMergedTraceHasRealCoreNumbers() {
        const auto trace = loadText("[" + lane(1, 1000, "Machine View", "Fake Core_0") +
                                    lane(1, 1002, "Machine View", "AIC_1") + lane(1, 1003, "Machine View", "AIC_1") +
                                    bar(1, 1002, "0-0-1--1-4(a)", 0, 2) + bar(1, 1002, "0-0-2--1-5()", 2, 2) +
                                    bar(1, 1003, "0-0-3--1-6(c)", 1, 1) + bar(1, 1000, "0-0-4--1--1(hub)", 3, 1) +
                                    arrow("machine-view-last-dep", 1, {1002, 1.9999}, {1000, 3}) +
                                    arrow("machine-view-last-dep", 1, {1003, 1.9999}, {1002, 2}) + "]")
                               ->trace;
        CHECK_EQ(describeEdges(*trace), Lines{"a -dependency-> hub", "c -dependency-> leaf 5"});
        CHECK_EQ(trace->lanes().size(), 2);
        CHECK_EQ(describeTasks(*trace).front(), "Machine View / Cube / AIC_0:0 a 0..2000");
        CHECK_EQ(describeAttributes(*trace, "c"), "psgId=6 task=0-0-3");
        CHECK_EQ(summarise(*trace).all.tasks, 3);
    }

    void namesMayFollowTheBars() {
        const std::string bars = "[" + bar(1, 2, "0-0-1-0-0(a)", 0, 4) + bar(1, 3, "0-0-2-0-0(b)", 1, 1) +
                                 lane(1, 2, "Machine View", "AIV_31") + lane(1, 3, "Machine View", "AIV_31") + "]";
        for (const std::size_t windowBytes : {16, 4096}) {
            const auto document = loadText(bars, {}, {windowBytes});
            CHECK_EQ(describeTasks(*document->trace), Lines{"Machine View / Vector / AIV_30:0 a 0..4000",
                                                            "Machine View / Vector / AIV_30:1 b 1000..2000"});
            CHECK_CONTAINS(describeDiagnostics(*document), "may be the simulator's cycles");
        }
    }

    void everyRowAndEdgeOfALongRunIsKept() {
        QVERIFY(rc::check([] {
            const auto count = *rc::gen::inRange<std::int64_t>(2, 600);
            const auto stride = *rc::gen::element<std::int64_t>(1, 7, 1 << 20);
            const auto idOf = [&](std::int64_t task) {
                return ((task % 3) << 40) + task * stride + task % 2 * (stride / 2);
            };
            const auto startOf = [&](std::int64_t task) { return 4'400'000'000'000 + task * task * 10; };
            std::string rows;
            std::string dispatches;
            std::string nodes;
            std::string edges;
            for (std::int64_t task = 0; task < count; ++task) {
                const char* comma = task == 0 ? "" : ",";
                rows += std::format("{}[{}, {}, {}, {}, {}]", comma, task % 2, idOf(task), task, startOf(task),
                                    startOf(task) + 5);
                dispatches.insert(0, std::format("[{}, {}, {}, {}]{}", task % 2, task, task, task * stride, comma));
                nodes += std::format(R"({}{{"task_id":"{}","scope":"s{}"}})", comma, idOf(task), task % 5);
                edges += std::format(R"({}{{"pred":"{}","succ":{}}})", comma, idOf(task / 2),
                                     idOf(std::max<std::int64_t>(1, task)));
            }
            const auto trace =
                loadBeside({{"records.json",
                             recordsWith(std::format(R"("aicore_tasks":[{}],"aicpu_tasks":[{}])", rows, dispatches))},
                            {"deps.json", std::format(R"({{"tasks":[{}],"edges":[{}]}})", nodes, edges)}},
                           {512})
                    ->trace;
            RC_ASSERT(std::cmp_equal(trace->taskCount(), count));
            RC_ASSERT(std::cmp_equal(trace->edges().all().size(), count - 1));
            for (const TaskId id : idsBelow<TaskId>(trace->taskCount())) {
                const auto numberOf = [&](TaskId of, const char* key) {
                    return toInteger(trace->attributeOf(of, key).value()).value();
                };
                const std::int64_t task = numberOf(id, "dispatch_tick");
                RC_ASSERT(trace->task(id).start == startOf(task));
                RC_ASSERT(numberOf(id, "task_id") == idOf(task));
                RC_ASSERT(numberOf(id, "finish_tick") == task * stride);
                RC_ASSERT(std::get<std::string_view>(trace->attributeOf(id, "scope").value()) ==
                          std::format("s{}", task % 5));
                for (const Edge& edge : trace->edges().to(id))
                    RC_ASSERT(numberOf(edge.from, "dispatch_tick") == task / 2);
            }
        }));
    }

    void windowsAndThreadsChangeNothing() {
        QVERIFY(rc::check([] {
            std::string rows = "[0,1,0,1,2,0]";
            std::string dispatches = "[0,0,0,3]";
            std::string phases = R"({"start_cycles":0,"end_cycles":1})";
            for (int number = *rc::gen::inRange(1, 40); number > 0; --number) {
                const int core = *rc::gen::inRange(0, 3);
                rows += std::format(", [ {},{},{},{},{},3]", core, 1 + number % 2, number, number * 9, number * 9 + 5);
                dispatches += std::format(",[{},{},1,2]", core, number + *rc::gen::inRange(0, 2));
                phases += std::format(R"({}{{"kind":"wire","at":[[1],[2]],"start_cycles":{},"end_cycles":{}}})",
                                      core == 1 ? "],[" : ",", number * 9, number * 9 + 2);
            }
            const std::string_view layout = *rc::gen::element<std::string_view>(
                R"("aicore_tasks":[{}],"aicpu_tasks":[{}],"aicpu_scheduler_phases":[[{}]])",
                R"("aicore_tasks":[{}],"scheduler_tasks":{{"records":[{}]}},"aicpu_orchestrator_phases":[[{}]])",
                R"("aicore_tasks":[{}],"scheduler_tasks":{{"producer":"aicpu","records":[{}],"more":[[1]]}},)"
                R"("scheduler_records":{{"streams":[{{"id":0,"records":[{}],"n":2}}]}},"tail":{{"records":[[1],[2]]}})");
            if (layout.contains("streams"))
                phases = QString::fromStdString(phases).replace("}],[{", R"(}]},{"records":[{)").toStdString();
            std::string records = recordsWith(std::vformat(layout, std::make_format_args(rows, dispatches, phases)));
            if (*rc::gen::arbitrary<bool>())
                records.resize(*rc::gen::inRange(records.find("0]") + 2, records.size()));
            const JsonReadOptions options{*rc::gen::inRange<std::size_t>(1, 300), *rc::gen::inRange(1U, 5U)};
            RC_ASSERT(describeWhole(*loadRun(records, options)) == describeWhole(*loadRun(records)));
        }));
    }
};

const bool isRegistered = registerSuite<RuntimeRecordsTest>();

#include "runtime_records_test.moc"
