#include "core/analysis/costs/cost_tables.h"
#include "core/analysis/costs/operator_tables.h"
#include "core/analysis/costs/task_cost.h"
#include "core/cost_model/chip_model_file.h"
#include "core/kernel/kernel.h"
#include "core/kernel/simulated_instructions.h"
#include "tests/support/exported_table.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

#include <rapidcheck.h>

#include <format>

using namespace npuscope;
using namespace npuscope::test;

// moc cannot read these raw strings.
#ifndef Q_MOC_RUN

namespace {

std::string block(char type, std::string payload) {
    const std::size_t padding = (4 - payload.size() % 4) % 4;
    const std::uint64_t length = payload.size() + padding;
    payload.resize(length);
    return std::string(reinterpret_cast<const char*>(&length), 8) + type + static_cast<char>(padding) + "ZZ" + payload;
}

std::string visualizeData() {
    return block(
               5,
               R"({"name":"add","soc":"Ascend910B3","duration":12.5,"block_detail":{"row":[{"value":["0","vector","10.0"]}]}})") +
           block(8, R"({"core_memory_map":[{"core_no":"0","Vector":{"cycle":3600,"total_cycles":18000}}]})") +
           block(77, "{}") +
           block(
               9,
               R"({"table_per_block":[{"block_id":"0","table_detail":[{"table_name":"Pipe","row":[{"name":"MTE2","value":["10","9000"]}]},)"
               R"({"table_name":"UB","row":[{"name":"UB Read HBM","value":["1280"]}]}]}]})");
}

constexpr std::string_view mergedTrace = R"({"profilingType":"op","traceEvents":[
{"ph":"B","name":"WAIT_FLAG","pid":"core3.cubecore0","tid":"CUBE","ts":0,"args":{"detail":"PIPE:MTE1,TRIGGERPIPE:CUBE,FLAGID:0"}},
{"ph":"E","pid":"core3.cubecore0","tid":"CUBE","ts":2},
{"ph":"X","name":"SET_FLAG","pid":"core3.cubecore0","tid":"MTE1","ts":1,"dur":1,"args":{"detail":"PIPE:MTE1,TRIGGERPIPE:CUBE,FLAGID:0"}}]})";

constexpr std::string_view jsonDetail = R"({"m": 32, "k": 64, "n": 16, "dtype": "S8"})";

} // namespace

#endif

class RealRunTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPyptoTaskIsPricedFromItsLeaf() {
        const auto document = loadPath(fixture("costs/pypto"));
        const TaskCost cost = taskCostOf(document, taskNamed(*document->trace, "exp_leaf0"));
        const auto written = loadText("instruction,dtype,src,dst,elements,reads,writes\nMOV,FP16,GM,UB,8192,,x\nVEXP,"
                                      "FP16,,,8192,x,y\nMOV,FP16,UB,GM,8192,y,\n");
        CHECK_EQ(cost.schedule->kernel->trace->span().end, written->trace->span().end + 4);
        CHECK_EQ(cost.schedule->taskCycles, 2000);
        CHECK_CONTAINS(cost.view.caption, "at least");
        const auto saved = loadText(formatKernel(*cost.schedule->kernel->kernel->kernel).value());
        CHECK_EQ(describeTasks(*saved->trace), describeTasks(*cost.schedule->kernel->trace));
        CHECK_CONTAINS(describeDiagnostics(*saved), "ROWSUM is not modelled");

        TableRow matmul = parseTable(runNpuscope({"cost", fixture("costs/pypto"), "--kernel", "leaf1"}).out).at(0);
        CHECK_EQ(std::format("{} {} {} {}", matmul["m"], matmul["k"], matmul["n"], matmul["cycles"]), "128 256 64 512");
        CHECK_CONTAINS(runNpuscope({"cost", fixture("costs/pypto"), "--kernel", "leaf"}).err, "more than one kernel");
    }

    void msKppsFlagsGetTheirOwnCycle() {
        const auto document = loadPath(fixture("costs/mskpp_trace.json"));
        QVERIFY(document->trace->clock() == (Clock{TimeKind::Modelled, 1'850'000'000}));
        CHECK_EQ(describeTasks(*document->trace),
                 Lines{"Core / PIPE-MTE2:0 MOV-GM_TO_UB 0..400", "Core / PIPE-MTE2:0 SET_FLAG 400..401",
                       "Core / PIPE-MTE2:0 SET_FLAG 401..402", "Core / PIPE-MTE2:0 MOV-GM_TO_UB 402..423",
                       "Core / PIPE-MTE2:0 SET_FLAG 423..424", "Core / PIPE-V:0 WAIT_FLAG 401..402",
                       "Core / PIPE-V:0 WAIT_FLAG 402..403", "Core / PIPE-V:0 VADD 403..423",
                       "Core / PIPE-V:0 WAIT_FLAG 424..425"});
        CHECK_EQ(document->trace->edges().count(EdgeKind::Sync), 3);
        CHECK_EQ(exported(fixture("costs/mskpp_trace.json"), "pipe-statistic").at(1).at("Size(B)"), "4160");
    }

    void aSimulatorsFolderIsOneRun() {
        const auto document = loadPath(fixture("costs/simulator"));
        CHECK_EQ(document->parts.size(), 1);
        QVERIFY(document->trace->clock() == (Clock{TimeKind::Simulated, 1'800'000'000}));
        CHECK_EQ(describeTasks(*document->trace).at(0), "core0.veccore0 / MTE2:0 MOV_OUT_TO_UB 10..910");
        CHECK_EQ(describeEdges(*document->trace), Lines{"SET_FLAG -sync-> WAIT_FLAG"});
        CHECK_CONTAINS(describeDiagnostics(*document), "a core has an instruction table and no trace.json");

        std::map<std::string, TableRow> rows;
        for (TableRow& row : exported(fixture("costs/simulator"), "cost"))
            rows[row["instr"]] = row;
        CHECK_EQ(rows["MOV_OUT_TO_UB"]["operands"], "GM→UB, 4,096 bytes");
        CHECK_EQ(
            rows["MOV_OUT_TO_UB"]["model_cycles"],
            std::to_string(
                *estimateCost({.name = "MOV", .dtype = "FP16", .source = "GM", .destination = "UB", .elements = 2048},
                              *builtInChip(), 1)
                     .cycles));
        CHECK_EQ(rows["VEXP"]["elements"] + ' ' + rows["VEXP"]["sim_cycles_per_call"], "2048 55");
        CHECK_EQ(rows["VCONV"]["operands"], "FP32→INT32, 1,000 elements");
        CHECK_EQ(rows["ADD"]["model_cycles"] + rows["ADD"]["status"], "not modelled");
    }

    void aTableAloneIsAnOrderAndAMergedTraceNamesItsCores() {
        const auto table = loadPath(fixture("costs/simulator/core1.veccore0/core1.veccore0_instr_exe.csv"));
        QVERIFY(table->trace->clock().kind == TimeKind::Order);
        CHECK_EQ(describeTasks(*table->trace).at(2), "core1.veccore0 / VECTOR:0 VCONV 3..4");
        for (const std::string& bytes : {std::string(mergedTrace), block(2, std::string(mergedTrace))}) {
            const auto merged = loadText(bytes);
            CHECK_EQ(describeTasks(*merged->trace).at(1), "core3.cubecore0 / CUBE:0 WAIT_FLAG 0..3700");
            CHECK_EQ(merged->trace->edges().all().size(), 1);
        }
    }

    void cubeOperandsAreDecodedAndMarkedUnconfirmed() {
        OperandDecoder decoder;
        const DecodedOperands matmul = decoder.decode("MMAD", "XT:X3=0x10040020,dtype:F16F32");
        QVERIFY(matmul.isUnconfirmed);
        CHECK_EQ(shapeText(*matmul.instruction) + matmul.instruction->dtype, "32x64x16FP16");
        CHECK_EQ(shapeText(*decoder.decode("MMAD", jsonDetail).instruction), "32x64x16");
        CHECK_EQ(decoder.decode("LOAD_2D", "Src:L1,Dst:L0A,XM:X1=0x40000").instruction->elements, 2048);
        CHECK_EQ(decoder.decode("FIX_L0C_TO_DST", "Dst:OUT,XM:X1=0x200100").instruction->elements, 4 * 32 * 16);
        CHECK_EQ(decoder.decode("MOV_OUT_TO_L1_MULTI_ND2NZ", "XM:X1=0x1000200000,Dtype:B16").instruction->elements,
                 2 * 32 * 16);
    }

    void aBoardProfileGivesSharesBalanceAndMeanMoves() {
        const TemporaryDirectory scratch;
        for (const auto& input : {fixture("costs/board"), fixture("costs/board/Memory.csv"),
                                  scratch.write("visualize_data.bin", visualizeData())}) {
            TableRow core = exported(input, "board-cores").at(0);
            CHECK_EQ(core["time_ns"] + ' ' + core["vec_share"] + ' ' + core["mte2_share"], "10000 0.2 0.5");
            TableRow move = exported(input, "board-moves").at(0);
            CHECK_EQ(move["path"] + ' ' + move["mean_bytes"] + ' ' + move["measured_cycles"], "GM→UB 16384 900");
            QVERIFY(std::abs(std::stoi(move["model_cycles"]) - 416) <= 2);
        }
        CHECK_CONTAINS(costViewOf(loadPath(fixture("costs/board"))).caption,
                       "the slowest (Block 1 vector0) takes 50.0% longer");
    }

    void aDamagedBinaryIsReadInPartOrRefused() {
        const std::string whole = visualizeData();
        CHECK_CONTAINS(describeDiagnostics(*loadText(whole.substr(0, whole.size() - 9))), "damaged or cut short");
        QVERIFY(rc::check([&] {
            std::string bytes =
                whole.substr(0, *rc::gen::resize(100, rc::gen::inRange<std::size_t>(1, whole.size() + 1)));
            bytes[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, bytes.size()))] = *rc::gen::arbitrary<char>();
            if (errorOfText(bytes).empty())
                RC_ASSERT(loadText(bytes)->trace->taskCount() >= 1U);
        }));
    }

    void anOperatorsBoundComesFromItsShapes() {
        const auto document = loadPath(fixture("costs/kernel_details.csv"));
        const auto task = [&](const char* name) { return taskNamed(*document->trace, name); };
        const OperatorBounds bounds(*document);
        CHECK_EQ(resolveChip(*document).coreHertz, 1'600'000'000);
        const LowerBound matmul = bounds.of(task("project")).value();
        QCOMPARE(*matmul.computeUs, 32 * 16 * 64 / 6400.0);
        QCOMPARE(matmul.loadUs, (500 + 1024) * 512 / 256.0 / 6400);
        QCOMPARE(matmul.storeUs, 500 * 2048 / 128.0 / 6400);
        QVERIFY(matmul.limit == BoundTerm::Compute && bounds.of(task("scale"))->limit == BoundTerm::Load);
        CHECK_CONTAINS(taskCostOf(document, task("lookup")).view.caption, "a gather reads only part");
        CHECK_CONTAINS(taskCostOf(document, task("window")).view.caption, "does not apply");
        const CostView unknown = taskCostOf(document, task("unknown")).view;
        CHECK_CONTAINS(unknown.caption, "record_shapes=True");
        QVERIFY(unknown.table.rowCount == 1 && unknown.table.cell(0, 1) == Cell("Vector V"));
        const Table ratios = taskCostOf(document, task("level0")).view.table;
        QVERIFY(ratios.cell(0, 2) == Cell() && ratios.cell(0, 3) == Cell(0.3));

        const auto ranking = exported(fixture("costs/kernel_details.csv"), "operator-ranking");
        CHECK_EQ(ranking.size(), 2);
        CHECK_EQ(ranking[0].at("name") + ' ' + ranking[0].at("above_bound_ns"), "scale 49000");
        QCOMPARE(rooflineOf(*rankOperators(document, {})).at(1).operationsPerCycle,
                 2.0 * 500 * 256 * 1024 / (20 * 6400));
    }
};

const bool isRegistered = registerSuite<RealRunTest>();

#include "real_run_test.moc"
