#include "core/query/tables.h"
#include "tests/support/ascend_fixtures.h"
#include "tests/support/collective_logs.h"
#include "tests/support/ge_fixtures.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <QXmlStreamReader>

#include <format>

using namespace npuscope;
using namespace npuscope::test;

/// Whatever the real binary writes loses no file, runs no name, and names no user.
class SafeOutputTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFullDiskOrAKillLeavesTheOldFileAndNoOther();
    void noOutputReplacesAnInputUnderAnyName();
    void namesStayTextInTheTerminal();
    void namesStayTextInEveryFile();
    void homeFoldersLeaveOnlyWithCallStacks();
    void picturesAndReportsShowNoHomeFolder();
};

// moc cannot read these raw strings.
#ifndef Q_MOC_RUN

namespace {

namespace fs = std::filesystem;

struct Writer {
    Lines arguments;
    std::string output;
    /// One of the files that it reads.
    std::string input;
};

/// Every way in which a subcommand writes, with its inputs put in the scratch folder.
std::vector<Writer> writersIn(const TemporaryDirectory& scratch) {
    fs::copy(sample("synthetic_72_cores"), scratch.path("run"));
    fs::copy(sample("synthetic_graph"), scratch.path("dump"));
    scratch.write("k.csv", "instruction,dtype,elements\nPARAM n = 8\nVADD,FP16,n\n");
    scratch.write("bench/vec.csv", "instruction,dtype,elements,rate_bytes_per_cycle\nVADD,FP16,100,10\n");
    const std::string graph = "dump/ge_proto_00001_graph_0_Build.txt";
    const std::string cores = "run/tilefwk_prof_data.json";
    std::vector<Writer> writers{
        {{"export", "run", "--table", "lanes", "-o", "out/t.json"}, "out/t.json", cores},
        {{"analyze", "run", "--report", "out/r.html"}, "out/r.html", cores},
        {{"diff", "k.csv", "run", "-o", "out/d.csv"}, "out/d.csv", cores},
        {{"workflow", cores, "--output", "out"}, "out/op.csv", cores},
        {{"fuse", "dump", "--nodes", "l0/norm", "--preview", "out/f.dot"}, "out/f.dot", graph},
        {{"stages", "dump", "-o", "out/s.csv"}, "out/s.csv", "dump/ge_proto_00000_graph_0_PreRunBegin.txt"},
        {{"passes", "dump", "-o", "out/p.cfg"}, "out/p.cfg", "dump/fusion_result.json"},
        {{"sweep", "k.csv", "n=1..2", "-o", "out/w.csv"}, "out/w.csv", "k.csv"},
        {{"sweep", "k.csv", "n=1..2", "-o", "out/w.png"}, "out/w.png", "k.csv"},
        {{"cost", "k.csv", "--mskpp", "out"}, "out/Pipe_statistic.csv", "k.csv"},
        {{"calibrate", "bench", "-o", "out/m.json"}, "out/m.json", "bench/vec.csv"},
    };
    for (const std::string output : {"out/e.png", "out/e.svg", "out/e.pdf", "out/e.csv", "out/e.dot", "out/e.json"})
        writers.push_back({{"export", "run", "-o", output}, output, "run/topo.json"});
    return writers;
}

/// A formula, markup, a quote, both forms of a terminal's escape, and a character that XML lacks.
constexpr std::string_view name = "=1+1<b>a\"b\x1b[31m\u009b2J\uffff";

std::string withName(std::string_view text, std::string_view written) {
    return QString::fromUtf8(text).replace("NAME", QString::fromUtf8(written)).toStdString();
}

/// An input of each family, with that name wherever the format has one.
Lines writeNamedInputs(const TemporaryDirectory& scratch) {
    const std::string json = Json(name).dump();
    const std::string cell = withName(R"("=1+1<b>a""bNAME")", name.substr(name.find('\x1b')));
    const std::string proto = withName(R"(=1+1<b>a\"b\033NAME)", name.substr(name.find('[')));
    scratch.write(std::format("trace/{}.json", name), withName(R"([
        {"ph":"M","name":"process_name","pid":1,"args":{"name":"Ascend Hardware"}},
        {"ph":"M","name":"process_name","pid":2,"args":{"name":NAME}},
        {"ph":"M","name":"thread_name","pid":1,"tid":1,"args":{"name":NAME}},
        {"ph":"X","name":NAME,"pid":1,"tid":1,"ts":10,"dur":50,"args":{NAME:NAME,"OP Type":NAME}},
        {"ph":"X","name":NAME,"pid":2,"tid":1,"ts":0,"dur":5}, {"ph":"C","name":NAME,"ts":0,"args":{"value":1}},
        {"ph":"s","name":NAME,"id":1,"pid":2,"tid":1,"ts":0}, {"ph":"f","name":NAME,"id":1,"pid":1,"tid":1,"ts":10},
        {"ph":"\u001b"}])",
                                                               json));
    scratch.write("trace/communication.json", withName(R"x({NAME:{"collective":{NAME:{
        "Communication Time Info":{"Start Timestamp(us)":1,"Elapse Time(ms)":2},
        "0-1":{"Transport Type":NAME,"Transit Size(MB)":4,"Transit Time(ms)":1}}}}})x",
                                                       json));
    scratch.write("cores/swim.json", withName(R"([{"blockIdx":0,"coreType":NAME,"tasks":[
        {"taskId":0,"semanticLabel":NAME,"execStart":0,"execEnd":9}]}])",
                                              json));
    scratch.write("kernel/k.csv",
                  withName("instruction,core,writes,given_cycles\nPARAM n = 1\nNAME,NAME,NAME,5\nNAME,,,\n", cell));
    const std::string origin = attributeText("pass_name", withName("list { s: \"NAME\" }", proto)) +
                               attributeText("_datadump_original_op_names", "list { s: \"a\" }");
    scratch.write("graph/ge_proto_00000_graph_0_First.txt", graphText({opText("a", proto, 0)}, proto));
    scratch.write("graph/ge_proto_00001_graph_0_Build.txt",
                  graphText({opText(proto, proto, 0, {}, origin), opText("b", proto, 1, {proto + ":0"})}, proto));
    scratch.write("graph/fusion_result.json",
                  withName(R"({"graph_fusion":{NAME:{"match_times":1,"effect_times":1}}})", json));
    scratch.write("log/a.log", testCase(name, ListedCollective::ring("AllReduce", 2, 1, 8).listing() +
                                                  std::format("[ERROR] {}\n", name)));
    return {"trace", "cores", "kernel", "graph", "log"};
}

bool drivesTerminal(std::string_view text) {
    return text.contains('\x1b') || text.contains("\u009b");
}

bool hasFormula(std::string_view csv) {
    return QString::fromUtf8(csv).contains(QRegularExpression(R"x((^|[,\n])"?=)x"));
}

bool isSoundSvg(const std::string& bytes) {
    QXmlStreamReader svg(QByteArray::fromStdString(bytes));
    while (!svg.atEnd())
        if (svg.readNext() == QXmlStreamReader::StartElement && svg.name() == u"b")
            return false;
    return !svg.hasError();
}

} // namespace

void SafeOutputTest::aFullDiskOrAKillLeavesTheOldFileAndNoOther() {
    const TemporaryDirectory scratch;
    for (const auto& [arguments, output, input] : writersIn(scratch)) {
        // A write past the limit fails where its signal is ignored, and else kills the program on the spot.
        for (const bool isKilled : {false, true}) {
            fs::remove_all(scratch.path("out"));
            const std::string old = output == "out/op.csv" ? "" : "old";
            scratch.write(output, old);
            const ProgramRun run = runNpuscopeIn(
                scratch, arguments, isKilled ? "ulimit -c 0 && ulimit -f 0" : "trap '' XFSZ && ulimit -f 0");
            CHECK_CONTAINS(run.err, isKilled ? "" : output + ": cannot be written");
            CHECK_EQ(run.status, isKilled ? -1 : 2);
            CHECK_EQ(readFile(scratch.path(output)), old);
            CHECK_EQ(std::ranges::distance(fs::directory_iterator(scratch.path("out"))), 1);
        }
    }
}

void SafeOutputTest::noOutputReplacesAnInputUnderAnyName() {
    const TemporaryDirectory scratch;
    for (const auto& [arguments, output, input] : writersIn(scratch)) {
        const std::string before = readFile(scratch.path(input));
        for (const char* link : {"ln", "ln -sr"}) {
            const ProgramRun run = runNpuscopeIn(
                scratch, arguments, std::format("rm -rf out && mkdir out && {} {} {}", link, input, output));
            CHECK_CONTAINS(run.err, output + ": it is one of the inputs");
            CHECK_EQ(run.status, 2);
            CHECK_EQ(readFile(scratch.path(input)), before);
        }
    }
}

void SafeOutputTest::namesStayTextInTheTerminal() {
    const TemporaryDirectory scratch;
    std::vector<Lines> commands{{"cost", "kernel"},        {"bottleneck", "kernel"}, {"sweep", "kernel", "n=1..2"},
                                {"check", "kernel"},       {"check", "graph"},       {"check", "log"},
                                {"origin", "log"},         {"stages", "graph"},      {"fuse", "graph", "--nodes", "b"},
                                {"diff", "trace", "cores"}};
    for (const std::string& input : writeNamedInputs(scratch))
        commands.append_range(std::array{Lines{"info", input, "--lanes"}, Lines{"analyze", input}});
    for (Lines command : std::vector(commands)) {
        command.emplace_back("--json");
        commands.push_back(command);
    }
    commands.push_back({"passes", "graph"});
    for (const Lines& command : commands) {
        const ProgramRun run = runNpuscopeIn(scratch, command);
        QVERIFY2(run.status == 0 || run.status == 1, run.err.c_str());
        QVERIFY2(!run.out.empty() && !drivesTerminal(run.out + run.err), (run.out + run.err).c_str());
    }
    const std::string priced = runNpuscopeIn(scratch, {"cost", "kernel"}).out;
    QVERIFY2(!hasFormula(priced), priced.c_str());
    CHECK_CONTAINS(priced, R"("'=1+1<b>a""b\x1b[31m\xc2\x9b2J)");
}

void SafeOutputTest::namesStayTextInEveryFile() {
    const TemporaryDirectory scratch;
    for (const std::string& input : writeNamedInputs(scratch)) {
        const auto written = [&](Lines arguments) {
            const fs::path output = scratch.path(arguments.back());
            fs::remove(output);
            arguments.insert(arguments.begin() + 1, input);
            runNpuscopeIn(scratch, arguments);
            return readFile(output);
        };
        const std::string tasks = written({"export", "--attributes", "-o", "o.csv"});
        QVERIFY2(!tasks.empty() && !hasFormula(tasks), tasks.c_str());
        const DocumentPtr document = loadPath(scratch.path(input));
        for (const TableKind& kind : tableKinds())
            if (const auto table = kind.make(document, TimeSelection::wholeOf(*document->trace));
                table && table->rowCount > 0)
                QVERIFY2(!hasFormula(written({"export", "--table", kind.name, "-o", "o.csv"})), kind.name.c_str());
        for (const char* view : {"gantt", "graph", "cost"})
            QVERIFY2(isSoundSvg(written({"export", "--view", view, "-o", "o.svg"})), (input + view).c_str());
        QVERIFY(!drivesTerminal(written({"export", "-o", "o.dot"})));
        CHECK_EQ(runProgram("nop", {scratch.path("o.dot")}).status, 0);
        QVERIFY(Json::accept(written({"export", "-o", "o.json"})));
        const std::string report = written({"analyze", "--report", "o.html"});
        QVERIFY(report.contains("</html>") && !report.contains("1+1<b>") && !report.contains("a\"b"));
    }
    runNpuscopeIn(scratch, {"cost", "kernel", "--mskpp", "statistics"});
    for (const fs::path& file : fs::directory_iterator(scratch.path("statistics")))
        QVERIFY2(!hasFormula(readFile(file)), readFile(file).c_str());
}

void SafeOutputTest::homeFoldersLeaveOnlyWithCallStacks() {
    const TemporaryDirectory scratch;
    scratch.write("graph.txt",
                  graphText({opText("a", "Relu", 0, {},
                                    attributeText("bin_file_path", R"(s: "/home/ann/kernel_meta/a.o")") +
                                        attributeText("weights", R"(list { s: "C:\\Users\\ann\\w.bin" })"))}));
    for (const std::string output : {"o.csv", "o.json"}) {
        runNpuscopeIn(scratch, {"export", "graph.txt", "--attributes", "-o", output});
        CHECK_CONTAINS(readFile(scratch.path(output)), "a.o");
        QVERIFY(!readFile(scratch.path(output)).contains("ann") &&
                !readFile(scratch.path(output)).contains("kernel_meta"));
        runNpuscopeIn(scratch, {"export", "graph.txt", "--call-stacks", "-o", output});
        CHECK_CONTAINS(readFile(scratch.path(output)), "/home/ann/kernel_meta/a.o");
    }
}

void SafeOutputTest::picturesAndReportsShowNoHomeFolder() {
    const TemporaryDirectory scratch;
    scratch.write("t.csv", "Name,Accelerator Core,Start Time(us),Duration(us)\n/home/ann/k.cpp,AI_CORE,1,9\n");
    runNpuscopeIn(scratch, {"export", "t.csv", "-o", "o.dot"});
    runNpuscopeIn(scratch, {"export", "t.csv", "-o", "gantt.svg"});
    runNpuscopeIn(scratch, {"export", "t.csv", "--view", "graph", "-o", "graph.svg"});
    runNpuscopeIn(scratch, {"analyze", "t.csv", "--report", "o.html"});
    for (const std::string output : {"o.dot", "gantt.svg", "graph.svg", "o.html"}) {
        CHECK_CONTAINS(readFile(scratch.path(output)), "k.cpp");
        QVERIFY2(!readFile(scratch.path(output)).contains("/home/ann"), output.c_str());
    }
}

#endif

const bool isRegistered = registerSuite<SafeOutputTest>();

#include "safe_output_test.moc"
