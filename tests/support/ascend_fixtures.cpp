#include "tests/support/ascend_fixtures.h"

#include "tests/support/program.h"

#include <format>

namespace npuscope::test {
namespace {

constexpr int hardware = 1;
constexpr int cann = 2;
constexpr int communication = 3;
constexpr int plane = 1;

void mustSucceed(const ProgramRun& run) {
    if (run.status != 0)
        throw std::runtime_error(run.err);
}

} // namespace

AscendTimeline::AscendTimeline() {
    for (const auto& [pid, name] :
         {std::pair(hardware, "Ascend Hardware"), {cann, "CANN"}, {communication, "Communication"}})
        event(std::format(R"({{"ph":"M","name":"process_name","pid":{},"args":{{"name":"{}"}}}})", pid, name));
    event(std::format(R"({{"ph":"M","name":"thread_name","pid":{},"tid":{},"args":{{"name":"Plane 0"}}}})",
                      communication, plane));
}

AscendTimeline& AscendTimeline::task(int stream, std::string_view name, std::string_view start, double length,
                                     std::string_view arguments) {
    return slice(hardware, stream, name, start, length, arguments);
}

AscendTimeline& AscendTimeline::task(int stream, std::string_view name, double start, double length,
                                     std::string_view arguments) {
    return task(stream, name, std::to_string(start), length, arguments);
}

AscendTimeline& AscendTimeline::call(std::string_view name, double start, double length, std::string_view arguments) {
    return slice(cann, 7, name, std::to_string(start), length, arguments);
}

AscendTimeline& AscendTimeline::collective(std::string_view name, double start, double length) {
    return slice(communication, 0, name, std::to_string(start), length, {});
}

AscendTimeline& AscendTimeline::onPlane(std::string_view name, double start, double length,
                                        std::string_view arguments) {
    return slice(communication, plane, name, std::to_string(start), length, arguments);
}

AscendTimeline& AscendTimeline::event(std::string_view json) {
    m_events.append(m_events.empty() ? "" : ",").append(json);
    return *this;
}

AscendTimeline& AscendTimeline::slice(int pid, int tid, std::string_view name, std::string_view start, double length,
                                      std::string_view arguments) {
    return event(std::format(R"({{"ph":"X","name":"{}","pid":{},"tid":{},"ts":"{}","dur":{},"args":{{{}}}}})", name,
                             pid, tid, start, length, arguments));
}

std::string timelineOf(std::string_view kernel) {
    return AscendTimeline().task(2, kernel, 10, 5).json();
}

std::filesystem::path writeDatabase(const TemporaryDirectory& scratch, const std::string& name,
                                    const std::string& sql) {
    std::filesystem::create_directories(scratch.path(name).parent_path());
    mustSucceed(runProgram("sqlite3", {"-bail", scratch.path(name), sql}));
    return scratch.path(name);
}

void runIn(const TemporaryDirectory& scratch, const std::string& command) {
    mustSucceed(runProgram("env", {"-C", scratch.path(), "LC_ALL=C.UTF-8", "sh", "-ec", command}));
}

Lines taskNames(const Document& document) {
    Lines names;
    for (const TaskId task : idsBelow<TaskId>(document.trace->taskCount()))
        names.emplace_back(document.trace->nameOf(task));
    std::ranges::sort(names);
    return names;
}

Lines describeParts(const Document& document) {
    Lines lines;
    for (const Part& part : document.parts)
        lines.push_back(std::format("{}: {}", part.name, part.chosenFile));
    return lines;
}

Lines describeSyncs(const Trace& trace) {
    const auto describe = [&](TaskId task) {
        return std::format("{}@{}", trace.nameOf(task), trace.task(task).start / 1000);
    };
    Lines lines;
    for (const Edge& edge : trace.edges().all())
        if (edge.kind == EdgeKind::Sync)
            lines.push_back(std::format("{} -> {} {}", describe(edge.from), describe(edge.to), nameOf(edge.certainty)));
    std::ranges::sort(lines);
    return lines;
}

} // namespace npuscope::test
