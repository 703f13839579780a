#include "core/cost_model/chip_catalog.h"
#include "core/cost_model/lower_bound.h"
#include "tests/support/ascend_fixtures.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <format>

using namespace npuscope;
using namespace npuscope::test;

namespace {

const std::string tableHeader = "Device_id,Stream ID,Name,Type,Accelerator Core,Start Time(us),Duration(us),Block Dim,"
                                "Input Shapes,Input Data Types,Output Shapes,Output Data Types";

std::string formatChip(const Document& document) {
    const ResolvedChip chip = resolveChip(document);
    return std::format("{}+{}{} at {}{}", chip.cubeCoreCount, chip.vectorCoreCount,
                       chip.areCoreCountsAssumed ? "?" : "", chip.coreHertz / 1'000'000,
                       chip.isClockAssumed ? "?" : "");
}

std::string checkFlags(const std::string& rows, const std::string& chip = "910B1") {
    const TemporaryDirectory scratch;
    const auto path = scratch.write("kernel.csv", "instruction,flag_src_pipe,flag_dst_pipe,event_id\n" + rows);
    return runNpuscope({"check", path, "--chip", chip}).out;
}

} // namespace

class ChipTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachCatalogChipIsFoundFromItsKernels() {
        for (const ChipSpecification& chip : getChipCatalog()) {
            std::string table =
                tableHeader + (chip.hasUnifiedCores() ? ",total_cycles" : ",aic_total_cycles") + ",aicore_time(us)\n";
            // The last kernel runs in two waves, so its cycles over blocks and time are half of the clock.
            for (const auto [index, waveCount] : std::views::enumerate(std::array{1, 1, 1, 2}))
                table += std::format("0,2,k,MatMul,AI_CORE,{},10,{},,,,,{},10\n", 20 * index,
                                     waveCount * chip.cubeCoreCount, 10 * chip.coreMegahertz * chip.cubeCoreCount);
            CHECK_EQ(formatChip(*loadText(table)),
                     std::format("{}+{} at {}", chip.cubeCoreCount, chip.vectorCoreCount, chip.coreMegahertz));
        }
    }

    void unknownChipIsAssumedFromTheSetting() {
        const std::string table = tableHeader + "\n0,2,k,Add,AI_VECTOR_CORE,1,10,4,8,FLOAT,8,FLOAT\n";
        CHECK_EQ(formatChip(*loadText(table)), "24+48? at 1850?");
        const auto document = loadText(table, {.chip = "910B4"});
        CHECK_EQ(formatChip(*document), "20+40? at 1650?");
        CHECK_CONTAINS(describeBoundChip(OperatorBounds(*document).of(TaskId{}).value()), "1.65 GHz is assumed");
    }

    void deviceInfoGivesTheChip() {
        const TemporaryDirectory scratch;
        scratch.write("PROF_1/device_3/info.json.3",
                      R"({"DeviceInfo":[{"ai_core_num":20,"aiv_num":40,"aic_frequency":"1800"}]})");
        scratch.write("PROF_1/mindstudio_profiler_output/kernel_details.csv",
                      tableHeader + "\n3,2,k,Add,AI_VECTOR_CORE,1,10,4,,,,\n");
        CHECK_EQ(formatChip(*loadPath(scratch.path("PROF_1"))), "20+40 at 1800");
    }

    void idleClockSamplesDoNotLowerTheClock() {
        const TemporaryDirectory scratch;
        CHECK_EQ(formatChip(*loadPath(writeDatabase(scratch, "m.db", R"(
            CREATE TABLE TASK(startNs, endNs, deviceId, streamId, taskType);
            INSERT INTO TASK VALUES (1000,9000,1,2,'AI_CORE');
            CREATE TABLE NPU_INFO(id, name);
            INSERT INTO NPU_INFO VALUES (1,'Ascend910B');
            CREATE TABLE AICORE_FREQ(deviceId, timestampNs, freq);
            INSERT INTO AICORE_FREQ VALUES (1,0,800), (1,10,1650), (1,20,800);)"))),
                 "20+40 at 1650");
    }

    void boundUsesNoMoreBlocksThanCores() {
        const auto document = loadText(
            tableHeader +
            "\n0,2,batch,TransposeBatchMatMul,AI_CORE,1,900,1024,\"4,64,32;4,32,48\",FLOAT16;FLOAT16,"
            "\"64,4,48\",FLOAT16\n"
            "0,2,fused,MatmulAllReduce,MIX_AIC,1000,900,24,\"16,16;16,16\",FLOAT16;FLOAT16,\"16,16\",FLOAT16\n");
        const OperatorBounds bounds(*document);
        QCOMPARE(bounds.of(taskNamed(*document->trace, "batch")).value().computeUs.value(),
                 4 * 4 * 2 * 3 / (24 * 1850.0));
        CHECK_CONTAINS(bounds.of(taskNamed(*document->trace, "fused")).error().message, "waiting for other ranks");
    }

    void buffersFollowTheChip() {
        const TemporaryDirectory scratch;
        const auto path = scratch.write("k.csv", "instruction,dtype,src,dst,elements\nMOV,INT8,GM,UB,2.6e+5 - 1e-0\n");
        for (const auto& [chip, overflows] : {std::pair("910B3", true), {"950", true}, {"310P3", false}})
            CHECK_EQ(runNpuscope({"check", path, "--chip", chip}).out.contains("buffer_overflow"), overflows);
    }

    void flagIsSetAgainOnlyAfterItsWait() {
        const std::string forward = "SET_FLAG,MTE2,V,0\nWAIT_FLAG,MTE2,V,0\n";
        CHECK_CONTAINS(checkFlags("SET_FLAG,MTE2,V,0\n" + forward + "WAIT_FLAG,MTE2,V,0\n"), "error [flag_set_twice]");
        CHECK_CONTAINS(checkFlags(forward + forward), "warning [flag_set_twice]");
        QVERIFY(!checkFlags(forward + "SET_FLAG,V,MTE2,0\nWAIT_FLAG,V,MTE2,0\n" + forward).contains("flag_set_twice"));
    }

    void flagsFollowTheChip() {
        const std::string rows = "SET_FLAG,M,V,7\nWAIT_FLAG,M,V,7\n";
        QVERIFY(checkFlags(rows).contains("invalid_pipe_pair") && !checkFlags(rows).contains("invalid_event_id"));
        QVERIFY(!checkFlags(rows, "310P3").contains("invalid_"));
        CHECK_CONTAINS(checkFlags(rows, "910A"), "only the ids 0 to 3");
    }
};

const bool isRegistered = registerSuite<ChipTest>();

#include "chip_test.moc"
