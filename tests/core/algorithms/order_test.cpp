#include "core/algorithms/deadlock.h"
#include "core/algorithms/hazards.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

using namespace npuscope;
using namespace npuscope::test;

namespace {

using Link = HappensBefore::Link;
using Matrix = std::vector<std::vector<bool>>;

std::uint32_t below(std::uint32_t bound) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0U, bound));
}

struct RandomOrder {
    std::vector<std::uint32_t> lanes;
    std::vector<Link> links;

    /// More lanes than one block of a sweep holds. Links that all point forward close no cycle.
    explicit RandomOrder(bool pointsForward) : lanes(2 + below(70)) {
        const std::uint32_t laneCount = 1 + below(40);
        for (std::uint32_t& lane : lanes)
            lane = below(laneCount);
        for (std::uint32_t left = below(pointsForward ? 120 : 25); left > 0; --left) {
            Link link{below(lanes.size()), below(lanes.size())};
            if (pointsForward && link.from > link.to)
                std::swap(link.from, link.to);
            if (link.from != link.to)
                links.push_back(link);
        }
    }

    Matrix closure() const {
        Matrix reaches(lanes.size(), std::vector<bool>(lanes.size()));
        for (std::size_t from = 0; from < lanes.size(); ++from)
            for (std::size_t to = from + 1; to < lanes.size(); ++to)
                reaches[from][to] = lanes[from] == lanes[to];
        for (const Link link : links)
            reaches[link.from][link.to] = true;
        for (std::size_t via = 0; via < lanes.size(); ++via)
            for (auto& row : reaches)
                for (std::size_t to = 0; row[via] && to < lanes.size(); ++to)
                    row[to] = row[to] || reaches[via][to];
        return reaches;
    }

    LaneProgram program() const {
        LaneProgram program;
        for (std::size_t count = 0; count < links.size(); ++count)
            program.addKey(LaneProgram::KeyKind::Counting);
        for (std::uint32_t step = 0; step < lanes.size(); ++step) {
            program.addStep(lanes[step], 1);
            for (std::uint32_t key = 0; key < links.size(); ++key) {
                if (links[key].to == step)
                    program.waitFor(key);
                if (links[key].from == step)
                    program.signal(key);
            }
        }
        return program;
    }
};

} // namespace

class OrderTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void happensBeforeIsTheClosure() {
        QVERIFY(rc::check([] {
            const RandomOrder random(true);
            const Matrix reaches = random.closure();
            std::vector<Link> questions;
            const std::uint32_t first = below(random.lanes.size());
            for (std::uint32_t from = first; from < random.lanes.size(); ++from)
                for (std::uint32_t to = 0; to < random.lanes.size(); ++to)
                    questions.push_back({from, to});
            const std::vector answers = HappensBefore(random.lanes, random.links).answer(questions);
            for (const auto [question, answer] : std::views::zip(questions, answers))
                RC_ASSERT((answer == 1) == reaches[question.from][question.to]);
        }));
    }

    void withoutItsRedundantLinksAnOrderIsTheSameAndHasNoneToSpare() {
        QVERIFY(rc::check([] {
            RandomOrder random(true);
            const Matrix reaches = random.closure();
            const std::vector redundant = HappensBefore(random.lanes, random.links).redundantLinks();
            for (const std::uint32_t index : redundant | std::views::reverse)
                random.links.erase(random.links.begin() + index);
            RC_ASSERT(random.closure() == reaches);
            if (random.links.empty())
                return;
            random.links.erase(random.links.begin() + below(random.links.size()));
            RC_ASSERT(random.closure() != reaches);
        }));
    }

    void aDeadlockIsFoundExactlyWhereThereIsACycle() {
        QVERIFY(rc::check([] {
            const RandomOrder random(false);
            const Matrix reaches = random.closure();
            bool hasCycle = false;
            for (std::size_t step = 0; step < reaches.size(); ++step)
                hasCycle |= reaches[step][step];
            const auto [execution, stalls] = executeThroughStalls(random.program());
            RC_ASSERT(stalls.cycles.empty() != hasCycle);
            RC_ASSERT(stalls.starved.empty() && execution.blocked.empty());
            RC_ASSERT(execution.pairs.size() + stalls.cycles.size() == random.links.size());
            for (const Deadlocks::Cycle& cycle : stalls.cycles) {
                for (const auto [index, need] : std::views::enumerate(cycle)) {
                    const std::uint32_t next = cycle[(index + 1) % cycle.size()].wait;
                    RC_ASSERT(random.links[need.key] == (Link{need.signal, need.wait}));
                    RC_ASSERT(random.lanes[next] == random.lanes[need.signal] && next <= need.signal);
                }
            }
        }));
    }

    void aWaitWithNoSignalIsStarvedAndThoseBehindItAreNotBlamed() {
        LaneProgram program;
        const std::uint32_t lost = program.addKey(LaneProgram::KeyKind::Counting);
        const std::uint32_t late = program.addKey(LaneProgram::KeyKind::Counting);
        program.addStep(0, 1);
        program.waitFor(late);
        program.addStep(1, 1);
        program.waitFor(lost);
        program.signal(late);
        const Deadlocks stalls = findDeadlocks(program, execute(program));
        CHECK_EQ(stalls.starved.size(), 1);
        CHECK_EQ(stalls.starved.front().key, lost);
        QVERIFY(stalls.cycles.empty());
    }

    void hazardsAreRealAndNoneMeansThatThereAreNone() {
        QVERIFY(rc::check([] {
            const RandomOrder random(true);
            const Matrix reaches = random.closure();
            std::vector<MemoryAccess> accesses(below(14));
            for (MemoryAccess& access : accesses) {
                const std::uint32_t begin = below(12);
                access = {below(random.lanes.size()), below(2), begin, begin + below(5), below(3) == 0};
            }
            const auto conflict = [&](const MemoryAccess& left, const MemoryAccess& right) {
                return left.buffer == right.buffer && (left.writes || right.writes) && left.step != right.step &&
                       std::max(left.begin, right.begin) < std::min(left.end, right.end) &&
                       !reaches[left.step][right.step] && !reaches[right.step][left.step];
            };
            bool hasConflict = false;
            for (const auto [left, right] : std::views::cartesian_product(accesses, accesses))
                hasConflict |= conflict(left, right);
            const std::vector hazards = findHazards(HappensBefore(random.lanes, random.links), accesses);
            RC_ASSERT(hazards.empty() != hasConflict);
            for (const Hazard hazard : hazards)
                RC_ASSERT(conflict(accesses[hazard.first], accesses[hazard.second]));
        }));
    }
};

const bool isRegistered = registerSuite<OrderTest>();

#include "order_test.moc"
