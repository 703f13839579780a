#include "core/analysis/costs/cost_tables.h"
#include "core/cost_model/chip_model_file.h"
#include "core/kernel/kernel.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

#include <rapidcheck.h>

#include <format>

using namespace npuscope;
using namespace npuscope::test;

namespace {

/// Moves at 10 B/cycle and adds at 100, so that prices can be read off.
ChipModel roundModel() {
    ChipModel model = *builtInChip();
    model.curves = {{"MOV", "GM", "UB", false, CurveAxis::Bytes, {{1, 10}}, 10},
                    {"MOV", "UB", "GM", false, CurveAxis::Bytes, {{1, 10}}, 10},
                    {"MOV", "L1", "L0A", false, CurveAxis::Repeats, {{1, 8}, {3, 16}}, 32},
                    {"VADD", "FP16", "FP16", false, CurveAxis::Elements, {{1, 100}}, 100}};
    model.sortCurves();
    return model;
}

DocumentPtr schedule(std::string_view text) {
    const TemporaryDirectory scratch;
    return loadText(text, {.modelFile = scratch.write("model.json", formatChipModel(roundModel()))});
}

std::int64_t cyclesOf(const Instruction& instruction, double hitRatio = 1) {
    return estimateCost(instruction, roundModel(), hitRatio).cycles.value_or(-1);
}

} // namespace

class KernelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void movesFollowTheirRules() {
        Instruction store{.name = "MOV", .dtype = "FP16", .source = "UB", .destination = "GM", .elements = 500};
        CHECK_EQ(cyclesOf(store), 100);
        CHECK_EQ(cyclesOf(store, 0), 450);
        store.l2HitRatio = 1;
        store.dtype = "INT4";
        CHECK_EQ(cyclesOf(store, 0), 25);

        Instruction load{.name = "MOV", .dtype = "FP16", .source = "L1", .destination = "L0A", .elements = 384};
        CHECK_EQ(cyclesOf(load), 768 / 12);
        load.repeat = 9;
        CHECK_EQ(cyclesOf(load), 768 / 32);
        CHECK_EQ(cyclesOf({.name = "MOV", .dtype = "FP32", .source = "L0C", .destination = "L1", .elements = 640}), 10);
    }

    void theBuiltInModelSaysWhatItSubstitutesOrLacks() {
        const auto price = [](const Instruction& instruction) { return estimateCost(instruction, *builtInChip(), 1); };
        const Price bf16 = price({.name = "MMAD", .dtype = "BF16", .m = 128, .k = 128, .n = 128});
        CHECK_EQ(bf16.cycles, 512);
        CHECK_CONTAINS(bf16.notes.at(0), "FP16 curve");
        CHECK_EQ(price({.name = "MMAD", .dtype = "INT8", .m = 128, .k = 128, .n = 128}).cycles, 256);
        CHECK_CONTAINS(price({.name = "MMAD", .dtype = "FP16", .m = 20, .k = 16, .n = 16}).notes.at(0),
                       "multiples of 16");
        CHECK_EQ(price({.name = "VADD", .dtype = "BF16", .elements = 8}).errorReason, "no data for VADD BF16");
        CHECK_EQ(price({.name = "VCONV", .dtype = "FP16", .elements = 8}).errorReason, "VCONV needs out_dtype");
        CHECK_CONTAINS(price({.name = "VADD", .dtype = "FP16", .elements = 1LL << 31}).errorReason, "from 1 to");
    }

    void aReusedFlagPairsInOrderAndTensorsOrderPipes() {
        const auto document = schedule(
            "instruction,dtype,src,dst,elements,reads,writes,flag_src_pipe,flag_dst_pipe\n"
            "WAIT_FLAG,,,,,,,MTE2,V\nVADD,FP16,,,500,,y,,\nWAIT_FLAG,,,,,,,MTE2,V\n"
            "MOV,FP16,GM,UB,500,,,,\nSET_FLAG,,,,,,,PIPE-MTE2,PIPE-V\nMOV,FP16,GM,UB,500,,,,\nSET_FLAG,,,,,,,mte2,v\n"
            "MOV,FP16,UB,GM,50,y,,,\n");
        CHECK_EQ(describeTasks(*document->trace),
                 Lines{"Core / PIPE-MTE2:0 MOV GM→UB 0..100", "Core / PIPE-MTE2:0 SET_FLAG 100..101",
                       "Core / PIPE-MTE2:0 MOV GM→UB 101..201", "Core / PIPE-MTE2:0 SET_FLAG 201..202",
                       "Core / PIPE-V:0 WAIT_FLAG 101..102", "Core / PIPE-V:0 VADD 102..112",
                       "Core / PIPE-V:0 WAIT_FLAG 202..203", "Core / PIPE-MTE3:0 MOV UB→GM 112..122"});
        CHECK_EQ(describeDiagnostics(*document), "");
    }

    void aRowWithNoPriceKeepsItsPlace() {
        const auto document = schedule("instruction,dtype,elements\nVADD,FP16,500\nVFOO,FP16,1\nVADD,FP16,many\n");
        CHECK_EQ(document->trace->task(taskNamed(*document->trace, "VFOO")).start, 10);
        CHECK_CONTAINS(costViewOf(document).caption, "at least 10 cycles");
        CHECK_CONTAINS(describeDiagnostics(*document), R"(elements: "many" is not a whole number (1) @4)");
    }

    void aDeadlockNamesTheBlockedPipes() {
        const auto document = schedule("instruction,flag_src_pipe,flag_dst_pipe\nWAIT_FLAG,V,MTE2\nSET_FLAG,MTE2,"
                                       "V\nWAIT_FLAG,MTE2,V\nSET_FLAG,V,MTE2\n");
        QVERIFY(document->diagnostics.has(Severity::Error));
        CHECK_CONTAINS(describeDiagnostics(*document),
                       "PIPE-MTE2 waits at line 2 for flag V→MTE2 #0; PIPE-V waits at line 4 for flag MTE2→V #0");
    }

    void aBufferReusedWithNoFlagIsReported() {
        const auto document = schedule("instruction,dtype,src,dst,elements,reads,writes\nMOV,FP16,GM,UB,50,,x\nVADD,"
                                       "FP16,,,5000,x,\nMOV,FP16,GM,UB,50,,x\n");
        CHECK_CONTAINS(describeDiagnostics(*document),
                       "tensor x is written before an earlier instruction is done with it");
    }

    void spreadsheetFormsGiveTheSameSchedule() {
        const Lines clean = describeTasks(
            *schedule("instruction,dtype,src,dst,elements,cache_hit_ratio\nMOV,FP16,UB,GM,8192,0.5\n")->trace);
        for (const char* text :
             {"My kernel\r\n\r\nInstruction;DType;SRC;dst;Elements;Cache Hit Ratio\r\n;;;;;\r\nmov; float16;ub;gm;8 "
              "192;0,5\r\n",
              "\xef\xbb\xbfinstruction\tdtype\tsrc\tdst\telements\tcache_hit_ratio\nMOV\tFP16\tUB\tGM\t8192.0\t50%"})
            CHECK_EQ(describeTasks(*schedule(text)->trace), clean);
        CHECK_CONTAINS(describeDiagnostics(*schedule("instruction;dtype;elements\nVADD;FP16;1.000\n")),
                       "could be a decimal or thousands");
    }

    void knotsAreFewestAndWithinTolerance() {
        QVERIFY(rc::check([] {
            std::vector<CurvePoint> points;
            for (int index = 0, count = *rc::gen::inRange(1, 10); index < count; ++index)
                points.push_back({index + 1.0, 100 + 0.37 * *rc::gen::resize(100, rc::gen::inRange(0, 8))});
            const auto fits = [&](const Curve& curve) {
                return std::ranges::all_of(points, [&](CurvePoint point) {
                    return std::abs(curve.rateAt(point.x) / point.rate - 1) <= 0.005;
                });
            };
            std::size_t fewest = points.size();
            for (unsigned subset = 0; subset < 1U << points.size(); ++subset) {
                Curve curve;
                for (std::size_t index = 0; index < points.size(); ++index)
                    if (index == 0 || index + 1 == points.size() || (subset >> index & 1))
                        curve.knots.push_back(points[index]);
                fewest = fits(curve) ? std::min(fewest, curve.knots.size()) : fewest;
            }
            const Curve fitted{.knots = fewestKnots(points, 0.005)};
            RC_ASSERT(fits(fitted) && fitted.knots.size() == fewest);
        }));
    }

    void aModelFileOfVersionOneOpens() {
        const auto model = parseChipModel(readFile(fixture("stored/chip_model_v1.json")));
        QVERIFY(model.has_value());
        CHECK_EQ(estimateCost({.name = "VADD", .dtype = "FP16", .elements = 192}, *model, 1).cycles, 4);
        CHECK_CONTAINS(parseChipModel(R"({"format":"npuscope-chip-model","version":99})").error().message,
                       "needs a newer npuscope");
    }
};

const bool isRegistered = registerSuite<KernelTest>();

#include "kernel_test.moc"
