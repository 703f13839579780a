#include "tests/support/ascend_fixtures.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

using namespace npuscope;
using namespace npuscope::test;

namespace {

std::string notify(int id, int source, int target) {
    return std::format(R"("notify_id":"{}","src rank":{},"dst rank":{})", id, source, target);
}

/// Ranks in a row, each of which exchanges a notify with the next. A wait ends 2 us after its record starts.
DocumentPtr loadRow(const TemporaryDirectory& scratch, const std::vector<int>& clockErrorsUs) {
    for (int rank = 0; rank < std::ssize(clockErrorsUs); ++rank) {
        const double zero = 100'000 + clockErrorsUs[rank];
        AscendTimeline timeline;
        timeline.onPlane("Notify_Record", zero + 10, 1, notify(2 * rank + 2, rank, rank + 1))
            .onPlane("Notify_Wait", zero + 5, 7, notify(2 * rank, rank, -1))
            .onPlane("Notify_Record", zero + 20, 1, notify(2 * rank + 1, rank, rank - 1))
            .onPlane("Notify_Wait", zero + 15, 7, notify(2 * rank + 3, rank, -1));
        scratch.write(std::format("rank{}/trace_view.json", rank), timeline.json());
    }
    return loadPath(scratch.path());
}

} // namespace

class SyncEdgesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void onlyAWaitThatBlockedGetsItsRecord() {
        AscendTimeline timeline;
        timeline.task(1, "EVENT_RECORD", 10, 0.02).task(2, "EVENT_WAIT", 3, 8).task(3, "EVENT_WAIT", 4, 7);
        timeline.task(2, "EVENT_WAIT", 12, 0.02);
        timeline.task(1, "EVENT_RECORD", 21, 0.02).task(2, "EVENT_WAIT", 20, 9).task(2, "EVENT_RECORD", 28, 0.02);
        timeline.task(1, "EVENT_RECORD", 40, 0.02).task(3, "EVENT_RECORD", 41, 0.02).task(2, "EVENT_WAIT", 35, 6.5);
        const auto document = loadText(timeline.json());
        CHECK_EQ(describeSyncs(*document->trace),
                 Lines{"EVENT_RECORD@10 -> EVENT_WAIT@3 inferred", "EVENT_RECORD@10 -> EVENT_WAIT@4 inferred",
                       "EVENT_RECORD@41 -> EVENT_WAIT@35 ambiguous"});
        CHECK_CONTAINS(describeDiagnostics(*document), "its source is unknown (2)");
    }

    void eventsOfATableStayOnTheirDevice() {
        const auto document =
            loadText("Device_id,kernel_name,kernel_type,stream_id,task_time(us),task_start(us)\n"
                     "0,N/A,EVENT_RECORD,1,0.02,10\n0,N/A,EVENT_WAIT,2,8,3\n1,N/A,EVENT_WAIT,2,7,4\n");
        CHECK_EQ(describeSyncs(*document->trace), Lines{"EVENT_RECORD@10 -> EVENT_WAIT@3 inferred"});
    }

    void numberedEventsPairByNumber() {
        const auto document = loadText(R"([
            {"ph":"M","name":"process_name","pid":1,"args":{"name":"Ascend Hardware"}},
            {"ph":"X","name":"EVENT_WAIT_7","pid":1,"tid":"stream1","ts":0,"dur":9.5},
            {"ph":"X","name":"EVENT_WAIT_8","pid":1,"tid":"stream1","ts":10,"dur":9.5},
            {"ph":"X","name":"MEM_WRITE_VALUE_8","pid":1,"tid":"stream2","ts":0,"dur":9.5},
            {"ph":"X","name":"EVENT_RECORD_7","pid":1,"tid":"stream2","ts":50,"dur":9.5}])");
        CHECK_EQ(describeSyncs(*document->trace), Lines{"EVENT_RECORD_7@50 -> EVENT_WAIT_7@0 stated"});
    }

    void aCudaWaitLeadsToTheKernelBeforeItsRecord() {
        const auto document = loadText(R"([
            {"ph":"X","name":"before","pid":0,"tid":7,"ts":1,"dur":5,"args":{"stream":7,"correlation":10}},
            {"ph":"X","name":"after","pid":0,"tid":7,"ts":6,"dur":5,"args":{"stream":7,"correlation":12}},
            {"ph":"X","name":"cudaEventRecord","pid":9,"tid":9,"ts":2,"dur":1,"args":{"correlation":11}},
            {"ph":"X","cat":"cuda_sync","name":"wait","pid":0,"tid":8,"ts":4,"dur":2,
             "args":{"stream":8,"correlation":13,"wait_on_stream":7,"wait_on_cuda_event_record_corr_id":11}}])");
        CHECK_EQ(describeSyncs(*document->trace), Lines{"before@1 -> wait@4 stated"});
    }

    void notifiesPairInTurnOnPlanesAndStreams() {
        AscendTimeline timeline;
        timeline.onPlane("Notify_Record", 10, 1, R"("notify_id":5,"task id":1)")
            .onPlane("Notify_Wait", 8, 4, R"("notify_id":"5","task id":2)");
        timeline.task(1, "NOTIFY_RECORD", 10, 1, R"("Task Id":1)").task(2, "Notify Wait", 8, 4, R"("Task Id":2)");
        timeline.onPlane("Notify_Record", 20, 1, R"("notify_id":5)").onPlane("Notify_Wait", 30, 1, R"("notify_id":5)");
        CHECK_EQ(describeSyncs(*loadText(timeline.json())->trace),
                 Lines{"NOTIFY_RECORD@10 -> Notify Wait@8 stated", "Notify_Record@10 -> Notify_Wait@8 stated",
                       "Notify_Record@20 -> Notify_Wait@30 stated"});
    }

    void aCaptureThatBeganMidwayPairsByTime() {
        AscendTimeline timeline;
        timeline.onPlane("Notify_Wait", 1, 1, notify(5, 0, 0)).onPlane("Notify_Record", 10, 1, notify(5, 0, 0));
        timeline.onPlane("Notify_Wait", 8, 4, notify(5, 0, 0));
        // This record is for a rank on another host.
        timeline.onPlane("Notify_Record", 20, 1, notify(6, 0, 8)).onPlane("Notify_Wait", 19, 4, notify(6, 0, -1));
        const auto document = loadText(timeline.json());
        CHECK_EQ(describeSyncs(*document->trace), Lines{"Notify_Record@10 -> Notify_Wait@8 inferred"});
        CHECK_CONTAINS(describeDiagnostics(*document), "another rank's (2)");
    }

    void notifiesUndoAnyClockError() {
        QVERIFY(rc::check([] {
            const auto errors =
                *rc::gen::container<std::vector<int>>(*rc::gen::inRange(2, 6), rc::gen::inRange(-50'000, 50'000));
            const auto document = loadRow(TemporaryDirectory(), errors);
            for (const auto& [part, error] : std::views::zip(document->parts, errors))
                RC_ASSERT(part.offsetNs == 1000LL * (errors.front() - error));
            RC_ASSERT(document->trace->edges().count(EdgeKind::Sync) == 2 * (errors.size() - 1));
            RC_ASSERT(document->trace->span().length() == 17'000);
        }));
    }

    void collectivesAlignWhereNotifiesAreMissing() {
        const TemporaryDirectory scratch;
        scratch.write(
            "rank0.json",
            AscendTimeline().collective("hcom_allReduce_0", 100, 50).collective("hcom_send_0", 200, 1).json());
        scratch.write(
            "rank1.json",
            AscendTimeline().collective("hcom_allReduce_0", 210, 20).collective("hcom_send_0", 900, 1).json());
        scratch.write("rank2.json", timelineOf("kernel"));
        const auto document = loadPath(scratch.path());
        CHECK_EQ(document->parts[1].offsetNs, -80'000);
        CHECK_CONTAINS(document->parts[1].alignment, "1 collective shared with Rank 0");
        CHECK_CONTAINS(document->parts[2].alignment, "assumed to start with Rank 0");
    }

    void anOffsetMovesOnePartAndSharesTheRest() {
        const auto document = loadRow(TemporaryDirectory(), {0, 80});
        const auto moved = withSettings(*document, {.offsetsNs = {{"Rank 1", 500}}}).value();
        const TaskId task = document->trace->firstTaskOf(LaneId{1});
        CHECK_EQ(moved.trace->task(task).start - document->trace->task(task).start, 80'500);
        QVERIFY(&moved.trace->content(LaneId{0}) == &document->trace->content(LaneId{0}));
        CHECK_EQ(moved.parts[1].alignment, "set by the user");
        CHECK_EQ(describeWhole(withSettings(moved, {}).value()), describeWhole(*document));
        QVERIFY(!withSettings(moved, {.offsetsNs = {{"Rank 1", std::numeric_limits<std::int64_t>::min()}}}));
    }
};

const bool isRegistered = registerSuite<SyncEdgesTest>();

#include "sync_edges_test.moc"
