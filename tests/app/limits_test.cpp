#include "tests/support/archives.h"
#include "tests/support/ascend_fixtures.h"
#include "tests/support/collective_logs.h"
#include "tests/support/ge_fixtures.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <format>

using namespace npuscope;
using namespace npuscope::test;

/// Inputs that must be refused, given to the real binary with 2 GB of address space.
class LimitsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void filesWithNoWholeRecordAreRefused();
    void whatIsNoFileIsRefused();
    void deepNestingIsRefused();
    void tooManyOfAnythingAreRefused();
    void hugeRecordsAndFilesAreRefused();
    void whatExpandsTooFarIsRefused();
    void runningOutOfMemoryIsReported();
    void aFileThatShrinksOrVanishesIsNeverReadInPart();
};

// moc cannot read these raw strings.
#ifndef Q_MOC_RUN

namespace {

/// AddressSanitizer reserves terabytes.
constexpr bool canCapMemory = !__has_feature(address_sanitizer);

std::string repeated(std::size_t count, const std::function<std::string(std::size_t)>& piece) {
    std::string text;
    for (std::size_t index = 0; index < count; ++index)
        text += piece(index);
    return text;
}

std::string repeated(std::size_t count, const std::string& piece) {
    return repeated(count, [&](std::size_t) { return piece; });
}

/// `arguments` end with the file's name.
void checkRefusal(const TemporaryDirectory& scratch, const std::vector<std::string>& arguments,
                  std::string_view cause) {
    const ProgramRun run = runNpuscopeIn(scratch, arguments, canCapMemory ? "ulimit -v 2000000" : ":");
    CHECK_CONTAINS(run.err, cause);
    CHECK_CONTAINS(run.err, arguments.back());
    CHECK_EQ(run.status, 2);
    CHECK_EQ(run.out, "");
}

void checkRefusal(std::string_view bytes, std::string_view cause) {
    const TemporaryDirectory scratch;
    scratch.write("the.input", bytes);
    checkRefusal(scratch, {"info", "the.input"}, cause);
}

/// For the file that a shell command makes of `start` and many zeros or other bytes.
void checkLongRefusal(std::string_view start, const std::string& command, std::string_view cause) {
    const TemporaryDirectory scratch;
    scratch.write("start", start);
    runIn(scratch, command);
    checkRefusal(scratch, {"info", "the.input"}, cause);
}

constexpr std::string_view tableHeader = "Name,Accelerator Core,Start Time(us),Duration(us)";

} // namespace

void LimitsTest::filesWithNoWholeRecordAreRefused() {
    using namespace std::string_literals;
    for (const auto& [bytes, cause] : std::vector<std::pair<std::string, std::string>>{
             {"", "the file is empty"},
             {" \n\n", "the file is empty"},
             {"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"s, "not a kind of file"},
             {"a,b\n1,2\n", "not a kind of file"},
             {R"({"traceEvents":[{"ph":"X","na)", "ends early"},
             {R"([{"blockIdx":0,"coreType":"AIC","tasks":[{"taskId":0,"execSt)", "ends early"},
             {R"({"step1":{"collective":{"hcom@g":{"Communication Ti)", "not valid JSON"},
             {R"({"Switch":{"GraphFusion":{"A)", "not valid JSON"},
             {std::string(tableHeader) + "\n\"Mat", "a quote opens here and never closes"},
             {"instruction,dtype\n", "no instructions"},
             {"graph { op { name: \"a", "it holds no node"},
             {"IMOD\0\1\0\0"s, "cut short"},
             {"digraph v3_task_graph {\n", "no tasks"},
             {"[ RUN      ] a.b\n", "it lists no tasks"},
             {"SQLite format 3\0\x10\0\1\1"s, "database"},
             {"\x1f\x8b\x08\0\0\0"s, "compressed data ends early"},
             {"PK\3\4\x14\0"s, "the archive cannot be read"},
             {tarHeader("trace.json", 4096), "cut short"}})
        checkRefusal(bytes, cause);
}

void LimitsTest::whatIsNoFileIsRefused() {
    const TemporaryDirectory scratch;
    runIn(scratch, "mkfifo a.pipe && ln -s a.loop a.loop && mkdir a.folder && ln -s . a.folder/self");
    checkRefusal(scratch, {"info", "a.pipe"}, "not a regular file");
    checkRefusal(scratch, {"info", "a.loop"}, "symbolic links");
    checkRefusal(scratch, {"info", "a.folder"}, "it holds no timeline");
}

void LimitsTest::deepNestingIsRefused() {
    const std::string arrays = std::string(100'000, '[') + std::string(100'000, ']');
    checkRefusal(R"({"Switch":{},"Priority":)" + arrays + "}", "limit of 32 levels");
    checkRefusal(R"({"graph_fusion":)" + repeated(100'000, R"({"a":)"), "nested more than 1000 deep");
    checkRefusal("graph { op { " + repeated(100'000, "a { ") + std::string(100'002, '}'), "recursion limit");
    checkRefusal("instruction\n" + repeated(33, "REPEAT 1\n"), "nest deeper than the limit of 32");
    checkRefusal(tarMember("a.tar", tarMember("b.tar", tarMember("t.json", timelineOf("k")))), "more than 2 deep");

    const TemporaryDirectory scratch;
    scratch.write("k.csv", "instruction\nVBITSORT\n");
    scratch.write("deep.json", arrays);
    checkRefusal(scratch, {"info", "k.csv", "--model", "deep.json"}, "limit of 32 levels");
    runIn(scratch, std::format("tar cf deep.tar --transform 's|^|{}|' k.csv", repeated(2000, "a/")));
    checkRefusal(scratch, {"info", "deep.tar"}, "64 folders deep");
}

void LimitsTest::tooManyOfAnythingAreRefused() {
    const auto slice = [](std::size_t lane) { return R"({"ph":"i","ts":0,"tid":)" + std::to_string(lane) + "},"; };
    checkRefusal("[" + repeated(1'000'001, slice), "limit of 1,000,000 lanes");
    checkRefusal(std::string(tableHeader) + std::string(20'000, ',') + "\nk,,1,1\n", "limit of 16,384 columns");
    checkRefusal(repeated(10'001, [](std::size_t pass) { return std::format("Pass{}:on\n", pass); }),
                 "limit of 10,000 switches");
    checkRefusal(repeated(40, testCase("a.b", "[rankId:65535, queueId:0, index:0] [Aiv]\n")),
                 "limit of 2,000,000 ranks");
    checkRefusal("instruction,reads\nREPEAT 1e6\nVBITSORT," + repeated(10'000, "x ") + "\nEND\n",
                 "limit of 20,000,000 steps");

    checkRefusal(repeated(200'001, tarHeader("a", 0)), "limit of 200,000 entries");

    const TemporaryDirectory scratch;
    scratch.write("sizes/mov.csv",
                  "chip,src,dst,size_bytes,bandwidth_GiB_per_s\n" + repeated(10'001, [](std::size_t size) {
                      return std::format("Ascend910B1,GM,UB,{},9\n", size + 1);
                  }));
    checkRefusal(scratch, {"calibrate", "-o", "m.json", "sizes"}, "limit of 10,000 sizes");
    scratch.write("k.csv", "instruction\nVBITSORT\n");
    scratch.write("keys.json", "{" + repeated(10'001, [](std::size_t key) { return std::format(R"("{}":0,)", key); }));
    checkRefusal(scratch, {"info", "k.csv", "--model", "keys.json"}, "limit of 10,000 keys");
    scratch.write("values.json", "[" + repeated(10'000, repeated(1000, "0,")));
    checkRefusal(scratch, {"info", "k.csv", "--model", "values.json"}, "limit of 10,000,000 values");
}

void LimitsTest::hugeRecordsAndFilesAreRefused() {
    const std::string lengthen = "cp start the.input && truncate -s 513M the.input";
    checkLongRefusal(R"({"graph_fusion":{)", lengthen, "limit of 512 MiB");
    checkLongRefusal(R"([{"ph":"X","ts":0,"name":")",
                     "(cat start; head -c 513M /dev/zero | tr '\\0' a) | zstd -q > the.input",
                     "one record is larger than the limit of 512 MiB");
    checkLongRefusal(std::string(tableHeader) + "\n\"", lengthen, "limit of 64 MiB");
}

void LimitsTest::whatExpandsTooFarIsRefused() {
    // A zstd file may be any number of frames.
    const std::string zeros = "zstd -q start -o the.input && head -c 32M /dev/zero | zstd -q > 0 && for i in $(seq "
                              "33); do cat 0; done >> the.input";
    std::string om = omBytes({{{1, "weights"}}}, true);
    om.at(184 + 4) = 1; // Its length grows by 4 GiB.
    checkLongRefusal(om, zeros, "expands past the limit");
    checkLongRefusal(tarHeader(".hidden/a", std::size_t{2} << 30), zeros, "expands past the limit");
    checkLongRefusal("", "truncate -s 8M a && for i in $(seq 600); do ln a $i; done && tar cf the.input a [0-9]*",
                     "expands past the limit");
}

void LimitsTest::runningOutOfMemoryIsReported() {
    if (!canCapMemory)
        QSKIP("memory cannot be capped under AddressSanitizer");
    const TemporaryDirectory scratch;
    scratch.write("big.csv", "instruction,writes\nREPEAT 2e6 AS i\nVBITSORT,x{i}\nEND\n");
    scratch.write("big.json", "[" + repeated(900'000, [](std::size_t lane) {
                                  return R"({"ph":"i","ts":0,"tid":)" + std::to_string(lane) + "},";
                              }));
    for (const std::string file : {"big.csv", "big.json"}) {
        for (const int megabytes : {150, 200, 300}) {
            const ProgramRun run = runNpuscopeIn(scratch, {"info", file}, std::format("ulimit -v {}000", megabytes));
            CHECK_EQ(run.err, std::format("npuscope: {}: there is not enough memory to open it\n", file));
            CHECK_EQ(run.status, 2);
        }
    }
}

void LimitsTest::aFileThatShrinksOrVanishesIsNeverReadInPart() {
    const TemporaryDirectory scratch;
    scratch.write("whole/t.json", "[" + repeated(20'000, R"({"ph":"X","ts":0,"dur":1},)"));
    scratch.write("whole/t.csv", std::string(tableHeader) + repeated(20'000, "\nk,AI_CORE,1,1"));
    scratch.write("whole/t.txt", graphText({opText("a", "Relu", 0)}));
    scratch.write("whole/t.log", testCase("a.b", ListedCollective::ring("AllReduce", 2, 1, 8).listing()));
    writeDatabase(scratch, "whole/t.db",
                  "CREATE TABLE TASK(startNs, endNs); WITH n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT 9000) "
                  "INSERT INTO TASK SELECT i, i FROM n;");
    runIn(scratch, "cd whole && tar cf t.tar t.json && gzip -k t.json");
    for (const std::string name : {"t.json", "t.json.gz", "t.csv", "t.txt", "t.log", "t.db", "t.tar"}) {
        for (const bool vanishes : {false, true}) {
            const auto path = scratch.write(name, readFile(scratch.path("whole/" + name)));
            const auto spoil = [&](double) {
                std::error_code error;
                vanishes ? void(std::filesystem::remove(path)) : std::filesystem::resize_file(path, 40, error);
            };
            const auto document = loadDocument({{path}}, {.onProgress = spoil});
            QVERIFY2(!document, name.c_str());
            CHECK_CONTAINS(document.error().text(),
                           name + (vanishes ? ": the file was moved or deleted" : ": the file shrank"));
        }
    }
}

#endif

const bool isRegistered = registerSuite<LimitsTest>();

#include "limits_test.moc"
