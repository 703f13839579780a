#include "core/model/edges.h"

#include "core/base/buckets.h"
#include "core/base/translation.h"

namespace npuscope {

std::string_view nameOf(EdgeKind kind) {
    switch (kind) {
    case EdgeKind::Dependency: return Tr::markForTranslation("dependency");
    case EdgeKind::Sync: return Tr::markForTranslation("sync");
    case EdgeKind::Data: return Tr::markForTranslation("data");
    case EdgeKind::Launch: return Tr::markForTranslation("launch");
    case EdgeKind::Flow: return Tr::markForTranslation("flow");
    }
    std::unreachable();
}

std::string_view nameOf(Certainty certainty) {
    switch (certainty) {
    case Certainty::Stated: return Tr::translate("stated");
    case Certainty::Inferred: return Tr::translate("inferred");
    case Certainty::Ambiguous: return Tr::translate("ambiguous");
    }
    std::unreachable();
}

Edges::Edges(PodVector<Edge> edges) {
    std::size_t tasks = 0;
    for (const Edge& edge : edges) {
        tasks = std::max({tasks, indexOf(edge.from) + 1UZ, indexOf(edge.to) + 1UZ});
        ++m_counts[std::to_underlying(edge.kind)];
    }
    m_edges =
        groupIntoBuckets(std::exchange(edges, {}), tasks, [](const Edge& edge) { return indexOf(edge.from); }).items;
    const auto targetOf = [this](std::uint32_t position) { return indexOf(m_edges[position].to); };
    m_byTarget = groupIntoBuckets(numbersBelow(m_edges.size()), tasks, targetOf).items;
}

std::span<const Edge> Edges::from(TaskId first, TaskId last) const {
    const auto* begin = std::ranges::lower_bound(m_edges, first, {}, &Edge::from);
    return {begin, std::ranges::lower_bound(begin, m_edges.end(), last, {}, &Edge::from)};
}

std::span<const std::uint32_t> Edges::positionsTo(TaskId task) const {
    return std::ranges::equal_range(m_byTarget, task, {}, [this](std::uint32_t at) { return m_edges[at].to; });
}

} // namespace npuscope
