#include "core/base/translation.h"
#include "core/collective/node_text.h"
#include "core/collective/review.h"

#include <format>

namespace npuscope::hccl {
namespace {

void reportFaults(const TaskGraph& graph, std::span<const DataFlow::Fault> all, CheckResult& review) {
    for (const bool isCopy : {false, true}) {
        std::vector<DataFlow::Fault> faults;
        std::ranges::copy_if(all, std::back_inserter(faults), [=](const DataFlow::Fault& fault) {
            return (fault.flaw == Origins::ReductionError::None) == isCopy;
        });
        const char* const kind = isCopy ? "undefined_source" : "wrong_result";
        const Severity severity = isCopy ? Severity::Warning : Severity::Error;
        review.addFirstOf(faults.size(), kind, severity, [&](std::size_t index) {
            const auto& [node, bytes, flaw] = faults[index];
            std::string effect = Tr::translate("leaves {} {}", bytes.text(), describe(flaw));
            if (isCopy || flaw == Origins::ReductionError::Undefined)
                effect = Tr::translate("{} {}, which nothing has written",
                                       isCopy ? Tr::translate("copies") : Tr::translate("reduces"), bytes.text());
            review.add(kind, severity, std::format("{} {}", nodeTitle(graph, node), effect), std::array{node});
        });
    }
}

void reportWrongRanges(const TaskGraph& graph, const VerificationResult& outcome, bool isInferred,
                       CheckResult& review) {
    std::vector<const VerificationResult::Range*> wrong;
    for (const VerificationResult::Range& range : outcome.ranges)
        if (!range.isRight)
            wrong.push_back(&range);
    review.addFirstOf(wrong.size(), "wrong_result", Severity::Error, [&](std::size_t index) {
        const VerificationResult::Range& range = *wrong[index];
        std::vector<NodeId> nodes;
        std::string message = Tr::translate("{} holds {}, and in {} should hold {}", range.piece.bytes.text(),
                                            range.holds(), outcome.pattern.text(), outcome.shouldHold(range));
        if (range.piece.writer != none) {
            nodes.push_back(range.piece.writer);
            message += (range.piece.origins.runs.empty() ? Tr::translate("; unwritten bytes were put there by ")
                                                         : Tr::translate("; last written by ")) +
                       nodeTitle(graph, range.piece.writer);
        }
        Annexes evidence;
        evidence.put(std::make_shared<WrongBytes>(range.piece.bytes));
        review.add("wrong_result", Severity::Error, std::move(message), nodes, std::move(evidence));
    });
    if (isInferred && !wrong.empty())
        review.add(
            "inferred_collective", Severity::Notice,
            Tr::translate("no collective fits exactly, and {} fits best; if it is another, name it with --collective",
                          outcome.pattern.text()),
            {});
}

} // namespace

void checkResult(const TaskGraph& graph, const Collective& known, CheckResult& review, const JobContext& job) {
    const auto flow = replay(graph, job);
    if (!flow) {
        review.run.gaps.emplace_back(Tr::translate("the result, since the slices cut each other into too many pieces"));
        return;
    }
    reportFaults(graph, flow->faults, review);
    review.outcome = judge(*flow, known);
    if (!review.outcome) {
        if (known.kind && graph.rankCount > 1 && !graph.moves.empty())
            review.add("wrong_result", Severity::Error, Tr::translate("no rank's OUTPUT is written"), {});
        else
            review.run.gaps.emplace_back(Tr::translate("the result, since no rank's OUTPUT is written"));
        return;
    }
    const CollectiveKind kind = review.outcome->pattern.kind;
    review.run.collective = nameOf(known.kind.value_or(kind));
    reportWrongRanges(graph, *review.outcome, !known.kind, review);
    if (known.kind && known.kind != kind && review.run.verdict() != Verdict::Fail)
        review.add("wrong_result", Severity::Error,
                   Tr::translate("no counts make this {}: not all that is read of INPUT arrives", nameOf(*known.kind)),
                   {});
}

} // namespace npuscope::hccl
