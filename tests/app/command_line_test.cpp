#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QImage>
#include <QXmlStreamReader>

#include <set>

using namespace npuscope;
using namespace npuscope::test;

class CommandLineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theManualAndCompletionComeFromTheCommands() {
        CHECK_CONTAINS(runNpuscope({"manual", "man"}).out, ".SS fuse");
        const TemporaryDirectory scratch;
        const std::string script = scratch.write("completion", runNpuscope({"manual", "bash"}).out);
        const auto completed = [&](const std::string& subcommand, const std::string& words) {
            return runProgram("bash", {"-c", ". " + script + "; COMP_WORDS=(npuscope " + subcommand +
                                                 "); _npuscope npuscope " + words + "; echo ${COMPREPLY[*]}"})
                .out;
        };
        CHECK_EQ(completed("ana", "ana npuscope"), "analyze\n");
        CHECK_EQ(completed("export", "g --view"), "gantt graph\n");
        CHECK_EQ(completed("fuse", "--no x"), "--nodes\n");
    }

    void infoDescribesARunAndTakesAClock();
    void badUsageAndBadInputExitWithTwo();
    void eachViewExportsAtTheSizeAskedFor();
    void usersTextStaysText();
    void anExportNeverReplacesAnInputOrItsCompanion();
    void aCutOutReadsBackToTheSameTasks();
    void callStacksLeaveOnlyWhenAskedFor();
    void costReplacesItsOwnColumnsAndKeepsTheRest();
    void aCalibratedModelPricesInPlaceOfTheBuiltInOne();
    void workflowWritesTheScriptsTable();
    void workflowCountsADeviceFromItsFirstStart();
};

// moc cannot read these raw strings.
#ifndef Q_MOC_RUN

namespace {

std::string coreRun() {
    return sample("synthetic_72_cores/tilefwk_prof_data.json");
}

constexpr std::string_view simulatedRun = R"([{"blockIdx":0,"coreType":"AIC_0","tasks":[
    {"taskId":0,"subGraphId":3,"execStart":900,"execEnd":2700},{"taskId":1,"subGraphId":4,"execStart":3000,"execEnd":3009}]},
    {"blockIdx":1,"coreType":"AIV_1","tasks":[]}])";

} // namespace

void CommandLineTest::infoDescribesARunAndTakesAClock() {
    const Json info = runNpuscope({"info", "--json", coreRun()}).json();
    CHECK_EQ(info["cores"]["lanes"].get<int>(), 72);
    CHECK_EQ(info["tasks"].get<int>(), 344);
    CHECK_EQ(info["sources"].size(), 2);
    CHECK_EQ(runNpuscope({"info", "--json", "--clock", "1GHz", coreRun()}).json()["span_ns"].get<int>() * 20,
             info["span_ns"].get<int>());
}

void CommandLineTest::badUsageAndBadInputExitWithTwo() {
    const TemporaryDirectory scratch;
    for (const std::vector<std::string>& arguments : std::vector<std::vector<std::string>>{
             {"info"},
             {"info", scratch.write("notes.txt", "hello")},
             {"inof"},
             {},
             {"cost"},
             {"info", "--clock", "fast", coreRun()},
             {"export", coreRun(), "-o", scratch.path("a.bmp")},
             {"export", coreRun(), "-o", scratch.path("a.png"), "--lane", "nothing"}}) {
        const ProgramRun run = runNpuscope(arguments);
        CHECK_EQ(run.status, 2);
        QVERIFY(run.out.empty() && !run.err.empty());
    }
    CHECK_EQ(runNpuscope({"info", scratch.write("k.csv", "instruction,flag_src_pipe,flag_dst_pipe\nWAIT_FLAG,V,M\n")})
                 .status,
             1);
}

void CommandLineTest::eachViewExportsAtTheSizeAskedFor() {
    const TemporaryDirectory scratch;
    for (const std::string view : {"gantt", "graph", "cost"}) {
        CHECK_EQ(runNpuscope({"export", coreRun(), "--view", view, "--width", "900", "--height", "400", "--scale", "2",
                              "-o", scratch.path("v.png")})
                     .status,
                 0);
        const QImage image(scratch.path("v.png").c_str());
        CHECK_EQ(image.size(), QSize(1800, 800));
        QVERIFY(!image.allGray());
        runNpuscope({"export", coreRun(), "--view", view, "-o", scratch.path("v.pdf")});
        QVERIFY(readFile(scratch.path("v.pdf")).starts_with("%PDF"));
    }
}

void CommandLineTest::usersTextStaysText() {
    const TemporaryDirectory scratch;
    const auto trace = scratch.write(
        "t.json", R"([{"ph":"X","name":"=1+1","ts":0,"dur":5},{"ph":"X","name":"<b>a\"b\u0001","ts":5,"dur":5}])");
    runNpuscope({"export", trace, "-o", scratch.path("t.csv")});
    std::vector<TableRow> rows = readTable(scratch.path("t.csv"));
    CHECK_EQ(rows.at(0)["name"], "'=1+1");
    CHECK_EQ(rows.at(1)["start_ns"], "5000");

    runNpuscope({"export", trace, "-o", scratch.path("t.svg")});
    QXmlStreamReader svg(QByteArray::fromStdString(readFile(scratch.path("t.svg"))));
    std::string text;
    while (!svg.atEnd())
        text += svg.readNext() == QXmlStreamReader::Characters ? svg.text().toString().toStdString() : "";
    QVERIFY(!svg.hasError());
    for (const char* part : {"<b>a\"b", "Thread", "2 µs", "Name:"})
        CHECK_CONTAINS(text, part);
}

void CommandLineTest::anExportNeverReplacesAnInputOrItsCompanion() {
    const TemporaryDirectory scratch;
    std::filesystem::copy(sample("synthetic_72_cores"), scratch.path("run"));
    const std::string before = readFile(scratch.path("run/topo.json"));
    CHECK_EQ(
        runNpuscope({"export", scratch.path("run/tilefwk_prof_data.json"), "-o", scratch.path("run/../run/topo.json")})
            .status,
        2);
    CHECK_EQ(readFile(scratch.path("run/topo.json")), before);
}

void CommandLineTest::aCutOutReadsBackToTheSameTasks() {
    const TemporaryDirectory scratch;
    const auto tasksOf = [&](const std::string& path) {
        runNpuscope({"export", path, "-o", scratch.path("t.csv")});
        std::multiset<std::string> tasks;
        for (TableRow& row : readTable(scratch.path("t.csv")))
            tasks.insert(row["lane"] + row["name"] + " " + row["start_ns"] + " " + row["duration_ns"]);
        return tasks;
    };
    for (const std::string& path : {coreRun(), sample("synthetic_streams/trace_view.json").string(),
                                    sample("synthetic_matmul/instructions.csv").string()}) {
        CHECK_EQ(runNpuscope({"export", path, "-o", scratch.path("cut.json")}).status, 0);
        QVERIFY(tasksOf(scratch.path("cut.json")) == tasksOf(path));
        for (const char* key : {"time", "edges"})
            CHECK_EQ(runNpuscope({"info", "--json", scratch.path("cut.json")}).json()[key].dump(),
                     runNpuscope({"info", "--json", path}).json()[key].dump());
    }
    runNpuscope(
        {"export", coreRun(), "--lane", "AIC_1", "--from", "0", "--to", "50us", "-o", scratch.path("cut.json")});
    CHECK_EQ(runNpuscope({"info", "--json", scratch.path("cut.json")}).json()["tasks"].get<int>(), 1);
}

void CommandLineTest::callStacksLeaveOnlyWhenAskedFor() {
    const TemporaryDirectory scratch;
    const auto trace = scratch.write(
        "t.json", R"j([{"ph":"X","name":"op","ts":0,"dur":5,"args":{"Call stack":"/home/secret/a.py(1)","size":2}},
            {"ph":"X","cat":"python_function","name":"/home/secret/a.py(1): main","ts":0,"dur":9}])j");
    runNpuscope({"export", trace, "-o", scratch.path("cut.json")});
    QVERIFY(!readFile(scratch.path("cut.json")).contains("secret"));
    CHECK_CONTAINS(readFile(scratch.path("cut.json")), R"("size":2)");
    runNpuscope({"export", trace, "--call-stacks", "-o", scratch.path("cut.json")});
    CHECK_CONTAINS(readFile(scratch.path("cut.json")), "Call stack");
}

void CommandLineTest::costReplacesItsOwnColumnsAndKeepsTheRest() {
    const TemporaryDirectory scratch;
    const ProgramRun run =
        runNpuscope({"cost", scratch.write("k.csv", "note,instruction,cycles\n=mine,VBITSORT,999\nx,VFOO,1\n")});
    CHECK_EQ(run.out, "note,instruction,cycles,pipe,time_us,status\n=mine,VBITSORT,16,PIPE-V,0.00864864865,ok\nx,"
                      "VFOO,,PIPE-V,,VFOO is not modelled\n");
    CHECK_CONTAINS(run.err, "at least 16 cycles");
    CHECK_EQ(parseTable(runNpuscope(
                            {"cost", "--instruction", "mmad", "--dtype", "fp16", "-m", "128", "-k", "128", "-n", "128"})
                            .out)
                 .at(0)["cycles"],
             "512");
    CHECK_CONTAINS(runNpuscope({"cost", "--instruction", "VBITSORT", "--chip", "Ascend910B4"}).err,
                   "no curves for the 910B4");
}

void CommandLineTest::aCalibratedModelPricesInPlaceOfTheBuiltInOne() {
    const TemporaryDirectory scratch;
    scratch.write("m/vec.csv", "instruction,dtype,elements,rate_bytes_per_cycle,note\nVADD,FP16,100,10,\nVADD,FP16,"
                               "200,20,\nVADD,FP16,250,0.1,outlier\nVADD,FP16,300,30,\n");
    CHECK_EQ(runNpuscope({"calibrate", scratch.path("m"), "-o", scratch.path("model.json"), "--json"})
                 .json()["knots"]
                 .get<int>(),
             2);
    const ProgramRun run = runNpuscope({"cost", "--model", scratch.path("model.json"), "--instruction", "VADD",
                                        "--dtype", "FP16", "--elements", "250"});
    CHECK_EQ(parseTable(run.out).at(0)["cycles"], "20");
}

void CommandLineTest::workflowWritesTheScriptsTable() {
    const TemporaryDirectory scratch;
    const auto file = scratch.write("run.swim.json", simulatedRun);
    const std::string header = "# start,handshake,delay0,compute0,delay1,compute1\n";
    const std::string idle = "0.00,0.00,0.00,0.00,0.00,0.00\n";
    runNpuscope({"workflow", file, "-c"});
    CHECK_EQ(readFile(scratch.path("run.swim.csv")), header + "0.00,0.00,900.00,1800.00,300.00,9.00\n" + idle);
    QVERIFY(!QImage(scratch.path("run.swim.png").c_str()).isNull());
    runNpuscope({"workflow", file, "--frequency", "2", "-t", "--output", scratch.path("out"), "--op", "add"});
    CHECK_EQ(readFile(scratch.path("out/add.csv")), header + "0.00,0.00,0.45,0.90,0.15,0.00\n" + idle);
    CHECK_CONTAINS(runNpuscope({"workflow", file}).err, "1.8 GHz is assumed");

    scratch.write("run.swim.csv", "my,notes\n");
    CHECK_EQ(runNpuscope({"workflow", file}).status, 2);
    CHECK_EQ(readFile(scratch.path("run.swim.csv")), "my,notes\n");
}

void CommandLineTest::workflowCountsADeviceFromItsFirstStart() {
    const TemporaryDirectory scratch;
    runNpuscope(
        {"workflow",
         scratch.write(
             "d.json",
             R"([{"blockIdx":7,"coreType":"AIV","tasks":[{"taskId":1,"execStart":900000000100,"execEnd":900000000350}]}])")});
    CHECK_EQ(readFile(scratch.path("d.csv")), "# start,handshake,delay0,compute0\n0.00,0.00,0.00,5.00\n");
}

#endif

const bool isRegistered = registerSuite<CommandLineTest>();

#include "command_line_test.moc"
