#include "tests/support/analyze_json.h"
#include "tests/support/ascend_fixtures.h"
#include "tests/support/exported_table.h"
#include "tests/support/suite.h"

using namespace npuscope;
using namespace npuscope::test;

namespace {

std::filesystem::path findFault(const std::string& name) {
    return corpus("faults/" + name);
}

Json analyzeFault(const std::string& name, std::vector<std::string> options = {}) {
    return analyzeAsJson(findFault(name), std::move(options));
}

/// "from -> to kind certainty" for each row of the exported table.
Lines exportEdges(const std::string& name) {
    Lines lines;
    for (TableRow row : exported(findFault(name), "edges"))
        lines.push_back(std::format("{} -> {} {} {}", row["from_name"], row["to_name"], row["kind"], row["certainty"]));
    return lines;
}

const std::string qwenRank2 = "cluster/qwen3_pp2_dp2/rank_2_ascend_pt/ASCEND_PROFILER_OUTPUT/";

} // namespace

/// The cases of faults/EXPECTED.tsv on categories, devices, causality, clocks and the Trace Event Format.
class CausalityFaultsCorpusTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { SKIP_WITHOUT_CORPUS(); }

    void onlyKernelsCompute_data() {
        QTest::addColumn<int>("computingNs");
        QTest::addColumn<int>("exposedNs");
        QTest::addColumn<int>("freeNs");
        for (const char* name :
             {"cann92_event_wait.json", "capture_wait.json", "ccu_launch.json", "mstx_range.db", "mc2_phases.json"})
            QTest::newRow(name) << 200'000 << 800'000 << 1'000;
        QTest::newRow("gpu_annotation.json") << 200'000 << 0 << 300'000;
        QTest::newRow("custom_allreduce.json") << 200'000 << 300'000 << 0;
        QTest::newRow("python_thread_on_gpu_pid.json.gz") << 307'197 << 0 << 3'600'628;
        QTest::newRow("ringbuffer_control_msprof.json") << 10'313 << 0 << 0;
        QTest::newRow("ascend_npu_label.pt.trace.json") << 1'129'966 << 0 << 13'357'604;
        QTest::newRow("kineto_no_metadata.json.gz") << 10'674'517 << 0 << 25'464;
    }

    void onlyKernelsCompute() {
        QFETCH(int, computingNs);
        QFETCH(int, exposedNs);
        QFETCH(int, freeNs);
        const Json overlap = analyzeFault(QTest::currentDataTag())["overlap"];
        CHECK_EQ(overlap.size(), 1);
        CHECK_EQ(overlap[0]["computing_ns"].get<int>(), computingNs);
        CHECK_EQ(overlap[0]["exposed_ns"].get<int>(), exposedNs);
        CHECK_EQ(overlap[0]["free_ns"].get<int>(), freeNs);
    }

    void eventNamesWithASpaceAreLinked() {
        CHECK_EQ(exportEdges("cann92_event_wait.json"), Lines{"EVENT RECORD -> EVENT WAIT sync inferred"});
    }

    void operatorsAreFlaggedByWhatTheyDo() {
        const Json dispatch = analyzeFault("moe_dispatch")["tables"]["kernels"][0];
        CHECK_EQ(dispatch["name"].get<std::string>(), "MoeDistributeDispatchV2");
        CHECK_EQ(dispatch["flags"].get<std::string>(), "fused communication");
        QVERIFY(dispatch["bound_ns"].is_null());
        QVERIFY(analyzeFault("transpose_matmul")["tables"]["kernels"][0]["flags"].is_null());
    }

    void mindSporeOperatorsLeadTheSummary() {
        const Json result = analyzeFault("ascend_timeline_display_1.json");
        CHECK_EQ(listFindingTitles(result).front(), "MatMul-op19");
        CHECK_EQ(result["critical_path"]["tasks"].get<int>(), 107);
    }

    void blockedCallsShrinkWithTheKernel() {
        CHECK_EQ(predictSpan(findFault("sync_clock_skew.json"), {"big=0.5"}), 170'200'000);
        CHECK_EQ(predictSpan(findFault("blocking_copy.json"), {"big=0.5"}), 600'000);
    }

    void synchronizeOnAnotherThreadIsAWait() {
        const std::string name = "pypto_under_torch_trace_view.json";
        const Json result = analyzeFault(name);
        const auto saving =
            result["span_ns"].get<std::int64_t>() -
            predictSpan(findFault(name), {"simpler_aicpu_exec_d47d979207f59642=0.5", "aicore_kernel_0=0.5"});
        QVERIFY2(std::abs(saving - 840'000'000) < 5'000'000, std::to_string(saving).c_str());
        QVERIFY(!std::ranges::contains(listFindingTitles(result), "AI CPU operators"));
    }

    void statedEdgesKeepTheirKind() {
        const std::vector<TableRow> edges = exported(findFault("event_id.json"), "edges");
        const auto sync = std::ranges::find(edges, "sync", [](const TableRow& row) { return row.at("kind"); });
        CHECK_EQ(sync->at("certainty"), "stated");
        CHECK_CONTAINS(sync->at("from_lane"), "Stream 5");
        QVERIFY(std::ranges::contains(exportEdges("graph_flow.json"),
                                      "AscendCL@aclmdlRIExecuteAsync -> MODEL_EXECUTE launch stated"));
    }

    void sendPairsWithItsReceiveOnly() {
        const Json result = analyzeFault("point_to_point");
        QVERIFY(std::ranges::none_of(listFindingTitles(result),
                                     [](const std::string& title) { return title.contains("late"); }));
        for (const Json& row : result["tables"]["collectives"])
            CHECK_EQ(row["late_by_ns"].get<int>(), 0);
    }

    void timeBetweenLaunchesIsNoSchedulingDelay() {
        CHECK_EQ(findImpact(analyzeFault("epochs"), "Scheduling delay"), 2 * 4'000);
    }

    void uncapturedGraphIsNoIdleDevice() {
        const Lines titles = listFindingTitles(analyzeFault("graph_kernels_missing.json"));
        CHECK_EQ(titles.front(), "Graph kernels were not captured");
        QVERIFY(!std::ranges::contains(titles, "Idle device"));
    }

    void simulatedPipesAreTheLimit() {
        const Json result = analyzeFault("simulator_path_trace.json.gz");
        const Json first = result["summary"]["findings"][0];
        CHECK_EQ(first["title"].get<std::string>(), "The MTE2 and VECTOR pipes are the limit");
        CHECK_CONTAINS(first["text"].get<std::string>(), "86% and 90%");
        QVERIFY(result["critical_path"]["compute_ns"].get<double>() > 0.8 * result["span_ns"].get<double>());
    }

    void unjoinedClocksStartTogether() {
        const Json result = analyzeFault("rank_clock_bases");
        CHECK_EQ(result["span_ns"].get<int>(), 34'000);
        CHECK_CONTAINS(result["summary"]["limitations"].dump(), "is assumed");
    }

    void ncclCollectivesAlignRanks() {
        const Json result = analyzeFault("nccl_ranks_skewed");
        CHECK_EQ(result["span_ns"].get<int>(), 2'510'000);
        CHECK_EQ(findImpact(result, "Rank 1 is late"), 900'000);
    }

    void waitingIsClippedToTheSelection() {
        const Json result = analyzeFault("two_ranks", {"--from", "70ms", "--to", "71ms"});
        for (const Json& finding : result["summary"]["findings"])
            QVERIFY(finding["at_stake_ns"] <= 1'000'000);
        for (const Json& row : result["tables"]["collectives"])
            QVERIFY(row["waiting_ns"] <= 1'000'000 && row["late_by_ns"] <= 1'000'000);
    }

    void missingMetricDoesNotLowerTheMean() {
        const Json kernels = analyzeFault("pipe_share", {"--table", "kernels"})["tables"]["kernels"];
        const auto matmul = std::ranges::find_if(
            kernels, [](const Json& row) { return row["name"].get<std::string>().ends_with("MatMulV3"); });
        CHECK_EQ((*matmul)["busiest_pipe"].get<std::string>(), "aic_mte2");
        CHECK_EQ(std::lround(1000 * (*matmul)["pipe_share"].get<double>()), 815);
    }

    void recursionCountsOnce() {
        TableRow forward = exported(findFault("recursive.json"), "name-costs").front();
        CHECK_EQ(forward["total_ns"], "100000");
        CHECK_EQ(forward["share"], "1");
    }

    void idsFollowTheirScope() {
        const auto listDurations = [](const std::string& name) {
            Lines durations;
            for (TableRow row : exported(findFault(name), "tasks"))
                durations.push_back(row["name"] + " " + row["duration_ns"]);
            return durations;
        };
        CHECK_EQ(listDurations("async_scope.json"), Lines{"op 20000", "op 90000"});
        CHECK_EQ(listDurations("async_cross_process.json"), Lines{"x 100000", "rpc 50000"});
        CHECK_EQ(exportEdges("flow_local_id.json"), Lines{"from1 -> to1 flow stated", "from2 -> to2 flow stated"});
    }

    void criticalPathOfATrainingRankIsOnTheDevice() {
        for (const std::string file : {"trace_view.json.gz", "ascend_pytorch_profiler_2.db.gz"}) {
            const Json result = analyzeAsJson(corpus(qwenRank2 + file), {"--what-if", "aclnnExp_ExpAiCore_Exp=0.5"});
            QVERIFY(result["critical_path"]["device_ns"] > 420'000'000);
            const auto saving =
                result["span_ns"].get<std::int64_t>() - result["what_if"]["span_ns"].get<std::int64_t>();
            QVERIFY2(saving >= 7'200'000 && saving <= 8'100'000, std::to_string(saving).c_str());
        }
    }

    void laterPipelineStageIsLate() {
        CHECK_EQ(listFindingTitles(analyzeAsJson(corpus("cluster/qwen3_pp2_dp2"))).at(1), "Rank 2, Rank 3 are late");
    }

    void servingComputesAsItsOperatorRecordsSay() {
        const Json result = analyzeAsJson(corpus("serving/decode_tp2_device2"), {"--from", "48.6s", "--to", "49.6s"});
        CHECK_EQ(std::lround(result["overlap"][0]["computing_ns"].get<double>() / 1e5), 1468);
    }
};

const bool isRegistered = registerSuite<CausalityFaultsCorpusTest>();

#include "causality_faults_corpus_test.moc"
