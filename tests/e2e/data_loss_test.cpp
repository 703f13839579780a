#include "tests/support/ascend_fixtures.h"
#include "tests/support/kineto_fixtures.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

using namespace npuscope;
using namespace npuscope::test;

class DataLossTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyTruncatedJsonIsIncomplete();
    void truncationReachesEveryOutputAndFailsTheGate();
    void incomparableRunsFailTheGate();
    void noticesOf256RanksMergeAndLeaveTheWarning();
    void noNumberOfEntriesHidesDataLoss();
    void workspaceStandsForItsInputsInEverySubcommand();
};

// moc cannot read raw strings.
#ifndef Q_MOC_RUN

namespace {

ProgramRun runGate(const TemporaryDirectory& scratch, const std::string& before, const std::string& after) {
    return runNpuscopeIn(scratch, {"diff", before, after, "--fail-above", "5", "--json"});
}

std::string makeKernelTable(int rowCount) {
    std::string table = "Name,Accelerator Core,Start Time(us),Duration(us),Block Dim\n";
    for (int row = 0; row < rowCount; ++row)
        table += std::format("kernel,AI_CORE,{}.125,7.25,24\n", 10 * row);
    return table;
}

} // namespace

void DataLossTest::everyTruncatedJsonIsIncomplete() {
    const std::string trace = makeKinetoRank(0, 1);
    QVERIFY(loadText(trace)->diagnostics.isComplete());
    const TemporaryDirectory scratch;
    for (std::size_t size = 0; size < trace.size(); ++size) {
        const auto document = loadDocument({{scratch.write("t.json", trace.substr(0, size))}});
        QVERIFY2(!document || !document->diagnostics.isComplete(), std::to_string(size).c_str());
    }
}

void DataLossTest::truncationReachesEveryOutputAndFailsTheGate() {
    const TemporaryDirectory scratch;
    const std::string table = makeKernelTable(20);
    scratch.write("a.csv", table);
    scratch.write("b.csv", table.substr(0, table.size() - 6));
    CHECK_EQ(runGate(scratch, "a.csv", "a.csv").status, 0);
    const ProgramRun gate = runGate(scratch, "a.csv", "b.csv");
    CHECK_EQ(gate.status, 2);
    QVERIFY(gate.json()["complete"] == false && gate.json()["regression"].is_null());
    CHECK_CONTAINS(gate.err, "Run B is incomplete");
    CHECK_EQ(runNpuscopeIn(scratch, {"diff", "a.csv", "b.csv"}).status, 0);
    runNpuscopeIn(scratch, {"export", "b.csv", "-o", "cut.json"});
    CHECK_CONTAINS(runGate(scratch, "cut.json", "cut.json").err, "exported from an incomplete capture");
    for (const std::string command : {"info", "analyze"}) {
        CHECK_CONTAINS(runNpuscopeIn(scratch, {command, "b.csv"}).out, "b.csv: the file is truncated");
        QVERIFY(runNpuscopeIn(scratch, {command, "b.csv", "--json"}).json()["complete"] == false);
        QVERIFY(runNpuscopeIn(scratch, {command, "a.csv", "--json"}).json()["complete"] == true);
    }
    for (const Lines& command : {Lines{"analyze", "b.csv", "--report", "o.html"},
                                 {"export", "b.csv", "-o", "gantt.svg"},
                                 {"export", "b.csv", "--view", "graph", "-o", "graph.svg"},
                                 {"export", "b.csv", "-o", "o.dot"}}) {
        runNpuscopeIn(scratch, command);
        CHECK_CONTAINS(readFile(scratch.path(command.back())), "Incomplete data");
    }
}

void DataLossTest::incomparableRunsFailTheGate() {
    const TemporaryDirectory scratch;
    writeKinetoJob(scratch, "sample_a", {0, 1}, 16);
    writeKinetoJob(scratch, "sample_b", {0, 8}, 16);
    CHECK_EQ(runGate(scratch, "sample_a", "sample_a").status, 0);
    CHECK_EQ(runGate(scratch, "sample_a/worker_9000.pt.trace.json", "sample_b/worker_9000.pt.trace.json").status, 0);
    const ProgramRun ranks = runGate(scratch, "sample_a", "sample_b");
    CHECK_EQ(ranks.status, 2);
    CHECK_CONTAINS(ranks.err, "different ranks: 0-1 in A, and 0, 8 in B");

    scratch.write("timeline.json",
                  AscendTimeline().call("launch", 0, 900).task(2, "kernel", 10, 5, R"("Task Type":"AI_CORE")").json());
    scratch.write("table.csv", makeKernelTable(20));
    const ProgramRun sources = runGate(scratch, "timeline.json", "table.csv");
    CHECK_EQ(sources.status, 2);
    CHECK_CONTAINS(sources.err, "Only the span of A includes host tasks");
}

void DataLossTest::noticesOf256RanksMergeAndLeaveTheWarning() {
    const TemporaryDirectory scratch;
    constexpr int rankCount = 256;
    std::string events;
    for (const char phase : std::string_view("ONDPVR"))
        events += std::format(R"({{"ph":"{}","name":"n","pid":0,"ts":1}},)", phase);
    for (int rank = 0; rank < rankCount; ++rank) {
        std::string trace = makeKinetoRank(rank, rankCount);
        trace.insert(trace.find("{\"ph\""), events);
        scratch.write(std::format("job/{}.json", rank),
                      rank + 1 < rankCount ? trace : trace.substr(0, trace.size() - 20));
    }
    const ProgramRun info = runNpuscopeIn(scratch, {"info", "job", "--json"});
    CHECK_EQ(std::ranges::count(info.err, '\n'), 2);
    CHECK_CONTAINS(info.err, "255.json");
    const Json json = info.json();
    CHECK_CONTAINS(json["limitations"][0].get<std::string>(), "Rank 255 (255.json)");
    QVERIFY(json["diagnostics"].size() < 12);
    CHECK_CONTAINS(runNpuscopeIn(scratch, {"info", "job", "--verbose"}).err,
                   "0.json and 255 more files: an event of phase");

    runNpuscopeIn(scratch, {"export", "job", "-o", "all.svg"});
    CHECK_CONTAINS(readFile(scratch.path("all.svg")), ">Rank 254<");
    QVERIFY(!readFile(scratch.path("all.svg")).contains("The picture stops"));
    runNpuscopeIn(scratch, {"export", "job", "--height", "400", "-o", "short.svg"});
    CHECK_CONTAINS(readFile(scratch.path("short.svg")), "The picture stops at Rank ");
}

void DataLossTest::noNumberOfEntriesHidesDataLoss() {
    Diagnostics diagnostics;
    for (int rank = 0; rank < 4096; ++rank)
        diagnostics.add({Severity::Warning, "on every rank", 1, std::format("{}.json", rank)});
    diagnostics.warn("rare");
    CHECK_EQ(diagnostics.entries().back().message, "rare");
    for (int index = 0; index < 1500; ++index) {
        diagnostics.notice(std::format("notice {}", index));
        diagnostics.warn(std::format("warning {}", index));
    }
    diagnostics.reportDataLoss("lost");
    CHECK_EQ(diagnostics.entries().back().message, "lost");
    QVERIFY(!diagnostics.isComplete());
}

void DataLossTest::workspaceStandsForItsInputsInEverySubcommand() {
    const TemporaryDirectory scratch;
    std::filesystem::copy(fixture("stored"), scratch.path());
    const Json info = runNpuscopeIn(scratch, {"info", "workspace_v1.npuscope", "--json"}).json();
    CHECK_CONTAINS(info["sources"][0]["path"].get<std::string>(), "run.json");
    CHECK_EQ(info["clock"]["hz"].get<int>(), 1'000'000'000);
    CHECK_EQ(runGate(scratch, "workspace_v1.npuscope", "workspace_v1.npuscope").status, 0);
    CHECK_CONTAINS(runNpuscopeIn(scratch, {"info", "run.json", "workspace_v1.npuscope"}).err, "open it alone");
    std::filesystem::remove(scratch.path("run.json"));
    for (const std::string command :
         {"info", "analyze", "check", "cost", "bottleneck", "stages", "passes", "origin", "workflow"})
        CHECK_CONTAINS(runNpuscopeIn(scratch, {command, "workspace_v1.npuscope"}).err, "has moved or is gone");
}

#endif

const bool isRegistered = registerSuite<DataLossTest>();

#include "data_loss_test.moc"
