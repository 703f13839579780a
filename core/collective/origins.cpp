#include "core/collective/origins.h"

#include "core/base/translation.h"

#include <format>

namespace npuscope::hccl {

Origins Origins::movedBy(std::int64_t distance) const {
    Origins moved = *this;
    for (Run& run : moved.runs)
        run.shift -= distance;
    return moved;
}

Origins Origins::reducedWith(const Origins& other, ReduceOp op) const {
    Origins united{.reduction = op, .flaw = flaw == ReductionError::None ? other.flaw : flaw};
    const auto spoil = [&](ReductionError found) {
        united.flaw = united.flaw == ReductionError::None ? found : united.flaw;
    };
    if (runs.empty() || other.runs.empty())
        spoil(ReductionError::Undefined);
    if (reduction.value_or(op) != op || other.reduction.value_or(op) != op)
        spoil(ReductionError::MixedOps);

    std::vector<Run> all(runs.size() + other.runs.size());
    std::ranges::merge(runs, other.runs, all.begin());
    for (const Run& run : all) {
        Run* const last = united.runs.empty() ? nullptr : &united.runs.back();
        if (!last || last->shift != run.shift || last->firstRank + last->rankCount < run.firstRank) {
            united.runs.push_back(run);
            continue;
        }
        if (last->firstRank + last->rankCount > run.firstRank)
            spoil(ReductionError::Twice);
        last->rankCount = std::max(last->rankCount, run.firstRank + run.rankCount - last->firstRank);
    }
    return united;
}

std::string Origins::text(const Slice& bytes) const {
    constexpr std::size_t mostRuns = 8;
    std::string text = reduction ? Tr::translate("the {} of ", nameOf(*reduction)) : "";
    if (runs.empty())
        text += Tr::translate("nothing");
    for (std::size_t index = 0; index < std::min(runs.size(), mostRuns); ++index) {
        const Run& run = runs[index];
        const bool isListed = index + 1 < runs.size() && runs[index + 1].shift == run.shift;
        if (index > 0 && runs[index - 1].shift == run.shift)
            text += ", ";
        else
            text += Tr::translate("{}INPUT [{}, {}) of {} ", index > 0 ? Tr::translate(" and ") : "",
                                  bytes.offset + run.shift, bytes.end() + run.shift,
                                  isListed || run.rankCount > 1 ? Tr::translate("ranks") : Tr::translate("rank"));
        text += std::to_string(run.firstRank);
        if (run.rankCount > 1)
            text += std::format("-{}", run.firstRank + run.rankCount - 1);
    }
    if (runs.size() > mostRuns)
        text += Tr::translate(" and more");
    return flaw == ReductionError::None ? text : Tr::translate("{}, {}", text, describe(flaw));
}

std::string_view describe(Origins::ReductionError flaw) {
    switch (flaw) {
    case Origins::ReductionError::None: return "";
    case Origins::ReductionError::Undefined: return Tr::translate("reduced with bytes that nothing wrote");
    case Origins::ReductionError::Twice: return Tr::translate("with an origin counted twice");
    case Origins::ReductionError::MixedOps: return Tr::translate("reduced by different operations");
    }
    std::unreachable();
}

} // namespace npuscope::hccl
