#include "core/cost_model/chip_model_file.h"
#include "core/kernel/bottleneck.h"
#include "core/kernel/buffer_use.h"
#include "core/kernel/formula.h"
#include "core/kernel/kernel_edits.h"
#include "core/kernel/kernel_faults.h"
#include "core/kernel/sweep.h"
#include "core/query/checks.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

#include <rapidcheck.h>

#include <cmath>
#include <format>

using namespace npuscope;
using namespace npuscope::test;

namespace {

std::filesystem::path vectorAdd() {
    return sample("synthetic_vector_add/instructions.csv");
}

Ticks cyclesWith(const ParameterValues& parameters) {
    return load({{vectorAdd()}, {.kernelParameters = parameters}})->trace->span().end;
}

/// The unrolled table, a line for each row.
Lines unrolledRows(std::string_view text, const ParameterValues& parameters = {}) {
    const auto document = loadText(text, {.kernelParameters = parameters});
    const Kernel& table = document->kernel->table();
    Lines rows(table.rowCount());
    for (std::size_t row = 0; row < rows.size(); ++row)
        for (std::size_t column = 0; column < table.columnCount(); ++column)
            rows[row].append(column > 0 ? "|" : "").append(table.cell(row, column));
    return rows;
}

std::string valueOf(std::string_view text) {
    const std::vector<std::string> names{"A"};
    const auto formula = Formula::parse(text, names);
    return formula ? formatValue(formula->evaluate(std::array{7.0})) : formula.error().message;
}

std::string findingsOf(std::string_view text) {
    std::string all;
    for (const CheckedRun& run : checkDocument(loadText(text), RunScope::All))
        for (const Finding& finding : run.findings)
            all += finding.severity == Severity::Notice ? "" : std::format("{}: {}\n", finding.kind, finding.message);
    return all;
}

constexpr std::string_view flagHeader = "instruction,dtype,src,dst,elements,reads,writes,flag_src_pipe,flag_dst_pipe\n";

/// Moves and adds over a few tensors, with flags that are always set before they are awaited.
std::string randomKernel() {
    std::string text = "instruction,src,dst,given_cycles,writes,reads_ready,flag_src_pipe,flag_dst_pipe\n";
    for (int count = *rc::gen::inRange(1, 25); count > 0; --count) {
        const std::string work = *rc::gen::element<std::string>("MOV,GM,UB", "MOV,UB,GM", "VADD,,");
        const std::string tensor = *rc::gen::element<std::string>("x,", ",x", "y,", ",y");
        text += std::format("{},{},{},,\n", work, *rc::gen::resize(100, rc::gen::inRange(0, 40)), tensor);
        const std::string flag = *rc::gen::element<std::string>("", "MTE2,V", "V,MTE3", "MTE3,MTE2", "V,MTE2");
        if (!flag.empty())
            text += std::format("SET_FLAG,,,,,,{0}\nWAIT_FLAG,,,,,,{0}\n", flag);
    }
    return text;
}

} // namespace

class KernelDesignTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void formulasFollowArithmetic() {
        CHECK_EQ(valueOf("1 + 2 * a - -3"), "18");
        CHECK_EQ(valueOf("ceil(a / 2) * floor(a / 2) + min(a, 2) + MAX(a; 9)"), "23");
        CHECK_EQ(valueOf("(0 - 1) % 4"), "3");
        CHECK_EQ(valueOf("a + 1 >= 8"), "1");
        CHECK_EQ(valueOf("8 / 4 / 4"), "0.5");
        CHECK_EQ(valueOf("min(1 / 0, 2)"), "nan");
        CHECK_CONTAINS(valueOf("b * 2"), "defines \"b\"");
        CHECK_CONTAINS(valueOf("(a"), "never closes");
        CHECK_CONTAINS(valueOf("a a"), "left over");
        CHECK_CONTAINS(valueOf(std::string(5000, '(')), "limit of 500");
    }

    void blocksAndParametersUnroll() {
        const std::string text = "instruction,dtype,elements,writes,note\nparam Tile = 64\n# a remark\n"
                                 "REPEAT 2 AS i\nLET size = tile * (i + 1)\nREPEAT i + 1 as j\n"
                                 "VADD,FP16,size,x{i}_{j % 2},{kept}\nEND\nIF i == 1\nVEXP,FP16,tile / 2,,\nend\nEND\n";
        CHECK_EQ(unrolledRows(text), Lines{"VADD|FP16|64|x0_0|{kept}", "VADD|FP16|128|x1_0|{kept}",
                                           "VADD|FP16|128|x1_1|{kept}", "VEXP|FP16|32||"});
        CHECK_EQ(unrolledRows(text, {{"TILE", 10}}).back(), "VEXP|FP16|5||");
        CHECK_EQ(unrolledRows("instruction,elements\nPARAM\u00a0n\u00a0＝ ６４\nVADD,ｎ\n"), Lines{"VADD|64"});
        CHECK_CONTAINS(describeDiagnostics(*loadText(text, {.kernelParameters = {{"tile", 5}, {"tiel", 1}}})),
                       "elements: its formula gives no whole number; use ceil() or floor() (1) @10");
        CHECK_CONTAINS(describeDiagnostics(*loadText(text, {.kernelParameters = {{"tiel", 1}}})),
                       "no PARAM named \"tiel\"");
    }

    void faultyBlocksAreNamedAndLimitsRefuse() {
        const auto problems = [](const std::string& rows) {
            return describeDiagnostics(*loadText("instruction\n" + rows));
        };
        CHECK_CONTAINS(problems("REPEAT 2\nVBITSORT\n"), "REPEAT 2: this block has no END (1) @2");
        CHECK_CONTAINS(problems("VBITSORT\nEND\n"), "this END has no REPEAT or IF (1) @3");
        CHECK_CONTAINS(problems("REPEAT 3 / 2\nVBITSORT\nEND\n"), "a whole number of times");
        CHECK_CONTAINS(problems("REPEAT 1 AS i\nEND\nREPEAT i\nEND\n"), "defines \"i\" (1) @4");
        CHECK_CONTAINS(problems("PARAM 4\n"), "write it like PARAM tile = 4096");
        CHECK_CONTAINS(errorOfText("instruction\nREPEAT 1e12\nVBITSORT\nEND\n"),
                       "line 2: its blocks take more than the limit");
        CHECK_CONTAINS(errorOfText("instruction\nREPEAT 1e6\nREPEAT 1e6\nEND\nEND\n"), "limit of 20,000,000 steps");
        CHECK_CONTAINS(errorOfText("instruction\nREPEAT 3e6\nVBITSORT\nEND\n"), "limit of 2,000,000 instructions");
    }

    void givenCyclesReplaceTheModel() {
        const auto document = loadText(
            "instruction,dtype,elements,Given Cycles\nVBITSORT,,,100\nVFOO,,,7\nVBITSORT,,,\nVADD,FP16,8,-1\n");
        const RowPrices& prices = document->kernel->prices;
        QVERIFY(prices[0].isGiven && prices[0].modelCycles == 16 && !prices[2].isGiven);
        CHECK_EQ(document->trace->span().end, 100 + 7 + 16);
        CHECK_CONTAINS(prices[3].errorReason, "given_cycles: it must be from 0");
    }

    void savingKeepsTheFileAsItWasWritten() {
        for (const std::string& text :
             {std::string("\xef\xbb\xbfMy kernel;;\r\nInstruction;Owner;elements\r\nvadd;\"a;b\";8 192\r\n"),
              std::string("\xff\xfei\0n\0s\0t\0r\0u\0c\0t\0i\0o\0n\0\n\0V\0\n\0", 30)})
            CHECK_EQ(formatKernel(*loadText(text)->kernel->kernel).value(), text);
        const std::string chinese = "instruction,note\nVADD,\xd6\xd0\n";
        CHECK_EQ(formatKernel(*loadText(chinese, {.encoding = "GBK"})->kernel->kernel).value(), chinese);
    }

    void pastedCellsKeepTheirPlacesOrFollowTheirHeader() {
        const auto kernel = loadText("instruction,elements\nVADD,1\nVEXP,2\nVLN,3\n")->kernel->kernel;
        const auto pasted = [&](std::size_t row, std::size_t column, std::string_view text) {
            const auto edit = withPasted(*kernel, row, column, splitPastedText(text));
            return edit ? formatKernel(*edit).value() : edit.error().message;
        };
        CHECK_EQ(pasted(0, 1, "8\r\n\r\nmin(1,2)\r\n9\r\n"),
                 "instruction,elements\nVADD,8\nVEXP,\nVLN,\"min(1,2)\"\n,9\n");
        CHECK_EQ(pasted(1, 1, "dtype\tInstruction\nFP16\tVABS\n"),
                 "instruction,elements,dtype\nVADD,1,\nVABS,,FP16\nVEXP,2,\nVLN,3,\n");
        CHECK_CONTAINS(pasted(0, 1, "1\t2"), "past the last column");
    }

    void theGuidesDoubleBufferGainsWhatItSays() {
        const std::string guide = readFile("docs/double-buffering.md");
        QVERIFY(cyclesWith({{"buffers", 2}}) < cyclesWith({}) * 0.7);
        for (const ParameterValues& values : {ParameterValues{}, {{"buffers", 2}}, {{"buffers", 2}, {"tile", 16384}}})
            CHECK_CONTAINS(guide, withThousands(cyclesWith(values)));
        CHECK_CONTAINS(guide, readFile(vectorAdd()));
    }

    void aReusedBufferHasOneDataEdge() { CHECK_EQ(loadPath(vectorAdd())->trace->edges().count(EdgeKind::Data), 3); }

    void aSweepMarksTheFastestPointThatFits() {
        const ProgramRun run = runNpuscope({"sweep", vectorAdd(), "tile=4096..65536*2", "Buffers=1..2", "--json"});
        const Json sweep = run.json();
        CHECK_EQ(run.status, 0);
        CHECK_EQ(sweep["points"].size(), 10);
        for (const Json& point : sweep["points"]) {
            const double tile = point["tile"];
            const double buffers = point["buffers"];
            CHECK_EQ(point["cycles"].get<Ticks>(), cyclesWith({{"tile", tile}, {"buffers", buffers}}));
            const bool fits = 3 * 2 * tile * buffers <= 196608;
            CHECK_EQ(point["status"].get<std::string>().contains("UB holds"), !fits);
            QVERIFY(!fits || point["cycles"] >= sweep["best"]["cycles"]);
        }
        CHECK_EQ(sweep["best"]["status"].get<std::string>(), "best");

        const TemporaryDirectory scratch;
        CHECK_CONTAINS(runNpuscope({"sweep", vectorAdd(), "tile=5000,8192", "-o", scratch.path("plot.png")}).out,
                       "Best: tile = 8192");
        QVERIFY(readFile(scratch.path("plot.png")).starts_with("\x89PNG"));
        CHECK_CONTAINS(runNpuscope({"sweep", vectorAdd(), "size=1"}).err, "it has total, tile, buffers");
        CHECK_CONTAINS(runNpuscope({"sweep", vectorAdd(), "tile=1..1e9"}).err, "at most 10,000 points");
        CHECK_EQ(parseSweepValues("0.1..0.3+0.1; 8").value(), std::vector{0.1, 0.2, 0.3, 8.0});
    }

    void aPointThatLosesAPriceIsNeverBest() {
        const auto document = loadText("instruction,dtype,elements\nPARAM n = 256\nVTRANSPOSE,FP16,n\nVBITSORT\n");
        const Sweep sweep = sweepKernel(*document->kernel, 1, {{"n", {128, 256}}}).value();
        CHECK_EQ(sweep.best, 1);
        CHECK_CONTAINS(sweep.points[0].fault, "no price at line 3");
    }

    void theBottleneckNamesThePipeTheWaitAndTheSize() {
        const Json found = runNpuscope({"bottleneck", vectorAdd(), "--set", "total=8192", "--json"}).json();
        const Json& load = found["critical_path"][0];
        CHECK_EQ(found["pipes"][0]["busy_cycles"].get<int>(), 2 * load["cycles"].get<int>() + 1);
        CHECK_EQ(found["critical_path"][3]["waited_for"].get<std::string>(), "flag MTE2→V #0");
        CHECK_EQ(found["critical_path"][3]["from_line"].get<int>(), 12);
        CHECK_EQ(found["buffers"][0]["peak_bytes"].get<int>(), 3 * 16384);
        const Curve& curve = *builtInChip()->findCurve("MOV", "GM", "UB", CurveAxis::Bytes);
        const double size = load["size_at_90_percent"];
        QVERIFY(curve.rateAt(size) >= 0.9 * curve.peak && curve.rateAt(size - 1) < 0.9 * curve.peak);
        QCOMPARE(load["share_of_peak"].get<double>(), curve.rateAt(16384) / curve.peak);
    }

    void theCriticalPathAddsUpAndOverlapsAreConflicts() {
        QVERIFY(rc::check([] {
            const auto document = loadText(randomKernel());
            const KernelProgram program(*document->kernel);
            const auto& times = program.execution.times;
            Ticks reached = 0;
            for (const std::uint32_t row : bottleneckOf(program).criticalPath) {
                RC_ASSERT(times[row]->start == reached);
                reached = times[row]->end;
            }
            RC_ASSERT(reached == document->trace->span().end);

            bool overlap = false;
            for (const auto& one : program.accesses)
                for (const auto& other : program.accesses)
                    overlap |= one.key == other.key && one.writes && one.row != other.row &&
                               times[one.row]->start < times[other.row]->end &&
                               times[other.row]->start < times[one.row]->end;
            RC_ASSERT(!overlap || std::ranges::contains(findFaults(program), "memory_conflict", &KernelFault::kind));
        }));
    }

    void theCheckFindsEachKindOfFault() {
        const auto check = [](std::string_view rows) { return findingsOf(std::format("{}{}", flagHeader, rows)); };
        CHECK_CONTAINS(
            check("WAIT_FLAG,,,,,,,V,MTE2\nSET_FLAG,,,,,,,MTE2,V\nWAIT_FLAG,,,,,,,MTE2,V\nSET_FLAG,,,,,,,V,MTE2\n"),
            "deadlock: deadlock: WAIT_FLAG at line");
        CHECK_EQ(
            check("SET_FLAG,,,,,,,MTE2,V\nWAIT_FLAG,,,,,,,V,MTE3\n"),
            "unmatched_wait: WAIT_FLAG at line 3 on PIPE-MTE3 waits forever: no SET_FLAG is left for flag V→MTE3 #0\n"
            "unmatched_post: SET_FLAG at line 2 on PIPE-MTE2 sets flag MTE2→V #0, and nothing waits for it\n");
        // The add is done long before the load, but only by luck.
        const std::string reuse =
            "MOV,FP16,GM,UB,64,,x\nVADD,FP16,,,64,x,\n{}MOV,FP16,GM,UB,9000,,y\nMOV,FP16,GM,UB,64,,x\n";
        CHECK_EQ(check(std::string(reuse).replace(reuse.find("{}"), 2, "")),
                 "memory_conflict: MOV GM→UB at line 5 on PIPE-MTE2 writes tensor x, and no flag orders it after VADD "
                 "at line 3 on PIPE-V, which reads it\n");
        CHECK_EQ(
            check(std::string(reuse).replace(reuse.find("{}"), 2, "SET_FLAG,,,,,,,V,MTE2\nWAIT_FLAG,,,,,,,V,MTE2\n")),
            "");
        CHECK_CONTAINS(check("MOV,FP16,GM,UB,60000,,x\nMOV,FP16,GM,UB,60000,,y\nVADD,FP16,,,64,x y,\n"),
                       "2 tensors in use take 240,000 bytes");
        CHECK_CONTAINS(check("REPEAT 3\nMOV,FP16,L1,L0A,40000,,\nEND\n"),
                       "larger than L0A, which holds 65,536 bytes (3 times)");

        const ProgramRun sound = runNpuscope({"check", vectorAdd(), "--set", "buffers=2", "--json"});
        CHECK_EQ(sound.json()["runs"][0]["verdict"].get<std::string>(), "pass");
        CHECK_EQ(sound.json()["runs"][0]["pairs"].get<int>(), 3 * 32 - 2);
    }

    void anotherChipUsesItsOwnCurvesAndSaysWhatItBorrows() {
        Diagnostics diagnostics;
        const auto chip = chooseChip({}, "Ascend910B3", diagnostics).value();
        const Instruction load{.name = "MOV", .dtype = "FP16", .source = "GM", .destination = "UB", .elements = 65536};
        const Price own = estimateCost(load, *chip, 1);
        QVERIFY(own.notes.empty() && *own.cycles < *estimateCost(load, *builtInChip(), 1).cycles * 0.75);
        CHECK_EQ(estimateCost({.name = "VADD", .dtype = "FP16", .elements = 64}, *chip, 1).notes.at(0),
                 "the 910B3 has no curve for VADD FP16; it is priced on the 910B1's");
        QVERIFY(diagnostics.has(Severity::Warning));
    }

    void msKppsStatisticsHaveItsForm() {
        const TemporaryDirectory scratch;
        const auto kernel = scratch.write(
            "k.csv", "instruction,dtype,src,dst,elements,given_cycles\nVADD,FP16,,,64,3700\nMOV,FP16,GM,UB,64,185\n");
        CHECK_EQ(runNpuscope({"cost", kernel, "--mskpp", scratch.path("out")}).status, 0);
        CHECK_EQ(
            readFile(scratch.path("out/Pipe_statistic.csv")),
            "\"Pipe\",\"Duration(us)\",\"Cycle\",\"Size(B)\",\"Ops\"\r\n\"Total\",\"2.0\",\"3885\",\"128\",\"64\"\r\n"
            "\"PIPE-MTE2\",\"0.1\",\"185\",\"128\",\"-\"\r\n\"PIPE-V\",\"2.0\",\"3700\",\"-\",\"64\"\r\n");
        CHECK_CONTAINS(readFile(scratch.path("out/Instruction_statistic.csv")), "\"MOV-GM_TO_UB\",\"0.1\"");
    }
};

const bool isRegistered = registerSuite<KernelDesignTest>();

#include "kernel_design_test.moc"
