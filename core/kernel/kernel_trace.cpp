#include "core/kernel/kernel_trace.h"

#include "core/base/parallel.h"
#include "core/base/translation.h"
#include "core/cost_model/instruction_category.h"
#include "core/io/csv_numbers.h"
#include "core/kernel/kernel_program.h"
#include "core/model/trace_builder.h"

#include <map>

namespace npuscope {
namespace {

void reportDeadlock(const KernelProgram& program, Diagnostics& diagnostics) {
    const auto& blocked = program.execution.blocked;
    if (blocked.empty())
        return;
    std::string message = Tr::translate("deadlock");
    for (const auto [step, key] : blocked)
        message += Tr::translate(
            "{} {} waits at line {} for {} {}", step == blocked.front().step ? Tr::translate(":") : Tr::translate(";"),
            program.laneTitle(program.laneOf(step)), program.priced.table().lines[step],
            program.isFlag(key) ? Tr::translate("flag") : Tr::translate("tensor"), program.keyLabels[key]);
    diagnostics.add(Severity::Error, message, program.priced.positionOf(blocked.front().step));
}

/// Only a tensor's first write orders anything, so a reused buffer needs flags. Without them the schedule lets
/// accesses overtake each other, and is faster than a correct kernel could be.
void reportOvertaking(const KernelProgram& program, Diagnostics& diagnostics) {
    const Execution& execution = program.execution;
    struct Latest {
        std::optional<std::uint32_t> writer;
        /// The earlier access that ends last.
        std::optional<std::uint32_t> user;
    };
    std::vector<Latest> latest(program.keyLabels.size());
    for (const auto [row, key, writes] : program.accesses) {
        const auto time = execution.times[row];
        if (!time)
            continue;
        auto& [writer, user] = latest[key];
        if (const auto earlier = writes ? user : writer;
            earlier && *earlier != row && execution.times[*earlier]->end > time->start)
            diagnostics.warn(
                Tr::translate(
                    "tensor {} is {} before an earlier instruction is done with it; order the two with a flag",
                    program.keyLabels[key], writes ? Tr::translate("written") : Tr::translate("read")),
                program.priced.positionOf(row));
        if (writes)
            writer = row;
        if (!user || time->end > execution.times[*user]->end)
            user = row;
    }
}

/// A record for each row, whose attributes are its filled cells and its price.
void addRecords(const KernelEstimate& priced, TraceBuilder& builder) {
    const Kernel& kernel = priced.table();
    const CsvHeader& header = kernel.header;
    std::vector<std::size_t> columns(std::from_range, std::views::iota(std::size_t{0}, header.names().size()));
    for (const std::string_view name : priceColumns)
        std::erase(columns, header.find(name));
    for (const std::string_view name : {"instruction", "seq", "core"})
        std::erase(columns, header.find(name));
    // A repeated row cannot keep one number.
    const auto seqColumn = kernel.rowCount() <= priced.kernel->rowCount() ? header.find("seq") : std::nullopt;

    RecordBatch records;
    for (std::size_t row = 0; row < kernel.rowCount(); ++row) {
        const std::string_view seq = kernel.cell(row, seqColumn);
        const auto number = seq.empty() ? static_cast<std::int64_t>(row) : parseWholeCell(seq, header.separator());
        records.set("seq", number ? Value(*number) : Value(seq));
        const std::span<const StringId> cells = kernel.cellsOf(row);
        for (const std::size_t column : columns)
            if (cells[column] != StringId{})
                records.setText(header.names()[column], kernel.strings[cells[column]]);
        if (!priced.prices[row].cycles)
            records.setText("status", priced.prices[row].errorReason);
        // A small batch stays in the cache.
        if (indexOf(records.finishRecord()) == 4095)
            builder.addRecords(records);
    }
    builder.addRecords(records);
}

/// For each key, the row of its second write, or a row past all others.
std::vector<std::uint32_t> secondWritesOf(const KernelProgram& program) {
    std::vector<std::uint32_t> rows(program.keyLabels.size(), UINT32_MAX);
    std::vector<bool> isWritten(rows.size());
    for (const auto [row, key, writes] : program.accesses) {
        if (writes && isWritten[key])
            rows[key] = std::min(rows[key], row);
        isWritten[key] = isWritten[key] || writes;
    }
    return rows;
}

std::vector<LaneId> addLanes(const Kernel& kernel, const KernelProgram& program, TraceBuilder& builder) {
    std::map<StringId, GroupId> groups;
    std::vector<LaneId> lanes;
    for (const auto [index, lane] : std::views::enumerate(program.lanes)) {
        if (!groups.contains(lane.core))
            groups[lane.core] =
                builder.addGroup({.name = lane.core == StringId{} ? "Core" : std::string(kernel.strings[lane.core])});
        lanes.push_back(builder.addLane(
            {program.laneTitle(index), LaneKind::Pipe, groups[lane.core], std::to_underlying(lane.pipe)}));
    }
    return lanes;
}

} // namespace

Trace scheduleKernel(const KernelEstimate& priced, Diagnostics& diagnostics) {
    constexpr std::size_t fewestRowsForThread = 2000;
    TraceBuilder builder;
    std::optional<KernelProgram> program;
    parallelFor(
        2, [&](std::size_t half) { half == 0 ? addRecords(priced, builder) : void(program.emplace(priced)); },
        priced.rows.size() < fewestRowsForThread ? 1 : coreCount());
    const Execution& execution = program->execution;
    reportDeadlock(*program, diagnostics);
    reportOvertaking(*program, diagnostics);
    if (execution.blocked.empty())
        for (const auto [step, key] : execution.unusedSignals)
            diagnostics.notice(Tr::translate("flag {} is set, and nothing waits for it", program->keyLabels[key]),
                               priced.positionOf(step));

    builder.clock = {TimeKind::Modelled, priced.model->hertz};
    builder.conventions = {
        .taskIdKey = "seq",
        .edgeAdvice = Tr::translate(
            "Nothing joins this kernel's pipes. Fill the reads and writes columns of its instructions.csv, "
            "or add SET_FLAG and WAIT_FLAG rows."),
    };
    const std::vector<LaneId> lanes = addLanes(priced.table(), *program, builder);
    std::vector<StringId> names;
    names.reserve(priced.instructions.size());
    std::vector<TaskCategory> categories;
    categories.reserve(priced.instructions.size());
    std::map<std::tuple<std::string_view, std::string_view, std::string_view>, StringId> titles;
    for (const Instruction& instruction : priced.instructions) {
        const auto [title, isNew] = titles.try_emplace({instruction.name, instruction.source, instruction.destination});
        if (isNew)
            title->second = builder.intern(instruction.title());
        names.push_back(title->second);
        categories.push_back(classifyInstruction(instruction.name));
    }
    for (const RecordId record : idsBelow<RecordId>(priced.rows.size())) {
        const std::uint32_t row = indexOf(record);
        const StringId name = names[priced.prices.indices[row]];
        const TaskKind kind = priced.prices[row].cycles ? TaskKind::Work : TaskKind::Unpriced;
        if (const auto time = execution.times[row])
            builder.tasks(lanes[program->laneOf(row)])
                .push_back(Task{time->start, time->end, name, kind, record, categories[priced.prices.indices[row]]});
        else
            builder.addUntimed(name, record);
    }
    builder.edges().reserve(execution.pairs.size());
    std::vector<StringId> labels(program->keyLabels.size());
    const std::vector<std::uint32_t> rewrites = secondWritesOf(*program);
    for (const auto [signal, wait, key] : execution.pairs) {
        // A read of a reused buffer does not read its first write.
        if (wait > rewrites[key])
            continue;
        if (labels[key] == StringId{})
            labels[key] = builder.intern(program->keyLabels[key]);
        builder.edges().push_back(
            {RecordId{signal}, RecordId{wait}, labels[key], program->isFlag(key) ? EdgeKind::Sync : EdgeKind::Data});
    }
    return std::move(builder).finish();
}

} // namespace npuscope
