#include "core/model/limitations.h"
#include "tests/support/ascend_fixtures.h"
#include "tests/support/kineto_fixtures.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

using namespace npuscope;
using namespace npuscope::test;

class RankCoverageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void statedRankOverridesFileName();
    void offsetMayNameRankByItsFile();
    void readAndMissingRanksPartitionTheJob();
    void absentRankIsLossOnlyInJobDirectory();
    void unreadableRankIsNamed_data();
    void unreadableRankIsNamed();
    void damagedAlternativeLosesNothing();
    void captureWithoutTimelineIsLoss();
    void devicesShowTheSameIteration();
    void writeAheadLogIsReplayedWithoutWritingBesideIt();
    void skippableFrameAndEncodedNamesOpen();
};

// moc cannot read raw strings.
#ifndef Q_MOC_RUN

namespace {

namespace fs = std::filesystem;
using Ranks = std::vector<std::int64_t>;

Ranks listRanks(const Document& document) {
    return {std::from_range,
            document.parts | std::views::transform([](const Part& part) { return part.rank.value_or(-1); })};
}

std::string joinLimitations(const Document& document) {
    return {std::from_range, describeLimitations(document) | std::views::join_with('\n')};
}

void writeTorchRank(const TemporaryDirectory& scratch, int rank, std::string_view timeline) {
    const std::string capture = std::format("job/worker_{}_ascend_pt/", 70 - rank);
    scratch.write(
        capture + "profiler_metadata.json",
        std::format(R"({{"distributed_args":{{"rank":{}}},"parallel_group_info":{{"g":{{"global_ranks":[0,1,2]}}}}}})",
                    rank));
    scratch.write(capture + "ASCEND_PROFILER_OUTPUT/trace_view.json", timeline);
}

constexpr std::string_view databaseSchema = "CREATE TABLE CANN_API(startNs, endNs, name);"
                                            "INSERT INTO CANN_API VALUES (10, 20, 'first');";

} // namespace

void RankCoverageTest::statedRankOverridesFileName() {
    const TemporaryDirectory scratch;
    scratch.write("rank0.json", makeKinetoRank(3, 4));
    scratch.write("a.json", makeKinetoRank(0, 4));
    scratch.write("b.json", R"({"traceEvents":)" + timelineOf("k") + R"(,"distributedInfo":{"rank":"2"}})");
    runIn(scratch, "gzip b.json");
    writeDatabase(scratch, "ascend_pytorch_profiler_7.db",
                  std::string(databaseSchema) +
                      "CREATE TABLE RANK_DEVICE_MAP(rankId); INSERT INTO RANK_DEVICE_MAP VALUES (1);"
                      "CREATE TABLE HOST_INFO(hostName); INSERT INTO HOST_INFO VALUES ('db-host');");
    const auto document = loadPath(scratch.path());
    CHECK_EQ(describeParts(*document), Lines{"Rank 0: a.json", "Rank 1: ascend_pytorch_profiler_7.db",
                                             "Rank 2: b.json.gz", "Rank 3: rank0.json"});
    CHECK_EQ(document->parts[1].hostName, "db-host");
    CHECK_EQ(document->parts[3].hostName, "node1");
    QVERIFY(document->missingRanks.empty());
}

void RankCoverageTest::offsetMayNameRankByItsFile() {
    const TemporaryDirectory scratch;
    const auto document =
        load({{scratch.write("a.json", makeKinetoRank(0, 2)), scratch.write("b.json", makeKinetoRank(1, 2))},
              {.offsetsNs = {{"b.json", 700}}}});
    CHECK_EQ(document->parts[1].offsetNs, 700);
}

void RankCoverageTest::readAndMissingRanksPartitionTheJob() {
    QVERIFY(rc::check([] {
        const int worldSize = *rc::gen::inRange(2, 12);
        const auto present = *rc::gen::nonEmpty(rc::gen::resize(
            8, rc::gen::container<std::vector<int>>(rc::gen::resize(100, rc::gen::inRange(0, worldSize)))));
        const std::set distinct(std::from_range, present);
        const TemporaryDirectory scratch;
        writeKinetoJob(scratch, "job", present, worldSize);
        const auto document = loadPath(scratch.path("job"));
        Ranks ranks = listRanks(*document);
        RC_ASSERT(ranks == Ranks(std::from_range, distinct));
        ranks.append_range(document->missingRanks);
        std::ranges::sort(ranks);
        RC_ASSERT(ranks == Ranks(std::from_range, std::views::iota(0, worldSize)));
        const bool isSample = 2 * std::ssize(distinct) < worldSize;
        RC_ASSERT(document->diagnostics.isComplete() == (document->missingRanks.empty() || isSample));
    }));
}

void RankCoverageTest::absentRankIsLossOnlyInJobDirectory() {
    const TemporaryDirectory scratch;
    writeTorchRank(scratch, 0, timelineOf("zero"));
    writeTorchRank(scratch, 2, timelineOf("two"));
    const auto job = loadPath(scratch.path("job"));
    CHECK_EQ(job->missingRanks, Ranks{1});
    CHECK_CONTAINS(joinLimitations(*job), "Incomplete data: the capture lacks rank 1 of the job.");

    const auto named = load({{scratch.path("job/worker_70_ascend_pt"), scratch.path("job/worker_68_ascend_pt")}});
    QVERIFY(named->diagnostics.isComplete());
    CHECK_CONTAINS(joinLimitations(*named), "rank 1 is missing");
    const auto single = loadPath(scratch.path("job/worker_68_ascend_pt/ASCEND_PROFILER_OUTPUT/trace_view.json"));
    QVERIFY(single->diagnostics.isComplete());
    CHECK_EQ(single->missingRanks, Ranks{0, 1});
}

void RankCoverageTest::unreadableRankIsNamed_data() {
    QTest::addColumn<std::string>("content");
    QTest::newRow("empty") << std::string();
    QTest::newRow("zeros") << std::string(500, '\0');
    QTest::newRow("LFS pointer") << std::string("version https://git-lfs.github.com/spec/v1\nsize 9\n");
    QTest::newRow("truncated in the first event") << std::string(R"([{"ph":"X","ts":1,"pid":1,"na)");
    QTest::newRow("damaged gzip") << std::string("\x1f\x8b"
                                                 "not deflate data at all");
}

void RankCoverageTest::unreadableRankIsNamed() {
    QFETCH(std::string, content);
    const TemporaryDirectory scratch;
    for (const int rank : {0, 1, 2})
        writeTorchRank(scratch, rank, rank == 1 ? content : timelineOf(std::format("k{}", rank)));
    runIn(scratch, "tar cf job.tar job");
    for (const char* input : {"job", "job.tar"}) {
        const auto document = loadPath(scratch.path(input));
        CHECK_EQ(taskNames(*document), Lines{"k0", "k2"});
        CHECK_EQ(document->missingRanks, Ranks{1});
        QVERIFY(!document->diagnostics.isComplete());
        CHECK_CONTAINS(joinLimitations(*document), "Rank 1 is missing from all results");
        QVERIFY(!joinLimitations(*document).contains(scratch.path().string()));
    }
}

void RankCoverageTest::damagedAlternativeLosesNothing() {
    const TemporaryDirectory scratch;
    for (const int rank : {0, 1, 2})
        writeTorchRank(scratch, rank, timelineOf("kernel"));
    scratch.write("job/worker_69_ascend_pt/ASCEND_PROFILER_OUTPUT/ascend_pytorch_profiler_1.db", "");
    scratch.write("job/rank5.log", "a log");
    const auto document = loadPath(scratch.path("job"));
    QVERIFY(document->diagnostics.isComplete() && document->diagnostics.has(Severity::Warning));
}

void RankCoverageTest::captureWithoutTimelineIsLoss() {
    const TemporaryDirectory scratch;
    scratch.write("rank0_ascend_pt/ASCEND_PROFILER_OUTPUT/trace_view.json", timelineOf("kernel"));
    fs::create_directories(scratch.path("rank1_ascend_pt/ASCEND_PROFILER_OUTPUT"));
    CHECK_CONTAINS(joinLimitations(*loadPath(scratch.path())),
                   "Rank 1 is missing from all results: the capture has no timeline");
}

void RankCoverageTest::devicesShowTheSameIteration() {
    const TemporaryDirectory scratch;
    for (const auto& [device, iteration] : {std::pair(0, 5), {0, 6}, {0, 7}, {1, 5}, {1, 6}})
        scratch.write(std::format("PROF_1/device_{0}/timeline/msprof_{0}_1_{1}.json", device, iteration),
                      timelineOf(std::format("i{}", iteration)) + (device + 5 == iteration ? "   " : ""));
    CHECK_EQ(taskNames(*loadPath(scratch.path())), Lines{"i6", "i6"});
    CHECK_EQ(taskNames(*load({{scratch.path()}, {.chosenFiles = {{"Device 1", "msprof_1_1_5"}}}})), Lines{"i5", "i5"});
}

void RankCoverageTest::writeAheadLogIsReplayedWithoutWritingBesideIt() {
    const TemporaryDirectory scratch;
    writeDatabase(scratch, "live/m.db", std::string(databaseSchema));
    // The copy is taken while the writer has not checkpointed.
    scratch.write("writer.py", R"py(import shutil, sqlite3
connection = sqlite3.connect("live/m.db", isolation_level=None)
connection.execute("PRAGMA journal_mode=WAL")
connection.execute("INSERT INTO CANN_API VALUES (30, 40, 'second')")
shutil.copytree("live", "copy", ignore=shutil.ignore_patterns("*-shm"))
)py");
    runIn(scratch, "python3 writer.py && tar cf copy.tar copy");
    const std::string log = readFile(scratch.path("copy/m.db-wal"));
    for (const char* input : {"copy", "copy/m.db", "copy.tar"})
        CHECK_EQ(loadPath(scratch.path(input))->trace->taskCount(), 2);
    CHECK_EQ(filesIn(scratch.path("copy")).size(), 2);
    CHECK_EQ(readFile(scratch.path("copy/m.db-wal")), log);
    scratch.write("copy/m.db-wal", log.substr(0, log.size() - 100));
    CHECK_CONTAINS(joinLimitations(*loadPath(scratch.path("copy"))), "-wal file of the database is truncated");
}

void RankCoverageTest::skippableFrameAndEncodedNamesOpen() {
    const TemporaryDirectory scratch;
    scratch.write("frame", std::string("\x5e\x2a\x4d\x18\x04\0\0\0skip", 12));
    scratch.write("\xbb\xf9\xcf\xdf/t.json", timelineOf("kernel"));
    runIn(scratch, "(cat frame; zstd -c */t.json) > t.zst && tar cf names.tar */t.json && rm -r */");
    CHECK_EQ(taskNames(*loadPath(scratch.path("t.zst"))), Lines{"kernel"});
    CHECK_EQ(load({{scratch.path("names.tar")}, {.encoding = "GBK"}})->parts[0].chosenFile, "基线/t.json");
}

#endif

const bool isRegistered = registerSuite<RankCoverageTest>();

#include "rank_coverage_test.moc"
