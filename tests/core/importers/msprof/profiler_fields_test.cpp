#include "core/analysis/run/steps.h"
#include "tests/support/ascend_fixtures.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

#include <format>

using namespace npuscope;
using namespace npuscope::test;

namespace {

const std::string schemaSql = R"(
    CREATE TABLE STRING_IDS(id INTEGER PRIMARY KEY, value TEXT);
    INSERT INTO STRING_IDS VALUES (1,'AI_CORE'), (2,'MatMul'), (3,'aic_mac_ratio'), (4,'aic_mac_time'), (5,'1,1,256'),
        (6,'aten::mm'), (7,'model.py(3): forward'), (8,'train.py(9): main'), (9,'MsTx'), (10,'layer 1'), (11,'read'),
        (12,'app'), (13,'float'), (14,'8,16'), (15,'saved'), (16,'Memcpy');
    CREATE TABLE TASK(startNs, endNs, deviceId, streamId, taskId, contextId, taskType, globalTaskId, connectionId);
    CREATE TABLE COMPUTE_TASK_INFO(globalTaskId, name, blockNum, blockDim);
    INSERT INTO COMPUTE_TASK_INFO VALUES (1,2,20,5);
    CREATE TABLE TASK_PMU_INFO(globalTaskId, name, value);)";
const std::string oneTaskSql = schemaSql + "INSERT INTO TASK VALUES (1000,9000,0,2,5,-1,1,1,-1);";
const std::string tableHeader = "Stream ID,Task ID,Name,Accelerator Core,Start Time(us),Duration(us)";

DocumentPtr loadDatabase(const std::string& sql) {
    const TemporaryDirectory scratch;
    return loadPath(writeDatabase(scratch, "m.db", "PRAGMA synchronous=OFF;" + sql));
}

/// For each task of the first lane, in order of start.
std::vector<std::optional<double>> collectValues(const Trace& trace, std::string_view key) {
    std::vector<std::optional<double>> values;
    for (const Task& task : trace.content(LaneId{}).tasks)
        values.push_back(trace.attributeOf(trace.idOf(LaneId{}, task), key).and_then(toReal));
    return values;
}

} // namespace

class ProfilerFieldsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void nthMetricRowBelongsToNthReplay() {
        QVERIFY(rc::check([] {
            const auto percents =
                *rc::gen::resize(8, rc::gen::nonEmpty(rc::gen::container<std::vector<int>>(
                                        rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, 100)))));
            std::string sql = schemaSql;
            std::vector<std::optional<double>> expected;
            for (const auto [index, percent] : std::views::enumerate(percents)) {
                // The TASK table lists the replays in reverse.
                const std::int64_t start = 1000 * (std::ssize(percents) - index);
                sql += std::format("INSERT INTO TASK VALUES ({},{},0,2,5,-1,1,1,-1);", start, start + 10);
                sql += std::format("INSERT INTO TASK_PMU_INFO VALUES (1,3,{});", percent / 100.0);
                expected.push_back(percent > 0 ? std::optional(percent / 100.0) : std::nullopt);
            }
            const auto document = loadDatabase(sql);
            RC_ASSERT((collectValues(*document->trace, "aic_mac_ratio") == expected));
            RC_ASSERT(std::ranges::count(collectValues(*document->trace, "Block Num"), 20) == std::ssize(percents));
        }));
    }

    void unmatchedMetricRowsAreAveraged() {
        const auto document = loadDatabase(oneTaskSql + R"(
            INSERT INTO TASK VALUES (20000,21000,0,2,5,-1,1,1,-1), (30000,31000,0,2,5,-1,1,1,-1);
            INSERT INTO TASK_PMU_INFO VALUES (1,4,1000), (1,4,3000);)");
        CHECK_EQ(std::ranges::count(collectValues(*document->trace, "aic_mac_time(us)"), 2.0), 3);
        CHECK_CONTAINS(describeDiagnostics(*document), "each replay has their mean");
    }

    void blockDimBesideBlockNumIsText() {
        const std::string attributes = describeAttributes(*loadDatabase(oneTaskSql)->trace, "MatMul");
        CHECK_CONTAINS(attributes, "Block Num=20");
        CHECK_CONTAINS(attributes, "SIMT Block Dim=1,1,256");
    }

    void tableBesideDatabaseAddsNoSecondMetric() {
        const TemporaryDirectory scratch;
        writeDatabase(scratch, "run/msprof_1.db", oneTaskSql + "INSERT INTO TASK_PMU_INFO VALUES (1,3,0.7512);");
        scratch.write("run/kernel_details.csv",
                      tableHeader + ",aic_mac_ratio,Step Id\n2,5,MatMul,AI_CORE,1.000,8.000,0.751,7\n");
        const auto trace = loadPath(scratch.path("run"))->trace;
        std::vector<Value> ratios;
        trace->attributes().forEach("aic_mac_ratio", trace->strings(),
                                    [&](RecordId, const Value& ratio) { ratios.push_back(ratio); });
        QVERIFY(ratios == std::vector<Value>{0.7512});
        CHECK_CONTAINS(describeAttributes(*trace, "MatMul"), "Step Id=7");
    }

    void databaseGivesStacksMarksAndSteps() {
        const auto document = loadDatabase(oneTaskSql + R"(
            CREATE TABLE PYTORCH_API(startNs, endNs, globalTid, name, type, callchainId, inputShapes, inputDtypes);
            INSERT INTO PYTORCH_API VALUES (100,200,1,6,50001,0,13,14), (50,300,1,7,50003,NULL,NULL,NULL);
            CREATE TABLE PYTORCH_CALLCHAINS(id, stack, stackDepth);
            INSERT INTO PYTORCH_CALLCHAINS VALUES (0,8,1), (0,7,0);
            CREATE TABLE MSTX_EVENTS(startNs, endNs, eventType, message, globalTid, connectionId);
            INSERT INTO MSTX_EVENTS VALUES (60,900,2,10,1,4000000001), (950,NULL,0,15,1,NULL);
            INSERT INTO TASK VALUES (900,9100,0,3,1,-1,9,2,4000000001);
            CREATE TABLE STEP_TIME(id, startNs, endNs);
            INSERT INTO STEP_TIME VALUES (4,0,9500);)");
        const Trace& trace = *document->trace;
        CHECK_EQ(describeDiagnostics(*document), "");
        CHECK_EQ(describeAttributes(trace, "aten::mm"),
                 "Call stack=model.py(3): forward;\r\ntrain.py(9): main Input Dims=8,16 Input type=float");
        CHECK_EQ(std::ranges::count(taskNames(*document), "layer 1"), 2);
        const auto getCategory = [&](const char* name) { return nameOf(trace.task(taskNamed(trace, name)).category); };
        CHECK_EQ(std::format("{} {} {} {}", getCategory("aten::mm"), getCategory("model.py(3): forward"),
                             getCategory("layer 1"), getCategory("saved")),
                 "operator python annotation annotation");
        CHECK_EQ(analysis::findSteps(document).at(0).name, "ProfilerStep#4");
    }

    void databaseGivesCountersInTheUnitsOfTheJson() {
        const auto trace = loadDatabase(oneTaskSql + R"(
            CREATE TABLE HBM(deviceId, timestampNs, bandwidth, hbmId, type);
            INSERT INTO HBM VALUES (0,1000,3145728,1,11);
            CREATE TABLE NPU_MEM(type, ddr, hbm, timestampNs, deviceId);
            INSERT INTO NPU_MEM VALUES (12,1024,4096,1000,0);)")
                               ->trace;
        Lines samples;
        for (const LaneId lane : trace->laneIds())
            for (const CounterSample& sample : trace->content(lane).samples)
                samples.push_back(std::format("{} = {}", trace->pathOf(lane), sample.value));
        CHECK_EQ(samples, Lines{"HBM / HBM 1/Read: Read(MB/s) = 3", "NPU MEM / APP/DDR: KB = 1",
                                "NPU MEM / APP/HBM: KB = 4", "NPU MEM / APP/Memory: KB = 5"});
    }

    void databaseNamesTheLinkOfACollectivePart() {
        const auto document = loadDatabase(oneTaskSql + R"(
            INSERT INTO TASK VALUES (900,950,0,3,1,-1,1,2,-1);
            CREATE TABLE COMMUNICATION_TASK_INFO(globalTaskId, taskType, planeId, linkType);
            INSERT INTO COMMUNICATION_TASK_INFO VALUES (2,16,1,1);
            CREATE TABLE ENUM_HCCL_LINK_TYPE(id, name);
            INSERT INTO ENUM_HCCL_LINK_TYPE VALUES (1,'HCCS');)");
        CHECK_CONTAINS(describeAttributes(*document->trace, "Memcpy"), "link type=HCCS plane id=1");
    }

    void columnsGetOneSpellingAndType() {
        const auto trace = loadText(upperCased(tableHeader + ",Block Dim,Type,aic_mac_time (us),aic mac ratio\n") +
                                    "2.0,5.0,MatMul,AI_CORE,1.000,8.000,20.0,MatMulV2,6.5,75%\n"
                                    "2,6,Add,AI_CORE,10.000,1.000,1,Add,0.0,0\n")
                               ->trace;
        CHECK_EQ(describeAttributes(*trace, "MatMul"), "Accelerator Core=AI_CORE Block Dim=20 Stream Id=2 Task Id=5 "
                                                       "Type=MatMulV2 aic_mac_ratio=0.75 aic_mac_time(us)=6.5");
        QVERIFY(std::holds_alternative<std::int64_t>(*trace->attributeOf(taskNamed(*trace, "MatMul"), "Block Dim")));
        QVERIFY(!describeAttributes(*trace, "Add").contains("aic_"));
    }

    void roundedStartsAreUnusableOnlyOnTheTimeline() {
        const std::string rounded = tableHeader + "\n2,5,A,AI_CORE,1.8E+15,5\n2,6,B,AI_CORE,1.8E+15,7\n";
        QVERIFY(loadText(rounded)->diagnostics.has(Impact::UnusableStartTimes));
        QVERIFY(loadText(tableHeader + "\n2,5,A,AI_CORE,1800000000000100,5\n2,6,B,AI_CORE,1800000000000200,7\n")
                    ->diagnostics.isComplete());

        const TemporaryDirectory scratch;
        scratch.write("kernel_details.csv", rounded);
        const auto document =
            loadPath(scratch.write("t.json", AscendTimeline()
                                                 .task(2, "A", "1800000000500000.125", 5, R"("Task Id":5)")
                                                 .task(2, "B", "1800000000600000.125", 7, R"("Task Id":6)")
                                                 .json()));
        QVERIFY(document->diagnostics.isComplete());
        CHECK_CONTAINS(describeAttributes(*document->trace, "B"), "Accelerator Core=AI_CORE");
    }

    void rowInsideATaskJoinsByStreamAndTaskId() {
        const TemporaryDirectory scratch;
        scratch.write("run/task_time.csv", "kernel_name,kernel_type,stream_id,task_id,task_time(us),task_start(us)\n"
                                           "mix,MIX_AIC,47,0,20.000,100.000\nmix,MIX_AIC,47,0,20.000,300.000\n");
        scratch.write("run/op_summary.csv", "Task ID,Stream ID,Op Name,Task Type,Task Start Time(us),Task Duration(us),"
                                            "Block Dim\n0,47,mix,MIX_AIC,301.500,17.000,24\n"
                                            "0,47,mix,MIX_AIC,200.000,17.000,8\n");
        const auto trace = loadPath(scratch.path("run"))->trace;
        QVERIFY(collectValues(*trace, "Block Dim") == (std::vector<std::optional<double>>{std::nullopt, 24}));
    }
};

const bool isRegistered = registerSuite<ProfilerFieldsTest>();

#include "profiler_fields_test.moc"
