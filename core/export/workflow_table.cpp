#include "core/export/workflow_table.h"

#include <format>

namespace npuscope {

std::string formatWorkflowTable(const Document& document, double divisor) {
    const Trace& trace = *document.trace;
    const bool isDevice = trace.clock().kind == TimeKind::Measured;
    // A core list in microseconds is held as nanoseconds.
    const double ticksPerUnit = document.sourceClock.source == RateSource::Stated ? 1000 : 1;
    const std::uint32_t longest = std::ranges::max(document.coreEntrySizes);

    std::string text(workflowTableStart);
    for (std::uint32_t index = 0; index < longest; ++index)
        std::format_to(std::back_inserter(text), ",delay{0},compute{0}", index);
    text += '\n';
    const auto addCell = [&](Ticks ticks) {
        std::format_to(std::back_inserter(text), ",{:.2f}", static_cast<double>(ticks) / ticksPerUnit / divisor);
    };

    std::uint32_t record = 0;
    for (const std::uint32_t size : document.coreEntrySizes) {
        std::vector<Task> tasks;
        while (tasks.size() < size)
            tasks.push_back(trace.task(*trace.taskOf(RecordId{record++})));
        if (isDevice)
            std::ranges::sort(tasks, StartsFirst{});
        text += "0.00,0.00";
        Ticks previousEnd = isDevice ? trace.origin() : 0;
        for (const Task& task : tasks) {
            addCell(task.start - std::exchange(previousEnd, task.end));
            addCell(task.duration());
        }
        for (std::uint32_t index = size; index < longest; ++index)
            text += ",0.00,0.00";
        text += '\n';
    }
    return text;
}

} // namespace npuscope
