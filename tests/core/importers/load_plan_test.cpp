#include "tests/support/ascend_fixtures.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

using namespace npuscope;
using namespace npuscope::test;
namespace fs = std::filesystem;

namespace {

const std::string taskTime =
    "kernel_name,kernel_type,stream_id,task_time(us),task_start(us)\nfrom_table,AI_CORE,2,5,10\n";
const std::string coreList =
    R"([{"blockIdx":0,"coreType":"AIC","tasks":[{"taskId":1,"execStart":900000000,"execEnd":900000050}]}])";

void writeRanks(const TemporaryDirectory& scratch, const std::string& parent) {
    for (const int rank : {10, 2}) {
        const std::string capture = std::format("{}/主机 {}_ascend_pt/", parent, 20 - rank);
        scratch.write(std::format("{}profiler_info_{}.json", capture, rank), std::format(R"({{"rank_id":{}}})", rank));
        scratch.write(capture + "ASCEND_PROFILER_OUTPUT/trace_view.json", timelineOf(std::format("torch{}", rank)));
        scratch.write(capture + "PROF_1/mindstudio_profiler_output/msprof_20270101000000.json", timelineOf("inner"));
        scratch.write(capture + "PROF_1/device_0/data/raw.json", timelineOf("raw"));
    }
}

const Lines rankParts{"Rank 2: 主机 18_ascend_pt/ASCEND_PROFILER_OUTPUT/trace_view.json",
                      "Rank 10: 主机 10_ascend_pt/ASCEND_PROFILER_OUTPUT/trace_view.json"};

} // namespace

class LoadPlanTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aParentFolderGivesOnePartForEachRank() {
        const TemporaryDirectory scratch;
        writeRanks(scratch, "job");
        fs::create_directory_symlink(scratch.path("job"), scratch.path("job/loop"));
        const auto document = loadPath(scratch.path("job/"));
        CHECK_EQ(describeParts(*document), rankParts);
        CHECK_EQ(taskNames(*document), Lines{"torch10", "torch2"});
        CHECK_EQ(document->parts[0].alternatives,
                 Lines{"主机 18_ascend_pt/PROF_1/mindstudio_profiler_output/msprof_20270101000000.json"});
        CHECK_CONTAINS(document->parts[0].reason, "Python, CANN and the device");
        CHECK_EQ(document->trace->group(*document->parts[1].group).name, "Rank 10");
    }

    void theUserChoosesAnotherFileEvenAfterAMove() {
        const TemporaryDirectory scratch;
        writeRanks(scratch, "job");
        const std::string other = loadPath(scratch.path("job"))->parts[0].alternatives[0];
        fs::rename(scratch.path("job"), scratch.path("moved"));
        CHECK_EQ(taskNames(*load({{scratch.path("moved")}, {.chosenFiles = {{"Rank 2", other}}}})),
                 Lines{"inner", "torch10"});
        const auto stale = load({{scratch.path("moved")}, {.chosenFiles = {{"Rank 2", "gone.json"}}}});
        CHECK_CONTAINS(describeDiagnostics(*stale), "Rank 2 has no file \"gone.json\"");
    }

    void theCommandLineShowsAndSteersParts() {
        const TemporaryDirectory scratch;
        writeRanks(scratch, "job");
        const Json parts =
            runNpuscope({"info", "--json", scratch.path("job"), "--choose", "msprof_", "--offset", "Rank 10=-1.5us"})
                .json()["parts"];
        CHECK_EQ(parts[1]["offset_ns"].get<int>(), -1500);
        CHECK_CONTAINS(parts[0]["file"].get<std::string>(), "msprof_2027");
        CHECK_CONTAINS(runNpuscope({"info", scratch.path("job")}).out, "Part        Rank 10");
        CHECK_EQ(runNpuscope({"info", scratch.path("job"), "--offset", "Rank 2=soon"}).status, 2);
    }

    void theNewestFullTimelineWins() {
        const TemporaryDirectory scratch;
        const std::string output = "PROF_1/mindstudio_profiler_output/";
        scratch.write(output + "msprof_20270101000000.json", timelineOf("older and larger"));
        scratch.write(output + "msprof_20270101000900.json", timelineOf("newer"));
        scratch.write(output + "msprof_tx_20270101000905.json", timelineOf("marks"));
        scratch.write(output + "task_time_20270101000901.csv", taskTime);
        const auto document = loadPath(scratch.path("PROF_1"));
        CHECK_EQ(taskNames(*document), Lines{"newer"});
        CHECK_CONTAINS(document->parts[0].reason, "newest export");
        CHECK_EQ(document->parts[0].alternatives.size(), 3);
    }

    void eachDeviceOfThe2023LayoutIsAPart() {
        const TemporaryDirectory scratch;
        scratch.write("PROF_1/device_0/timeline/msprof_0_1_1.json", timelineOf("zero"));
        scratch.write("PROF_1/device_0/summary/task_time_0_1_1.csv", taskTime);
        scratch.write("PROF_1/device_1/timeline/msprof_1_1_1.json", timelineOf("one"));
        CHECK_EQ(
            describeParts(*loadPath(scratch.path("PROF_1"))),
            Lines{"Device 0: device_0/timeline/msprof_0_1_1.json", "Device 1: device_1/timeline/msprof_1_1_1.json"});
    }

    void ranksSideBySideAreToldByName() {
        const TemporaryDirectory scratch;
        scratch.write("rank-1.json", timelineOf("one"));
        scratch.write("rank-0.json", timelineOf("zero"));
        CHECK_EQ(describeParts(*loadPath(scratch.path())), Lines{"Rank 0: rank-0.json", "Rank 1: rank-1.json"});
    }

    void aSplitExportIsOneTimeline() {
        const TemporaryDirectory scratch;
        const auto first =
            scratch.write("msprof_slice_0_20270101000000.json",
                          AscendTimeline()
                              .call("launch", 1, 2)
                              .event(R"({"ph":"s","cat":"HostToDevice","id":"5","pid":2,"tid":7,"ts":1})")
                              .json());
        const auto second = scratch.write("msprof_slice_1_20270101000002.json", R"([
            {"ph":"X","name":"kernel","pid":1,"tid":2,"ts":9,"dur":1},
            {"ph":"f","bp":"e","cat":"HostToDevice","id":"5","pid":1,"tid":2,"ts":9}])");
        scratch.write("msprof_slice_0_20260101000000.json", timelineOf("stale"));
        scratch.write("msprof_slice_1_20260101000000.json", timelineOf("stale"));
        for (const auto& document : {loadPath(scratch.path()), load({{second, first}})}) {
            CHECK_EQ(describeEdges(*document->trace), Lines{"launch -launch-> kernel"});
            CHECK_EQ(document->parts.size(), 1);
            CHECK_EQ(document->sources.size(), 2);
        }
        CHECK_CONTAINS(describeDiagnostics(*loadPath(first)), "not all pieces are open");
    }

    void aCaptureThatWasNeverExportedGetsTheCure() {
        const TemporaryDirectory scratch;
        scratch.write("job/PROF_9/device_0/data/stars_soc.data.0.slice_0", "raw");
        CHECK_CONTAINS(errorOfPath(scratch.path("job/PROF_9")),
                       "msprof --export=on --output=\"" + scratch.path("job/PROF_9").string());
        runIn(scratch, "tar czf raw.tgz job");
        CHECK_CONTAINS(errorOfPath(scratch.path("raw.tgz")), "Unpack it");
        writeRanks(scratch, "job");
        const auto document = loadPath(scratch.path("job"));
        CHECK_EQ(std::ranges::count(document->diagnostics.entries(), Severity::Warning, &Diagnostic::severity), 1);
        CHECK_EQ(document->diagnostics.entries()[0].file, scratch.path("job/PROF_9").string());
    }

    void aMergedTraceBelowRawRecordsIsAnAlternative() {
        const TemporaryDirectory scratch;
        scratch.write("out/run/renamed.json", coreList);
        scratch.write("out/run/regenerated/merged_swimlane.json", timelineOf("merged"));
        scratch.write("out/run/simulation/larger.json", coreList + "  ");
        const auto document = loadPath(scratch.path("out"));
        CHECK_EQ(describeParts(*document), Lines{"renamed.json: run/renamed.json"});
        CHECK_EQ(document->parts[0].alternatives,
                 Lines{"run/simulation/larger.json", "run/regenerated/merged_swimlane.json"});
    }

    void dependenciesAloneOpenAsAGraph() {
        const TemporaryDirectory scratch;
        scratch.write("run/topo.json", R"([{"taskId":1,"successors":[2]},{"taskId":2,"successors":[]}])");
        runIn(scratch, "zip -qr run.zip run");
        for (const char* path : {"run/topo.json", "run", "run.zip"})
            CHECK_EQ(loadPath(scratch.path(path))->trace->edges().count(EdgeKind::Dependency), 1);
    }

    void companionsAreFoundInsideAnArchive() {
        const TemporaryDirectory scratch;
        scratch.write("run/cores.json", coreList);
        scratch.write("run/topo.json", R"([{"taskId":1,"successors":[2]},{"taskId":2,"successors":[]}])");
        runIn(scratch, "tar czf run.tgz run");
        const auto document = loadPath(scratch.path("run.tgz"));
        CHECK_EQ(document->sources.back().name, scratch.path("run.tgz/run/topo.json").string());
        CHECK_EQ(document->trace->edges().count(EdgeKind::Dependency), 1);
    }

    void filesOfDifferentRatesShareOneClock() {
        const TemporaryDirectory scratch;
        const auto document =
            load({{scratch.write("a/cores.json", coreList), scratch.write("b/trace.json", timelineOf("kernel"))}});
        CHECK_EQ(document->trace->clock().hertz, nanosecondsPerSecond);
        CHECK_EQ(document->trace->task(TaskId{0}).duration(), 1000);
        CHECK_EQ(document->trace->task(taskNamed(*document->trace, "kernel")).duration(), 5000);
        CHECK_EQ(withSettings(*document, {.clockHertz = 100'000'000})->trace->task(TaskId{0}).duration(), 500);
    }

    void otherKindsOfTimeAreRefused() {
        const TemporaryDirectory scratch;
        const auto trace = scratch.write("a/trace.json", timelineOf("kernel"));
        const auto kernel = scratch.write("c/kernel.csv", "instruction,dtype,size\nVADD,FP16,128\n");
        CHECK_CONTAINS(loadDocument({{trace, kernel}}).error().message, "open it alone");
    }

    void filesOfOneNameGetDistinctParts() {
        const TemporaryDirectory scratch;
        const auto first = scratch.write("a/t.json", timelineOf("x"));
        CHECK_EQ(describeParts(*load({{first, scratch.write("b/t.json", timelineOf("y")), first}})),
                 Lines{"a/t.json: t.json", "b/t.json: t.json"});
    }

    void archivesOpenAsTheirFolderDoes_data() {
        QTest::addColumn<std::string>("command");
        for (const char* command : {"zip -qr ../packed.bin .", "tar cf ../packed.bin .", "tar czf ../packed.bin .",
                                    "tar c --format=pax . | zstd -qo ../packed.bin"})
            QTest::newRow(command) << std::string(command);
    }

    void archivesOpenAsTheirFolderDoes() {
        QFETCH(std::string, command);
        const TemporaryDirectory scratch;
        writeRanks(scratch, "job");
        runIn(scratch, "cd job; " + command + "; cd ..; mkdir only; mv packed.bin only; chmod a-w only");
        const auto document = loadPath(scratch.path("only/packed.bin"));
        CHECK_EQ(describeParts(*document), rankParts);
        CHECK_EQ(describeWhole(*document), describeWhole(*loadPath(scratch.path("job"))));
        CHECK_EQ(document->filesRead().front(), scratch.path("only/packed.bin"));
        CHECK_EQ(filesIn(scratch.path("only")).size(), 1);
        runIn(scratch, "chmod u+w only");
    }

    void compressedFilesAndArchivesOpenInsideArchives() {
        const TemporaryDirectory scratch;
        scratch.write("rank0/t.json", timelineOf("zero"));
        scratch.write("rank1/t.json", timelineOf("one"));
        runIn(scratch, "gzip rank0/t.json; zstd -q --rm rank1/t.json; tar cf a.tar rank0; tar cf b.tar rank1; zip -q "
                       "all.zip a.tar b.tar");
        CHECK_EQ(taskNames(*loadPath(scratch.path("all.zip"))), Lines{"one", "zero"});
        CHECK_EQ(taskNames(*loadPath(scratch.path("rank1/t.json.zst"))), Lines{"one"});
    }

    void badArchivesAreReported() {
        const TemporaryDirectory scratch;
        AscendTimeline timeline;
        for (int index = 0; index < 5000; ++index)
            timeline.task(2, "kernel", index, 1);
        scratch.write("t.json", timeline.json());
        runIn(scratch, "tar c t.json | head -c 300000 > cut.tar; zip -qP secret locked.zip t.json;"
                       "truncate -s 1100M zeros; tar c zeros | zstd -q1o bomb.tar.zst");
        const auto cut = loadPath(scratch.path("cut.tar"));
        QVERIFY(cut->trace->taskCount() > 3000);
        CHECK_CONTAINS(describeDiagnostics(*cut), "t.json is damaged or cut short");
        CHECK_CONTAINS(errorOfPath(scratch.path("locked.zip")), "encrypted");
        CHECK_CONTAINS(errorOfPath(scratch.path("bomb.tar.zst")), "expands past the limit");
    }

    void progressRisesAndALoadCanBeCancelled() {
        const TemporaryDirectory scratch;
        writeRanks(scratch, "job");
        runIn(scratch, "zip -qr job.zip job");
        std::vector<double> shares;
        QVERIFY(
            loadDocument({{scratch.path("job.zip")}}, {.onProgress = [&](double share) { shares.push_back(share); }}));
        QVERIFY(std::ranges::is_sorted(shares) && shares.back() > 0.99);
        std::stop_source stop;
        QVERIFY(loadDocument({{scratch.path("job.zip")}}, {stop.get_token(), [&](double) { stop.request_stop(); }})
                    .error()
                    .cancelled);
    }
};

const bool isRegistered = registerSuite<LoadPlanTest>();

#include "load_plan_test.moc"
