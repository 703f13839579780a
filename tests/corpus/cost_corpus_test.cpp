#include "core/cost_model/lower_bound.h"
#include "tests/support/exported_table.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

#include <set>

using namespace npuscope;
using namespace npuscope::test;

namespace {

constexpr std::array kernelNames{"sample_vadd", "sample_mmad", "sample_sync", "vector_double_buffer",
                                 "matmul_double_buffer"};

} // namespace

class CostCorpusTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { SKIP_WITHOUT_CORPUS(); }

    void everyQueryIsPricedAsExpectedOrRefusedWithAReason() {
        const auto path = corpus("cost/expected_cycles.csv");
        std::vector<TableRow> ours = parseTable(runNpuscope({"cost", path}).out);
        std::vector<TableRow> expected = readTable(path);
        CHECK_EQ(ours.size(), expected.size());
        for (auto [query, answer] : std::views::zip(expected, ours)) {
            if (query["layer"] == "api" && query["status"] == "ok") {
                const double cycles =
                    std::stod(query[query["corrected_cycles"].empty() ? "cycles" : "corrected_cycles"]);
                QVERIFY2(std::abs(std::stod(answer["cycles"]) - cycles) <= std::max(1.0, cycles / 100),
                         query["id"].c_str());
                CHECK_EQ(answer["pipe"], query["pipe"]);
            } else if (query["instruction"] != "MMAD" || query["dtype"] != "BF16") {
                QVERIFY2(answer["cycles"].empty() && answer["status"].size() > 5, query["id"].c_str());
            }
        }
    }

    void theBuiltInModelIsWhatCalibrateMakes() {
        const TemporaryDirectory scratch;
        for (const std::string chip : {"910B1", "910B3", "910_95"}) {
            const Json shipped = Json::parse(readFile("resources/models/" + chip + ".json"));
            const Json fit = runNpuscope({"calibrate", corpus("cost/measurements"), "-o", scratch.path("model.json"),
                                          "--chip", chip, "--credit", shipped["credit"], "--json"})
                                 .json();
            QVERIFY(fit["worst_error"] <= 0.005);
            QVERIFY(Json::parse(readFile(scratch.path("model.json"))) == shipped);
        }
    }

    void vectorKernelsGetUpstreamsScheduleWithinOnePercent() {
        for (const std::string name : {"sample_vadd", "vector_double_buffer"}) {
            const TemporaryDirectory scratch;
            runNpuscope(
                {"export", corpus("cost/kernels/" + name + "/instructions.csv"), "-o", scratch.path("tasks.csv")});
            std::vector<TableRow> ours = readTable(scratch.path("tasks.csv"));
            std::vector<TableRow> expected = readTable(corpus("cost/kernels/" + name + "/expected_schedule.csv"));
            CHECK_EQ(ours.size(), expected.size());
            for (auto [theirs, own] : std::views::zip(expected, ours)) {
                CHECK_EQ(own["lane"], theirs["pipe"]);
                QVERIFY(std::abs(std::stod(own["end_cycle"]) / std::stod(theirs["end_cycle"]) - 1) <= 0.01);
            }
        }
    }

    void givenCyclesAndMsKppsTraceBothGiveItsScheduleAndStatistics() {
        for (const std::string name : kernelNames) {
            const TemporaryDirectory scratch;
            const auto folder = corpus("cost/kernels/" + name);
            const std::vector<TableRow> expected = readTable(folder / "expected_schedule.csv");
            const QStringList lines =
                QString::fromStdString(readFile(folder / "instructions.csv")).remove('\r').split('\n');
            std::string given = lines.front().toStdString() + ",given_cycles\n";
            std::multiset<std::string> wanted;
            for (const auto& [index, row] : std::views::enumerate(expected)) {
                given += std::format("{},{}\n", lines[index + 1].toStdString(),
                                     std::stoi(row.at("end_cycle")) - std::stoi(row.at("start_cycle")));
                wanted.insert(std::format("{} {} {}", row.at("pipe"), row.at("start_cycle"), row.at("end_cycle")));
            }
            const auto kernel = scratch.write("given.csv", given);
            const std::vector<TableRow> ours = exported(kernel, "tasks");
            CHECK_EQ(ours.size(), expected.size());
            for (const auto& [theirs, own] : std::views::zip(expected, ours))
                for (const char* key : {"seq", "start_cycle", "end_cycle"})
                    CHECK_EQ(own.at(key), theirs.at(key));

            for (const auto& input : {kernel, folder / "trace.json"}) {
                const auto trace = loadPath(input)->trace;
                std::multiset<std::string> found;
                for (const LaneId lane : trace->laneIds())
                    for (const Task& task : trace->content(lane).tasks)
                        found.insert(std::format("{} {} {}", trace->lane(lane).name, task.start, task.end));
                QVERIFY2(found == wanted, input.c_str());
                runNpuscope({"cost", input, "--mskpp", scratch.path()});
                for (const char* file : {"Pipe_statistic.csv", "Instruction_statistic.csv"})
                    CHECK_EQ(readFile(scratch.path(file)), readFile(folder / file));
            }
        }
    }

    void theSimulatorsOperandsAreDecoded() {
        std::map<std::string, std::vector<TableRow>> tables;
        const std::vector<TableRow> queries = readTable(corpus("cost/simulator/expected_pricing.csv"));
        CHECK_EQ(queries.size(), 51);
        for (const TableRow& expected : queries) {
            auto& rows = tables[expected.at("file")];
            if (rows.empty())
                rows = exported(corpus("cost/" + expected.at("file")), "simulated");
            const std::string address = std::format("{:#x}", std::stoull(expected.at("addr"), nullptr, 0));
            const auto own = std::ranges::find(rows, address, [](const TableRow& row) { return row.at("addr"); });
            QVERIFY(own != rows.end());
            for (const char* key : {"instr", "call_count", "model_instruction", "dtype", "out_dtype", "repeat",
                                    "elements", "src", "dst", "bursts", "bytes"})
                CHECK_EQ(own->at(key), expected.at(key));
            QVERIFY(std::abs(std::stod(own->at("sim_cycles_per_call")) -
                             std::stod(expected.at("sim_cycles_per_call"))) < 0.011);
            // Upstream prices VCONV FP32→FP16 at half its measured rate.
            const double cycles =
                std::stod(expected.at("model_cycles_hit1")) / (expected.at("instr") == "VCONV" ? 2 : 1);
            QVERIFY2(std::abs(std::stod(own->at("model_cycles")) - cycles) <= std::max(1.0, cycles / 100),
                     address.c_str());
        }
        const auto folder = loadPath(corpus("cost/simulator/gemv_fp16_a"));
        CHECK_EQ(folder->parts.size(), 1);
        CHECK_EQ(folder->trace->groups().size(), 56);
    }

    void theLowerBoundsAreReproduced() {
        const auto document = loadPath(corpus("cost/op_level/kernel_details.csv"));
        const auto trace = document->trace;
        const OperatorBounds bounds(*document);
        const std::vector<TableRow> rows = readTable(corpus("cost/op_level/expected_lower_bound.csv"));
        CHECK_EQ(rows.size(), 1310);
        for (const TableRow& row : rows) {
            const LowerBound bound = bounds.of(*trace->taskOf(idAt<RecordId>(std::stoul(row.at("row_index"))))).value();
            for (const auto& [key, own] : {std::pair("compute_us", bound.computeUs.value()),
                                           {"load_us", bound.loadUs},
                                           {"store_us", bound.storeUs},
                                           {"lower_bound_us", bound.microseconds()}})
                QVERIFY2(std::abs(own - std::stod(row.at(key))) <= 0.0001, row.at("row_index").c_str());
        }
    }

    void aBoardsBinarySaysWhatItsTablesSay() {
        for (const std::string name : {"gemv_fp32_cm", "hamming_topk"}) {
            const TemporaryDirectory scratch;
            for (const char* file : {"PipeUtilization.csv", "Memory.csv"})
                scratch.write(std::string("tables/") + file, readFile(corpus("cost/onboard/" + name) / file));
            const auto binary =
                scratch.write("binary/data.bin", readFile(corpus("cost/onboard/" + name) / "visualize_data.bin"));
            const std::vector<TableRow> moves = exported(binary, "board-moves");
            QVERIFY(!moves.empty() && moves == exported(scratch.path("tables"), "board-moves"));
        }
        CHECK_EQ(exported(corpus("cost/onboard/matmul_leakyrelu"), "board-cores").size(), 6);
    }
};

const bool isRegistered = registerSuite<CostCorpusTest>();

#include "cost_corpus_test.moc"
