#include "core/compute_graph/compiled_graph.h"

#include "core/base/translation.h"

#include <algorithm>
#include <array>
#include <format>

namespace npuscope {

std::string SyncOperation::label() const {
    constexpr std::array names{"Event", "Notify", "Capture", "Value", "Event"};
    return std::format("{}{}", names[std::to_underlying(kind)], id);
}

bool GraphNode::runsNothing() const {
    static constexpr auto types =
        std::to_array<std::string_view>({"Const", "Constant", "FileConstant", "ConstPlaceHolder", "Variable",
                                         "VariableV2", "Data", "RefData", "AippData"});
    return std::ranges::contains(types, type);
}

std::string_view CompiledGraph::tensorOn(const GraphEdge& edge) const {
    const auto& outputs = (*this)[edge.from].outputs;
    return !edge.isControl() && edge.output < std::ssize(outputs) ? outputs[edge.output] : std::string_view();
}

std::string_view CompiledGraph::stageAdvice() const {
    switch (stage) {
    case Stage::BeforeStreams:
        return Tr::translate(
            "this graph has no streams yet; open the Build stage of its dump (made with DUMP_GE_GRAPH=1 or 2), or "
            "the .om");
    case Stage::BeforeEvents:
        return Tr::translate("this stage has streams and no events yet; open the Build stage, or the .om");
    case Stage::Final: return {};
    }
    std::unreachable();
}

std::string listed(std::span<const std::string> names) {
    return {std::from_range, names | std::views::join_with(std::string_view(", "))};
}

} // namespace npuscope
