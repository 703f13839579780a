#include "core/compute_graph/graph_checks.h"

#include "core/base/translation.h"
#include "core/compute_graph/open_graph.h"

namespace npuscope {
namespace {

using Link = StreamSchedule::Link;
using Question = HappensBefore::Link;

bool orders(const Link& link) {
    return link.kind != Link::Kind::Loop && !link.isGivenUp;
}

class GraphChecker {
public:
    GraphChecker(const CompiledGraph& graph, const StreamSchedule& schedule, const JobContext& job)
        : m_graph(graph), m_schedule(schedule), m_job(job) {}

    CheckedRun run() && {
        m_run.name = m_graph.name;
        m_run.queues = m_schedule.streams.size();
        m_run.tasks = m_graph.nodes.size();
        m_run.pairs = std::ranges::count(m_schedule.links, Link::Kind::Sync, &Link::kind);
        if (m_graph.stage != CompiledGraph::Stage::Final) {
            m_run.gaps.emplace_back(m_graph.stageAdvice());
            return std::move(m_run);
        }
        if (!m_graph.doubt.empty())
            m_run.gaps.push_back(m_graph.doubt);
        reportDeadlocks();
        reportUnmatched();
        reportUnorderedEdges();
        reportRedundantEvents();
        return std::move(m_run);
    }

private:
    std::string describeUnmatched(NodeId node, const SyncOperation& operation) const {
        const std::string who = placed(node);
        const std::string what = operation.label();
        if (m_graph.isCapture)
            return operation.waits ? Tr::translate("{} waits for {}, and nothing in this capture sends it", who, what)
                                   : Tr::translate("{} sends {}, and nothing in this capture waits for it", who, what);
        return operation.waits ? Tr::translate("{} waits for {}, and nothing sends it", who, what)
                               : Tr::translate("{} sends {}, and nothing waits for it", who, what);
    }

    /// What rests on missing or misplaced nodes is not certain.
    Severity fault() const { return m_graph.doubt.empty() ? Severity::Error : Severity::Warning; }

    std::string placed(NodeId node) const {
        return m_schedule.hasStream(node) ? Tr::translate("{} (stream {})", m_graph[node].name, m_graph[node].stream)
                                          : Tr::translate("{} (on no stream)", m_graph[node].name);
    }

    void report(const char* kind, Severity severity, std::string message, const std::vector<NodeId>& nodes) {
        const auto asTask = [](NodeId node) { return TaskId{indexOf(node)}; };
        m_run.findings.push_back(
            {kind, severity, std::move(message), {std::from_range, nodes | std::views::transform(asTask)}});
    }

    void reportDeadlocks() {
        for (const auto& cycle : m_schedule.deadlocks) {
            std::string message;
            std::vector<NodeId> nodes;
            bool isCertain = true;
            for (const std::uint32_t index : cycle) {
                const Link& link = m_schedule.links[index];
                message += Tr::translate(
                    "{}{} waits for {} from {}", message.empty() ? "" : Tr::translate(", which comes after "),
                    placed(link.to) + (message.empty() ? "" : Tr::translate("; that")),
                    link.kind == Link::Kind::Sync ? link.label : Tr::translate("its turn"), placed(link.from));
                nodes.append_range(std::array{link.to, link.from});
                isCertain &= link.certainty != Certainty::Ambiguous;
            }
            report("deadlock", isCertain ? fault() : Severity::Warning,
                   Tr::translate("deadlock: {}, which comes after {}", message, m_graph[nodes.front()].name), nodes);
        }
    }

    void reportUnmatched() {
        const Severity severity = m_graph.isCapture ? Severity::Warning : fault();
        for (const auto& [node, operation] : m_schedule.unmatched)
            report(operation.waits ? "unmatched_wait" : "unmatched_post", severity, describeUnmatched(node, operation),
                   {node});
        if (m_graph.isCapture && !m_schedule.unmatched.empty())
            m_run.gaps.emplace_back(Tr::translate("the syncs whose partners may lie outside the capture"));
    }

    bool needsOrder(const GraphEdge& edge) const {
        const GraphNode& producer = m_graph[edge.from];
        // Nothing is put after an Enter, and what leaves a NextIteration is for the loop's next turn.
        return m_schedule.hasStream(edge.from) && m_schedule.hasStream(edge.to) && !producer.runsNothing() &&
               producer.type != "Enter" && producer.type != "RefEnter" && !producer.type.ends_with("NextIteration");
    }

    void reportUnorderedEdges() {
        std::vector<Question> links;
        std::vector<Question> givenUp;
        for (const Link& link : m_schedule.links)
            if (link.kind != Link::Kind::Loop)
                (link.isGivenUp ? givenUp : links).push_back({indexOf(link.from), indexOf(link.to)});
        const HappensBefore order(m_schedule.streamOfNode, std::move(links));
        std::vector<Question> edges;
        for (const GraphEdge& edge : m_graph.edges())
            if (needsOrder(edge))
                edges.push_back({indexOf(edge.from), indexOf(edge.to)});
        std::vector<Question> unordered;
        for (const auto [edge, isOrdered] : std::views::zip(edges, order.answer(edges, m_job)))
            if (!isOrdered)
                unordered.push_back(edge);
        std::ranges::sort(unordered);
        unordered.erase(std::ranges::unique(unordered).begin(), unordered.end());

        constexpr std::size_t mostDeadlocksFollowed = 16;
        if (givenUp.size() > mostDeadlocksFollowed) {
            m_run.gaps.emplace_back(Tr::translate("the order of edges, since there are so many deadlocks"));
            return;
        }
        for (const Question link : givenUp)
            dropThoseOrderedBy(link, order, unordered);
        for (const auto [from, to] : unordered)
            report("missing_sync", fault(),
                   Tr::translate("{} needs {}, and nothing makes it wait", placed(NodeId{to}), placed(NodeId{from})),
                   {NodeId{to}, NodeId{from}});
    }

    /// An edge that the event of a deadlock would order has its sync, and is no second fault.
    void dropThoseOrderedBy(Question link, const HappensBefore& order, std::vector<Question>& edges) const {
        std::vector<Question> halves;
        for (const Question edge : edges)
            halves.append_range(std::array{Question{edge.from, link.from}, Question{link.to, edge.to}});
        const std::vector answers = order.answer(halves, m_job);
        const auto holds = [&](std::size_t half) { return answers[half] || halves[half].from == halves[half].to; };
        std::size_t kept = 0;
        for (std::size_t index = 0; index < edges.size(); ++index)
            if (!holds(2 * index) || !holds(2 * index + 1))
                edges[kept++] = edges[index];
        edges.resize(kept);
    }

    /// The order among sync nodes themselves does not matter, so an operator is one step with the receives before it
    /// and the sends after it.
    void reportRedundantEvents() {
        std::vector<std::uint32_t> stepOfNode(m_graph.nodes.size());
        std::vector<std::uint32_t> laneOfStep;
        for (const auto& [lane, stream] : std::views::enumerate(m_schedule.streams)) {
            bool isReceiving = false;
            for (const NodeId id : stream.nodes) {
                const GraphNode& node = m_graph[id];
                const bool isSend = node.isSync && !node.syncs.front().waits;
                if (id == stream.nodes.front() || (!isReceiving && !isSend))
                    laneOfStep.push_back(lane);
                isReceiving = node.isSync && !isSend;
                stepOfNode[indexOf(id)] = laneOfStep.size() - 1;
            }
        }
        std::vector<const Link*> links;
        std::vector<Question> joins;
        for (const Link& link : m_schedule.links | std::views::filter(orders)) {
            links.push_back(&link);
            joins.push_back({stepOfNode[indexOf(link.from)], stepOfNode[indexOf(link.to)]});
        }
        for (const std::uint32_t index : HappensBefore(std::move(laneOfStep), std::move(joins)).redundantLinks(m_job))
            if (const Link& link = *links[index]; link.kind == Link::Kind::Sync)
                report("redundant_event", Severity::Notice,
                       Tr::translate("{} from {} to {} orders nothing that the rest does not", link.label,
                                     placed(link.from), placed(link.to)),
                       {link.to, link.from});
    }

    const CompiledGraph& m_graph;
    const StreamSchedule& m_schedule;
    const JobContext& m_job;
    CheckedRun m_run;
};

CheckedRun checkStage(const GraphStage& stage, const JobContext& job) {
    auto read = stage.read(job);
    if (!read)
        return {.name = stage.name, .findings = {{"unreadable", Severity::Error, read.error().text()}}};
    const auto graph = std::make_shared<const CompiledGraph>(std::move(*read));
    CheckedRun run = checkGraph(*graph, StreamSchedule(*graph), job);
    run.describeTask = [graph](TaskId node) { return graph->nodes[indexOf(node)].name; };
    return run;
}

} // namespace

CheckedRun checkGraph(const CompiledGraph& graph, const StreamSchedule& schedule, const JobContext& job) {
    return GraphChecker(graph, schedule, job).run();
}

std::vector<CheckedRun> checkCompiledGraphs(const DocumentPtr& document, RunScope scope, const JobContext& job) {
    const auto open = document->annexes.find<OpenGraph>();
    if (!open)
        return {};
    std::vector<CheckedRun> runs;
    for (const auto& [index, stage] : std::views::enumerate(open->stages)) {
        if (std::cmp_equal(index, open->shownStage)) {
            for (Finding& finding : runs.emplace_back(checkGraph(open->graph, open->schedule, job)).findings)
                for (TaskId& task : finding.tasks)
                    task = open->taskOf(*document->trace, NodeId{indexOf(task)});
        } else if (scope == RunScope::All && stage.isNamedByUser) {
            runs.push_back(checkStage(stage, job));
        } else {
            continue;
        }
        if (open->stages.size() > 1)
            runs.back().name = stage.name;
    }
    return runs;
}

} // namespace npuscope
