#include "core/compute_graph/stream_schedule.h"

#include "core/algorithms/deadlock.h"
#include "core/base/translation.h"

#include <map>

namespace npuscope {
namespace {

using Link = StreamSchedule::Link;
using Stream = StreamSchedule::Stream;

class Scheduler {
public:
    Scheduler(const CompiledGraph& graph, StreamSchedule& schedule) : m_graph(graph), m_schedule(schedule) {}

    void run() {
        listStreams();
        fillStreams();
        linkActivations();
        linkSyncs();
        measureDepths();
    }

private:
    using StreamKey = std::pair<std::uint32_t, std::int64_t>;

    std::uint32_t modelOf(NodeId node) const { return m_graph.graphs[m_graph[node].graph].model; }

    void listStreams() {
        for (const NodeId node : m_graph.nodeIds()) {
            if (m_graph[node].stream < 0)
                continue;
            m_streams.try_emplace({modelOf(node), m_graph[node].stream});
            for (const std::int64_t attached : m_graph[node].attachedStreams)
                m_streams.try_emplace({modelOf(node), attached});
        }
        for (auto& [key, index] : m_streams) {
            index = m_schedule.streams.size();
            m_schedule.streams.push_back({key.first, key.second});
        }
    }

    void fillStreams() {
        std::vector<std::optional<NodeId>> latest(m_streams.size());
        const auto append = [&](std::uint32_t stream, NodeId node) {
            const auto before = std::exchange(latest[stream], node);
            const auto streamOf = [&](NodeId id) { return m_schedule.streamOfNode[indexOf(id)]; };
            if (before && streamOf(*before) != streamOf(node))
                m_schedule.links.push_back({*before, node, Link::Kind::Attachment, "attached"});
        };
        m_schedule.streamOfNode.assign(m_graph.nodes.size(), m_streams.size());
        for (const NodeId id : m_graph.nodeIds()) {
            const GraphNode& node = m_graph[id];
            if (node.stream < 0)
                continue;
            const std::uint32_t own = m_schedule.streamOfNode[indexOf(id)] = m_streams.at({modelOf(id), node.stream});
            Stream& stream = m_schedule.streams[own];
            stream.nodes.push_back(id);
            if (stream.label.empty())
                stream.label = node.streamLabel;
            append(own, id);
            for (const std::int64_t attached : node.attachedStreams) {
                if (const std::uint32_t other = m_streams.at({modelOf(id), attached}); other != own) {
                    m_schedule.streams[other].guests.push_back(id);
                    append(other, id);
                }
            }
        }
    }

    void linkActivations() {
        std::multimap<std::pair<std::uint32_t, std::string_view>, std::int64_t> labelled;
        for (const Stream& stream : m_schedule.streams)
            if (!stream.label.empty())
                labelled.emplace(std::pair(stream.model, std::string_view(stream.label)), stream.id);
        for (const NodeId id : m_graph.nodeIds()) {
            const GraphNode& node = m_graph[id];
            for (const std::int64_t stream : node.activatedStreams)
                activate(id, stream);
            // Labels are what the list of streams is made from, and stand in for it until it is.
            if (node.activatedStreams.empty())
                for (const std::string& label : node.activatedLabels)
                    for (auto [entry, last] = labelled.equal_range({modelOf(id), label}); entry != last; ++entry)
                        activate(id, entry->second);
        }
        spreadBranches();
    }

    void activate(NodeId activator, std::int64_t streamId) {
        const auto found = m_streams.find({modelOf(activator), streamId});
        if (found == m_streams.end() || !m_schedule.hasStream(activator))
            return;
        Stream& stream = m_schedule.streams[found->second];
        if (stream.nodes.empty())
            return;
        stream.isBranch |= m_graph[activator].type.starts_with("StreamSwitch");
        const bool isForward = stream.nodes.front() > activator;
        m_schedule.links.push_back({activator, stream.nodes.front(),
                                    isForward ? Link::Kind::Activation : Link::Kind::Loop,
                                    isForward ? "active" : "active (loop)"});
    }

    /// A stream that only branches start is a branch too. Forward activations come in order, so one pass settles it.
    void spreadBranches() {
        std::vector<bool> startsAlways(m_streams.size());
        std::vector<bool> isSwitched(std::from_range, m_schedule.streams | std::views::transform(&Stream::isBranch));
        for (const Link& link : m_schedule.links) {
            if (link.kind != Link::Kind::Activation)
                continue;
            const std::uint32_t target = m_schedule.streamOfNode[indexOf(link.to)];
            if (!m_schedule.streams[m_schedule.streamOfNode[indexOf(link.from)]].isBranch)
                startsAlways[target] = true;
            m_schedule.streams[target].isBranch = isSwitched[target] || !startsAlways[target];
        }
    }

    void linkSyncs() {
        using Use = StreamSchedule::Unmatched;
        std::vector<Use> uses;
        for (const NodeId node : m_graph.nodeIds())
            for (const SyncOperation& operation : m_graph[node].syncs)
                if (m_schedule.hasStream(node))
                    uses.push_back({node, operation});
                else
                    m_schedule.unmatched.push_back({node, operation});
        const auto keyOf = [&](const Use& use) {
            return std::tuple(modelOf(use.node), use.operation.kind, use.operation.id);
        };
        std::ranges::stable_sort(uses, {}, [&](const Use& use) { return std::pair(keyOf(use), use.operation.waits); });
        const auto sharesKey = [&](const Use& left, const Use& right) { return keyOf(left) == keyOf(right); };
        for (const auto group : uses | std::views::chunk_by(sharesKey)) {
            const auto firstWait = std::ranges::find(group, true, [](const Use& use) { return use.operation.waits; });
            pair({group.begin(), firstWait}, {firstWait, group.end()});
        }
        std::ranges::stable_sort(m_schedule.unmatched, {}, &Use::node);
    }

    /// The kth send meets the kth receive. In a capture, an event that stays recorded releases every further wait.
    void pair(std::span<const StreamSchedule::Unmatched> sends, std::span<const StreamSchedule::Unmatched> waits) {
        const bool staysSet = m_graph.isCapture && !sends.empty() && sends.front().operation.kind != SyncKind::Notify;
        const std::size_t pairs = staysSet ? waits.size() : std::min(sends.size(), waits.size());
        const Certainty reused = m_graph.isCapture ? Certainty::Ambiguous : Certainty::Inferred;
        for (std::size_t index = 0; index < pairs; ++index)
            m_schedule.links.push_back({sends[std::min(index, sends.size() - 1)].node, waits[index].node,
                                        Link::Kind::Sync, waits[index].operation.label(),
                                        sends.size() > 1 ? reused : Certainty::Stated});
        m_schedule.unmatched.append_range(sends | std::views::drop(pairs));
        m_schedule.unmatched.append_range(waits | std::views::drop(pairs));
    }

    /// Each link is a key, and each node a step.
    void measureDepths() {
        struct End {
            NodeId node;
            std::uint32_t link;
            bool waits;
        };
        LaneProgram program;
        std::vector<End> ends;
        for (const Link& link : m_schedule.links)
            if (const std::uint32_t key = program.addKey(LaneProgram::KeyKind::Latch); link.kind != Link::Kind::Loop)
                ends.append_range(std::array{End{link.from, key, false}, End{link.to, key, true}});
        const auto endsByNode = groupIntoBuckets(ends, m_graph.nodes.size(), [](End end) { return indexOf(end.node); });
        for (const NodeId node : m_graph.nodeIds()) {
            program.addStep(m_schedule.streamOfNode[indexOf(node)], m_schedule.hasStream(node) ? 1 : 0);
            for (const End end : endsByNode[indexOf(node)])
                end.waits ? program.waitFor(end.link) : program.signal(end.link);
        }
        const auto [execution, stalls] = executeThroughStalls(program);
        m_schedule.depths.assign_range(execution.times | std::views::transform([](auto time) { return time->start; }));
        for (const Deadlocks::Cycle& cycle : stalls.cycles) {
            m_schedule.deadlocks.emplace_back(std::from_range, cycle | std::views::transform(&Deadlocks::Need::key));
            m_schedule.links[cycle.front().key].isGivenUp = true;
        }
    }

    const CompiledGraph& m_graph;
    StreamSchedule& m_schedule;
    std::map<StreamKey, std::uint32_t> m_streams;
};

} // namespace

std::string StreamSchedule::Stream::note() const {
    std::vector<std::string> parts;
    if (isBranch)
        parts.emplace_back(Tr::translate("branch"));
    if (!guests.empty())
        parts.emplace_back(Tr::translate("attached"));
    if (!label.empty())
        parts.push_back(Tr::translate("label {}", label));
    return listed(parts);
}

StreamSchedule::StreamSchedule(const CompiledGraph& graph) {
    Scheduler(graph, *this).run();
}

} // namespace npuscope
