#include "core/compute_graph/open_graph.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

#include <QRegularExpression>

using namespace npuscope;
using namespace npuscope::test;

namespace {

/// The number after "key=" in a row's notes.
std::optional<int> noted(const TableRow& row, const QString& key) {
    const auto match = QRegularExpression("\\b" + key + "=(\\d+)").match(QString::fromStdString(row.at("notes")));
    return match.hasMatch() ? std::optional(match.captured(1).toInt()) : std::nullopt;
}

} // namespace

class GraphCorpusTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        SKIP_WITHOUT_CORPUS();
        QTest::addColumn<TableRow>("row");
        for (const TableRow& row : readTable(corpus("graph/MANIFEST.tsv")))
            QTest::newRow(row.at("file").c_str()) << row;
    }

    void countsAreThoseListed() {
        QFETCH_GLOBAL(const TableRow, row);
        const auto path = corpus("graph/" + row.at("file"));
        const Json info = runNpuscope({"info", "--json", path}).json();
        if (row.at("format") == "fusion_switch")
            QVERIFY(info["switches"] == Json({{"on", *noted(row, "on")}, {"off", *noted(row, "off")}}));
        else if (row.at("format") == "fusion_result")
            QVERIFY(info["fusion"] == Json({{"records", *noted(row, "records")},
                                            {"pass_entries", *noted(row, "pass_entries")},
                                            {"matches", *noted(row, "sum_match")},
                                            {"effects", *noted(row, "sum_effect")}}));
        if (row.at("graphs") == "-")
            return;
        for (const char* key :
             {"graphs", "nodes", "data_edges", "control_edges", "streams", "sends", "recvs", "matched_events"})
            CHECK_EQ(info["graph"][key].dump(), row.at(key));
        if (!noted(row, "fused"))
            return;
        const auto open = loadPath(path)->annexes.find<OpenGraph>();
        const auto count = [&](auto holds) {
            return std::optional<int>(std::ranges::count_if(open->graph.nodes, holds));
        };
        CHECK_EQ(count(&GraphNode::isFused), noted(row, "fused"));
        CHECK_EQ(count([](const GraphNode& node) { return !node.passes.empty(); }), noted(row, "with_pass_name"));
        CHECK_EQ(count([](const GraphNode& node) { return node.stream < 0; }), noted(row, "no_stream"));
    }

    void aRealGraphRaisesNoErrorAndShowsAllItsPairs() {
        QFETCH_GLOBAL(const TableRow, row);
        if (row.at("graphs") == "-" || row.at("file").ends_with(".gz"))
            return;
        const auto path = corpus("graph/" + row.at("file"));
        const ProgramRun check = runNpuscope({"check", "--json", path});
        CHECK_EQ(check.status, 0);
        CHECK_EQ(check.json()["runs"][0]["verdict"].get<std::string>(),
                 row.at("format") == "aclgraph_json" ? "incomplete" : "pass");
        const TemporaryDirectory scratch;
        for (const char* style : {"dataflow", "streams"}) {
            CHECK_EQ(
                runNpuscope({"export", path, "--graph", style, "--unfold", "*", "-o", scratch.path("g.dot")}).status,
                0);
            CHECK_EQ(runProgram("nop", {"-p", scratch.path("g.dot")}).status, 0);
        }
        CHECK_EQ(QString::fromStdString(readFile(scratch.path("g.dot"))).count("[label=\"Event"),
                 std::stoi(row.at("matched_events")));
    }
};

const bool isRegistered = registerSuite<GraphCorpusTest>();

#include "graph_corpus_test.moc"
