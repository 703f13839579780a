#include "core/layout/task_labels.h"

#include <format>

namespace npuscope {

std::optional<std::string> taskIdText(const Trace& trace, TaskId task) {
    const Conventions& conventions = trace.conventions();
    const auto value = trace.attributeOf(task, conventions.taskIdKey);
    const auto id = value.and_then(toInteger);
    if (!id || *id < 0 || !conventions.operationIndexBits)
        return value.transform(toText);
    const int bits = *conventions.operationIndexBits;
    const std::int64_t batch = trace.attributeOf(task, conventions.batchKey).and_then(toInteger).value_or(0);
    return std::format("{}-{}-{}", batch, *id >> bits, *id & ((std::int64_t{1} << bits) - 1));
}

std::string labelOf(const Trace& trace, TaskId task, LabelBasis basis) {
    switch (basis) {
    case LabelBasis::Name: return std::string(trace.nameOf(task));
    case LabelBasis::TaskId: return taskIdText(trace, task).value_or("");
    case LabelBasis::Subgraph:
        return trace.attributeOf(task, trace.conventions().subgraphKey).transform(toText).value_or("");
    }
    std::unreachable();
}

std::string commonPrefixOf(std::span<const std::string_view> names) {
    constexpr std::size_t shortestWorthCutting = 8;
    if (names.size() < 2)
        return {};
    std::string_view prefix = names.front();
    for (const std::string_view name : names)
        prefix = prefix.substr(
            0, std::min<std::size_t>(std::ranges::mismatch(prefix, name).in1 - prefix.begin(), name.size() - 1));
    prefix = prefix.substr(0, prefix.find_last_of("_/:. ") + 1);
    return std::string(prefix.size() >= shortestWorthCutting ? prefix : "");
}

} // namespace npuscope
