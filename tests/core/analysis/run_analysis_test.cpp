#include "core/analysis/diff/comparison.h"
#include "core/analysis/run/sections.h"
#include "core/importers/common/collectives.h"
#include "core/importers/common/task_semantics.h"
#include "core/model/trace_metadata.h"
#include "tests/support/ascend_fixtures.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

#include <random>

using namespace npuscope;
using namespace npuscope::analysis;
using namespace npuscope::test;

namespace {

/// A run written task by task, in nanoseconds. Each call gives the task's record.
class Run {
public:
    Run() { m_builder.conventions = {.taskIdKey = "id", .kernelHashKeys = {"leafHash"}}; }

    RecordId add(LaneKind kind, const std::string& lane, std::string_view name, Ticks start, Ticks end,
                 std::initializer_list<Attribute> attributes = {}) {
        const auto [known, isNew] = m_lanes.try_emplace(lane);
        if (isNew)
            known->second = m_builder.addLane({lane, kind, m_group});
        for (const auto& [key, value] : attributes)
            m_records.set(key, value);
        const RecordId record = m_records.finishRecord();
        m_builder.tasks(known->second).push_back(Task{start, end, m_builder.intern(name), TaskKind::Work, record});
        return record;
    }
    RecordId onCore(int core, std::string_view name, Ticks start, Ticks end,
                    std::initializer_list<Attribute> attributes = {}) {
        return add(LaneKind::Cube, std::format("AIC_{}", core), name, start, end, attributes);
    }
    RecordId onStream(int stream, std::string_view name, Ticks start, Ticks end,
                      std::initializer_list<Attribute> attributes = {}) {
        return add(LaneKind::Stream, std::format("Stream {}", stream), name, start, end, attributes);
    }
    RecordId onHost(std::string_view name, Ticks start, Ticks end) {
        return add(LaneKind::Host, "Thread", name, start, end);
    }
    RecordId hub() {
        const RecordId record = m_records.finishRecord();
        m_builder.addUntimed(m_builder.intern("hub"), record);
        return record;
    }
    void link(RecordId from, RecordId to, EdgeKind kind = EdgeKind::Dependency,
              Certainty certainty = Certainty::Stated) {
        m_builder.edges().push_back({from, to, {}, kind, certainty});
    }

    DocumentPtr finish() {
        static const DocumentPtr model = loadPath(sample("synthetic_72_cores"));
        m_builder.addRecords(m_records);
        Diagnostics diagnostics;
        interpretTasks(m_builder, {}, 0, diagnostics);
        m_builder.metadata().collectives =
            matchCollectives(findCollectiveTasks(m_builder, std::array{m_builder.lanesSince({})}),
                             std::array{PartClock{}}, m_builder.clock);
        Document document = *model;
        document.trace = std::make_shared<Trace>(std::move(m_builder).finish());
        return std::make_shared<const Document>(std::move(document));
    }
    RunAnalysisPtr analyse() { return analyseRun(Scope(finish())); }

private:
    TraceBuilder m_builder;
    GroupId m_group = m_builder.addGroup({"group"});
    RecordBatch m_records;
    std::map<std::string, LaneId> m_lanes;
};

Value number(std::int64_t value) {
    return value;
}

/// "name+stall" for each step, with a question mark after an inferred edge.
std::string describe(const RunAnalysis& run, const Path& path) {
    std::string text;
    for (const PathStep& step : path.steps)
        text += std::format("{}{}{}+{}", text.empty() ? "" : " ", run.trace().text(step.name),
                            step.isInferred ? "?" : "", step.stall);
    return text;
}

Ticks replayedSpan(const Scope& scope, const WhatIf& changes) {
    return replay(scope, buildSchedule(scope), changes).value().span;
}

/// Tasks that nest, overlap and have no length, on lanes of every kind, with edges of every kind that may point
/// backwards or form cycles. Half of the scopes are a selection.
Scope randomScope() {
    std::mt19937 dice(*rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
    const int count = *rc::gen::inRange(1, 120);
    const std::uint32_t reach = *rc::gen::element(12U, 300U, 5000U);
    constexpr std::array kinds{LaneKind::Cube, LaneKind::Vector, LaneKind::Stream,     LaneKind::Stream,
                               LaneKind::Host, LaneKind::Host,   LaneKind::Collective, LaneKind::Derived};
    constexpr std::array names{"a", "b", "c", "EVENT_WAIT", "synchronize"};
    constexpr Ticks origin = 1'800'000'000'000'000'000;
    Run run;
    std::vector<RecordId> records{run.onCore(0, "a", origin + reach / 2, origin + reach / 2 + 3), run.hub(), run.hub()};
    for (int index = 0; index < count; ++index) {
        const std::size_t lane = dice() % kinds.size();
        const Ticks start = origin + static_cast<Ticks>(dice() % reach);
        records.push_back(run.add(kinds[lane], std::to_string(lane), names[dice() % names.size()], start,
                                  start + static_cast<Ticks>(dice() % (dice() % 8 == 0 ? reach : 9)),
                                  {{"id", number(static_cast<std::int64_t>(dice() % 200))}}));
    }
    for (int index = 0; index < 2 * count; ++index)
        run.link(records[dice() % records.size()], records[dice() % records.size()],
                 allEdgeKinds[dice() % allEdgeKinds.size()]);
    const DocumentPtr document = run.finish();
    if (dice() % 2 == 0)
        return Scope(document);
    return Scope(document, TimeSelection{{origin + reach / 4, origin + reach * 3 / 4},
                                         TimeSelection::wholeOf(*document->trace).lanes});
}

ComparedRunPtr comparable(Run& run) {
    return ComparedRun::of(Scope(run.finish())).value();
}

Lines describe(const Comparison& comparison) {
    const Table table = comparisonTable(std::make_shared<const Comparison>(comparison));
    Lines lines;
    for (const auto& [row, pair] : std::views::enumerate(comparison.pairs))
        lines.push_back(std::format("{}|{}|{}|{}", pair.before ? pair.before->name : "",
                                    pair.after ? pair.after->name : "", std::get<std::string>(table.cell(row, 2)),
                                    pair.changeNs));
    return lines;
}

} // namespace

class RunAnalysisTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readinessPassesThroughUntimedNodes() {
        Run run;
        const RecordId hub = run.hub();
        run.onCore(0, "first", 0, 10);
        run.link(run.onCore(1, "producer", 0, 14), hub);
        run.link(hub, run.onCore(0, "consumer", 15, 20));
        const auto found = run.analyse();
        CHECK_EQ(found->idle.sum.total, 5);
        CHECK_EQ(found->idle.sum.schedule, 1);
        CHECK_EQ(found->idle.sum.predecessor, 4);
        CHECK_EQ(describe(*found, found->observed), "producer+0 consumer+1");
        CHECK_EQ(found->longestChain.length(), 19);
        CHECK_EQ(found->slack[indexOf(taskNamed(found->trace(), "first"))], 4);
        CHECK_EQ(found->spanWithoutDelay, 19);
    }

    void withoutDependenciesTheSplitIsUnknown() {
        Run run;
        run.onCore(0, "a", 0, 10);
        run.onCore(0, "b", 30, 40);
        run.onCore(1, "c", 0, 10);
        const auto found = run.analyse();
        CHECK_EQ(found->idle.sum.unknown, 20);
        const Section gaps = gapSection(found, {});
        CHECK_CONTAINS(gaps.caption, "the split by cause is unknown");
        QVERIFY(std::holds_alternative<std::monostate>(gaps.table.cell(0, 3)));
        QCOMPARE(*found->cores.front().utilisation, 30.0 / 80);
        QCOMPARE(*found->cores.front().balance, 1 - 5.0 / 15);
        QVERIFY(found->cores.front().readyTasks.empty());
    }

    void schedulerOverheadIsReadyUndispatchedAndIdle() {
        Run run;
        const RecordId producer = run.onCore(0, "producer", 100, 150);
        run.link(producer,
                 run.onCore(1, "consumer", 180, 300, {{"dispatch_tick", number(170)}, {"finish_tick", number(305)}}));
        const auto found = run.analyse();
        const CoreUse& cube = found->cores.front();
        CHECK_EQ(cube.dispatching->overhead, 20);
        CHECK_EQ(cube.dispatching->head, 10);
        CHECK_EQ(cube.dispatching->tail, 5);
        CHECK_EQ(std::ranges::count(cube.readyTasks, 1.0), 30);
        QCOMPARE(cube.readyTasks[50], 1.0);
    }

    void aTaskOnSeveralCoresIsOneStepAndHoldsAllItsSuccessors() {
        Run run;
        const RecordId source = run.onCore(0, "source", 0, 10, {{"id", number(1)}});
        const RecordId cube = run.onCore(0, "cube half", 12, 48, {{"id", number(2)}});
        const RecordId vector = run.onCore(1, "vector half", 20, 50, {{"id", number(2)}});
        run.link(source, cube);
        run.link(vector, run.onCore(2, "sink", 53, 60, {{"id", number(3)}}));
        const auto found = run.analyse();
        CHECK_EQ(describe(*found, found->observed), "source+0 cube half+2 sink+3");
        CHECK_EQ(found->longestChain.length(), 10 + 38 + 7);
        CHECK_EQ(found->readiness.of(taskNamed(found->trace(), "vector half")), 10);
        // Either name stands for the whole task: its bars now end at 30 and 35.
        CHECK_EQ(replayedSpan(found->scope, {{{"vector half", 0.5}}}), 45);
        CHECK_EQ(replayedSpan(found->scope, {{{"cube half", 0.5}}}), 45);
    }

    void blocksAreOneUnitWithoutDependencies() {
        Run run;
        run.onCore(0, "cube half", 0, 40, {{"id", number(7)}});
        run.onCore(1, "vector half", 0, 60, {{"id", number(7)}});
        run.onCore(2, "first run", 0, 10, {{"id", number(8)}});
        run.onCore(3, "second run", 12, 20, {{"id", number(8)}});
        const Scope scope(run.finish());
        CHECK_EQ(replayedSpan(scope, {{{"cube half", 0.5}}}), 30);
        CHECK_EQ(replayedSpan(scope, {{{"cube half", 0.1}, {"first run", 0.1}}}), 20);
    }

    void thePathCrossesStreamsAndTheHost() {
        Run run;
        run.onHost("step", 0, 400);
        const RecordId launch = run.onHost("launch", 10, 30);
        run.link(launch, run.onStream(1, "producer", 25, 125), EdgeKind::Launch);
        run.link(run.onStream(1, "EVENT_RECORD", 125, 126), run.onStream(2, "EVENT_WAIT", 40, 130), EdgeKind::Sync,
                 Certainty::Inferred);
        run.onStream(2, "consumer", 132, 380);
        run.onHost("synchronize", 50, 390);
        const auto found = run.analyse();
        CHECK_EQ(describe(*found, found->observed),
                 "step+0 launch+0 producer+0 EVENT_RECORD+1 EVENT_WAIT?+4 consumer+2 synchronize?+10 step+0");
        CHECK_EQ(found->observed.tasks, 7);
        CHECK_EQ(found->observed.restsOnInference, 380);
        // The waits shrink with what they wait for.
        CHECK_EQ(replayedSpan(found->scope, {{{"producer", 0.5}}}), 350);
        // The kernel started 5 before its launch ended, and still does.
        CHECK_EQ(replayedSpan(found->scope, {{{"launch", 2}}}), 420);
        CHECK_EQ(found->gains.front().saving, 25);
        CHECK_EQ(found->trace().text(found->gains.front().name), "consumer");
    }

    void aReplayKeepsToTheOriginAndLeavesOutDerivedLanes() {
        Run run;
        run.link(run.onHost("launch", 100, 200), run.onStream(1, "kernel", 110, 300), EdgeKind::Launch);
        run.add(LaneKind::Derived, "Free", "Free", 0, 900);
        const Scope scope(run.finish());
        const Replay replayed = replay(scope, buildSchedule(scope), {{{"launch", 0}}}).value();
        CHECK_EQ(replayed.span, 190);
        CHECK_EQ(describeTasks(*predictedDocument(scope, replayed)->trace),
                 Lines{"group / Stream 1:0 kernel 100..290", "group / Thread:0 launch 100..100",
                       "Reference / Origin:0 origin 0..0"});
        CHECK_CONTAINS(replay(scope, buildSchedule(scope), {{{"Free", 2}}}).error().message,
                       "no task of the run is named");
    }

    void overlapAndGapsOfADevice() {
        Run run;
        run.onStream(1, "a", 0, 40);
        run.onStream(1, "MEMCPY_ASYNC", 70, 72);
        run.add(LaneKind::Collective, "Group", "hcom_allReduce__1_0_1", 30, 70);
        run.onStream(2, "Notify Wait", 30, 55);
        run.onStream(2, "SDMA", 50, 70);
        run.onHost("ProfilerStep#1", 0, 100);
        run.onHost("gc", 60, 83);
        run.link(run.onHost("launch", 84, 86), run.onStream(1, "b", 90, 100), EdgeKind::Launch);
        const auto found = run.analyse();
        const Overlap& overlap = found->overlap.front();
        CHECK_EQ((std::array{overlap.computing, overlap.communication, overlap.exposed, overlap.free}),
                 {50, 40, 30, 20});
        CHECK_EQ(found->collectives.front().waiting, 20);
        const Gap& gap = found->idle.longestGaps.front();
        CHECK_EQ((std::array{gap.split.predecessor, gap.split.schedule, *gap.launchDelay}), {16, 4, 6});
        CHECK_EQ(found->trace().nameOf(*gap.hostCall), "gc");

        const DocumentPtr document = found->scope.document();
        const auto part =
            analyseRun(Scope(document, TimeSelection{{35, 80}, TimeSelection::wholeOf(*document->trace).lanes}));
        CHECK_EQ((std::array{part->overlap[0].computing, part->overlap[0].exposed, part->overlap[0].free}),
                 {5, 30, 10});
    }

    void theLateRankIsNamedWhateverTheCollectivesAreNumbered() {
        const TemporaryDirectory scratch;
        scratch.write("a/rank0.json", AscendTimeline()
                                          .task(1, "fast", 1000, 10)
                                          .collective("hcom_allReduce__5_7_1", 1010, 90)
                                          .task(1, "next", 1101, 9)
                                          .json());
        scratch.write("a/rank1.json",
                      AscendTimeline().task(1, "slow", 1000, 80).collective("hcom_allReduce__5_9_1", 1080, 20).json());
        const auto found = analyseRun(Scope(load({{scratch.path("a/rank0.json"), scratch.path("a/rank1.json")}})));
        const CollectiveCost& worst = found->collectives.front();
        CHECK_EQ(worst.lateDevice, 1);
        CHECK_EQ(worst.waiting, 70'000);
        CHECK_EQ(describe(*found, found->observed),
                 "slow+0 hcom_allReduce__5_9_1?+0 hcom_allReduce__5_7_1?+0 next?+1000");
        CHECK_EQ(replayedSpan(found->scope, {{{"slow", 0.5}}}), 70'000);
        CHECK_EQ(replayedSpan(found->scope, {{{"fast", 0.5}}}), 110'000);
    }

    void aStepLastsUntilItsKernelsHaveRun() {
        Run run;
        run.onHost("ProfilerStep#1", 0, 50);
        run.link(run.onHost("launch", 10, 20), run.onStream(1, "a", 30, 70), EdgeKind::Launch);
        run.onHost("ProfilerStep#2", 50, 100);
        const std::vector<Step> steps = findSteps(run.finish());
        QVERIFY(steps[0].range == (TimeRange{0, 70}));
        QVERIFY(stepNamed(steps, "2")->range == (TimeRange{70, 100}));
    }

    void kernelsAreGroupedAndFlagged() {
        Run run;
        for (Ticks index = 1; index <= 20; ++index)
            run.onStream(1, index % 2 == 0 ? "even" : "odd", 100 * index, 101 * index,
                         {{"Type", "MatMul"},
                          {"Input Shapes", index <= 5 ? "8,8" : "16,16"},
                          {"aic_mac_ratio", 0.25},
                          {"aic_mte2_ratio", 0.5},
                          {"Block Dim", number(index == 20 ? 2 : 24)}});
        run.onStream(2, "aclnnMm_CastAiCore_Cast", 0, 7, {{"Block Dim", number(0)}, {"Task Type", "AI_CORE"}});
        run.onStream(2, "BroadcastTo", 10, 13, {{"Task Type", "AI_CPU"}, {"Block Dim", number(1)}});
        run.onStream(2, "trans_TransData_3", 20, 22, {{"Task Type", "AI_CORE"}});
        run.onStream(2, "EVENT_WAIT", 30, 900);
        const auto found = run.analyse();
        const auto& types = found->kernelsBy(KernelGrouping::Type);
        CHECK_EQ(types.size(), 4);
        CHECK_EQ((std::array{types[0].total, types[0].p50, types[0].p95}), {210, 10, 19});
        CHECK_EQ(types[0].busiestPipe, "aic_mte2");
        QCOMPARE(types[0].pipeShare, 0.5);
        CHECK_EQ(types[0].flagged, {0, 0, 0, 20});
        CHECK_EQ(types[1].flagged, {0, 7, 0, 0});
        CHECK_EQ(types[2].flagged, {3, 0, 0, 0});
        CHECK_EQ(types[3].flagged, {0, 0, 2, 0});
        CHECK_EQ(found->kernelsBy(KernelGrouping::Shape)[1].title(KernelGrouping::Shape), "MatMul 8,8");
        CHECK_EQ(found->kernelIndex->tasksOf(types[0], KernelGrouping::Type).size(), 20);
    }

    void kernelsAreMatchedByHashNameShapeHandOrGuess() {
        Run before;
        Run after;
        before.onStream(1, "same", 0, 10);
        after.onStream(1, "same", 0, 11);
        before.onStream(1, "leaf1", 20, 30, {{"leafHash", "77"}});
        after.onStream(1, "leaf2", 20, 28, {{"leafHash", "77"}});
        before.onStream(1, "Add_1", 40, 50, {{"Type", "Add"}, {"Input Shapes", "8;8"}});
        after.onStream(1, "Add_9", 40, 53, {{"Type", "Add"}, {"Input Shapes", "8;8"}});
        before.onStream(1, "gone", 60, 64);
        before.onStream(1, "old", 70, 100);
        after.onStream(1, "new", 60, 65);
        after.onStream(1, "added", 100, 110);
        const auto compare = [a = comparable(before), b = comparable(after)](const std::vector<HandPair>& byHand) {
            return compareRuns(a, b, KernelGrouping::Name, byHand);
        };
        CHECK_EQ(describe(**compare({})),
                 Lines{"old||only in A|-30", "|added|only in B|10", "|new|only in B|5", "gone||only in A|-4",
                       "Add_1|Add_9|type and shape|3", "leaf1|leaf2|hash|-2", "same|same|name|1"});
        const auto paired = *compare({{"old", "new"}});
        CHECK_EQ(describe(*paired)[0], "old|new|by hand|-25");
        CHECK_EQ(describe(*paired)[1], "gone|added|guess|6");
        QVERIFY(paired->isSlowerByMoreThan(9) && !paired->isSlowerByMoreThan(10));
        CHECK_CONTAINS(compare({{"old", "missing"}}).error().message, "run B has no unpaired kernel");
    }

    void thePathsPartsSumToTheSpan() {
        QVERIFY(rc::check([] {
            const auto run = analyseRun(randomScope());
            RC_ASSERT(run->observed.length() == run->span());
            RC_ASSERT(run->spanWithoutDelay <= run->span());
            const IdleSplit& idle = run->idle.sum;
            RC_ASSERT(idle.predecessor + idle.schedule + idle.unknown == idle.total);
            for (const Overlap& row : run->overlap)
                RC_ASSERT(row.computing + row.exposed + row.free == row.window.length() && row.exposed >= 0);
            for (const PredictedSaving& gain : run->gains)
                RC_ASSERT(*gain.saving >= 0 && *gain.saving <= gain.atMost);
            for (const Advice& advice : summariseRun(run, {}).advice)
                RC_ASSERT(advice.impact > 0 && (advice.task || advice.range));
        }));
    }

    void aReplayWithNoChangeGivesTheSameTimes() {
        QVERIFY(rc::check([] {
            const Scope scope = randomScope();
            const Replay replayed = replay(scope, buildSchedule(scope), {}).value();
            RC_ASSERT(replayed.span == scope.span().length());
            for (const LaneId lane : scope.lanes())
                scope.forEachTask(lane, [&](TaskId id, const Task&, TimeRange range) {
                    RC_ASSERT(replayed.times[indexOf(id)] == range);
                });
        }));
    }

    void aFasterTaskNeverLengthensTheReplay() {
        QVERIFY(rc::check([] {
            const Scope scope = randomScope();
            const auto [faster, slower] = std::ranges::minmax({*rc::gen::inRange(0, 30), *rc::gen::inRange(0, 30)});
            const bool removesDelay = *rc::gen::arbitrary<bool>();
            RC_ASSERT(replayedSpan(scope, {{{"a", faster / 10.0}}, removesDelay}) <=
                      replayedSpan(scope, {{{"a", slower / 10.0}}, removesDelay}));
        }));
    }
};

const bool isRegistered = registerSuite<RunAnalysisTest>();

#include "run_analysis_test.moc"
