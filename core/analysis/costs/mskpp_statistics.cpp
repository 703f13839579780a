#include "core/analysis/costs/mskpp_statistics.h"

#include "core/analysis/statistics/trace_summary.h"
#include "core/base/overloaded.h"
#include "core/base/safe_text.h"
#include "core/base/shown_name.h"
#include "core/base/translation.h"
#include "core/io/atomic_write.h"
#include "core/kernel/kernel.h"

#include <cmath>
#include <format>

namespace npuscope {
namespace {

struct Work {
    std::string name;
    Ticks cycles = 0;
    std::optional<std::int64_t> bytes;
    std::optional<std::int64_t> operations;

    void add(const Work& other) {
        cycles = addSaturated(cycles, other.cycles);
        for (const auto amount : {&Work::bytes, &Work::operations})
            if (other.*amount)
                this->*amount = addSaturated((this->*amount).value_or(0), *(other.*amount));
    }
};

Work workOf(const Document& document, TaskId id) {
    const Trace& trace = *document.trace;
    const Task& task = trace.task(id);
    if (!document.kernel)
        return {std::string(trace.nameOf(id)), task.duration(), trace.attributeOf(id, "Size(B)").and_then(toInteger),
                trace.attributeOf(id, "Ops").and_then(toInteger)};
    const Instruction& instruction = document.kernel->instructionOf(indexOf(task.record));
    const auto size = document.kernel->prices[indexOf(task.record)].size;
    if (instruction.isMove())
        return {std::format("MOV-{}_TO_{}", instruction.source, instruction.destination), task.duration(), size};
    return {instruction.name, task.duration(), std::nullopt, size};
}

/// Rows come in the order in which their first instruction ends.
CostView statisticView(const Document& document, bool isByPipe) {
    const Trace& trace = *document.trace;
    std::map<std::string, std::tuple<Ticks, RecordId, Work>> sums;
    Work total{"Total"};
    for (const LaneId lane : trace.laneIds()) {
        for (const Task& task : trace.content(lane).tasks) {
            const Work work = workOf(document, trace.idOf(lane, task));
            if (work.name == "SET_FLAG" || work.name == "WAIT_FLAG" || task.kind != TaskKind::Work)
                continue;
            const std::string& name = isByPipe ? trace.lane(lane).name : work.name;
            auto& [end, record, sum] = sums.try_emplace(name, task.end, task.record, Work{name}).first->second;
            std::tie(end, record) = std::min(std::pair(end, record), std::pair(task.end, task.record));
            sum.add(work);
            total.add(work);
        }
    }
    std::vector ordered(std::from_range, sums | std::views::values);
    std::ranges::sort(ordered, {}, [](const auto& entry) { return std::pair(std::get<0>(entry), std::get<1>(entry)); });

    CellRows rows;
    const auto addRow = [&](const Work& work, Ticks length) {
        const double microseconds = static_cast<double>(length) / (static_cast<double>(trace.clock().hertz) / 1e6);
        rows.push_back({work.name, *parseNumber<double>(std::format("{:.4f}", microseconds)), work.cycles,
                        cellOf(work.bytes), cellOf(work.operations)});
    };
    if (isByPipe)
        addRow(total, trace.span().end);
    for (const Work& work : ordered | std::views::elements<2>)
        addRow(work, work.cycles);
    const std::string first = isByPipe ? Tr::markForTranslation("Pipe") : Tr::markForTranslation("Instruction");
    return {tableOfCells({{first, translated(first)},
                          {"Duration(us)", Tr::translate("Duration (µs)"), ColumnType::Number},
                          {"Cycle", Tr::translate("Cycles"), ColumnType::Count},
                          {"Size(B)", Tr::translate("Bytes"), ColumnType::Count},
                          {"Ops", Tr::translate("Ops"), ColumnType::Count}},
                         std::move(rows)),
            {},
            Tr::translate(
                "Ideal costs, summed as msKPP sums them, without flags.{}{}",
                isByPipe
                    ? Tr::translate(" The total's duration is the kernel time, and its cycles are those of all pipes.")
                    : "",
                isLowerBound(document) ? Tr::translate(" Instructions that have no price or never run are left out.")
                                       : "")};
}

/// Every field quoted, a dash for no value, and CRLF.
std::string formatAsMskpp(const Table& table) {
    std::string text;
    const auto append = [&](std::size_t column, std::string_view cell) {
        text += '"';
        for (const char c : cell)
            text.append(c == '"' ? 2 : 1, c);
        text += column + 1 < table.columns.size() ? "\"," : "\"\r\n";
    };
    for (const auto& [index, column] : std::views::enumerate(table.columns))
        append(index, column.key);
    for (std::size_t row = 0; row < table.rowCount; ++row)
        for (std::size_t column = 0; column < table.columns.size(); ++column)
            append(column, std::visit(Overloaded{[](const std::string& name) { return withoutFormula(name); },
                                                 [](std::int64_t count) { return std::to_string(count); },
                                                 [](double time) {
                                                     return std::format("{}{}", time,
                                                                        time == std::trunc(time) ? ".0" : "");
                                                 },
                                                 [](const auto&) { return std::string("-"); }},
                                      table.cell(row, column)));
    return text;
}

} // namespace

bool hasMskppStatistics(const Document& document) {
    return document.kernel ||
           (document.trace->clock().kind == TimeKind::Modelled && document.trace->strings().find("Cycle"));
}

CostView pipeStatisticView(const DocumentPtr& document, const JobContext&) {
    return statisticView(*document, true);
}

CostView instructionStatisticView(const DocumentPtr& document, const JobContext&) {
    return statisticView(*document, false);
}

Result<> writeMskppStatistics(const DocumentPtr& document, const std::filesystem::path& folder) {
    if (!hasMskppStatistics(*document))
        return fail(Tr::translate("msKPP's statistics need a kernel description, or msKPP's trace.json"));
    for (const std::string_view name : mskppStatisticFiles)
        RETURN_IF_FAILED(refuseIfInput(folder / name, document->filesRead()));
    if (std::error_code error; !std::filesystem::create_directories(folder, error) && error)
        return fail(Tr::translate("cannot be made: ") + error.message(), folder.string());
    for (const std::string_view name : mskppStatisticFiles)
        RETURN_IF_FAILED(writeAtomically(
            folder / name, formatAsMskpp(statisticView(*document, name == mskppStatisticFiles.front()).table)));
    return {};
}

} // namespace npuscope
