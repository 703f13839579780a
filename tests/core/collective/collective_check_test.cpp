#include "core/collective/ccu_outline.h"
#include "core/collective/log_tables.h"
#include "core/collective/node_text.h"
#include "core/collective/rewrites.h"
#include "core/io/json_document.h"
#include "core/query/checks.h"
#include "tests/support/ccu_logs.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

#include <rapidcheck.h>

#include <bitset>
#include <set>

using namespace npuscope;
using namespace npuscope::test;
using hccl::CheckedLog;
using hccl::Role;
using hccl::TaskGraph;

namespace {

using T = ListedTask;

int between(int least, int most) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

CheckedRun check(std::string_view log, const std::string& collective = {}) {
    return checkDocument(loadText(log, {.collective = collective}), RunScope::Shown).at(0);
}

CheckedRun check(const ListedCollective& listed, const std::string& collective = {}) {
    return check(testCase("Suite.one", listed.listing()), collective);
}

std::shared_ptr<const CheckedLog> logOf(std::string_view text, const std::string& rewrite = {}) {
    return loadText(text, {.variant = rewrite})->annexes.find<CheckedLog>();
}

/// A line for each finding of this kind.
std::string messagesOf(const CheckedRun& run, std::string_view kind) {
    std::string text;
    for (const Finding& finding : run.findings)
        text += finding.kind == kind ? finding.message + "\n" : "";
    return text;
}

std::string replaced(std::string text, std::string_view part, std::string_view with) {
    return text.replace(text.find(part), part.size(), with);
}

/// Each rank's main queue fills its own result, which needs no sync.
ListedCollective direct(int rankCount, const std::function<void(int rank, ListedCollective::Queue&)>& fill) {
    ListedCollective listed;
    for (int rank = 0; rank < rankCount; ++rank)
        fill(rank, listed.ranks.emplace_back(1).front());
    return listed;
}

void addSum(ListedCollective::Queue& queue, int rankCount, std::int64_t offset, const ListedBytes& target) {
    for (int from = 0; from < rankCount; ++from)
        queue.push_back((from == 0 ? T::copy : T::reduce)({from, "INPUT", offset, target.size}, target));
}

/// The names in one queue, in order of their steps.
std::string namesIn(const TaskGraph& graph, std::uint32_t rank, std::string_view queue) {
    std::string names;
    for (const hccl::NodeId node : graph.runningOrder())
        if (graph.rankOf(node) == rank && queueName(graph, graph.queues[graph.nodes[node].queue]) == queue)
            names += (names.empty() ? "" : " ") + nodeName(graph, node);
    return names;
}

std::vector<std::vector<std::string>> resultOf(const TaskGraph& graph) {
    std::vector<std::vector<std::string>> result;
    for (const auto& pieces : replay(graph).value().outputs) {
        result.emplace_back();
        for (const hccl::Piece& piece : pieces)
            result.back().push_back(piece.bytes.text() + piece.origins.text(piece.bytes));
    }
    return result;
}

std::pair<std::string, ListedCollective> randomCollective() {
    const int ranks = between(2, 4);
    if (between(0, 1) == 0) {
        const std::string kind = *rc::gen::element<std::string>("AllReduce", "ReduceScatter", "AllGather");
        return {kind, ListedCollective::ring(kind, ranks, between(1, 2), between(2, 9))};
    }
    const std::string kind = *rc::gen::element<std::string>("AllGather", "AllToAll");
    return {kind, ListedCollective::mesh(kind, ranks, between(2, 9), between(0, 1) == 0 ? "SDMA" : "RDMA")};
}

/// Each signal keeps one queue that posts it and one that waits, so that the pairs do not depend on who is faster.
void breakOneTask(ListedCollective& listed, int freshTopic) {
    auto& queues = listed.ranks[between(0, std::ssize(listed.ranks) - 1)];
    ListedCollective::Queue& queue = queues[between(0, std::ssize(queues) - 1)];
    const int index = between(0, std::ssize(queue) - 1);
    const int fault = between(0, 2);
    if (fault == 0 && index > 0)
        std::swap(queue[index - 1], queue[index]);
    else if (!queue[index].isSync())
        (fault == 1 ? queue[index].source : queue[index].target).offset += between(1, 12);
    else if (fault == 1)
        queue[index].topic = freshTopic;
    else
        queue.erase(queue.begin() + index);
}

/// Runs a listing the slowest way there is, and compares every task with every other.
struct BruteForce {
    struct Ran {
        std::string place;
        ListedTask task;
        std::bitset<512> before;
    };

    std::vector<Ran> ran;
    bool isDeadlocked = false;
    std::size_t leftoverPosts = 0;

    explicit BruteForce(const ListedCollective& listed) {
        std::map<std::pair<int, int>, std::vector<std::size_t>> done;
        for (std::size_t before = 1; std::exchange(before, ran.size()) != ran.size();) {
            isDeadlocked = false;
            for (const auto& [rank, queues] : std::views::enumerate(listed.ranks))
                for (const auto& [queue, tasks] : std::views::enumerate(queues))
                    if (auto& own = done[{rank, queue}]; own.size() < tasks.size()) {
                        tryToRun(rank, queue, tasks[own.size()], own);
                        isDeadlocked = true;
                    }
        }
        for (const auto& posts : m_pending | std::views::values)
            leftoverPosts += posts.size();
    }

    std::set<std::set<std::string>> conflicts() const {
        std::set<std::set<std::string>> pairs;
        for (std::size_t later = 0; later < ran.size(); ++later)
            for (std::size_t earlier = 0; earlier < later; ++earlier)
                if (const ListedTask &a = ran[earlier].task, &b = ran[later].task;
                    !ran[later].before[earlier] &&
                    (a.target.overlaps(b.target) || a.target.overlaps(b.source) || a.source.overlaps(b.target)))
                    pairs.insert(std::set{ran[earlier].place, ran[later].place});
        return pairs;
    }

private:
    void tryToRun(int rank, int queue, const ListedTask& task, std::vector<std::size_t>& own) {
        const bool posts = task.kind == T::Kind::Post;
        const int peer = task.peer < 0 ? rank : task.peer;
        auto& pending = m_pending[{posts ? rank : peer, posts ? peer : rank, task.topic, task.type}];
        std::vector<std::size_t> parents(own.end() - (own.empty() ? 0 : 1), own.end());
        if (task.kind == T::Kind::Wait) {
            if (pending.empty())
                return;
            parents.push_back(pending.front());
            pending.erase(pending.begin());
        } else if (posts) {
            pending.push_back(ran.size());
        }
        Ran now{std::format("(rank {}, queue {}, index {})", rank, queue, own.size()), task};
        for (const std::size_t parent : parents)
            (now.before |= ran[parent].before).set(parent);
        own.push_back(ran.size());
        ran.push_back(now);
    }

    std::map<std::tuple<int, int, int, std::string_view>, std::vector<std::size_t>> m_pending;
};

} // namespace

class CollectiveCheckTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void ringsAndMeshesPassInBothDialectsAndNoRewriteChangesTheirResult() {
        QVERIFY(rc::check([] {
            const auto [kind, listed] = randomCollective();
            const auto log = logOf(testCase("Suite.one", listed.listing(between(0, 1) == 1)), "bilateral");
            RC_ASSERT(log->review().run.verdict() == Verdict::Pass);
            RC_ASSERT(log->review().run.collective == kind);
            const TaskGraph& bilateral = log->shownGraph();
            RC_ASSERT(findDepths(bilateral.nodes.size(), bilateral.allArcs()).cycle.empty());
            RC_ASSERT(resultOf(bilateral) == resultOf(log->listing().graph));
            hccl::CheckResult review;
            checkRaces(bilateral, review, {});
            RC_ASSERT(review.run.findings.empty());
        }));
    }

    void deadlocksLeftoversAndConflictsAgreeWithBruteForce() {
        std::map<std::string, int> seen;
        for (int round = 0; round < 3; ++round)
            QVERIFY(rc::check([&] {
                ListedCollective listed = randomCollective().second;
                for (int fault = 0; fault <= round; ++fault)
                    breakOneTask(listed, 90 + fault);
                const BruteForce expected(listed);
                const CheckedRun run = check(listed);
                std::map<std::string, std::size_t> counts;
                const auto conflicts = expected.conflicts();
                for (const Finding& finding : run.findings) {
                    ++counts[finding.kind];
                    ++seen[finding.kind];
                    std::set<std::string> places;
                    for (const std::string& title : finding.tasks | std::views::transform(run.describeTask))
                        places.insert(title.substr(title.find('(')));
                    RC_ASSERT(finding.kind != "memory_conflict" || conflicts.contains(places));
                }
                RC_ASSERT((counts["deadlock"] + counts["unmatched_wait"] > 0) == expected.isDeadlocked);
                RC_ASSERT((counts["memory_conflict"] > 0) == !conflicts.empty());
                RC_ASSERT(expected.isDeadlocked || counts["unmatched_post"] == expected.leftoverPosts);
            }));
        for (const char* kind : {"deadlock", "unmatched_wait", "unmatched_post", "memory_conflict", "wrong_result"})
            QVERIFY2(seen[kind] > 0, kind);
    }

    void aShiftedSliceNeverPasses() {
        QVERIFY(rc::check([] {
            ListedCollective listed = randomCollective().second;
            std::vector<ListedTask*> transfers;
            for (ListedTask& task : listed.ranks | std::views::join | std::views::join)
                if (!task.isSync())
                    transfers.push_back(&task);
            ListedTask& task = *transfers[between(0, std::ssize(transfers) - 1)];
            (between(0, 1) == 0 ? task.source : task.target).offset += between(1, 12);
            RC_ASSERT(!messagesOf(check(listed), "wrong_result").empty());
        }));
    }

    void noRewriteChangesTheResultOfACcuTask() {
        QVERIFY(rc::check([] {
            const CcuCollective ccu = CcuCollective::allGather(between(2, 4), between(1, 3));
            const bool isV3 = between(0, 1) == 1;
            const auto log = logOf(isV3 ? ccu.vmLog() : ccu.legacyLog(), between(0, 1) == 1 ? "parallel" : "bilateral");
            RC_ASSERT(log->review().run.verdict() == (isV3 ? Verdict::Pass : Verdict::Incomplete));
            RC_ASSERT(log->review().run.collective == "AllGather");
            const TaskGraph& shown = log->shownGraph();
            RC_ASSERT(findDepths(shown.nodes.size(), shown.allArcs()).cycle.empty());
            RC_ASSERT(resultOf(shown) == resultOf(log->listing().graph));
        }));
    }

    void aCcuTaskThatLosesAPostDeadlocksInEveryGraph() {
        QVERIFY(rc::check([] {
            CcuCollective ccu = CcuCollective::allGather(between(2, 3), between(1, 2));
            std::vector<CcuCollective::Step>& steps = ccu.ranks[between(0, 1)];
            auto lost = steps.begin() + between(0, std::ssize(steps) - 2);
            while (lost->task.kind != T::Kind::Post)
                ++lost;
            steps.erase(lost);
            const auto log = logOf(between(0, 1) == 1 ? ccu.vmLog() : ccu.legacyLog(), "bilateral");
            RC_ASSERT((messagesOf(log->review().run, "deadlock") + messagesOf(log->review().run, "unmatched_wait"))
                          .contains("deadlock"));
            const TaskGraph& shown = log->shownGraph();
            for (const auto [from, to] : shown.allArcs())
                RC_ASSERT(shown.nodes[from].runs || !shown.nodes[to].runs);
        }));
    }

    void aDeadlockShowsItsCycleOrItsStarvedWait() {
        ListedCollective listed = ListedCollective::mesh("AllGather", 2, 8);
        for (auto& queues : listed.ranks)
            std::swap(queues[1][1], queues[1][2]);
        const CheckedRun run = check(listed);
        CHECK_EQ(
            messagesOf(run, "deadlock"),
            "deadlock: Wait (rank 0, queue 1, index 1) needs Post (rank 1, queue 1, index 2) for READY, which lies "
            "behind the next wait; Wait (rank 1, queue 1, index 1) needs Post (rank 0, queue 1, index 2) for "
            "READY, which lies behind the first wait\n");
        CHECK_EQ(run.outcome(), "fail: 1 error, 1 notice");

        listed = ListedCollective::mesh("AllGather", 2, 8);
        listed.ranks[1][1].back().topic = 7;
        CHECK_CONTAINS(messagesOf(check(listed), "unmatched_wait"), "(rank 1, queue 0, index 2) waits for topic 0");
        CHECK_CONTAINS(messagesOf(check(listed), "unmatched_post"), "(rank 1, queue 1, index 6) posts topic 7");
    }

    void workerQueuesAndSlicesAreChecked() {
        ListedCollective listed = ListedCollective::mesh("AllGather", 2, 8);
        listed.ranks[0][1].push_back(T::copy({0, "INPUT", 0, 0}, {0, "OUTPUT", 0, 0}));
        CHECK_EQ(check(listed).verdict(), Verdict::Pass);
        listed.ranks[0][1].push_back(T::copy({0, "SCRATCH", 0, 8}, {0, "SCRATCH", 6, 8}));
        CHECK_CONTAINS(messagesOf(check(listed), "missing_sync"), "(rank 0, queue 1, index 8) ends a worker queue");
        CHECK_CONTAINS(messagesOf(check(listed), "bad_slice"), "overlap in rank 0 SCRATCH [6, 8)");
        const std::string underflow = replaced(listed.listing(), "offset=6", "offset=18446744073709551608");
        CHECK_CONTAINS(messagesOf(check(underflow), "bad_slice"), "no buffer can hold");

        const std::string layout =
            vmLine("[Init MemLayout] rank1, bufType= 1, startAddr=9, size=4096, globalOffset= 0");
        CHECK_CONTAINS(messagesOf(check(layout + CcuCollective::allGather(2, 1).vmLog()), "bad_slice"),
                       "uses rank 1 OUTPUT [4096, 8192), and the buffer has only 4,096 bytes");
    }

    void aConflictNamesBothTasksTheBytesAndAMap() {
        ListedCollective listed = ListedCollective::mesh("AllGather", 2, 8);
        std::swap(listed.ranks[1][0][0], listed.ranks[1][0][1]);
        listed.ranks[0][1][3].source.offset = 4;
        CHECK_EQ(
            messagesOf(check(listed), "memory_conflict"),
            "LocalCopy (rank 1, queue 0, index 1) writes [0, 8) and Read (rank 0, queue 1, index 3) reads [4, 12), "
            "and nothing orders them; both touch rank 1 INPUT_CCL [4, 8). Map of [0, 12), X for both: "
            "[1111XXXX2222]\n");
    }

    void everyCollectiveIsInferred() {
        const auto patternOf = [](const ListedCollective& listed) {
            const auto log = logOf(listed.listing());
            return log->review().outcome->pattern.text() + ": " + std::string(nameOf(log->review().run.verdict()));
        };
        const std::array<std::int64_t, 4> starts{0, 4, 12, 14};
        const auto sizeOf = [&](int rank) { return starts[rank + 1] - starts[rank]; };
        CHECK_EQ(patternOf(direct(
                     3, [](int rank, auto& queue) { addSum(queue, rank == 1 ? 3 : 0, 0, {rank, "OUTPUT", 0, 8}); })),
                 "Reduce of 8 bytes to rank 1: pass");
        CHECK_EQ(patternOf(direct(3,
                                  [](int rank, auto& queue) {
                                      queue = {T::copy({2, "INPUT", 8L * rank, 8}, {rank, "OUTPUT", 0, 8})};
                                  })),
                 "Scatter of 8 bytes for each rank, from rank 2: pass");
        CHECK_EQ(patternOf(direct(
                     3, [](int rank, auto& queue) { queue = {T::copy({2, "INPUT", 0, 8}, {rank, "OUTPUT", 0, 8})}; })),
                 "Broadcast of 8 bytes from rank 2: pass");
        CHECK_EQ(patternOf(direct(3,
                                  [](int rank, auto& queue) {
                                      queue.assign(rank != 1, T::copy({1, "INPUT", 0, 8}, {rank, "INPUT", 0, 8}));
                                  })),
                 "Broadcast of 8 bytes from rank 1, in place: pass");
        CHECK_EQ(patternOf(direct(2,
                                  [](int rank, auto& queue) {
                                      queue.assign(rank, T::copy({0, "INPUT", 0, 8}, {1, "OUTPUT", 0, 8}));
                                  })),
                 "SendRecv of 8 bytes from rank 0 to rank 1: pass");
        CHECK_EQ(
            patternOf(direct(
                3, [&](int rank, auto& queue) { addSum(queue, 3, starts[rank], {rank, "OUTPUT", 0, sizeOf(rank)}); })),
            "ReduceScatterV: pass");
        CHECK_EQ(patternOf(direct(3,
                                  [&](int rank, auto& queue) {
                                      for (int from = 0; from < 3; ++from)
                                          queue.push_back(T::copy({from, "INPUT", 0, sizeOf(from)},
                                                                  {rank, "OUTPUT", starts[from], sizeOf(from)}));
                                  })),
                 "AllGatherV: pass");
        CHECK_EQ(patternOf(direct(3,
                                  [&](int rank, auto& queue) {
                                      for (int from = 0; from < 3; ++from)
                                          queue.push_back(T::copy({from, "INPUT", starts[rank], sizeOf(rank)},
                                                                  {rank, "OUTPUT", from * sizeOf(rank), sizeOf(rank)}));
                                  })),
                 "AllToAllV: pass");
    }

    void aWrongResultSaysWhatTheBytesHoldAndShouldHold() {
        ListedCollective listed = direct(3, [](int rank, auto& queue) { addSum(queue, 3, 0, {rank, "OUTPUT", 0, 8}); });
        CHECK_CONTAINS(messagesOf(check(listed, "AllReduce,bytes=12"), "wrong_result"),
                       "rank 2 OUTPUT [8, 12) holds nothing");
        CHECK_EQ(check(listed, "reduce_scatter").verdict(), Verdict::Fail);
        CHECK_EQ(check(listed, "Reduce,root=2").verdict(), Verdict::Pass);
        CHECK_EQ(check(listed, "AllReduce,op=max").verdict(), Verdict::Fail);
        listed.ranks[1][0][1].source.size = listed.ranks[1][0][1].target.size = 6;
        CHECK_EQ(messagesOf(check(listed), "wrong_result"),
                 "rank 1 OUTPUT [6, 8) holds the sum of INPUT [6, 8) of ranks 0, 2, and in AllReduce of 8 bytes should "
                 "hold the sum of INPUT [6, 8) of ranks 0-2; last written by ReadReduce (rank 1, queue 0, index 2)\n");
        listed.ranks[0][0].push_back(listed.ranks[0][0].back());
        listed.ranks[2][0].back().reduceOp = 2;
        CHECK_CONTAINS(messagesOf(check(listed), "wrong_result"),
                       "index 3) leaves rank 0 OUTPUT [0, 8) with an origin counted twice");
        CHECK_CONTAINS(messagesOf(check(listed), "wrong_result"), "reduced by different operations");

        ListedCollective unstaged = ListedCollective::mesh("AllGather", 2, 8);
        unstaged.ranks[1][0][0].target.offset = 8;
        CHECK_CONTAINS(messagesOf(check(unstaged), "wrong_result"),
                       "rank 0 OUTPUT [8, 16) holds nothing, and in AllGather");

        ListedCollective cutShort = ListedCollective::mesh("AllToAll", 3, 8);
        cutShort.ranks[2][0].pop_back();
        CHECK_CONTAINS(messagesOf(check(cutShort), "wrong_result"), "rank 2 OUTPUT [16, 24) holds nothing");
    }

    void bytesAreTracedAcrossRanks() {
        const DocumentPtr document = loadText(ListedCollective::ring("ReduceScatter", 3, 1, 8).listing());
        const auto traced = hccl::TracedBytes::of(document, {0, hccl::Buffer::Output, 0, 2, 3});
        Lines hops;
        for (std::size_t row = 0; row < traced.hops.rowCount; ++row)
            hops.push_back(std::get<std::string>(traced.hops.cell(row, 1)) + " " +
                           std::get<std::string>(traced.hops.cell(row, 2)));
        CHECK_EQ(hops,
                 Lines{"rank 0 INPUT [2, 5) copy", "rank 1 INPUT [2, 5) copy", "rank 2 INPUT [2, 5) copy",
                       "rank 1 INPUT_CCL [2, 5) sum", "rank 2 INPUT_CCL [2, 5) sum", "rank 0 INPUT_CCL [2, 5) copy"});
        CHECK_EQ(traced.summary(), "6 steps from rank 0 INPUT [2, 5), rank 1 INPUT [2, 5), rank 2 INPUT [2, 5).");
    }

    void theBilateralRewriteMirrorsTransfersBetweenShadowSyncs() {
        const auto reads = logOf(ListedCollective::mesh("AllGather", 2, 8).listing(), "bilateral");
        CHECK_EQ(namesIn(reads->shownGraph(), 1, "Queue 2 (for rank 0)"),
                 "LocalWaitFrom LocalWaitFromShadow BeingRead LocalPostToShadow");
        CHECK_EQ(namesIn(reads->shownGraph(), 1, "Queue 1"),
                 "LocalWaitFrom Post LocalPostToShadow Wait Read Post LocalWaitFromShadow Wait LocalPostTo");
        const auto writes = logOf(ListedCollective::mesh("AllGather", 2, 8, "RDMA").listing(), "bilateral");
        CHECK_CONTAINS(namesIn(writes->shownGraph(), 0, "Queue 2 (for rank 1)"),
                       "LocalWaitFrom Write Post LocalPostTo");
        CHECK_CONTAINS(namesIn(writes->shownGraph(), 0, "Queue 2 (for rank 1)"), "BeingWritten");
    }

    void blocksFollowTheirCcuTasksAndTheirQueuesRunSideBySide() {
        const auto copy = [](const char* from, const char* to) {
            return std::format("LocalCopy[{}]", T::copy({0, from, 0, 8}, {0, to, 0, 8}).parts(0).second);
        };
        const auto queue = [](int number, const Lines& tasks) {
            std::string text = std::format("stream/queue id is {}\nccu single queue head", number);
            for (const std::string& task : tasks)
                text += std::format("[0x10]{}\n", task);
            return text;
        };
        const std::string post = "LocalPostTo[topicId=1]";
        const std::string wait = "LocalWaitFrom[topicId=1]";
        const std::string log = "[rankId:0, queueId:0, index:0] [CCU GRAPH]: a\n[rankId:0, queueId:0, index:1] [CCU "
                                "GRAPH]: b\nrank id is 0\n" +
                                queue(0, {wait}) + queue(1, {copy("INPUT", "SCRATCH"), post}) + "rank id is 0\n" +
                                queue(0, {copy("SCRATCH", "OUTPUT"), post, wait});
        const auto read = logOf(log);
        CHECK_EQ(namesIn(read->shownGraph(), 0, "Queue 0"),
                 "CcuGraph CcuStart LocalWaitFrom CcuEnd CcuGraph CcuStart LocalCopy LocalPostTo LocalWaitFrom CcuEnd");
        CHECK_EQ(namesIn(read->shownGraph(), 0, "Queue 0.1"), "LocalCopy LocalPostTo");
        CHECK_EQ(read->review().run.outcome(), "incomplete: 1 notice");
        CHECK_EQ(read->review().run.pairs, 2);
    }

    void theParallelRewriteHasALegacyAndAV3Form() {
        const CcuCollective ccu = CcuCollective::allGather(2, 2);
        const auto legacy = logOf(ccu.legacyLog(), "bilateral");
        CHECK_EQ(namesIn(legacy->shownGraph(), 0, "Queue 0.1 (loop)"),
                 "LocalWaitFrom LoopStart LocalPostTo LocalWaitFrom LocalPostTo LocalWaitFrom LoopEnd LocalPostTo");
        CHECK_EQ(namesIn(legacy->shownGraph(), 0, "Queue 0.3 (transfer)"), "LocalWaitFrom Write LocalPostTo");
        CHECK_EQ(namesIn(legacy->shownGraph(), 0, "Queue 0.8 (for rank 1)"),
                 "LocalWaitFromShadow BeingWritten LocalPostToShadow");
        const auto v3 = logOf(ccu.vmLog(), "parallel");
        CHECK_EQ(v3->shownGraph().nodes.size(), v3->listing().graph.nodes.size());
        CHECK_EQ(namesIn(v3->shownGraph(), 0, "Stream 0.2 (loop)"), "LoopStart LocalWaitFrom LocalWaitFrom LoopEnd");
        CHECK_EQ(namesIn(v3->shownGraph(), 0, "Stream 0"),
                 "CcuGraph CcuStart Post Wait LocalWaitFrom Post Wait CcuEnd");
    }

    void onlyTheParallelGraphShowsThatLoopsShareASlotOrARegister() {
        CcuCollective ccu = CcuCollective::allGather(2, 2);
        for (CcuCollective::Step& step : ccu.ranks[1])
            step.cke = step.cke == 11 ? 10 : step.cke;
        CHECK_CONTAINS(messagesOf(check(ccu.vmLog()), "notify_reuse"), "may use CKE 10 mask 0x1 again");
        ccu = CcuCollective::allGather(2, 2);
        for (CcuCollective::Step& step : ccu.ranks[1])
            for (ListedBytes* bytes : {&step.task.source, &step.task.target})
                bytes->offset = bytes->buffer == "MS" ? 0 : bytes->offset;
        for (const std::string& log : {ccu.vmLog(), ccu.legacyLog()})
            CHECK_CONTAINS(messagesOf(check(log), "memory_conflict"), "both touch rank 1 MS [0, 4096)");
    }

    void aLeftoverCcuPostIsAWarningUnlessItEndsATransfer() {
        CcuCollective ccu = CcuCollective::allGather(2, 1);
        ccu.ranks[0].insert(ccu.ranks[0].begin(), {T::post(0xffff), 192});
        CHECK_EQ(check(ccu.vmLog()).outcome(), "pass: 1 warning, 1 notice");
        std::erase_if(ccu.ranks[1], [](const auto& step) { return step.cke == 2 && step.task.kind == T::Kind::Wait; });
        CHECK_CONTAINS(messagesOf(check(ccu.vmLog()), "unmatched_post"), "nothing waits for the transfer before it");
    }

    void dumpsGiveTheGraphThatTheRewriteMakes() {
        const auto log = logOf(CcuCollective::allGather(3, 2).vmLog(), "parallel");
        const TaskGraph& graph = log->shownGraph();
        const TemporaryDirectory scratch;
        scratch.write(
            "insight/manifest.json",
            Json{{"success", true}, {"op_param", {{"cmd_type", 6}, {"data_type", 4}, {"data_count", 2048}}}}.dump());
        scratch.write("insight/graph/graph.msgpack", insightDumpOf(graph));
        for (const auto& path : {scratch.path("insight"), scratch.write("TaskGraph_1.dot", dotDumpOf(graph))}) {
            const DocumentPtr document = load({{path}, {.variant = "bilateral"}});
            const CheckedRun run = checkDocument(document, RunScope::All).at(0);
            CHECK_EQ(std::tuple(run.verdict(), run.collective, run.tasks, run.pairs),
                     std::tuple(Verdict::Pass, "AllGather", graph.nodes.size(), graph.pairs.size()));
            CHECK_EQ(document->variants.names, Lines{"parallel", "bilateral"});
            CHECK_EQ(std::ranges::count(document->annexes.find<CheckedLog>()->shownGraph().nodes, Role::Mirror,
                                        &hccl::Node::role),
                     6);
        }
        TaskGraph cyclic = graph;
        cyclic.order.push_back({graph.pairs.front().to, graph.pairs.front().from});
        CHECK_CONTAINS(messagesOf(check(dotDumpOf(cyclic)), "deadlock"), "Wait (rank 1");
        CHECK_CONTAINS(errorOfText(insightDumpOf(graph).substr(0, 900)), "byte 901: it is not valid MessagePack");
        CHECK_CONTAINS(errorOfText("\202\247data_id\240\245edges" + std::string(100'000, '\221')),
                       "nests deeper than the limit of 32");
    }

    void theIterationsOfAMergedLoopShareASlot() {
        const auto slice = [](const char* buffer, int offset) {
            return Json{{"rank_id", 0}, {"mem_type", buffer}, {"offset", offset}, {"len", 8}};
        };
        const Json slot = Json::array({slice("MS_CCU", 0), slice("MS_CCU", 0)});
        const auto batch = [](int id, const Json& sources, const Json& targets) {
            return Json{{"id", id},
                        {"lane_id", 0},
                        {"task_type", "BATCH_TRANS_MEM"},
                        {"src_slices", sources},
                        {"dst_slices", targets}};
        };
        std::string bytes;
        Json::to_msgpack(
            {{"graph_model", "v3"},
             {"lanes", Json::array({{{"id", 0}, {"rank_id", 0}, {"stream_id", 0}}})},
             {"edges", Json::array({{{"src", 0}, {"dst", 1}}})},
             {"nodes", Json::array({batch(0, Json::array({slice("INPUT", 0), slice("INPUT", 8)}), slot),
                                    batch(1, slot, Json::array({slice("OUTPUT", 0), slice("OUTPUT", 8)}))})}},
            bytes);
        CHECK_EQ(check(bytes).verdict(), Verdict::Pass);
    }

    void whatTheInputLeavesOutNeverPasses() {
        const std::string whole = ListedCollective::mesh("AllGather", 2, 8).listing();
        const std::string aiv = "[rankId:1, queueId:0, index:4] AivTaskStub[rankId=1, aivStart=0x1, rankPos=0]\n";
        const std::string batches = replaced(CcuCollective::allGather(2, 1).vmLog(), "[TaskTransMem] node=4",
                                             "[TaskBatchTransMem] pairCount=2, node=4");
        for (const auto& [log, gap] : std::initializer_list<std::pair<std::string, std::string>>{
                 {"[ RUN      ] A.cut\n" + whole, "the log ends inside this case"},
                 {replaced(whole, "index:3] LocalCopy", "index:4] LocalCopy"), "skip a task (first at line 8)"},
                 {replaced(whole, "LocalCopy[src", "LocalTwirl[src"), "could not be read"},
                 {whole + aiv, "1 AIV or unreadable task"},
                 {CcuCollective::allGather(2, 1).vmLog(false), "the inside of 2 CCU tasks"},
                 {CcuCollective::allGather(2, 1).legacyLog(), "a guess"},
                 {batches, "the first slices of 1 batch"}}) {
            const CheckedRun run = check(log);
            CHECK_EQ(run.verdict(), Verdict::Incomplete);
            CHECK_CONTAINS(run.gaps.front(), gap);
        }
        const TemporaryDirectory folder;
        folder.write("a.log", whole);
        folder.write("b.log", whole);
        CHECK_CONTAINS(checkDocument(loadPath(folder.path()), RunScope::All).at(0).gaps.at(0),
                       "1 other file beside a.log");
        const std::string failed = replaced(CcuCollective::allGather(2, 1).vmLog(false), "Success", "failed");
        CHECK_EQ(check(failed).verdict(), Verdict::Fail);
        CHECK_CONTAINS(errorOfText(replaced(whole, "remoteRank=1", "remoteRank=70000")),
                       "line 12: rank 70000 is past the limit");
        CHECK_CONTAINS(errorOfText(testCase("A.quiet", "")), "EnableTaskPrint");
    }

    void aLogIsTheSameHoweverItWasSaved() {
        const std::string clean = testCase("Suite.one", ListedCollective::ring("AllReduce", 3, 2, 8).listing(true));
        const auto withLines = [&](const QString& before, const QString& after) {
            return (before + QString::fromStdString(clean).replace("\n", after + "\n" + before)).toStdString();
        };
        const QString wide = QChar(QChar::ByteOrderMark) + QString::fromStdString(clean);
        for (const std::string& saved :
             {withLines("", "\r"), "\xef\xbb\xbf" + clean, withLines("\x1b[0;32m", "\x1b[m"), withLines("12: ", ""),
              withLines("[2026-01-01T00:00:00Z] ", "\nsomething else"), std::string(40'000, '.') + "\n" + clean,
              std::string(reinterpret_cast<const char*>(wide.utf16()), 2 * wide.size())}) {
            CHECK_EQ(describeTasks(*loadText(saved)->trace), describeTasks(*loadText(clean)->trace));
            CHECK_EQ(check(saved).name + check(saved).outcome(), "Suite.onepass: 1 notice");
        }
    }

    void microcodeIsListedWithItsLaunchesLoopsAndMasks() {
        const auto line = [](int process, std::string_view text) {
            return std::format("[info][PID:{0}][TID:{0}][stub.cc][Print] [HCCL-VM-HCCL_LOG][ccu.cc:1] [{0}]{1}\n",
                               process, text);
        };
        const std::string text = line(8, "allRank= 2, curRank= 1.") +
                                 line(8, "CcuInstrInfo: startInstrId = 0, instrCount = 5, missionStartInstrId = 1") +
                                 line(8, "0: Wait CKE[0:0000], Trans LocMem[1:2] To LocMS[1:0], Set CKE[4:0001]") +
                                 line(9, "1: of another process") + line(8, "1: Wait CKE[256:000a], Set CKE[0:0000]") +
                                 line(8, "2: LoopGroup From startLoopInstrId[3] with loopGroupXn[1]") +
                                 line(8, "3: Loop From startInstrId[0] to endInstrId[0] with loopXn[2]") +
                                 line(8, "[LogCcuTaskInfo] start ccu task, dieId[1], missionId[2], execMissionId[0], "
                                         "instStartId[1], instCnt[4]") +
                                 CcuCollective::allGather(2, 1).vmLog(false);
        Lines rows;
        for (const hccl::OutlineRow& row : outlineOf(*logOf(text), 1))
            rows.push_back(std::string(row.depth, ' ') + row.title);
        CHECK_EQ(rows, Lines{"Launches", " Die 1, mission 2", "Loops", " Loop group 2", "  Loop 3", "   0 transfer",
                             "Masks", " CKE 4", "  0 sets 0x1", " CKE 256", "  1 waits for 0xa", "Microcode",
                             " 0 transfer", " 1 wait", " 2 loop group", " 3 loop"});
        CHECK_CONTAINS(describeDiagnostics(*loadText(text)), "a line of microcode is missing");
    }
};

const bool isRegistered = registerSuite<CollectiveCheckTest>();

#include "collective_check_test.moc"
