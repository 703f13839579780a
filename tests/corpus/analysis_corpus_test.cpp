#include "core/analysis/run/run_analysis.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

using namespace npuscope;
using namespace npuscope::test;

namespace {

Json analyze(const std::string& path) {
    return runNpuscope({"analyze", "--json", corpus(path)}).json();
}

std::int64_t totalOfDerivedLane(const Trace& trace, std::string_view name) {
    for (const LaneId lane : trace.laneIds())
        if (trace.lane(lane).kind == LaneKind::Derived && trace.lane(lane).name == name)
            return trace.content(lane).totals.total;
    return 0;
}

} // namespace

class AnalysisCorpusTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { SKIP_WITHOUT_CORPUS(); }

    void idleCausesOfADeviceRun() {
        CHECK_EQ(analyze("swimlane/hw_mla_prolog")["idle"].dump(),
                 R"({"total_ns":79216340,"schedule_ns":333580,"predecessor_ns":78882760,"unknown_ns":0})");
    }

    void criticalPathOfARuntimeRun() {
        CHECK_EQ(
            analyze("swimlane/runtime_decode_layers")["critical_path"].dump(),
            R"({"tasks":23,"compute_ns":820800,"data_wait_ns":102520,"core_wait_ns":33660,"front_gap_ns":0,)"
            R"("device_ns":820800,"host_ns":0,"untraced_ns":0,"static_ns":423280,"inferred_edges":0,"inferred_ns":0})");
    }

    void overlapAgreesWithTheProfilers() {
        int compared = 0;
        for (TableRow row : readTable(corpus("msprof/MANIFEST.tsv"))) {
            if (row["format"] != "msprof-json" && row["format"] != "trace_view-json")
                continue;
            const auto trace = loadPath(corpus("msprof/" + row["file"]))->trace;
            const Json ours = analyze("msprof/" + row["file"])["overlap"].at(0);
            for (const auto& [key, lane] :
                 {std::pair("computing_ns", "Computing"), {"communication_ns", "Communication"}})
                QVERIFY2(std::abs(ours[key].get<std::int64_t>() - totalOfDerivedLane(*trace, lane)) <= 100,
                         row["file"].c_str());
            ++compared;
        }
        CHECK_EQ(compared, 6);
    }

    void twoImplementationsAreSetSideBySide() {
        const Json kernels =
            runNpuscope({"diff", "--json", corpus("msprof/compare_relu_ascendc"), corpus("msprof/compare_relu_torch")})
                .json()["kernels"];
        CHECK_EQ(kernels.size(), 1);
        CHECK_EQ(kernels[0]["name_a"].get<std::string>(), "relu_kernel");
        CHECK_EQ(kernels[0]["name_b"].get<std::string>(), "aclnnRelu_Relu_Relu");
        CHECK_EQ(kernels[0]["match"].get<std::string>(), "guess");
    }

    void everyRunReplaysToItself() {
        for (const char* path :
             {"swimlane/hw_mla_prolog", "swimlane/sim_attention_post", "swimlane/runtime_decode_layers",
              "swimlane/hw_mla_prolog/regenerated/merged_swimlane.json", "msprof/events_910b_2026",
              "msprof/two_devices_2023", "msprof/torch_2024_ascend_pt", "msprof/two_ranks_csv",
              "msprof/other/kineto_event_sync.json.gz", "msprof/other/clang19_time_trace.json"}) {
            const analysis::Scope scope(loadPath(corpus(path)));
            const analysis::Schedule schedule = buildSchedule(scope);
            CHECK_EQ(replay(scope, schedule, {})->span, scope.span().length());
            CHECK_EQ(observedPath(schedule).length(), scope.span().length());
        }
    }
};

const bool isRegistered = registerSuite<AnalysisCorpusTest>();

#include "analysis_corpus_test.moc"
