#include "core/io/csv_splitter.h"
#include "tests/support/ascend_fixtures.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

using namespace npuscope;
using namespace npuscope::test;

namespace {

const std::string header =
    "Stream ID,Name,Accelerator Core,Start Time(us),Duration(us),Block Dim,Input Shapes,aic_mac_ratio\n";
const std::string kernelDetails = header +
                                  "2,MatMul,AI_CORE,1800000000000010.126\t,5.250,24,\"\"\"8,16;16,4\"\"\",0.75\n"
                                  "N/A,hcom_allReduce__1_0,HCCL,1800000000000020.001\t,7.000,0,N/A,N/A\n";
const Lines kernelTasks{"Ascend Hardware / Stream 2:0 MatMul 1800000000000010126..1800000000000015376",
                        "Communication / Collectives:0 hcom_allReduce__1_0 1800000000000020001..1800000000000027001"};
const std::string matMulCells =
    "Accelerator Core=AI_CORE Block Dim=24 Input Shapes=8,16;16,4 Stream Id=2 aic_mac_ratio=0.75";

std::string matMulTimeline() {
    return AscendTimeline()
        .task(3, "Other", "1800000000000010.126", 5.25)
        .task(2, "MatMul", "1800000000000010.125", 5.25)
        .json();
}

const std::string databaseSql = R"(
    CREATE TABLE STRING_IDS(id INTEGER PRIMARY KEY, value TEXT);
    INSERT INTO STRING_IDS VALUES (1,'KERNEL_MIX_AIC'), (2,'MatMul'), (3,'"8,16"'), (4,'launch'), (5,'aten::mm'),
        (6,'EVENT_RECORD'), (7,'EVENT_WAIT'), (8,'aic_mac_ratio'), (9,'Enqueue'), (10,'Dequeue'), (11,'Notify_Record'),
        (12,'Notify_Wait'), (13,'KERNEL_AIVEC'), (14,'hcom_allReduce');
    CREATE TABLE TASK(startNs, endNs, deviceId, streamId, taskId, contextId, taskType, globalTaskId, connectionId);
    INSERT INTO TASK VALUES (9000,21000,0,2,5,4294967295,1,0,40), (10000,20000,0,2,5,0,1,1,40),
        (21000,21020,0,2,6,4294967295,6,2,-1), (12000,22000,0,3,1,4294967295,7,3,-1),
        (30000,31000,0,2,7,4294967295,1,4,-1), (25000,32000,0,3,2,4294967295,1,5,-1),
        (90000,91000,0,2,5,4294967295,13,6,-1), (NULL,1,0,2,9,4294967295,13,7,-1);
    CREATE TABLE COMPUTE_TASK_INFO(globalTaskId, name, blockDim, inputShapes);
    INSERT INTO COMPUTE_TASK_INFO VALUES (1,2,24,3);
    CREATE TABLE COMMUNICATION_TASK_INFO(globalTaskId, taskType, notifyId);
    INSERT INTO COMMUNICATION_TASK_INFO VALUES (4,11,77), (5,12,77);
    CREATE TABLE COMMUNICATION_OP(opName, startNs, endNs, connectionId);
    INSERT INTO COMMUNICATION_OP VALUES (14,25000,32000,-1);
    CREATE TABLE TASK_PMU_INFO(globalTaskId, name, value);
    INSERT INTO TASK_PMU_INFO VALUES (1,8,0.75);
    CREATE TABLE CANN_API(startNs, endNs, type, globalTid, connectionId, name);
    INSERT INTO CANN_API VALUES (5000,6000,10000,4294967298,40,4);
    CREATE TABLE PYTORCH_API(startNs TEXT, endNs TEXT, globalTid, connectionId, name, type);
    INSERT INTO PYTORCH_API VALUES ('1000','3000',4294967297,0,5,50001), ('2000','2500',4294967297,1,9,50002),
        ('4000','7000',4294967298,2,10,50002);
    CREATE TABLE CONNECTION_IDS(id, connectionId);
    INSERT INTO CONNECTION_IDS VALUES (0,40), (1,40), (2,40);
    CREATE TABLE RANK_DEVICE_MAP(rankId, deviceId);
    INSERT INTO RANK_DEVICE_MAP VALUES (3,0);)";

std::string asCell(const std::string& cell, char separator) {
    if (cell.find_first_of(std::string("\"\r\n") + separator) == std::string::npos)
        return cell;
    return '"' + QString::fromStdString(cell).replace('"', "\"\"").toStdString() + '"';
}

} // namespace

class MsprofImportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aTableAloneIsATimeline() {
        const auto document = loadText(kernelDetails);
        CHECK_EQ(describeTasks(*document->trace), kernelTasks);
        CHECK_EQ(describeAttributes(*document->trace, "MatMul"), matMulCells);
        CHECK_EQ(describeDiagnostics(*document), "");
    }

    void spreadsheetFormsReadAlike() {
        const std::string european =
            "My run\r\n\r\nSTREAM ID;name;Accelerator Core;start time(us);Duration(us);Block Dim;Input "
            "Shapes;aic_mac_ratio\r\n"
            "2;MatMul;AI_CORE;1800000000000010,126;5,25;24;\"\"\"8,16;16,4\"\"\";0,75\r\n;;;;;;;\r\n"
            "N/A;hcom_allReduce__1_0;HCCL;1.800.000.000.000.020,001;7;0;N/A;N/A\r\n";
        const std::u16string wide = u"\uFEFF" + QString::fromStdString(kernelDetails).toStdU16String();
        const std::string commas = header +
                                   "2,MatMul,AI_CORE,\"1800000000000010,126\",\"5,250\",24,\"8,16;16,4\",\"0,75\"\n"
                                   "N/A,hcom_allReduce__1_0,HCCL,\"1,800,000,000,000,020.001\",7,0,N/A,N/A";
        // A spreadsheet leaves the starts as text, for their tab, and respells the rest.
        const std::string mixed =
            "Stream ID;Name;Accelerator Core;Start Time（us）;Duration(us);Block Dim;Input Shapes;aic_mac_ratio\n"
            "2;MatMul;AI_CORE;1800000000000010.126\t;5,250;24;\"8,16;16,4\";0,750\n"
            ";hcom_allReduce__1_0;HCCL;1800000000000020.001\t;７;0;;\n";
        for (const std::string& text :
             {european, commas, mixed, std::string(reinterpret_cast<const char*>(wide.data()), 2 * wide.size())}) {
            const auto document = loadText(text);
            CHECK_EQ(describeTasks(*document->trace), kernelTasks);
            CHECK_EQ(describeAttributes(*document->trace, "MatMul"), matMulCells);
        }
    }

    void lostDigitsAndBadRowsAreReported() {
        CHECK_CONTAINS(describeDiagnostics(*loadText(header + "2,a,AI_CORE,1.80001E+15,5,1,,\n")),
                       "lost their last digits");
        CHECK_CONTAINS(describeDiagnostics(*loadText(header + "2,a,AI_CORE,1800000000000010,5,1,,\n")),
                       "multiples of 10 us");
        const auto document =
            loadText(header + "2,a,AI_CORE,soon,5,1,,\n2,b,AI_CORE,1,N/A,1,,\n2,c,AI_CORE,2,5,1,\"\"\"8,");
        CHECK_EQ(taskNames(*document), Lines{"b"});
        for (const char* part : {"no usable start time was skipped (1) @2", "length 0 (1) @3", "was dropped (1) @4"})
            CHECK_CONTAINS(describeDiagnostics(*document), part);
        CHECK_CONTAINS(errorOfText("Name,Accelerator Core,Duration(us)\n"), "no column named \"Start Time(us)\"");
        CHECK_CONTAINS(errorOfText(header), "no row with a start time");
    }

    void aSpreadsheetsRowOfTotalsIsNoKernel() {
        for (const char* totals : {"Total,,,3600,12.25,24,,\n", ",Total,,3600,12.25,,,\n", ",合计,,3600,12.25,,,\n"}) {
            const auto document = loadText(kernelDetails + totals);
            CHECK_EQ(describeTasks(*document->trace), kernelTasks);
            CHECK_CONTAINS(describeDiagnostics(*document), "a row of totals, was skipped (1) @4");
        }
        CHECK_EQ(taskNames(*loadText(header + "2,Sum,AI_CORE,1,5,1,,\n")), Lines{"Sum"});
    }

    void aTimelineBringsTheTableBesideIt() {
        const TemporaryDirectory scratch;
        const auto timeline = scratch.write("run/trace_view.json", matMulTimeline());
        const auto table = scratch.write("run/kernel_details.csv", kernelDetails);
        const auto alone = scratch.write("alone/t.json", matMulTimeline());
        runIn(scratch, "zip -qr run.zip run");
        for (const auto& document :
             {loadPath(timeline), loadPath(scratch.path("run")), loadPath(scratch.path("run.zip")),
              load({{table, timeline}}), load({{alone, table}})}) {
            CHECK_EQ(taskNames(*document), Lines{"MatMul", "Other"});
            CHECK_EQ(describeAttributes(*document->trace, "MatMul"), matMulCells);
            CHECK_EQ(describeAttributes(*document->trace, "Other"), "");
            CHECK_EQ(describeDiagnostics(*document),
                     "a device task is of an unknown type, so it does not count as computing (1)\n"
                     "a row fits no task of the timeline, and was left out (1)\n");
        }
    }

    void aJoinUsesNamesWithoutStreamsAndLengthsWithoutDigits() {
        for (const std::string& table :
             {std::string("Name,Start Time(us),Duration(us),Block Dim\nMatMul,1800000000000010.126,5.25,24\n"),
              header + "2,MatMul,AI_CORE,1.80000000000001E+15,5.25,24,,\n"}) {
            const TemporaryDirectory scratch;
            scratch.write("k.csv", table);
            CHECK_CONTAINS(describeAttributes(*loadPath(scratch.write("t.json", matMulTimeline()))->trace, "MatMul"),
                           "Block Dim=24");
        }
    }

    void aTableOfAnotherRunIsNotJoined() {
        const TemporaryDirectory scratch;
        scratch.write("kernel_details.csv", kernelDetails);
        const auto document = loadPath(scratch.write("t.json", timelineOf("MatMul")));
        CHECK_EQ(document->sources.size(), 1);
        CHECK_CONTAINS(describeDiagnostics(*document), "was not joined");
    }

    void aLongTableKeepsEveryRowWithItsCells() {
        std::string text = header;
        for (int row = 0; row < 60'000; ++row)
            text += std::format("2,核{},AI_CORE,{},1,{},\"\"\"8,\n16\"\"\",0.5\r\n", row, row, row);
        const auto trace = loadText(text)->trace;
        CHECK_EQ(trace->taskCount(), 60'000);
        QVERIFY(std::ranges::all_of(idsBelow<TaskId>(60'000), [&](TaskId task) {
            return trace->nameOf(task) == "核" + toText(*trace->attributeOf(task, "Block Dim"));
        }));
    }

    void cellsSurviveQuotingAndAnyCut() {
        QVERIFY(rc::check([] {
            const auto inner = rc::gen::container<std::string>(rc::gen::elementOf(std::string("a,;\" \t\r\n")));
            const auto cell = rc::gen::map(inner, [](const std::string& text) { return "<" + text + ">"; });
            const auto rows = *rc::gen::resize(
                8, rc::gen::container<std::vector<Lines>>(rc::gen::nonEmpty(rc::gen::container<Lines>(cell))));
            const char separator = *rc::gen::element(',', ';', '\t');
            std::string text;
            for (const Lines& row : rows) {
                for (const std::string& value : row)
                    text += asCell(value, separator) + separator;
                text.pop_back();
                text += *rc::gen::element<std::string>("\n", "\r\n", "\r");
            }
            CsvSplitter splitter(separator);
            std::vector<Lines> read;
            const auto split = [&](std::string_view piece, bool isLast) {
                const std::size_t used = splitter.split(piece, isLast);
                for (const CsvRow& row : splitter.rows())
                    read.emplace_back(row.cells.begin(), row.cells.end());
                return used;
            };
            const std::size_t used = split(text.substr(0, *rc::gen::inRange<std::size_t>(0, text.size() + 1)), false);
            RC_ASSERT(used + split(text.substr(used), true) == text.size());
            RC_ASSERT(read == rows);
        }));
    }

    void aDatabaseGivesTasksDetailsAndChains() {
        const TemporaryDirectory scratch;
        const auto document =
            loadPath(writeDatabase(scratch, "a b?#%/库.db", databaseSql + "PRAGMA journal_mode=WAL;"));
        CHECK_EQ(taskNames(*document),
                 Lines{"Dequeue", "EVENT_RECORD", "EVENT_WAIT", "Enqueue", "KERNEL_AIVEC", "MatMul", "Node@launch",
                       "Notify_Record", "Notify_Wait", "aten::mm", "hcom_allReduce"});
        for (const char* part : {"Block Dim=24 Input Shapes=8,16", "aic_mac_ratio=0.75"})
            CHECK_CONTAINS(describeAttributes(*document->trace, "MatMul"), part);
        CHECK_EQ(describeEdges(*document->trace),
                 Lines{"EVENT_RECORD -sync?-> EVENT_WAIT", "Enqueue -launch-> Dequeue", "Node@launch -launch-> MatMul",
                       "Notify_Record -sync-> Notify_Wait", "aten::mm -launch-> MatMul",
                       "aten::mm -launch-> Node@launch"});
        CHECK_CONTAINS(describeDiagnostics(*document), "no usable \"startNs\" was skipped (1)");
        CHECK_EQ(document->parts[0].name, "Rank 3");
        CHECK_EQ(filesIn(scratch.path("a b?#%")).size(), 1);

        runIn(scratch, "tar czf db.tgz a*");
        CHECK_EQ(describeWhole(*loadPath(scratch.path("db.tgz"))), describeWhole(*document));
    }

    void eachReplayOfATaskHasItsDetails() {
        const TemporaryDirectory scratch;
        const auto document = loadPath(writeDatabase(scratch, "m.db", databaseSql + R"(
            INSERT INTO TASK SELECT 100000 * value, 100000 * value + 9, 0, 2, 8, 0, 1, 1, -1 FROM generate_series(1, 99);
            INSERT INTO COMPUTE_TASK_INFO SELECT 1, 2, 24, 3 FROM generate_series(1, 50);)"));
        CHECK_EQ(std::ranges::count(taskNames(*document), "MatMul"), 100);
        CHECK_CONTAINS(describeDiagnostics(*document), "keeps only its first details");
    }

    void manyMetricsAreReadOnRequest() {
        const TemporaryDirectory scratch;
        const auto path =
            writeDatabase(scratch, "m.db", databaseSql + "INSERT INTO TASK_PMU_INFO(rowid) VALUES (2000000);");
        const auto without = loadPath(path);
        CHECK_CONTAINS(describeDiagnostics(*without), "--all-metrics");
        QVERIFY(!describeAttributes(*without->trace, "MatMul").contains("aic_mac_ratio"));
        CHECK_CONTAINS(describeAttributes(*load({{path}, {.readsAllMetrics = true}})->trace, "MatMul"),
                       "aic_mac_ratio");
    }

    void otherDatabasesAreRefusedOrPassedOver() {
        const TemporaryDirectory scratch;
        const auto summaries = writeDatabase(scratch, "run/analysis.db", "CREATE TABLE Steps(a);");
        CHECK_CONTAINS(errorOfPath(summaries), "no timeline");
        scratch.write("run/kernel_details.csv", kernelDetails);
        CHECK_EQ(describeTasks(*loadPath(scratch.path("run"))->trace), kernelTasks);
        const std::string whole = readFile(writeDatabase(scratch, "whole.db", databaseSql));
        CHECK_CONTAINS(errorOfText(whole.substr(0, 9000)), "damaged or cut short");
    }
};

const bool isRegistered = registerSuite<MsprofImportTest>();

#include "msprof_import_test.moc"
