#include "core/importers/pypto/task_graph.h"

#include "core/base/buckets.h"
#include "core/base/parallel_ranges.h"
#include "core/base/translation.h"

#include <atomic>

namespace npuscope::pypto {
namespace {

using Link = TaskGraph::Link;

/// Returns whether every end is a node.
bool findLinks(const TaskGraph& graph, std::span<Link> links) {
    std::atomic<bool> areAllListed = true;
    parallelForRanges(links.size(), [&](std::size_t first, std::size_t last) {
        NodeFinder sources(graph.nodes);
        NodeFinder targets(graph.nodes);
        for (std::size_t index = first; index < last; ++index) {
            const auto& [from, to, label] = graph.dependencies[index];
            const Link link = links[index] = {sources.find(from), targets.find({from.batch, to}), label};
            if (link.from == NodeFinder::absent || link.to == NodeFinder::absent)
                areAllListed.store(false, std::memory_order_relaxed);
        }
    });
    return areAllListed;
}

} // namespace

void TaskGraph::setDetail(Node& node, std::string_view key, const Value& value) {
    if (const auto* text = std::get_if<std::string_view>(&value); !text)
        setDetail(node, strings.intern(key), std::get<std::int64_t>(value));
    else if (!text->empty())
        setDetail(node, strings.intern(key), strings.intern(*text));
}

void TaskGraph::setDetail(Node& node, StringId key, StringId text) {
    if (text != StringId{})
        node.lastDetail = placeOf(Detail{indexOf(text), key, true, node.lastDetail});
}

void TaskGraph::setDetail(Node& node, StringId key, std::int64_t number) {
    node.lastDetail = placeOf(Detail{number, key, false, node.lastDetail});
}

std::uint32_t TaskGraph::placeOf(const Detail& detail) {
    constexpr std::uint64_t goldenRatio = 0x9e3779b97f4a7c15;
    const std::uint64_t mixed = static_cast<std::uint64_t>(detail.bits) * goldenRatio +
                                (std::uint64_t{detail.previous} << 8) + indexOf(StringId{detail.key});
    std::uint32_t& recent = m_recentDetails[(mixed * goldenRatio >> 32) * m_recentDetails.size() >> 32];
    if (recent >= m_details.size() || m_details[recent] != detail) {
        recent = static_cast<std::uint32_t>(m_details.size());
        m_details.push_back(detail);
    }
    return recent;
}

std::optional<Value> TaskGraph::detailOf(const Node& node, std::string_view key) const {
    for (std::uint32_t at = node.lastDetail; at != noDetail; at = m_details[at].previous)
        if (strings[m_details[at].key] == key)
            return valueOf(m_details[at]);
    return std::nullopt;
}

void TaskGraph::append(const TaskGraph& other) {
    std::vector<StringId> ownIds;
    for (const StringId id : idsBelow<StringId>(other.strings.size()))
        ownIds.push_back(strings.intern(other.strings[id]));
    const auto own = [&](StringId id) { return ownIds[indexOf(id)]; };
    std::vector<std::uint32_t> ownDetails;
    const auto moved = [&](std::uint32_t detail) { return detail == noDetail ? detail : ownDetails[detail]; };
    for (const Detail& detail : other.m_details)
        ownDetails.push_back(placeOf(Detail{detail.isText ? indexOf(own(idAt<StringId>(detail.bits))) : detail.bits,
                                            own(detail.key), detail.isText, moved(detail.previous)}));
    nodes.append(other.nodes);
    for (Node& node : std::span(nodes).last(other.nodes.size())) {
        node.name = own(node.name);
        node.vectorName = own(node.vectorName);
        node.lastDetail = moved(node.lastDetail);
    }
    dependencies.append(other.dependencies);
    for (Dependency& dependency : std::span(dependencies).last(other.dependencies.size()))
        dependency.label = own(dependency.label);
}

void TaskGraph::clear() {
    strings.clear();
    nodes.clear();
    dependencies.clear();
    m_details.clear();
}

PodVector<Link> TaskGraph::takeLinks(Diagnostics& diagnostics) {
    diagnostics.warn(Tr::translate("a node is listed again; its edges were added to the first"), {}, sortNodes());
    PodVector<Link> links(dependencies.size());
    if (!findLinks(*this, links)) {
        const std::size_t listed = nodes.size();
        for (const auto& [link, dependency] : std::views::zip(links, dependencies)) {
            if (link.from == NodeFinder::absent)
                nodes.push_back({dependency.from});
            if (link.to == NodeFinder::absent)
                nodes.push_back({{dependency.from.batch, dependency.to}});
        }
        sortNodes();
        diagnostics.notice(Tr::translate("an edge's end that is not listed as a node was added as one"), {},
                           nodes.size() - listed);
        findLinks(*this, links);
    }
    dependencies = {};
    return links;
}

Value TaskGraph::valueOf(const Detail& detail) const {
    return detail.isText ? Value(strings[idAt<StringId>(detail.bits)]) : Value(detail.bits);
}

std::size_t TaskGraph::sortNodes() {
    Node* const unsorted = std::ranges::is_sorted_until(nodes, {}, &Node::key);
    std::ranges::stable_sort(unsorted, nodes.end(), {}, &Node::key);
    std::ranges::inplace_merge(nodes, unsorted, {}, &Node::key);
    const std::size_t repeats = std::ranges::unique(nodes, {}, &Node::key).size();
    nodes.resize(nodes.size() - repeats);
    return repeats;
}

PodVector<Link> distinctLinks(std::span<const Link> links, std::size_t nodeCount, Diagnostics& diagnostics) {
    PodVector<Link> distinct = groupIntoBuckets(links, nodeCount, [](const Link& link) { return link.from; }).items;
    PodVector<std::uint32_t> lastSourceOf(nodeCount, UINT32_MAX);
    std::size_t kept = 0;
    for (const Link link : distinct)
        if (std::exchange(lastSourceOf[link.to], link.from) != link.from)
            distinct[kept++] = link;
    distinct.resize(kept);
    diagnostics.notice(Tr::translate("an edge that repeats a pair of tasks is counted once"), {}, links.size() - kept);
    return distinct;
}

bool DetailCopier::copy(const TaskGraph::Node& node) {
    for (std::uint32_t at = node.lastDetail; at != TaskGraph::noDetail; at = m_graph.m_details[at].previous) {
        const TaskGraph::Detail& detail = m_graph.m_details[at];
        const std::string_view key = m_graph.strings[detail.key];
        if (!detail.isText) {
            m_records.setInteger(key, detail.bits);
            continue;
        }
        const auto text = idAt<StringId>(detail.bits);
        auto& [known, inBatch] = m_texts[indexOf(text) % m_texts.size()];
        if (std::exchange(known, text) != text)
            inBatch = m_records.intern(m_graph.strings[text]);
        m_records.setText(key, inBatch);
    }
    return node.lastDetail != TaskGraph::noDetail;
}

/// Ids with gaps still lie near the guess, so the search widens from there.
std::uint32_t NodeFinder::search(TaskGraph::Key key) {
    if (m_nodes.empty())
        return absent;
    std::size_t low = std::min(m_shift + static_cast<std::size_t>(key.id), m_nodes.size() - 1);
    std::size_t high = low + 1;
    for (std::size_t step = 16; low > 0 && key < m_nodes[low].key; step *= 8)
        high = std::exchange(low, low - std::min(low, step));
    for (std::size_t step = 16; high < m_nodes.size() && m_nodes[high - 1].key < key; step *= 8)
        low = std::exchange(high, std::min(m_nodes.size(), high + step));
    const auto near = m_nodes.subspan(low, high - low);
    const auto found = std::ranges::lower_bound(near, key, {}, &TaskGraph::Node::key);
    if (found == near.end() || found->key != key)
        return absent;
    const std::size_t place = low + (found - near.begin());
    m_shift = place - static_cast<std::size_t>(key.id);
    return static_cast<std::uint32_t>(place);
}

} // namespace npuscope::pypto
