#include "tests/support/traces.h"

#include "tests/support/files.h"

#include <format>

namespace npuscope::test {
namespace {

std::string attributeText(const Trace& trace, TaskId task) {
    std::string text;
    for (const auto& [key, value] : trace.attributesOf(task))
        text += std::format("{}{}={}", text.empty() ? "" : " ", key, toText(value));
    return text;
}

} // namespace

DocumentPtr load(const LoadRequest& request) {
    auto document = loadDocument(request);
    if (!document)
        throw std::runtime_error(document.error().text());
    return std::make_shared<const Document>(std::move(*document));
}

DocumentPtr loadPath(const std::filesystem::path& path) {
    return load({{path}});
}

DocumentPtr loadText(std::string_view text, const Settings& settings, const JsonReadOptions& options) {
    return load({{TemporaryDirectory().write("input", text)}, settings, options});
}

std::string errorOfText(std::string_view text) {
    return errorOfPath(TemporaryDirectory().write("input", text));
}

std::string errorOfPath(const std::filesystem::path& path) {
    const auto document = loadDocument({{path}});
    return document ? std::string() : document.error().text();
}

TaskId taskNamed(const Trace& trace, std::string_view name) {
    for (const TaskId task : idsBelow<TaskId>(trace.taskCount()))
        if (trace.nameOf(task) == name)
            return task;
    throw std::runtime_error(std::format("no task is named {}", name));
}

Lines describeTasks(const Trace& trace) {
    Lines lines;
    for (const TaskId id : idsBelow<TaskId>(trace.taskCount())) {
        const Task& task = trace.task(id);
        const auto lane = trace.laneOf(id);
        lines.push_back(lane ? std::format("{}:{} {} {}..{}", trace.pathOf(*lane), trace.rowOf(id), trace.nameOf(id),
                                           task.start, task.end)
                             : std::string(trace.nameOf(id)));
        if (task.kind != TaskKind::Work)
            lines.back() += std::format(" [{}]", caveatOf(task.kind));
    }
    return lines;
}

Lines describeEdges(const Trace& trace) {
    Lines lines;
    for (const Edge& edge : trace.edges().all())
        lines.push_back(std::format("{} -{}{}-> {}", trace.nameOf(edge.from), nameOf(edge.kind),
                                    edge.certainty == Certainty::Stated ? "" : "?", trace.nameOf(edge.to)));
    std::ranges::sort(lines);
    return lines;
}

std::string describeAttributes(const Trace& trace, std::string_view taskName) {
    return attributeText(trace, taskNamed(trace, taskName));
}

std::string describeDiagnostics(const Document& document) {
    Lines lines;
    for (const Diagnostic& entry : document.diagnostics.entries()) {
        const auto place = entry.position.line ? entry.position.line : entry.position.offset;
        lines.push_back(
            std::format("{} ({}){}\n", entry.message, entry.count, place ? std::format(" @{}", *place) : ""));
    }
    std::ranges::sort(lines);
    return {std::from_range, lines | std::views::join};
}

Lines describeWhole(const Document& document) {
    const Trace& trace = *document.trace;
    Lines lines = describeTasks(trace);
    for (const TaskId task : idsBelow<TaskId>(trace.taskCount()))
        lines[indexOf(task)] += " " + attributeText(trace, task);
    lines.append_range(describeEdges(trace));
    for (const LaneId lane : trace.laneIds())
        for (const auto [time, value] : trace.content(lane).samples)
            lines.push_back(std::format("{} {}={}", trace.pathOf(lane), time, value));
    lines.push_back(describeDiagnostics(document));
    return lines;
}

} // namespace npuscope::test
