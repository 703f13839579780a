#include "core/layout/stream_view.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/layout/graph_builders.h"
#include "core/layout/row_order.h"

#include <format>

namespace npuscope {
namespace {

using Node = LaneGraph::Node;

constexpr std::uint32_t noStreamEntry = UINT32_MAX;
constexpr std::size_t shortestFoldedRun = 3;

class StreamViewBuilder {
public:
    StreamViewBuilder(const StepGraph& graph, const GraphRequest& request)
        : m_graph(graph), m_request(request), m_options(request.options), m_steps(graph.steps.size()) {}

    LaneGraph build() && {
        m_view.style = LaneGraph::Style::Streams;
        keepLanes();
        findSelection();
        if (m_options.graphScope == GraphScope::Neighbours && m_selected)
            keepRelatives();
        findAnchors();
        for (const std::uint32_t lane : orderedLanes())
            addBand(m_graph.lanes[lane]);
        for (const StepGraph::Link* link : m_links)
            m_view.arrows.push_back(
                {nodeOf(link->from), nodeOf(link->to), std::string(link->label), 1, link->kind, link->certainty});
        for (const auto& [task, step] : m_graph.stepOfTask)
            if (m_steps[step].isKept)
                m_view.holders.emplace_back(task, nodeOf(step));
        std::vector order(std::from_range, std::views::iota(0U, static_cast<std::uint32_t>(m_view.nodes.size())));
        std::ranges::stable_sort(order, {}, [&](std::uint32_t node) { return m_view.nodes[node].range.start; });
        assignColumns(m_view, order, true);
        m_view.caption = caption();
        return std::move(m_view);
    }

private:
    struct StepState {
        std::uint32_t lane = noStreamEntry;
        bool isKept = false;
        bool signals = false;
        bool waits = false;
        /// The step that is drawn in its place: itself, or for a hidden sync the one that it serves.
        std::uint32_t anchor = noStreamEntry;
        bool hasArrow = false;
        std::uint32_t node = noStreamEntry;
    };

    std::uint32_t nodeOf(std::uint32_t step) const { return m_steps[m_steps[step].anchor].node; }

    void keepLanes() {
        std::vector shown = m_request.area.lanes;
        std::ranges::sort(shown);
        for (const auto& [index, lane] : std::views::enumerate(m_graph.lanes)) {
            const auto isShown = [&](LaneId id) { return std::ranges::binary_search(shown, id); };
            const bool isKept = lane.traceLanes.empty() || std::ranges::any_of(lane.traceLanes, isShown);
            if (isKept)
                m_lanes.push_back(index);
            for (const std::uint32_t step : lane.steps)
                m_steps[step] = {static_cast<std::uint32_t>(index), isKept};
        }
    }

    void findSelection() {
        if (!m_request.selection)
            return;
        const auto found = std::ranges::equal_range(m_graph.stepOfTask, *m_request.selection, {},
                                                    &std::pair<TaskId, std::uint32_t>::first);
        if (!found.empty() && m_steps[found.front().second].lane != noStreamEntry)
            m_selected = found.front().second;
    }

    /// All that must end before the selection starts, and all that cannot start before it ends.
    void keepRelatives() {
        std::vector<HappensBefore::Link> orders;
        for (const StepGraph::Lane& lane : m_graph.lanes)
            for (const auto [from, to] : lane.steps | std::views::pairwise)
                orders.push_back({from, to});
        for (const StepGraph::Link& link : m_graph.links)
            if (link.kind != EdgeKind::Flow)
                orders.push_back({link.from, link.to});
        std::vector<bool> isRelative(m_steps.size());
        for (int direction = 0; direction < 2; ++direction) {
            const auto next = groupIntoBuckets(orders, m_steps.size(), [](auto order) { return order.from; });
            std::vector<bool> isReached(m_steps.size());
            for (std::vector pending{*m_selected}; !pending.empty();) {
                const std::uint32_t step = pending.back();
                pending.pop_back();
                if (isReached[step])
                    continue;
                isReached[step] = isRelative[step] = true;
                pending.append_range(next[step] | std::views::transform(&HappensBefore::Link::to));
            }
            for (auto& [from, to] : orders)
                std::swap(from, to);
        }
        for (auto&& [step, isKept] : std::views::zip(m_steps, isRelative))
            step.isKept &= isKept;
        std::erase_if(m_lanes, [&](std::uint32_t lane) {
            return std::ranges::none_of(m_graph.lanes[lane].steps,
                                        [&](std::uint32_t step) { return m_steps[step].isKept; });
        });
    }

    /// A hidden send gives its arrow to the operator before it, and a receive to the one after. One that has no such
    /// operator next to it, or no arrow to give, stays in sight, so that no wait is lost or credited wrongly.
    void findAnchors() {
        for (const StepGraph::Link& link : m_graph.links) {
            if (!m_steps[link.from].isKept || !m_steps[link.to].isKept)
                continue;
            m_links.push_back(&link);
            m_steps[link.from].signals |= link.kind == EdgeKind::Sync;
            m_steps[link.to].waits |= link.kind == EdgeKind::Sync;
        }
        for (std::uint32_t step = 0; step < m_steps.size(); ++step)
            m_steps[step].anchor = step;
        const auto hideSyncs = [this](auto&& steps, bool StepState::* own, bool StepState::* other) {
            std::uint32_t served = noStreamEntry;
            for (const std::uint32_t step : steps) {
                StepState& state = m_steps[step];
                if (!m_graph.steps[step].isSync)
                    served = state.isKept ? step : noStreamEntry;
                else if (state.*other)
                    served = noStreamEntry;
                else if (state.*own && served != noStreamEntry)
                    state.anchor = served;
            }
        };
        for (const std::uint32_t lane : m_options.showsSyncNodes ? std::span<std::uint32_t>() : m_lanes) {
            hideSyncs(m_graph.lanes[lane].steps, &StepState::signals, &StepState::waits);
            hideSyncs(m_graph.lanes[lane].steps | std::views::reverse, &StepState::waits, &StepState::signals);
        }
        for (const StepGraph::Link* link : m_links)
            for (const std::uint32_t end : {link->from, link->to})
                m_steps[m_steps[end].anchor].hasArrow = true;
    }

    std::vector<std::uint32_t> orderedLanes() const {
        if (!m_options.shortensArrows)
            return m_lanes;
        std::vector<std::uint32_t> rowOfLane(m_graph.lanes.size());
        std::vector<std::uint32_t> groups;
        for (const std::uint32_t lane : m_lanes) {
            rowOfLane[lane] = groups.size();
            groups.push_back(m_graph.lanes[lane].group);
        }
        std::vector<RowLink> links;
        links.reserve(m_links.size());
        for (const StepGraph::Link* link : m_links)
            links.push_back({rowOfLane[m_steps[link->from].lane], rowOfLane[m_steps[link->to].lane]});
        return {std::from_range,
                orderRows(groups, links) | std::views::transform([&](std::uint32_t row) { return m_lanes[row]; })};
    }

    void addBand(const StepGraph::Lane& lane) {
        const auto syncs =
            std::ranges::count_if(lane.steps, [&](std::uint32_t step) { return m_graph.steps[step].isSync; });
        std::string subtitle = Tr::translatePlural("{} node", lane.steps.size());
        if (syncs > 0)
            subtitle += std::format(" ({}+{})", lane.steps.size() - syncs, syncs);
        const int row = static_cast<int>(m_view.bands.size());
        m_view.bands.push_back({lane.title, row, 1, lane.note.empty() ? subtitle : subtitle + '\n' + lane.note,
                                lane.isBranch, lane.traceLanes});

        const auto isDrawn = [&](std::uint32_t step) { return m_steps[step].isKept && m_steps[step].anchor == step; };
        const auto isQuiet = [&](std::uint32_t step) {
            return m_options.foldsQuietRuns && !m_steps[step].hasArrow && !m_graph.steps[step].isSync &&
                   step != m_selected;
        };
        const std::vector drawn(std::from_range, lane.steps | std::views::filter(isDrawn));
        for (const auto run :
             drawn | std::views::chunk_by([&](auto left, auto right) { return isQuiet(left) && isQuiet(right); })) {
            const bool isFolded = run.size() >= shortestFoldedRun;
            for (const std::uint32_t index : run) {
                const StepGraph::Step& step = m_graph.steps[index];
                Node node{Node::Kind::Task,
                          std::string(step.name),
                          static_cast<float>(row),
                          0,
                          step.task,
                          1,
                          {step.depth, step.depth + 1},
                          step.detail};
                if (isFolded)
                    node = {Node::Kind::CollapsedTasks,
                            Tr::translatePlural("{} node", run.size()),
                            node.row,
                            0,
                            step.task,
                            run.size(),
                            {step.depth, m_graph.steps[run.back()].depth + 1}};
                if (!isFolded || index == run.front())
                    m_view.nodes.push_back(std::move(node));
                m_steps[index].node = m_view.nodes.size() - 1;
            }
        }
    }

    std::string caption() const {
        const auto kept = std::ranges::count_if(m_steps, &StepState::isKept);
        std::string text = Tr::translate("{} on {}, with {}", Tr::translatePlural("{} node", kept),
                                         Tr::translatePlural(m_graph.laneNoun, m_lanes.size()),
                                         Tr::translatePlural("{} arrow", m_links.size()));
        if (m_options.graphScope == GraphScope::Neighbours)
            return text + (m_selected ? Tr::translate(": what the selection waits for and releases.")
                                      : Tr::translate(". Select a node to keep only what it waits for and releases."));
        if (const auto laneless = std::ranges::count(m_steps, noStreamEntry, &StepState::lane); laneless > 0)
            text += Tr::translate("; {} on no stream", Tr::translatePlural("{} more is", laneless, "{} more are"));
        return text + Tr::translate(".");
    }

    const StepGraph& m_graph;
    const GraphRequest& m_request;
    const ViewOptions& m_options;
    std::vector<StepState> m_steps;
    std::vector<std::uint32_t> m_lanes;
    std::vector<const StepGraph::Link*> m_links;
    std::optional<std::uint32_t> m_selected;
    LaneGraph m_view;
};

} // namespace

LaneGraph buildStreamView(const StepGraph& steps, const GraphRequest& request) {
    return StreamViewBuilder(steps, request).build();
}

} // namespace npuscope
