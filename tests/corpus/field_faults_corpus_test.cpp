#include "core/cost_model/device_chip.h"
#include "tests/support/analysis_tables.h"
#include "tests/support/exported_table.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

using namespace npuscope;
using namespace npuscope::test;

namespace {

std::filesystem::path getCasePath(const std::string& name) {
    return corpus("faults/" + name);
}

Json runInfo(const std::filesystem::path& input) {
    return runNpuscope({"info", "--json", input}).json();
}

std::string getHeadline(const std::filesystem::path& input) {
    return runNpuscope({"analyze", "--json", input}).json()["summary"]["headline"];
}

/// In tenths of a percent.
long roundFraction(const Json& fraction) {
    return std::lround(1000 * fraction.get<double>());
}

} // namespace

/// The cases of faults/EXPECTED.tsv on databases, tables, operator profiles, chips, PyPTO and kernels.
class FieldFaultsCorpusTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { SKIP_WITHOUT_CORPUS(); }

    void blockDimStringIsNotTheBlockCount() {
        QVERIFY(std::abs(findKernelRow(getCasePath("block_dim.db"), "ArgMaxV2")["bound_ns"].get<int>() - 11'510) < 5);
    }

    void replayedGraphHasMetricsAndClock() {
        const auto path = getCasePath("graph_replay.db");
        Json row = findKernelRow(path, "QuantBatchMatmulV3");
        CHECK_EQ(row["busiest_pipe"].get<std::string>(), "aic_mte2");
        CHECK_EQ(roundFraction(row["pipe_share"]), 759);
        const TableRow cost = exported(path, "name-costs").at(0);
        const double meanNs = std::stod(cost.at("total_ns")) / std::stod(cost.at("count"));
        QVERIFY(std::abs(std::stod(cost.at("mean_cycles")) / meanNs - 1.65) < 0.001);
    }

    void tableBesideDatabaseDoesNotDoubleMetrics() {
        const auto path = getCasePath("db_beside_csv_ascend_pt");
        CHECK_EQ(roundFraction(findKernelRow(path, "aicore_kernel_0")["pipe_share"]), 699);
        CHECK_EQ(roundFraction(findKernelRow(path, "ArgMaxV2")["pipe_share"]), 393);
    }

    void resavedTablesGiveTheOriginalResult() {
        const Json expected = analyzeTable(getCasePath("spreadsheet/original.csv"), "kernel-shapes");
        QVERIFY(expected.at(0).contains("pipe_share"));
        for (const char* name : {"spreadsheet/upper_case.csv", "spreadsheet/pandas_integers.csv"})
            CHECK_EQ(analyzeTable(getCasePath(name), "kernel-shapes").dump(), expected.dump());
    }

    void roundedStartsCannotPassTheGate() {
        const auto exact = getCasePath("spreadsheet/exact_starts.csv");
        const auto rounded = getCasePath("spreadsheet/rounded_starts.csv");
        CHECK_EQ(runNpuscope({"diff", exact, rounded, "--fail-above", "5"}).status, 2);
        CHECK_EQ(analyzeTable(rounded, "kernels").at(0)["total_ns"].dump(),
                 analyzeTable(exact, "kernels").at(0)["total_ns"].dump());
    }

    void operatorSummaryJoinsTaskTimeById() {
        QVERIFY(runInfo(getCasePath("app_and_op"))["span_ns"] <= 92'640'000);
        CHECK_EQ(roundFraction(findKernelRow(getCasePath("app_and_op/app"), "biu_cube")["pipe_share"]), 659);
        CHECK_EQ(runInfo(getCasePath("app_and_op/op"))["span_ns"].get<int>(), 160'160);
    }

    void blocksAreNotCores() {
        const auto reference = getCasePath("op_more_blocks_than_cores/reference");
        const auto candidate = getCasePath("op_more_blocks_than_cores/candidate");
        CHECK_EQ(runNpuscope({"diff", reference, candidate, "--fail-above", "5"}).status, 1);
        CHECK_EQ(runInfo(reference)["span_ns"].get<int>(), 127'843);
        CHECK_EQ(runInfo(candidate)["span_ns"].get<int>(), 1'893'978);
        QVERIFY(!runInfo(candidate).contains("cores"));
    }

    void launchesAreNotOneRun() {
        const std::string headline = getHeadline(getCasePath("op_two_launches"));
        for (const char* part : {"2 launches", "16 blocks and takes 23.72 µs", "16 blocks and takes 18.08 µs"})
            CHECK_CONTAINS(headline, part);
    }

    void boundUsesTheCoresAndClockOfThe310P() {
        Json row = findKernelRow(getCasePath("310p"), "MatMul_0");
        QVERIFY(std::abs(row["bound_ns"].get<int>() - 242'726) < 2);
        QVERIFY(!row.dump().contains("few blocks"));
    }

    void fusedCommunicationHasNoBound() {
        const std::vector<TableRow> rows = exported(getCasePath("moe_dispatch"), "operator-ranking");
        QVERIFY(!rows.empty());
        QVERIFY(std::ranges::none_of(rows, [](const TableRow& row) { return row.at("type").contains("Distribute"); }));
    }

    void batchMatmulHasAComputeTerm() {
        const std::vector<TableRow> rows = exported(getCasePath("graph_replay.db"), "operator-bounds");
        for (const char* type : {"TransposeBatchMatMul", "QuantBatchMatmulV3"})
            QVERIFY2(
                std::ranges::any_of(
                    rows, [&](const TableRow& row) { return row.at("type") == type && !row.at("compute_us").empty(); }),
                type);
    }

    void chipComesFromTheCapture_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<int>("cubeCoreCount");
        QTest::addColumn<int>("megahertz");
        QTest::newRow("310P table") << "faults/310p" << 8 << 1080;
        QTest::newRow("910B4 database") << "faults/graph_replay.db" << 20 << 1650;
        QTest::newRow("replayed decode") << "serving/decode_tp2_device2" << 24 << 1800;
        QTest::newRow("910B4 table") << "faults/spreadsheet/original.csv" << 20 << 1650;
        QTest::newRow("910B3 operator profile") << "cost/onboard/gemv_fp32_cm" << 20 << 1800;
    }

    void chipComesFromTheCapture() {
        QFETCH(QString, path);
        const ResolvedChip chip = resolveChip(*loadPath(corpus(path.toStdString())));
        QVERIFY(!chip.areCoreCountsAssumed && !chip.isClockAssumed);
        QTEST(static_cast<int>(chip.cubeCoreCount), "cubeCoreCount");
        QTEST(static_cast<int>(chip.coreHertz / 1'000'000), "megahertz");
    }

    void bufferSizesFollowTheChip() {
        const auto path = getCasePath("950_kernel/kernel.csv");
        QVERIFY(!runNpuscope({"check", path, "--chip", "910_95"}).out.contains("buffer_overflow"));
        CHECK_CONTAINS(runNpuscope({"check", path}).out, "buffer_overflow");
    }

    void calendarRowsAreOneRun() {
        const Json info = runInfo(getCasePath("a5_calendar"));
        CHECK_EQ(info["tasks"].get<int>(), 4);
        CHECK_EQ(info["diagnostics"].dump(), "[]");
        CHECK_CONTAINS(describeAttributes(*loadPath(getCasePath("a5_calendar"))->trace, "kernel 0"),
                       "dispatch_tick=900");
    }

    void coreTypesFollowTheCurrentNumbering() {
        const TemporaryDirectory scratch;
        runNpuscope({"export", getCasePath("core_types"), "--attributes", "-o", scratch.path("tasks.csv")});
        std::map<std::string, std::string> types;
        for (const TableRow& row : readTable(scratch.path("tasks.csv")))
            types[row.at("taskId")] = row.at("coreType");
        CHECK_EQ(types["1"] + ' ' + types["2"], "HUB_MIX MIX");
    }

    void outerGraphNamesItsTasks() {
        const auto path = getCasePath("outer_graph");
        CHECK_EQ(findKernelRow(path, "k0")["count"].get<int>() + findKernelRow(path, "k2")["count"].get<int>(), 2);
    }

    void missingStartAddsNoBusyTime() {
        CHECK_EQ(roundFraction(analyzeTable(getCasePath("zero_start"), "cores").at(1).at("utilisation")), 147);
    }

    void formulaTakesSignedExponent() {
        CHECK_CONTAINS(runNpuscope({"cost", getCasePath("formula/kernel.csv")}).out, "VADD,FP16,8192,");
    }

    void flagsAreCheckedAgainstTheChip() {
        const ProgramRun run = runNpuscope({"check", getCasePath("flags/kernel.csv")});
        CHECK_EQ(run.status, 1);
        for (const char* kind : {"flag_set_twice", "invalid_event_id", "invalid_pipe_pair"})
            CHECK_CONTAINS(run.out, kind);
    }
};

const bool isRegistered = registerSuite<FieldFaultsCorpusTest>();

#include "field_faults_corpus_test.moc"
