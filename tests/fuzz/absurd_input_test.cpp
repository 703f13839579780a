#include "core/analysis/run/run_analysis.h"
#include "core/analysis/statistics/name_statistics.h"
#include "core/base/text.h"
#include "core/compute_graph/open_graph.h"
#include "core/cost_model/chip_model_file.h"
#include "core/export/chrome_export.h"
#include "core/io/json_document.h"
#include "core/kernel/kernel.h"
#include "core/workspace/workspace.h"
#include "tests/fuzz/examine.h"
#include "tests/support/ascend_fixtures.h"
#include "tests/support/ge_fixtures.h"
#include "tests/support/suite.h"

#include <cmath>
#include <format>

using namespace npuscope;
using namespace npuscope::test;

/// Each fault that the fuzzer or a reading of the parsers has found, with the right answer.
class AbsurdInputTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void storedNumbersMustFitTheirType();
    void noPriceCanOverflowASchedule();
    void anOperationMustEndWithinTheRangeOfTimes();
    void gainsOfAbsurdLengthsSaturate();
    void whatIsNoNumberSortsLastAndExportsAsText();
    void aGraphsValuesAreTakenAsTheyAre();
    void aDumpsNodeMayLackItsType();
    void distinctErrorsAreCountedPastTwoThousand();
    void onlyWholeCharactersArePrinted();
    void communicationMustBeOneWholeObject();
    void selfTimesOfAbsurdLengthsSaturate();
    void aPipeLogCountsListsUnderAnyKey();
};

// moc cannot read these raw strings.
#ifndef Q_MOC_RUN

namespace {

std::string storedWith(const std::string& name, const std::string& pointer, const Json& value) {
    Json json = Json::parse(readFile(fixture("stored/" + name)));
    json[Json::json_pointer(pointer)] = value;
    return json.dump();
}

/// Loads it, and does to it all that the fuzzer would.
DocumentPtr examined(std::string_view text, const Settings& settings = {}) {
    DocumentPtr document = loadText(text, settings);
    const TemporaryDirectory scratch;
    fuzz::examine(document, scratch.path());
    return document;
}

} // namespace

void AbsurdInputTest::storedNumbersMustFitTheirType() {
    const TemporaryDirectory scratch;
    std::filesystem::copy(fixture("stored/run.json"), scratch.path());
    for (const char* pointer :
         {"/version", "/files/0/size", "/settings/clock_hz", "/settings/offsets_ns/a", "/view/viewport/start",
          "/view/options/arrow_depth", "/view/options/colours/1", "/view/selection/record"}) {
        const auto opened =
            openWorkspace(scratch.write("a.npuscope", storedWith("workspace_v1.npuscope", pointer, 1e300)));
        CHECK_CONTAINS(opened ? pointer : opened.error().message, "1e+300 is out of range");
    }
    for (const auto& [pointer, cause] : {std::pair("/clock_hz", "out of range"),
                                         {"/buffer_bytes/UB", "out of range"},
                                         {"/curves/0/knots/1/0", "from 0 to 10^15"}}) {
        const auto model = parseChipModel(storedWith("chip_model_v1.json", pointer, 1e300));
        CHECK_CONTAINS(model ? pointer : model.error().message, cause);
    }
}

void AbsurdInputTest::noPriceCanOverflowASchedule() {
    const TemporaryDirectory scratch;
    const auto model = scratch.write("m.json", storedWith("chip_model_v1.json", "/curves/0/peak", 0.001));
    const auto document =
        examined("instruction,dtype,elements\nVADD,FP16,2000000000\nVBITSORT\n", {.modelFile = model});
    CHECK_EQ(document->kernel->prices[0].errorReason, "it would take more than 100000000000 cycles");
    CHECK_EQ(document->trace->span().end, 10);
}

void AbsurdInputTest::anOperationMustEndWithinTheRangeOfTimes() {
    const auto document = examined(R"x({"s":{"collective":{"a@g":{"Communication Time Info":
        {"Start Timestamp(us)":3e15,"Elapse Time(ms)":3e12}}}}})x");
    CHECK_EQ(document->trace->taskCount(), 0);
    CHECK_CONTAINS(describeDiagnostics(*document), "not on the timeline");
}

void AbsurdInputTest::gainsOfAbsurdLengthsSaturate() {
    AscendTimeline timeline;
    for (int stream = 0; stream < 30; ++stream)
        timeline.task(stream, "k", 0, 4e15);
    const auto run = analysis::analyseRun(analysis::Scope(examined(timeline.json())));
    CHECK_EQ(run->gains.at(0).atMost, INT64_MAX);
    CHECK_EQ(run->gains.at(0).saving.value_or(0), 400'000'000'000'000'000);
}

void AbsurdInputTest::whatIsNoNumberSortsLastAndExportsAsText() {
    const Table table{.rowCount = 3, .cell = [](std::size_t row, std::size_t) {
                          return Cell(row == 1 ? NAN : 1.0 / static_cast<double>(row + 1));
                      }};
    CHECK_EQ(sortedRows(table, 0, false), std::vector<std::uint32_t>{2, 0, 1});
    QVERIFY(!toReal("nan") && !toReal(INFINITY));

    const TemporaryDirectory scratch;
    const auto graph = loadText(graphText({opText("a\\377", "Relu", 0, {}, attributeText("x", "f: inf"))}));
    QVERIFY(exportChromeTrace(*graph, TimeSelection::wholeOf(*graph->trace), CallStacks::Omit, PrivateText::Redact,
                              scratch.path("a.json")));
    const Json event = Json::parse(readFile(scratch.path("a.json")))["traceEvents"].back();
    CHECK_EQ(event["name"].get<std::string>(), "a\uFFFD");
    CHECK_EQ(event["args"]["x"].get<std::string>(), "inf");
}

void AbsurdInputTest::aGraphsValuesAreTakenAsTheyAre() {
    const auto document =
        examined(graphText({opText("a", "Relu", 0, {},
                                   attributeText("n", "i: 9223372036854775807 b: true") +
                                       attributeText("_attached_stream_id", "list { i: 2 i: 1 i: 2 }"))}));
    CHECK_CONTAINS(describeAttributes(*document->trace, "a"), "n=9223372036854775807");
    CHECK_EQ(document->annexes.find<OpenGraph>()->graph.nodes.front().attachedStreams, std::vector<std::int64_t>{2, 1});
}

void AbsurdInputTest::aDumpsNodeMayLackItsType() {
    CHECK_EQ(taskNames(*examined("digraph v3_task_graph {\nv3_1 [label=\"rank=0, boundary=AIV_GRAPH\"];\n}\n")),
             Lines{"AIV_GRAPH"});
}

void AbsurdInputTest::distinctErrorsAreCountedPastTwoThousand() {
    std::string kernel = "instruction\nVBITSORT\n";
    for (int row = 0; row < 2500; ++row)
        kernel += std::format("END {}\n", row);
    CHECK_CONTAINS(describeDiagnostics(*loadText(kernel)), "further problems are not listed (500)");
}

void AbsurdInputTest::onlyWholeCharactersArePrinted() {
    CHECK_EQ(printable("é中😀\x9b\u009b\xe4\xb8"), R"(é中😀\x9b\xc2\x9b\xe4\xb8)");
}

void AbsurdInputTest::communicationMustBeOneWholeObject() {
    const std::string whole = R"j({"s":{"collective":{"a@g":{"Communication Time Info":{"Elapse Time(ms)":1}}}}})j";
    const TemporaryDirectory scratch;
    const auto refusalOf = [&](const std::string& text) {
        const auto document = loadDocument({{scratch.write("communication.json", text)}});
        return document ? "" : document.error().text();
    };
    CHECK_EQ(refusalOf(whole), "");
    for (std::size_t size = whole.find("a@g"); size < whole.size(); ++size)
        CHECK_CONTAINS(refusalOf(whole.substr(0, size)), "not valid JSON");
    CHECK_CONTAINS(refusalOf(whole + whole), std::format("byte {}: it is not valid JSON", whole.size()));
}

void AbsurdInputTest::selfTimesOfAbsurdLengthsSaturate() {
    AscendTimeline timeline;
    for (int depth = 0; depth < 9; ++depth)
        timeline.task(1, "k", 0, 4e15);
    const DocumentPtr document = examined(timeline.json());
    const auto rows = statisticsByName(*document->trace, TimeSelection::wholeOf(*document->trace), Percentiles{});
    CHECK_EQ(rows.at(0).self, INT64_MAX);
}

void AbsurdInputTest::aPipeLogCountsListsUnderAnyKey() {
    const std::string list = R"({"CUBE":[{"execStart":1,"execEnd":2},{"execStart":3,"execEnd":4}]})";
    const TemporaryDirectory scratch;
    const auto file =
        scratch.write("a.json", std::format(R"([{{"pipeLogs":{0},"blockIdx":{0},"coreType":{0}}}])", list));
    for (std::size_t windowBytes = 8; windowBytes < 300; windowBytes += 13) {
        const Document document = loadDocument({{file}, {}, {.windowBytes = windowBytes}}).value();
        CHECK_EQ(document.trace->taskCount(), 2);
        CHECK_CONTAINS(describeDiagnostics(document), R"(outside "pipeLogs" was skipped (4))");
    }
}

#endif

const bool isRegistered = registerSuite<AbsurdInputTest>();

#include "absurd_input_test.moc"
