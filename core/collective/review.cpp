#include "core/collective/review.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/collective/rewrites.h"

#include <set>

namespace npuscope::hccl {
namespace {

/// What the listing has of each kind that decides which checks can run.
struct Census {
    std::size_t tasks = 0;
    std::set<std::uint32_t> queues;
    std::size_t closedCcuTasks = 0;
    std::size_t opaque = 0;
    std::size_t partial = 0;
    std::size_t stuck = 0;
    bool hasBareMasks = false;

    explicit Census(const Listing& listing) {
        std::set<NodeId> opened;
        for (const Node& node : listing.graph.nodes) {
            tasks += node.maker == NodeOrigin::Listing ? 1 : 0;
            queues.insert(node.queue);
            closedCcuTasks += node.role == Role::CcuTask ? 1 : 0;
            opaque += node.role == Role::Opaque ? 1 : 0;
            partial += node.isPartial ? 1 : 0;
            stuck += node.runs ? 0 : 1;
            hasBareMasks = hasBareMasks || node.signal.kind == Signal::Kind::BareMask;
            if (node.ccuTask != none)
                opened.insert(node.ccuTask);
        }
        closedCcuTasks -= opened.size();
        // In a log, the block of a CCU task is listed in its stead.
        tasks -= listing.isDump ? 0 : opened.size();
    }

    bool showsAllData() const { return tasks > 0 && closedCcuTasks + opaque + partial == 0; }
};

void noteGaps(const Census& census, std::vector<std::string>& gaps) {
    if (census.tasks == 0)
        gaps.emplace_back(Tr::translate("everything, since no task is listed"));
    if (census.closedCcuTasks > 0)
        gaps.push_back(Tr::translate("the inside of {} and the result, since the log has no listing of their queues",
                                     Tr::translatePlural("{} CCU task", census.closedCcuTasks)));
    if (census.opaque > 0)
        gaps.push_back(Tr::translate("what {} may do to memory and to the result, since the listing does not say",
                                     Tr::translatePlural("{} AIV or unreadable task", census.opaque)));
    if (census.partial > 0)
        gaps.push_back(
            Tr::translate("the result, and conflicts past the first slices of {}; the insight dump has them all",
                          Tr::translatePlural("{} batch", census.partial, "{} batches")));
    if (census.hasBareMasks)
        gaps.emplace_back(Tr::translate("the pairing of CCU masks, which is a guess since the listing names no CKE"));
    if (census.stuck > 0)
        gaps.push_back(Tr::translate("the result, and the {} that the deadlock keeps from running",
                                     Tr::translatePlural("{} task", census.stuck)));
}

void compareWithChecker(const Listing& listing, const Census& census, CheckResult& review) {
    const CheckerVerdict& checker = listing.checker;
    CheckedRun& run = review.run;
    if (checker.passed.has_value())
        run.checkerVerdict = *checker.passed ? Tr::translate("pass") : Tr::translate("fail");
    // The checker knew the registers that we had to guess.
    if (checker.passed == true && census.hasBareMasks)
        for (Finding& finding : run.findings)
            finding.severity = std::min(finding.severity, Severity::Warning);
    if (checker.passed == false && run.verdict() != Verdict::Fail)
        review.add("checker_error", run.gaps.empty() ? Severity::Warning : Severity::Error,
                   Tr::translate("HCCL's checker failed this graph, for a reason that the listing does not show") +
                       (checker.reason.empty() ? "" : ": " + checker.reason),
                   {});
}

} // namespace

void CheckResult::add(std::string_view kind, Severity severity, std::string message, std::span<const NodeId> nodes,
                      Annexes evidence) {
    Finding& finding = run.findings.emplace_back(std::string(kind), severity, std::move(message));
    for (const NodeId node : nodes)
        finding.tasks.push_back(TaskId{node});
    finding.evidence = std::move(evidence);
}

void CheckResult::addFirstOf(std::size_t count, std::string_view kind, Severity severity,
                             const std::function<void(std::size_t)>& addOne) {
    constexpr std::size_t mostListed = 1000;
    for (std::size_t index = 0; index < std::min(count, mostListed); ++index)
        addOne(index);
    if (count > mostListed)
        add(kind, severity,
            Tr::translate("and {} of this kind", Tr::translatePlural("{} more finding", count - mostListed)), {});
}

CheckResult reviewListing(Listing& listing, const Collective& wanted, const JobContext& job) {
    TaskGraph& graph = listing.graph;
    const UnmatchedSyncs leftovers = listing.isDump ? auditPairs(graph) : pairSignals(graph);
    const Census census(listing);
    CheckResult review{{.name = listing.name,
                        .ranks = graph.rankCount,
                        .queues = census.queues.size(),
                        .tasks = census.tasks,
                        .pairs = graph.pairs.size(),
                        .gaps = listing.gaps}};
    noteGaps(census, review.run.gaps);

    reportLeftovers(graph, leftovers, review);
    checkWorkerQueues(graph, review);
    checkSlices(listing, review);
    if (listing.isDump || !std::ranges::contains(graph.nodes, Role::CcuStart, &Node::role))
        checkRaces(graph, review, job);
    else
        checkRaces(parallelise(graph), review, job);

    Collective known = listing.stated;
    if (wanted.kind && wanted.kind != known.kind)
        known = {wanted.kind};
    known.bytes = wanted.bytes ? wanted.bytes : known.bytes;
    known.root = wanted.root ? wanted.root : known.root;
    known.reduction = wanted.reduction ? wanted.reduction : known.reduction;
    if (known.kind)
        review.run.collective = nameOf(*known.kind);
    review.knowsDataFlow = census.showsAllData() && census.stuck == 0;
    if (review.knowsDataFlow)
        checkResult(graph, known, review, job);
    compareWithChecker(listing, census, review);
    return review;
}

} // namespace npuscope::hccl
