#include "core/compute_graph/open_graph.h"

#include "core/base/text.h"
#include "core/base/translation.h"

#include <format>

namespace npuscope {

std::string OpenGraph::Join::text() const {
    return Tr::translate("{} of the graph's {} ({}%) joined {} by name", withThousands(joinedNodes),
                         Tr::translatePlural("{} operator", nodes), nodes == 0 ? 0 : 100 * joinedNodes / nodes,
                         Tr::translatePlural("{} measured task", joinedTasks));
}

std::vector<TaskId> OpenGraph::tasksOf(const Trace& trace, std::span<const NodeId> nodes) const {
    return {std::from_range, nodes | std::views::transform([&](NodeId node) { return taskOf(trace, node); })};
}

std::optional<NodeId> OpenGraph::nodeOf(const Trace& trace, TaskId task) const {
    const auto found =
        std::ranges::equal_range(nodeOfRecord, trace.task(task).record, {}, &std::pair<RecordId, NodeId>::first);
    return found.empty() ? std::nullopt : std::optional(found.front().second);
}

std::string OpenGraph::nameOf(const StreamSchedule::Stream& stream) const {
    return graph.stage == CompiledGraph::Stage::BeforeStreams ? "No streams yet" : std::format("Stream {}", stream.id);
}

std::string OpenGraph::titleOf(const StreamSchedule::Stream& stream) const {
    return graph.models.size() > 1 ? std::format("{} / {}", graph.models[stream.model], nameOf(stream))
                                   : nameOf(stream);
}

Result<std::size_t> findStage(std::span<const GraphStage> stages, std::string_view name) {
    const std::string wanted = upperCased(name);
    const auto fits = [&](const GraphStage& stage) {
        return upperCased(stage.name) == wanted || std::ranges::contains(stage.aliases, wanted, upperCased);
    };
    if (const auto exact = std::ranges::find(stages, name, &GraphStage::name); exact != stages.end())
        return exact - stages.begin();
    if (const auto found = std::ranges::find_last_if(stages, fits); !found.empty())
        return found.begin() - stages.begin();
    return fail(Tr::translate("there is no stage \"{}\"; there are: {}", name,
                              listed(std::vector(std::from_range, stages | std::views::transform(&GraphStage::name)))));
}

} // namespace npuscope
