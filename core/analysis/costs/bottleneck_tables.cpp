#include "core/analysis/costs/bottleneck_tables.h"

#include "core/base/shown_name.h"
#include "core/base/translation.h"
#include "core/kernel/bottleneck.h"
#include "core/kernel/buffer_use.h"

#include <cmath>

namespace npuscope {
namespace {

std::string summaryOf(const Bottleneck& found) {
    if (found.length == 0)
        return Tr::translate("No instruction takes any time.");
    const auto percent = [&](Ticks part) {
        return 100.0 * static_cast<double>(part) / static_cast<double>(found.length);
    };
    const auto& busiest = *std::ranges::max_element(found.pipes, {}, &Bottleneck::PipeLoad::busy);
    return Tr::translate("{} is the busiest pipe, at {:.0f}% of {}; no overlap could take the kernel below {}. The "
                         "critical path has {}.",
                         busiest.title, percent(busiest.busy), Tr::translatePlural("{} cycle", found.length),
                         withThousands(busiest.busy), Tr::translatePlural("{} instruction", found.criticalPath.size()));
}

CostView stepView(const DocumentPtr& document, bool isPathOnly) {
    const auto priced = document->kernel;
    const auto found = std::make_shared<const Bottleneck>(bottleneckOf(KernelProgram(*priced)));
    const auto trace = document->trace;
    const auto rowAt = [found, isPathOnly](std::size_t row) -> std::size_t {
        return isPathOnly ? found->criticalPath[row] : row;
    };
    const auto reason = [found, trace](std::size_t row) {
        const Bottleneck::Step& step = found->steps[row];
        if (!trace->laneOf(*trace->taskOf(idAt<RecordId>(row))))
            return Cell(Tr::translate("a deadlock"));
        if (!step.cause)
            return step.releaser ? Cell(Tr::translate("its pipe")) : Cell();
        return Cell(found->causes[*step.cause]);
    };
    /// A given price does not come from the curve.
    const auto onCurve = [priced](Cell (*make)(const Price&)) {
        return [priced, make](std::size_t row) {
            const Price& price = priced->prices[row];
            return price.curve && !price.isGiven ? make(price) : Cell();
        };
    };
    std::vector<Field<std::size_t>> fields{
        {{"line", Tr::translate("Line"), ColumnType::Number},
         [priced](std::size_t row) { return countCell(priced->table().lines[row]); }},
        {{"instruction", Tr::translate("Instruction")},
         [priced](std::size_t row) { return Cell(priced->instructionOf(row).title()); }},
        {{"cycles", Tr::translate("Cycles"), ColumnType::Count},
         [priced](std::size_t row) { return cellOf(priced->prices[row].cycles); }},
        {{"waited_cycles", Tr::translate("Waited"), ColumnType::Count},
         [found](std::size_t row) { return Cell(found->steps[row].waited); }},
        {{"waited_for", Tr::translate("For")}, reason},
        {{"from_line", Tr::translate("From"), ColumnType::Number},
         [priced, found](std::size_t row) {
             const Bottleneck::Step& step = found->steps[row];
             return step.cause ? countCell(priced->table().lines[*step.releaser]) : Cell();
         }},
        {{"share_of_peak", Tr::translate("Of peak"), ColumnType::Share},
         onCurve([](const Price& price) { return shareCell(price.point.rate, price.curve->peak); })},
        {{"size", Tr::translate("Size"), ColumnType::Count},
         onCurve([](const Price& price) { return Cell(std::int64_t{std::llround(price.point.x)}); })},
        {{"size_at_90_percent", Tr::translate("90% at"), ColumnType::Count},
         onCurve([](const Price& price) { return Cell(std::int64_t{std::llround(price.curve->sizeReaching(0.9))}); })},
        {{"size_unit", ""}, onCurve([](const Price& price) { return Cell(shownName(price.curve->axis)); })},
    };
    if (!isPathOnly)
        fields.push_back({{"critical", Tr::translate("Critical")}, [found](std::size_t row) {
                              return Cell(found->steps[row].isCritical ? Tr::translate("yes") : "");
                          }});

    CostView view{makeTable(isPathOnly ? found->criticalPath.size() : priced->rows.size(), rowAt, std::move(fields)),
                  {},
                  summaryOf(*found)};
    view.table.taskOfRow = [trace, rowAt](std::size_t row) { return trace->taskOf(idAt<RecordId>(rowAt(row))); };
    for (std::size_t row = 0; isPathOnly && row < view.table.rowCount; ++row)
        view.spotlight.push_back(*view.table.taskOfRow(row));
    view.priceOfRow = [priced, rowAt](std::size_t row) { return priced->prices[rowAt(row)]; };
    view.rowOf = [trace, found, isPathOnly](TaskId task) -> std::optional<std::size_t> {
        const std::uint32_t row = indexOf(trace->task(task).record);
        if (isPathOnly && !found->steps[row].isCritical)
            return std::nullopt;
        return isPathOnly ? std::ranges::find(found->criticalPath, row) - found->criticalPath.begin() : row;
    };
    return view;
}

} // namespace

CostView pipeLoadView(const DocumentPtr& document, const JobContext&) {
    const Bottleneck found = bottleneckOf(KernelProgram(*document->kernel));
    const auto length = static_cast<double>(found.length);
    CellRows rows;
    for (const auto& [title, instructions, busy, critical] : found.pipes)
        rows.push_back(
            {title, countCell(instructions), busy, shareCell(busy, length), critical, shareCell(critical, length)});
    return {tableOfCells({{"pipe", Tr::translate("Pipe")},
                          {"instructions", Tr::translate("Instructions"), ColumnType::Count},
                          {"busy_cycles", Tr::translate("Busy cycles"), ColumnType::Count},
                          {"busy_share", Tr::translate("Busy share"), ColumnType::Share},
                          {"critical_cycles", Tr::translate("Critical cycles"), ColumnType::Count},
                          {"critical_share", Tr::translate("Of critical path"), ColumnType::Share}},
                         std::move(rows)),
            {},
            summaryOf(found)};
}

CostView waitView(const DocumentPtr& document, const JobContext&) {
    return stepView(document, false);
}

CostView criticalPathView(const DocumentPtr& document, const JobContext&) {
    return stepView(document, true);
}

CostView bufferView(const DocumentPtr& document, const JobContext&) {
    CellRows rows;
    std::vector<std::optional<TaskId>> tasks;
    for (const BufferUse& use : bufferUseOf(KernelProgram(*document->kernel))) {
        rows.push_back({pipeTitle(document->kernel->table().strings[use.core], use.memory), countCell(use.tensors),
                        use.peakBytes, cellOf(use.capacity),
                        shareCell(use.peakBytes, static_cast<double>(use.capacity.value_or(0)))});
        tasks.push_back(document->trace->taskOf(RecordId{use.row}));
    }
    return {
        tableOfCells({{"buffer", Tr::translate("Buffer")},
                      {"tensors", Tr::translate("Tensors"), ColumnType::Count},
                      {"peak_bytes", Tr::translate("Peak bytes"), ColumnType::Count},
                      {"capacity_bytes", Tr::translate("Capacity"), ColumnType::Count},
                      {"share", Tr::translate("Share"), ColumnType::Share}},
                     std::move(rows), std::move(tasks)),
        {},
        Tr::translate(
            "The most that each buffer holds at a time. A tensor counts from its first write to its last use, if the "
            "writes column names it.")};
}

} // namespace npuscope
