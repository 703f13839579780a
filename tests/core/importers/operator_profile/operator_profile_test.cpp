#include "tests/support/analysis_tables.h"
#include "tests/support/ascend_fixtures.h"
#include "tests/support/exported_table.h"
#include "tests/support/suite.h"

#include <QtEndian>

#include <format>

using namespace npuscope;
using namespace npuscope::test;

namespace {

/// A vector operator on a 910B4 whose blocks take 10 us each, 9 us of it in MTE2.
void writeLaunch(const TemporaryDirectory& scratch, const std::string& directory, const std::string& suffix,
                 double microseconds, int blockCount) {
    scratch.write(std::format("{}/OpBasicInfo{}.csv", directory, suffix),
                  std::format("Op Name,Op Type,Task Duration(us),Block Dim,Pid,Current Freq,Rated Freq,\n"
                              "add,vector,{},{},7,1650,1650,\n",
                              microseconds, blockCount));
    std::string table = "block_id,sub_block_id,aiv_time(us),aiv_mte2_time(us),\n";
    for (int block = 0; block < blockCount; ++block)
        table += std::format("{},vector0,10,9,\n", block);
    scratch.write(std::format("{}/PipeUtilization{}.csv", directory, suffix), table);
}

Lines describeLaunches(const std::filesystem::path& input) {
    Lines launches;
    for (const TableRow& row : exported(input, "board-launches"))
        launches.push_back(row.at("duration_ns") + " ns, " + row.at("blocks"));
    return launches;
}

std::string makeTraceBlock(const std::string& core) {
    const std::string json = std::format(
        R"({{"profilingType":"op","traceEvents":[{{"ph":"X","name":"VADD","pid":"{0}","tid":"VECTOR","ts":0,"dur":1}},)"
        R"({{"ph":"X","name":"BAR","pid":"{0}","tid":"VECTOR","ts":1,"dur":3}}]}})",
        core);
    std::string header("\0\0\0\0\0\0\0\0\2\0ZZ", 12);
    qToLittleEndian<quint64>(json.size(), header.data());
    return header + json;
}

} // namespace

class OperatorProfileTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void gateComparesTheStatedDurations() {
        const TemporaryDirectory scratch;
        writeLaunch(scratch, "a", "", 12, 40);
        writeLaunch(scratch, "b", "", 104, 400);
        CHECK_EQ(runNpuscope({"diff", scratch.path("a"), scratch.path("b"), "--fail-above", "5"}).status, 1);
        CHECK_EQ(runNpuscope({"diff", scratch.path("b"), scratch.path("a"), "--fail-above", "5"}).status, 0);

        writeLaunch(scratch, "two/0", "", 5, 40);
        writeLaunch(scratch, "two/1", "", 5, 40);
        CHECK_EQ(runNpuscope({"diff", scratch.path("a"), scratch.path("two"), "--fail-above", "5"}).status, 2);

        std::filesystem::remove(scratch.path("b/OpBasicInfo.csv"));
        CHECK_EQ(runNpuscope({"diff", scratch.path("a"), scratch.path("b"), "--fail-above", "5"}).status, 2);
    }

    void summaryRestsOnNoStartTime() {
        const TemporaryDirectory scratch;
        writeLaunch(scratch, "run", "", 104, 400);
        Json summary = runNpuscope({"analyze", "--json", scratch.path("run")}).json()["summary"];
        CHECK_CONTAINS(summary["headline"].get<std::string>(),
                       "has 400 blocks and takes 104 µs. On an assumed 40 cores");
        CHECK_EQ(summary["findings"].size(), 1);
        CHECK_EQ(summary["findings"][0]["title"].get<std::string>(), "Limited by the MTE2 pipe");
        for (const char* table : {"cores", "gaps", "path", "gains"})
            QVERIFY2(analyzeTable(scratch.path("run"), table).empty(), table);
    }

    void launchesStayApart() {
        const TemporaryDirectory scratch;
        writeLaunch(scratch, "nested/add/10", "", 13, 3);
        writeLaunch(scratch, "nested/add/2", "", 12, 2);
        writeLaunch(scratch, "flat", "_20260101000000001", 12, 2);
        writeLaunch(scratch, "flat", "_20260101000000002", 13, 3);
        for (const char* directory : {"nested", "flat"}) {
            CHECK_EQ(describeLaunches(scratch.path(directory)), Lines{"12000 ns, 2", "13000 ns, 3"});
            CHECK_EQ(exported(scratch.path(directory), "board-cores").back().at("core"), "Launch 2, Block 2 vector0");
        }
    }

    void profileBesideATimelineIsLeftOut() {
        const TemporaryDirectory scratch;
        writeLaunch(scratch, "run/op", "", 12, 2);
        scratch.write("run/app/trace_view.json", timelineOf("MatMul"));
        const auto document = loadPath(scratch.path("run"));
        CHECK_EQ(taskNames(*document), Lines{"MatMul"});
        CHECK_CONTAINS(describeDiagnostics(*document), "open it alone");
    }

    void eachTraceBlockGivesItsCore() {
        const auto trace = loadText(makeTraceBlock("core0.veccore0") + makeTraceBlock("core1.veccore0"))->trace;
        CHECK_EQ(trace->lanes().size(), 2);
        // The barrier takes three quarters of the time, and is not busy.
        for (const LaneId lane : trace->laneIds())
            CHECK_EQ(4 * trace->content(lane).totals.busy, trace->span().length());
    }
};

const bool isRegistered = registerSuite<OperatorProfileTest>();

#include "operator_profile_test.moc"
