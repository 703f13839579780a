#include "core/export/redaction.h"
#include "tests/support/ascend_fixtures.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

using namespace npuscope;
using namespace npuscope::test;

class PrivateExportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void redactionRemovesDirectoriesAndAddresses_data();
    void redactionRemovesDirectoriesAndAddresses();
    void anyAbsoluteSourcePathBecomesItsFileName();
    void exportsKeepPrivateTextOnlyOnRequest();
    void noExportReplacesAnUnreadCaptureFile();
    void ownExportsAreReplaceableAndAreNoRanks();
};

// moc cannot read raw strings.
#ifndef Q_MOC_RUN

namespace {

std::string makePrivateTimeline() {
    return AscendTimeline()
        .call("/projects/alice/secret/train.py(12): forward", 0, 900,
              R"x("Call stack":"/projects/alice/secret/train.py(3)")x")
        .task(2, "kernel", 10, 5, R"("Task Type":"AI_CORE","bin":"/mnt/nfs/alice/secret")")
        .collective("allReduce@192.0.2.17%eth0_60000_0_17", 20, 800)
        .json();
}

bool containsPrivateText(std::string_view text) {
    return text.contains("alice") || text.contains("secret") || text.contains("192.0.2.17");
}

} // namespace

void PrivateExportTest::redactionRemovesDirectoriesAndAddresses_data() {
    QTest::addColumn<std::string>("text");
    QTest::addColumn<std::string>("expected");
    const auto addRow = [](const std::string& text, const std::string& expected) {
        QTest::newRow(text.c_str()) << text << expected;
    };
    addRow("/mnt/nfs/bob/p/data.py(40): load", "data.py(40): load");
    addRow("/x/my project/a.py(1): f;\n/y/z/b.cpp:7", "a.py(1): f;\nb.cpp:7");
    addRow("/opt/ann/lib/python3.10/site-packages/torch/nn/module.py(5): call", "torch/nn/module.py(5): call");
    addRow(R"(["C:\\Users\\ann\\w.bin"])", R"(["w.bin"])");
    addRow("at ~/proj/a.py and ../up/b.py", "at a.py and b.py");
    addRow("/home/张三/项目/a.py", "a.py");
    addRow("cwd=/home/ann/proj", "cwd=<path>");
    addRow("/data01/ann/run", "<path>");
    addRow("out=/cpfs01/user/ann", "out=<path>");
    addRow("/proj/ann/train(12): main", "train(12): main");
    addRow("/big/ann/kernel_meta/op.v2.o", "op.v2.o");
    addRow("10.1.2.3%enp1s0_55000_0_17", "<host>%enp1s0_55000_0_17");
    addRow("tcp://192.0.2.7:29500", "tcp://<host>:29500");
    addRow("group_fe80::1a:2b%eth0_60000_0", "group_<host>%eth0_60000_0");
    for (const std::string kept : {"/model/layers.0/attn/MatMul", "Rank 0 / Ascend Hardware / Stream 2", "aten::add",
                                   "torch/_ops.py(1031): __call__", "layers.0.1.2.3.weight", "LLC 1 Read/Throughput",
                                   "Default/net-Net/Conv2D-op1", "GB/s", "https://example.org/a/b.json", "12:30:45 5%"})
        addRow(kept, kept);
}

void PrivateExportTest::redactionRemovesDirectoriesAndAddresses() {
    QFETCH(std::string, text);
    QFETCH(std::string, expected);
    CHECK_EQ(redactPrivateText(text), expected);
}

void PrivateExportTest::anyAbsoluteSourcePathBecomesItsFileName() {
    QVERIFY(rc::check([] {
        const auto component =
            rc::gen::resize(9, rc::gen::container<std::string>(rc::gen::elementOf(std::string("abXY01_-.+@"))));
        std::string path;
        for (const std::string& name : *rc::gen::resize(6, rc::gen::container<Lines>(component)))
            path += "/d" + name;
        RC_ASSERT(redactPrivateText("at " + path + "/top/train.py(7): f") == "at train.py(7): f");
    }));
}

void PrivateExportTest::exportsKeepPrivateTextOnlyOnRequest() {
    const TemporaryDirectory scratch;
    const auto input = scratch.write("secret/t.json", makePrivateTimeline() + ",");
    for (Lines command : {Lines{"analyze", "--report", "o.html"},
                          {"export", "-o", "o.csv"},
                          {"export", "--attributes", "-o", "o.csv"},
                          {"export", "--table", "statistics", "-o", "o.json"},
                          {"export", "--table", "notices", "-o", "o.csv"},
                          {"export", "-o", "o.json"},
                          {"export", "-o", "o.svg"},
                          {"export", "--view", "cost", "-o", "o.svg"},
                          {"export", "-o", "o.dot"},
                          {"diff", input, "-o", "o.csv"}}) {
        command.insert(command.begin() + 1, input);
        CHECK_EQ(runNpuscopeIn(scratch, command).status, 0);
        const std::string output = readFile(scratch.path(command.back()));
        QVERIFY2(!output.empty() && !containsPrivateText(output), output.substr(0, 3000).c_str());
    }
    for (const std::string output : {"o.csv", "o.json"}) {
        runNpuscopeIn(scratch, {"export", input, "--keep-paths", "-o", output});
        CHECK_CONTAINS(readFile(scratch.path(output)), "/projects/alice/secret/train.py(12)");
        CHECK_CONTAINS(readFile(scratch.path(output)), "192.0.2.17");
    }
}

void PrivateExportTest::noExportReplacesAnUnreadCaptureFile() {
    const TemporaryDirectory scratch;
    const auto input = scratch.write("a_ascend_pt/ASCEND_PROFILER_OUTPUT/trace_view.json", timelineOf("kernel"));
    for (const auto& [name, content] :
         {std::pair<std::string, std::string>("a_ascend_pt/ASCEND_PROFILER_OUTPUT/new_kind.csv",
                                              "Device Id,Value\n0,1\n"),
          {"a_ascend_pt/profiler_info_0.json", R"({"rank_id":0})"},
          {"flat/op_statistic.csv", "OP Type,Count\nAdd,1\n"},
          {"elsewhere/renamed.json", timelineOf("other")}}) {
        scratch.write(name, content);
        for (const Lines& command : {Lines{"export", input, "-o", name}, {"diff", input, input, "-o", name}}) {
            CHECK_CONTAINS(runNpuscopeIn(scratch, command).err, "belongs to a capture");
            CHECK_EQ(readFile(scratch.path(name)), content);
        }
    }
}

void PrivateExportTest::ownExportsAreReplaceableAndAreNoRanks() {
    const TemporaryDirectory scratch;
    for (const std::string rank : {"rank0", "rank1"})
        scratch.write("job/" + rank + "/t.json", timelineOf("kernel"));
    const auto listParts = [&] { return describeParts(*loadPath(scratch.path("job"))); };
    const Lines expected = listParts();
    scratch.write("job/rank1/info.json", runNpuscopeIn(scratch, {"info", "job", "--json"}).out);
    for (int round = 0; round < 2; ++round) {
        for (const Lines& command : {Lines{"export", "job", "-o", "job/cut.json"},
                                     {"export", "job", "-o", "job/rank0/rank7.json"},
                                     {"export", "job", "--attributes", "-o", "job/tasks.csv"},
                                     {"export", "job", "--table", "tasks", "-o", "job/tasks.json"},
                                     {"export", "job", "-o", "job/graph.dot"},
                                     {"diff", "job", "job", "-o", "job/diff.csv"}})
            CHECK_EQ(runNpuscopeIn(scratch, command).status, 0);
        CHECK_EQ(listParts(), expected);
    }
    QVERIFY(loadPath(scratch.path("job"))->diagnostics.isComplete());
    CHECK_EQ(taskNames(*loadPath(scratch.path("job/cut.json"))), Lines{"kernel", "kernel"});
}

#endif

const bool isRegistered = registerSuite<PrivateExportTest>();

#include "private_export_test.moc"
