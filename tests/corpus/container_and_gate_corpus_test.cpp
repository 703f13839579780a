#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

using namespace npuscope;
using namespace npuscope::test;

class ContainerAndGateCorpusTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase();
    void twoHostsAreTwoRanks();
    void devicesShareAnIteration();
    void containersOpenOrSayWhyNot();
    void writeAheadLogIsRead();
    void truncatedRunCannotPass();
    void damagedRankIsNamed();
    void roundedStartsGiveOnlyKernelTotals();
    void exportsNameNoDirectory();
    void realJobStatesItsRanks();
};

// moc cannot read raw strings.
#ifndef Q_MOC_RUN

namespace {

namespace fs = std::filesystem;

std::string getFault(const std::string& name) {
    return corpus("faults/" + name);
}

Json readInfo(const std::string& path) {
    return runNpuscope({"info", "--json", path}).json();
}

ProgramRun runGate(const std::string& before, const std::string& after) {
    return runNpuscope({"diff", getFault(before), getFault(after), "--fail-above", "5", "--json"});
}

} // namespace

void ContainerAndGateCorpusTest::initTestCase() {
    SKIP_WITHOUT_CORPUS();
}

void ContainerAndGateCorpusTest::twoHostsAreTwoRanks() {
    const Json info = readInfo(getFault("two_hosts"));
    CHECK_EQ(info["tasks"].get<int>(), 24);
    CHECK_EQ(info["parts"].size(), 2);
    CHECK_CONTAINS(info["parts"][0]["file"].get<std::string>(), "nodeb");
}

void ContainerAndGateCorpusTest::devicesShareAnIteration() {
    const Json parts = readInfo(getFault("iterations_mixed"))["parts"];
    for (const Json& part : parts)
        CHECK_CONTAINS(part["file"].get<std::string>(), "_10.json");
    QVERIFY(std::abs(parts[1]["offset_ns"].get<int>() - 370) <= 10);
}

void ContainerAndGateCorpusTest::containersOpenOrSayWhyNot() {
    CHECK_EQ(readInfo(getFault("pzstd.json.zst"))["tasks"].get<int>(), 5);
    CHECK_CONTAINS(runNpuscope({"info", getFault("gbk_names.zip"), "--encoding", "GBK"}).out, "基线/trace_view.json");
    const ProgramRun pointer = runNpuscope({"info", getFault("lfs_pointer")});
    CHECK_EQ(pointer.status, 2);
    CHECK_CONTAINS(pointer.err, "Git LFS pointer");
    const ProgramRun workspace = runNpuscope({"analyze", getFault("workspace_as_input.npuscope")});
    CHECK_EQ(workspace.status, 2);
    CHECK_CONTAINS(workspace.err, "has moved or is gone");
}

void ContainerAndGateCorpusTest::writeAheadLogIsRead() {
    const TemporaryDirectory scratch;
    fs::copy(getFault("wal"), scratch.path());
    CHECK_EQ(readInfo(scratch.path())["tasks"].get<int>(), 4523);
    CHECK_EQ(std::ranges::distance(fs::directory_iterator(scratch.path())), 2);
    for (const std::string name : {"msprof_1.db", "msprof_1.db-wal"})
        QVERIFY(readFile(scratch.path(name)) == readFile(getFault("wal/" + name)));
}

void ContainerAndGateCorpusTest::truncatedRunCannotPass() {
    const ProgramRun gate = runGate("truncated_diff/a.json", "truncated_diff/b_cut.json");
    CHECK_EQ(gate.status, 2);
    CHECK_CONTAINS(gate.json()["b"]["limitations"].dump(), "truncated");
}

void ContainerAndGateCorpusTest::damagedRankIsNamed() {
    CHECK_EQ(runGate("two_ranks", "two_ranks").status, 0);
    CHECK_EQ(runGate("two_ranks", "damaged_rank").status, 2);
    const TemporaryDirectory scratch;
    CHECK_CONTAINS(runNpuscope({"analyze", getFault("damaged_rank"), "--report", scratch.path("r.html")}).out,
                   "Rank 1");
    CHECK_CONTAINS(readFile(scratch.path("r.html")), "Rank 1 is missing");
    const Json json = runNpuscope({"analyze", getFault("damaged_rank"), "--json"}).json();
    QVERIFY(json["complete"] == false && json["missing_ranks"] == Json::array({1}));
}

void ContainerAndGateCorpusTest::roundedStartsGiveOnlyKernelTotals() {
    const ProgramRun gate = runGate("spreadsheet/exact_starts.csv", "spreadsheet/rounded_starts.csv");
    CHECK_EQ(gate.status, 2);
    const Json json = gate.json();
    QVERIFY(json["b"]["span_ns"].is_null() && json["change_percent"].is_null() && !json["kernels"].empty());
    for (const Json& kernel : json["kernels"])
        CHECK_EQ(kernel["change_ns"].get<int>(), 0);
}

void ContainerAndGateCorpusTest::exportsNameNoDirectory() {
    const TemporaryDirectory scratch;
    for (const std::string name : {"r.html", "o.svg", "o.dot", "o.csv"}) {
        const bool isReport = name == "r.html";
        runNpuscope({isReport ? "analyze" : "export", getFault("private_paths.json"), isReport ? "--report" : "-o",
                     scratch.path(name)});
        const std::string text = readFile(scratch.path(name));
        QVERIFY2(!text.empty() && !text.contains("secret_proj") && !text.contains("/mnt/nfs") &&
                     !text.contains("faults/"),
                 name.c_str());
    }
}

void ContainerAndGateCorpusTest::realJobStatesItsRanks() {
    const Json job = readInfo(corpus("cluster/kineto/gloo_rank34_of_300.json.gz"));
    QVERIFY(job["complete"] == true && job["parts"][0]["rank"] == 34);
    CHECK_EQ(job["missing_ranks"].size(), 299);
}

#endif

const bool isRegistered = registerSuite<ContainerAndGateCorpusTest>();

#include "container_and_gate_corpus_test.moc"
