#include "core/importers/ascend/task_types.h"
#include "core/importers/common/kernel_names.h"
#include "core/model/trace_metadata.h"
#include "tests/support/analyze_json.h"
#include "tests/support/ascend_fixtures.h"
#include "tests/support/exported_table.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

using namespace npuscope;
using namespace npuscope::test;

namespace {

std::string_view getCategory(const Trace& trace, std::string_view name) {
    return nameOf(trace.task(taskNamed(trace, name)).category);
}

std::string formatSlice(std::string_view category, std::string_view name, int pid, int tid, double start,
                        double duration) {
    return std::format(R"({{"ph":"X","cat":"{}","name":"{}","pid":{},"tid":{},"ts":{},"dur":{}}})", category, name, pid,
                       tid, start, duration);
}

std::string withCorrelation(std::string slice, int correlation) {
    return slice.insert(slice.size() - 1, std::format(R"(,"args":{{"correlation":{}}})", correlation));
}

/// A Kineto trace with no metadata events.
std::string formatKinetoTrace(int rank, std::int64_t baseTimeNs, const Lines& events) {
    return std::format(R"({{"distributedInfo":{{"rank":{}}},"traceEvents":[{}],"baseTimeNanoseconds":{}}})", rank,
                       events | std::views::join_with(',') | std::ranges::to<std::string>(), baseTimeNs);
}

constexpr std::int64_t baseTimeNs = 1'790'000'000'000'000'000;

} // namespace

class TaskSemanticsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void kernelNeedsPositiveEvidence() {
        const auto document = loadText(AscendTimeline()
                                           .task(1, "MemcpyLike", 0, 10, R"("Task Type":"AI_VECTOR_CORE")")
                                           .task(1, "Level0Operator", 10, 10, R"("Task Type":"Other")")
                                           .task(1, "NOTIFY WAIT", 20, 10, R"("Task Type":"NOTIFY WAIT")")
                                           .task(1, "FUTURE_TASK", 30, 10, R"("Task Type":"FUTURE_TASK")")
                                           .task(1, "KERNEL_AIVEC", 40, 10, R"("Task Type":"KERNEL_AIVEC")")
                                           .task(1, "untyped phase", 50, 10)
                                           .task(1, "SDMA", 60, 10, R"("Task Type":"SDMA_SQE")")
                                           .call("AscendCL@aclrtSynchronizeEvent", 0, 5)
                                           .call("AscendCL@aclrtStreamWaitEvent", 5, 5)
                                           .json());
        const Trace& trace = *document->trace;
        for (const auto& [name, category] : {std::pair("MemcpyLike", "kernel"),
                                             {"Level0Operator", "kernel"},
                                             {"NOTIFY WAIT", "wait"},
                                             {"FUTURE_TASK", "unknown"},
                                             {"KERNEL_AIVEC", "unknown"},
                                             {"untyped phase", "unknown"},
                                             {"SDMA", "copy"},
                                             {"AscendCL@aclrtSynchronizeEvent", "wait"},
                                             {"AscendCL@aclrtStreamWaitEvent", "api"}})
            CHECK_EQ(getCategory(trace, name), category);
        CHECK_CONTAINS(describeDiagnostics(*document), "unknown type, so it does not count as computing (2)");
        CHECK_CONTAINS(describeDiagnostics(*document), "no operator record, so it does not count as computing");
    }

    void spellingOfATaskTypeDoesNotMatter() {
        QVERIFY(rc::check([] {
            const std::string canonical = *rc::gen::element<std::string>(
                "EVENT_WAIT", "NOTIFY_RECORD", "MEM_WAIT_VALUE", "MEMCPY_ASYNC", "MODEL_EXECUTE");
            std::string spelling;
            for (const char c : canonical)
                spelling += *rc::gen::element(c, c == '_' ? ' ' : static_cast<char>(std::tolower(c)));
            RC_ASSERT(ascend::findTaskType(spelling + *rc::gen::element<std::string>("", "_SQE", "_17")) ==
                      ascend::findTaskType(canonical));
        }));
    }

    void communicationIsToldFromComputing() {
        const auto describe = [](std::string_view name) {
            const OperatorTraits traits = classifyOperator(name, CoreType::Unknown);
            return std::format("{}{}", traits.isCommunication ? "communication" : "computing",
                               traits.operatorClass == OperatorClass::FusedCommunication ? ", fused" : "");
        };
        for (const char* name : {"void vllm::cross_device_reduce_1stage<half, 2>(RankData*)",
                                 "two_shot_all_reduce_kernel", "HcomAllGather", "rcclGenericKernel<1>"})
            CHECK_EQ(describe(name), "communication");
        for (const char* name : {"MoeDistributeCombineV2", "MoeCombineNormal", "pplx::dispatchKernel",
                                 "void deep_ep::internode_ll::dispatch<true, 3>(void*)"})
            CHECK_EQ(describe(name), "communication, fused");
        for (const char* name : {"MatmulAllReduce", "AllGatherMatmul", "GroupedMatMulAlltoAllv"})
            CHECK_EQ(describe(name), "computing, fused");
        for (const char* name :
             {"GatherV2", "marlin::small_reduce_kernel", "ReduceSum", "void softmax<WarpAllReduce<Max>>(float*)",
              "triton_poi_fused_all_reduce_add_3", "deep_ep::layout::get_dispatch_layout"})
            CHECK_EQ(describe(name), "computing");
    }

    void kinetoLanesAreToldByTheirEvents() {
        const TemporaryDirectory scratch;
        const auto path = scratch.write(
            "trace.json", formatKinetoTrace(0, baseTimeNs,
                                            {formatSlice("python_function", "train.py(3): step", 0, 0, 0, 900),
                                             formatSlice("gpu_user_annotation", "forward", 0, 7, 100, 500),
                                             formatSlice("kernel", "gemm", 0, 7, 100, 100),
                                             formatSlice("gpu_memcpy", "Memcpy DtoD", 0, 7, 300, 50),
                                             formatSlice("kernel", "relu", 0, 7, 500, 100)}));
        const Json result = analyzeAsJson(path);
        CHECK_EQ(result["overlap"].size(), 1);
        CHECK_EQ(result["overlap"][0]["computing_ns"].get<int>(), 200'000);
        const auto trace = loadPath(path)->trace;
        CHECK_EQ(trace->content(*trace->laneOf(taskNamed(*trace, "gemm"))).totals.busy, 250'000);
        CHECK_EQ(trace->origin(), baseTimeNs);
    }

    void costTableRanksWaitsLast() {
        const TemporaryDirectory scratch;
        const auto path = scratch.write(
            "t.json",
            AscendTimeline().task(1, "EVENT_WAIT", 0, 900).task(1, "add", 900, 30).task(1, "mul", 930, 10).json());
        Lines rows;
        for (TableRow row : exported(path, "name-costs"))
            rows.push_back(std::format("{} {} {}", row["name"], row["category"], row["share"]));
        CHECK_EQ(rows, Lines{"add kernel 0.75", "mul kernel 0.25", "EVENT_WAIT wait "});
    }

    void categoriesSurviveAnExportAsTrace() {
        const TemporaryDirectory scratch;
        const auto path =
            scratch.write("in/t.json", AscendTimeline().task(1, "add", 0, 10).call("Node@launch", 0, 5).json());
        CHECK_EQ(runNpuscope({"export", path, "-o", scratch.path("out.json")}).status, 0);
        const auto trace = loadPath(scratch.path("out.json"))->trace;
        CHECK_EQ(getCategory(*trace, "add"), "kernel");
        CHECK_EQ(getCategory(*trace, "Node@launch"), "api");
    }

    void baseTimesPlaceRanksThatNothingJoins() {
        const TemporaryDirectory scratch;
        for (const int rank : {0, 1})
            scratch.write(std::format("job/{}.json", rank == 0 ? "b" : "a"),
                          formatKinetoTrace(rank, baseTimeNs + rank * std::int64_t{5'000'000},
                                            {formatSlice("kernel", "gemm", 0, 7, 10, 8000)}));
        const Json result = analyzeAsJson(scratch.path("job"));
        CHECK_EQ(result["span_ns"].get<int>(), 13'000'000);
        CHECK_CONTAINS(result["summary"]["limitations"].dump(), "The clock offset of Rank 1 to Rank 0 is assumed");
        QVERIFY(
            !analyzeAsJson(scratch.path("job"), {"--offset", "Rank 1=0us"})["summary"]["limitations"].dump().contains(
                "assumed"));
    }

    void gateRestsOnNoAssumedOffset() {
        const TemporaryDirectory scratch;
        const auto writeJob = [&](std::string_view job, double skew, double duration) {
            for (const int rank : {0, 1})
                scratch.write(std::format("{}/{}.json", job, rank),
                              formatKinetoTrace(rank, baseTimeNs,
                                                {formatSlice("kernel", "gemm", 0, 7, 10 + rank * skew, duration)}));
            return scratch.path(std::string(job)).string();
        };
        const auto runGate = [](const std::string& before, const std::string& after) {
            return runNpuscope({"diff", before, after, "--fail-above", "5"}).status;
        };
        const std::string apart = writeJob("apart", 30e6, 100);
        CHECK_EQ(analyzeAsJson(apart)["span_ns"].get<int>(), 100'000);
        CHECK_EQ(runGate(apart, writeJob("slow", 20e6, 1500)), 1);
        CHECK_EQ(runGate(writeJob("overlapping", 90, 100), writeJob("slower", 0, 150)), 1);
    }

    void zeroTimestampsAreLostData() {
        const TemporaryDirectory scratch;
        Lines events;
        for (int index = 0; index < 6; ++index)
            events.push_back(formatSlice("kernel", "gemm", 0, 7, index % 2 * (9e8 + 100 * index), 10));
        const auto path = scratch.write("trace.json", formatKinetoTrace(0, baseTimeNs, events));
        const Json result = analyzeAsJson(path);
        CHECK_EQ(result["span_ns"].get<int>(), 410'000);
        CHECK_CONTAINS(result["summary"]["limitations"].dump(), "timestamp 0");
        CHECK_EQ(runNpuscope({"diff", path, path, "--fail-above", "5"}).status, 2);
    }

    void rankWithoutDeviceTasksIsLostData() {
        const TemporaryDirectory scratch;
        scratch.write("0.json", formatKinetoTrace(0, baseTimeNs, {formatSlice("kernel", "gemm", 0, 7, 10, 100)}));
        scratch.write("1.json", formatKinetoTrace(1, baseTimeNs, {formatSlice("cpu_op", "aten::mm", 5, 5, 10, 100)}));
        const DocumentPtr document = loadPath(scratch.path());
        QVERIFY(!document->diagnostics.isComplete());
        CHECK_CONTAINS(describeDiagnostics(*document), "Rank 1 has no device tasks");
    }

    void archivedRankIsReadAndArchivedCopyIsNot() {
        const TemporaryDirectory scratch;
        for (const int rank : {0, 1, 2})
            scratch.write(std::format("{}.json", rank),
                          formatKinetoTrace(rank, baseTimeNs, {formatSlice("kernel", "gemm", 0, 7, 10, 100)}));
        runIn(scratch, "tar czf backup.tgz 0.json 1.json && tar czf last.tgz 2.json && rm 2.json");
        CHECK_EQ(loadPath(scratch.path())->parts.size(), 3);
    }

    void repeatedCapturesAreJoinedRoundByRound() {
        const TemporaryDirectory scratch;
        for (const int round : {0, 1})
            for (const int rank : {0, 1})
                scratch.write(std::format("round{}_{}/trace.json", round, rank),
                              formatKinetoTrace(rank, baseTimeNs,
                                                {formatSlice("kernel", "ncclDevKernel_AllReduce", 0, 9,
                                                             10 + 20e6 * round + 300 * rank, 500 - 300 * rank)}));
        const DocumentPtr document = loadPath(scratch.path());
        CHECK_EQ(document->trace->metadata().collectives.instanceCount(), 2);
        for (const Part& part : document->parts)
            CHECK_EQ(part.offsetNs, 0);
    }

    void ncclAlignsARankThatLacksItsFirstCollective() {
        const TemporaryDirectory scratch;
        for (const int rank : {0, 1}) {
            Lines events;
            for (const int start : std::array{0, 700, 2000, 2600, 4500} | std::views::drop(rank))
                events.push_back(formatSlice("kernel", "ncclDevKernel_AllReduce", 0, 9, 10 + start + 7000 * rank, 200));
            scratch.write(std::format("{}.json", rank), formatKinetoTrace(rank, baseTimeNs, events));
        }
        CHECK_EQ(loadPath(scratch.path())->parts[1].offsetNs, -7'000'000);
    }

    void selectionBeforeTheLastArrivalIsWaiting() {
        const TemporaryDirectory scratch;
        for (const int rank : {0, 1})
            scratch.write(std::format("rank{}.json", rank),
                          AscendTimeline()
                              .task(1, "k", 0, 100 + 400 * rank)
                              .collective("hcom_allReduce__7_0_1", 100 + 400 * rank, 450 - 400 * rank)
                              .json());
        const Json result = analyzeAsJson(scratch.path(), {"--from", "200us", "--to", "300us"});
        CHECK_EQ(result["tables"]["collectives"].size(), 1);
        CHECK_EQ(result["tables"]["collectives"][0]["waiting_ns"].get<int>(), 100'000);
    }

    void graphLaunchWaitsForAnOrdinaryKernel() {

        const TemporaryDirectory scratch;
        const auto path = scratch.write(
            "trace.json",
            formatKinetoTrace(0, baseTimeNs,
                              {withCorrelation(formatSlice("cuda_runtime", "cudaLaunchKernel", 5, 5, 1000, 5), 1),
                               withCorrelation(formatSlice("kernel", "big", 0, 7, 1010, 1000), 1),
                               withCorrelation(formatSlice("cuda_runtime", "cudaGraphLaunch", 5, 5, 1010, 1003), 2),
                               withCorrelation(formatSlice("kernel", "inGraph", 0, 7, 2020, 50), 2)}));
        CHECK_EQ(predictSpan(path, {"big=0.5"}), 570'000);
    }

    void pollingLoopWaitsForTheDevice() {
        Lines events{withCorrelation(formatSlice("cuda_runtime", "cudaLaunchKernel", 5, 5, 1000, 5), 1),
                     withCorrelation(formatSlice("kernel", "big", 0, 7, 1010, 1000), 1),
                     withCorrelation(formatSlice("cuda_runtime", "cudaLaunchKernel", 5, 5, 2020, 5), 2),
                     withCorrelation(formatSlice("kernel", "next", 0, 7, 2030, 50), 2)};
        for (int start = 1010; start <= 2010; start += 10)
            events.push_back(formatSlice("cuda_runtime", "cudaEventQuery", 5, 5, start, 8));
        const TemporaryDirectory scratch;
        CHECK_EQ(predictSpan(scratch.write("trace.json", formatKinetoTrace(0, baseTimeNs, events)), {"big=0.5"}),
                 580'000);
    }

    void ncclAlignsRanksWhateverTheirOffset() {
        QVERIFY(rc::check([] {
            const int offset = *rc::gen::inRange(-50'000, 50'000);
            const int delay = *rc::gen::inRange(1, 400);
            const TemporaryDirectory scratch;
            for (const int rank : {0, 1}) {
                Lines events;
                for (const int step : {0, 1000, 2000})
                    events.push_back(formatSlice("kernel", "ncclDevKernel_AllReduce", 0, 9,
                                                 60'000 + step + rank * (offset + delay), 500 - rank * delay));
                scratch.write(std::format("rank{}.json", rank), formatKinetoTrace(rank, baseTimeNs, events));
            }
            const DocumentPtr document = loadPath(scratch.path());
            RC_ASSERT(document->parts[1].offsetNs == -1000 * std::int64_t{offset});
            RC_ASSERT(document->trace->metadata().collectives.instanceCount() == 3U);
        }));
    }

    void sendPairsWithTheReceiveThatEndsWithIt() {
        const TemporaryDirectory scratch;
        const auto write = [&](int rank, std::string_view name, double start, double duration) {
            scratch.write(std::format("rank{}.json", rank),
                          AscendTimeline().task(1, "k", 0, start).collective(name, start, duration).json());
        };
        write(0, "hcom_send__7_0_1", 700, 100);
        write(1, "hcom_receive__7_0_1", 100, 700);
        write(2, "hcom_send__7_0_1", 100, 30);
        write(3, "hcom_receive__7_0_1", 100, 30);
        const Json result = analyzeAsJson(scratch.path());
        CHECK_EQ(findImpact(result, "Rank 0 is late") > 0, true);
        CHECK_EQ(result["tables"]["collectives"][0]["waiting_ns"].get<int>(), 600'000);
    }

    void eventIdNamesTheRecord() {
        const auto document =
            loadText(AscendTimeline()
                         .call("AscendCL@aclrtRecordEvent", 0, 1, R"("connection_id":1,"event_id":5)")
                         .call("AscendCL@aclrtStreamWaitEvent", 2, 1, R"("connection_id":2,"event_id":5)")
                         .call("AscendCL@aclrtRecordEvent", 4, 1, R"("connection_id":3,"event_id":5)")
                         .task(1, "EVENT_RECORD", 10, 1, R"("connection_id":1)")
                         .task(3, "EVENT_RECORD", 49, 1, R"("connection_id":3)")
                         .task(2, "EVENT_WAIT", 40, 10, R"("connection_id":2)")
                         .json());
        CHECK_EQ(describeSyncs(*document->trace), Lines{"EVENT_RECORD@10 -> EVENT_WAIT@40 stated"});
    }

    void graphReplayFollowsItsLaunch() {
        AscendTimeline timeline;
        for (const double start : {0, 1000})
            timeline.task(1, "MODEL_EXECUTE", start, 2)
                .task(1, "NOTIFY_WAIT", start + 2, 898)
                .task(9, "inGraph", start + 5, 890, R"("Model Id":3)")
                .task(1, "after", start + 900, 100);
        const TemporaryDirectory scratch;
        CHECK_EQ(predictSpan(scratch.write("t.json", timeline.json()), {"inGraph=0.5"}), 2'000'000 - 890'000);
    }

    void graphWithNoTasksIsReported() {
        const TemporaryDirectory scratch;
        const auto path = scratch.write("t.json", AscendTimeline()
                                                      .task(1, "a", 0, 50)
                                                      .task(1, "MODEL_EXECUTE", 50, 1)
                                                      .task(1, "NOTIFY_WAIT", 51, 900)
                                                      .task(1, "b", 951, 49)
                                                      .json());
        CHECK_EQ(findImpact(analyzeAsJson(path), "Graph kernels were not captured"), 900'000);
    }

    void synchronizeIsOneWaitWhateverItContains() {
        QVERIFY(rc::check([] {
            const int skew = *rc::gen::inRange(-300, 300);
            AscendTimeline timeline;
            for (const int step : {0, 1}) {
                const double start = 1000 + 20'000 * step;
                const std::string connection = std::format(R"("connection_id":{})", step + 1);
                timeline.call("Node@launch", start, 5, connection)
                    .task(1, "big", start + 10 + skew, 10'000, connection)
                    .call("AscendCL@aclrtSynchronizeStream", start + 20, 10'010)
                    .call("Runtime@StreamSynchronize", start + 22, 10'005)
                    .call("Runtime@StreamSyncTaskFinish", start + 10'025, 0);
            }
            const TemporaryDirectory scratch;
            const Json result = analyzeAsJson(scratch.write("t.json", timeline.call("end", 32'000, 1).json()),
                                              {"--what-if", "big=0.5"});
            RC_ASSERT(result["span_ns"].get<int>() - result["what_if"]["span_ns"].get<int>() == 10'000'000);
            RC_ASSERT(result["critical_path"]["device_ns"].get<int>() > 19'400'000);
        }));
    }

    void tasksOfOneWrapAreOneUnit() {
        const TemporaryDirectory scratch;
        scratch.write("tilefwk_prof_data.json", R"([
            {"blockIdx":0,"coreType":"AIC","tasks":[{"seqNo":0,"taskId":0,"execStart":1000,"execEnd":1100},
                                                    {"seqNo":0,"taskId":1,"execStart":1100,"execEnd":2100}]},
            {"blockIdx":24,"coreType":"AIV","tasks":[{"seqNo":0,"taskId":2,"execStart":1100,"execEnd":2100}]}])");
        scratch.write("dyn_topo.txt",
                      "seqNo,taskId,leafIndex,coreType,wrapId,successors\n0,0,0,1,-1,1,2\n0,1,1,1,4\n0,2,2,0,4\n");
        // 600 cycles at the simulator's 1.8 GHz.
        CHECK_EQ(predictSpan(scratch.path(), {"leaf 1=0.5"}), 333);
    }

    void pollingWaitThatIsCutShortStillFollowsItsSignal() {
        const TemporaryDirectory scratch;
        const auto path = scratch.write("t.json", AscendTimeline()
                                                      .task(1, "producer", 0, 900)
                                                      .task(2, "CAPTURE_WAIT", 0, 1)
                                                      .task(2, "CAPTURE_WAIT", 1, 4)
                                                      .task(2, "consumer", 910, 90)
                                                      .json());
        CHECK_EQ(predictSpan(path, {"producer=0.5"}), 550'000);
    }

    void asyncAndFlowIdsFollowTheirScope() {
        const auto trace = loadText(R"([
            {"ph":"b","cat":"c","name":"a","id":1,"pid":1,"ts":0}, {"ph":"b","cat":"c","name":"a","id":1,"pid":2,"ts":1},
            {"ph":"e","cat":"c","name":"a","id":1,"pid":1,"ts":4}, {"ph":"e","cat":"c","name":"a","id":1,"pid":3,"ts":9},
            {"ph":"b","cat":"c","name":"s","id":1,"scope":"x","pid":4,"ts":0}, {"ph":"b","cat":"c","name":"s","id":1,"scope":"y","pid":4,"ts":5},
            {"ph":"e","cat":"c","name":"s","id":1,"scope":"x","pid":4,"ts":6}, {"ph":"e","cat":"c","name":"s","id":1,"scope":"y","pid":4,"ts":7}])")
                               ->trace;
        CHECK_EQ(describeTasks(*trace), Lines{"Process 1 / Async c:0 a 0..4000", "Process 2 / Async c:0 a 1000..9000",
                                              "Process 4 / Async c:0 s 0..6000", "Process 4 / Async c:1 s 5000..7000"});
    }

    void recursiveCallsCountOnce() {
        const TemporaryDirectory scratch;
        const auto path =
            scratch.write("t.json", std::format("[{},{},{}]", formatSlice("", "f", 1, 1, 0, 10),
                                                formatSlice("", "g", 1, 1, 1, 8), formatSlice("", "f", 1, 1, 2, 4)));
        CHECK_EQ(exported(path, "name-costs").front()["total_ns"], "10000");
    }
};

const bool isRegistered = registerSuite<TaskSemanticsTest>();

#include "task_semantics_test.moc"
