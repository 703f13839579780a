#include "core/analysis/selection/neighbors.h"
#include "core/analysis/selection/task_search.h"
#include "core/analysis/statistics/name_statistics.h"
#include "core/layout/timeline_index.h"
#include "tests/support/random_trace.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

#include <rapidcheck.h>

#include <map>
#include <set>

using namespace npuscope;
using namespace npuscope::test;

namespace {

void forEachRow(const Trace& trace, auto visit) {
    for (const LaneId lane : trace.laneIds())
        for (std::size_t row = 0; row < trace.content(lane).rowCount(); ++row)
            visit(lane, row, trace.content(lane).row(row));
}

/// Tick by tick.
Ticks selfTimeOf(const Trace& trace, TaskId id, TimeRange range) {
    const TimeRange own = trace.task(id).range().clippedTo(range);
    std::vector<bool> isFree(own.length(), true);
    const LaneId lane = *trace.laneOf(id);
    for (const Task& other : trace.content(lane).tasks)
        if (const TimeRange child = other.range().clippedTo(own);
            child.length() > 0 && trace.parentOf(trace.idOf(lane, other)) == id)
            std::fill(isFree.begin() + (child.start - own.start), isFree.begin() + (child.end - own.start), false);
    return std::ranges::count(isFree, true);
}

} // namespace

class TimelineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void rowsAreDisjointAndParentsContainTheirChildren() {
        QVERIFY(rc::check([] {
            const auto trace = randomTrace();
            forEachRow(*trace, [&](LaneId lane, std::size_t row, std::span<const Task> tasks) {
                for (const auto& [task, next] : tasks | std::views::pairwise)
                    RC_ASSERT(task.end <= next.start);
                for (const Task& task : tasks)
                    if (const auto parent = trace->parentOf(trace->idOf(lane, task)))
                        RC_ASSERT(trace->rowOf(*parent) < row &&
                                  task.range().clippedTo(trace->task(*parent).range()) == task.range());
            });
        }));
    }

    void thePyramidAgreesWithAScan() {
        QVERIFY(rc::check([] {
            const auto trace = randomTrace();
            const TimelineIndex index(trace);
            const TimeRange range = randomRangeIn(*trace);
            const Ticks resolution = *rc::gen::element<Ticks>(0, 30, 300, 5000);
            forEachRow(*trace, [&](LaneId lane, std::size_t row, std::span<const Task> tasks) {
                std::vector<int> visits(tasks.size());
                index.rowsOf(lane)[row].forEachPiece(
                    range, resolution, [&](const Piece& piece, std::uint32_t first, std::uint32_t count) {
                        const auto run = tasks.subspan(first, count);
                        RC_ASSERT(piece.start == run.front().start && piece.end == run.back().end &&
                                  (count == 1 || piece.end - piece.start <= resolution));
                        RC_ASSERT(piece.busy == std::ranges::fold_left(run | std::views::transform(&Task::duration),
                                                                       Ticks{0}, std::plus{}));
                        RC_ASSERT(tasks[piece.longest].duration() ==
                                      std::ranges::max(run, {}, &Task::duration).duration() &&
                                  piece.name == tasks[piece.longest].name);
                        std::ranges::for_each(std::span(visits).subspan(first, count), [](int& times) { ++times; });
                    });
                for (const auto& [task, times] : std::views::zip(tasks, visits))
                    RC_ASSERT(times == 1 || (times == 0 && !range.touches(task.range())));
            });
        }));
    }

    void theHitTestAgreesWithAScan() {
        QVERIFY(rc::check([] {
            const auto trace = randomTrace();
            const Ticks time = randomRangeIn(*trace).start;
            const Ticks tolerance = *rc::gen::element<Ticks>(0, 2, 40);
            const auto distanceOf = [time](const Task& task) {
                return std::max({task.start - time, time - task.end, Ticks{0}});
            };
            forEachRow(*trace, [&](LaneId lane, std::size_t row, std::span<const Task> tasks) {
                const Ticks nearest = std::ranges::min(tasks | std::views::transform(distanceOf));
                const auto hit = taskAt(*trace, lane, row, time, tolerance);
                RC_ASSERT(hit.has_value() == (nearest <= tolerance));
                if (hit)
                    RC_ASSERT(distanceOf(trace->task(*hit)) <=
                              (trace->task(*hit).duration() == 0 ? tolerance : nearest));
            });
        }));
    }

    void rangeStatisticsAgreeWithAScan() {
        QVERIFY(rc::check([] {
            const auto trace = randomTrace();
            const TimeSelection area{randomRangeIn(*trace), {LaneId{0}, LaneId{2}}};
            std::map<StringId, std::vector<Ticks>> lengths;
            std::map<StringId, Ticks> self;
            for (const TaskId id : idsBelow<TaskId>(trace->taskCount())) {
                if (const Task& task = trace->task(id);
                    trace->laneOf(id) != LaneId{1} && area.range.touches(task.range())) {
                    lengths[task.name].push_back(task.range().clippedTo(area.range).length());
                    self[task.name] += selfTimeOf(*trace, id, area.range);
                }
            }
            const auto rows = statisticsByName(*trace, area, Percentiles::Compute);
            RC_ASSERT(rows.size() == lengths.size());
            for (const NameStatistics& row : rows) {
                std::vector<Ticks>& own = lengths[row.name];
                std::ranges::sort(own);
                const auto atRank = [&](double share) {
                    return own[static_cast<std::size_t>(std::ceil(share * static_cast<double>(own.size()) - 1e-9)) - 1];
                };
                RC_ASSERT(row.count == own.size() && row.total == std::ranges::fold_left(own, Ticks{0}, std::plus{}));
                RC_ASSERT(row.self == self[row.name]);
                RC_ASSERT(row.shortest == own.front() && row.longest == own.back() && row.p50 == atRank(0.5) &&
                          row.p95 == atRank(0.95));
            }
        }));
    }

    void steppingThroughMatchesVisitsEachInTimeOrder() {
        QVERIFY(rc::check([] {
            const auto trace = randomTrace();
            const TaskSet matches = *searchTasks(*trace, {"3"});
            std::set<std::pair<Ticks, TaskId>> expected;
            for (const TaskId id : idsBelow<TaskId>(trace->taskCount()))
                if (trace->attributeOf(id, "n") == Value(std::int64_t{3}))
                    expected.emplace(trace->task(id).start, id);
            RC_ASSERT(matches.size() == expected.size());
            std::optional<TaskId> current;
            for (const auto [rank, task] : expected | std::views::values | std::views::enumerate) {
                RC_ASSERT(nextMember(*trace, matches, current, trace->origin(), false) == task);
                RC_ASSERT(!current || nextMember(*trace, matches, task, 0, true) == current);
                RC_ASSERT(std::cmp_equal(rankInTime(*trace, matches, task), rank));
                current = task;
            }
        }));
    }

    void counterExtremesAgreeWithAScan() {
        QVERIFY(rc::check([] {
            std::vector<CounterSample> samples;
            for (const int value : *rc::gen::scale(6, rc::gen::nonEmpty<std::vector<short>>()))
                samples.push_back({2 * std::ssize(samples), 1.0 * value});
            const auto time = [&] {
                return *rc::gen::resize(100, rc::gen::inRange<Ticks>(0, 2 * std::ssize(samples)));
            };
            const auto [start, end] = std::ranges::minmax({time(), time()});
            const auto [lowest, highest] =
                std::ranges::minmax(std::span(samples).first(end / 2 + 1).subspan(start / 2) |
                                    std::views::transform(&CounterSample::value));
            const ValueRange found = *CounterPyramid(samples).over({start, end});
            RC_ASSERT(found.lowest == lowest && found.highest == highest);
        }));
    }

    void searchModes() {
        const auto trace =
            loadText(R"([{"ph":"X","name":"aclnnAdd_Add","ts":0,"dur":1},{"ph":"X","name":"padding","ts":1,"dur":1},
            {"ph":"X","name":"copy","ts":2,"dur":1,"args":{"op":"a.d"}}])")
                ->trace;
        CHECK_EQ(searchTasks(*trace, {"add"})->size(), 2);
        CHECK_EQ(searchTasks(*trace, {"add", true})->size(), 1);
        CHECK_EQ(searchTasks(*trace, {"add", false, true})->size(), 1);
        CHECK_EQ(searchTasks(*trace, {"a.d"})->size(), 1);
        CHECK_EQ(searchTasks(*trace, {"a.d", false, false, true})->size(), 3);
        QVERIFY(!searchTasks(*trace, {"(", false, false, true}));
    }

    void singleNanosecondsStayApartFarFromZero() {
        constexpr Ticks far = 1'800'000'000'000'000'123;
        Viewport viewport = Viewport::around({0, far + 100});
        while (viewport.length() > 8)
            viewport = viewport.centredOn(far).zoomed(0.1, 0.5);
        CHECK_EQ(viewport.shareOf(far + 1) - viewport.shareOf(far), 0.125);
        CHECK_EQ(viewport.timeAt(0.625), far + 1);
    }
};

const bool isRegistered = registerSuite<TimelineTest>();

#include "timeline_test.moc"
