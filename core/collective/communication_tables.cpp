#include "core/collective/communication_tables.h"

#include "core/base/overloaded.h"
#include "core/base/translation.h"

#include <cmath>

namespace npuscope::hccl {
namespace {

template <class Row>
Field<const Row*> durationField(TableColumn column, const Clock& clock, auto nanosecondsOf) {
    column.quantity = ColumnType::Duration;
    return {std::move(column), [clock, nanosecondsOf](const Row* row) {
                const std::optional<std::int64_t> nanoseconds = std::invoke(nanosecondsOf, *row);
                return nanoseconds ? Cell(Span{clock.fromNanoseconds(*nanoseconds), *nanoseconds}) : Cell();
            }};
}

template <class Row>
Table tableOf(const CommunicationPtr& communication, std::vector<Row> Communication::* rows,
              std::vector<Field<const Row*>> fields) {
    const auto rowAt = [communication, rows](std::size_t row) { return &((*communication).*rows)[row]; };
    Table table = makeTable(((*communication).*rows).size(), rowAt, std::move(fields));
    table.taskOfRow = [rowAt](std::size_t row) { return rowAt(row)->task; };
    return table;
}

Cell bytesCell(std::optional<double> bytes) {
    return bytes ? Cell(std::int64_t{std::llround(*bytes)}) : Cell();
}

/// Of the time in which it either waited or moved data.
Cell waitShareCell(std::optional<std::int64_t> wait, std::optional<std::int64_t> transit) {
    const double both = static_cast<double>(wait.value_or(0)) + static_cast<double>(transit.value_or(0));
    return wait && transit && both > 0 ? Cell(static_cast<double>(*wait) / both) : Cell();
}

} // namespace

Table operationTable(const CommunicationPtr& communication, const Clock& clock) {
    using Row = Communication::Operation;
    const auto measured = [&](TableColumn column, std::optional<std::int64_t> MeasuredOperation::* time) {
        return durationField<Row>(std::move(column), clock, [time](const Row& row) { return row.measured.*time; });
    };
    return tableOf<Row>(
        communication, &Communication::operations,
        {{{"name", Tr::translate("Operation")}, [](const Row* row) { return Cell(row->measured.name); }},
         {{"rank", Tr::translate("Rank"), ColumnType::Number}, [](const Row* row) { return Cell(row->rank); }},

         measured({"wait_ns", Tr::translate("Wait")}, &MeasuredOperation::waitNs),
         measured({"transit_ns", Tr::translate("Transit")}, &MeasuredOperation::transitNs),
         {{"wait_share", Tr::translate("Wait share"), ColumnType::Share},
          [](const Row* row) { return waitShareCell(row->measured.waitNs, row->measured.transitNs); }},
         measured({"elapsed_ns", Tr::translate("Elapsed")}, &MeasuredOperation::elapsedNs),
         measured({"idle_ns", Tr::translate("Idle")}, &MeasuredOperation::idleNs),
         durationField<Row>({"late_ns", Tr::translate("Came last by")}, clock, &Row::lateNs),
         {{"bytes", Tr::translate("Bytes"), ColumnType::Count},
          [](const Row* row) { return bytesCell(row->measured.bytes); }},
         {{"kind", Tr::translate("Kind")},
          [](const Row* row) { return cellOf(row->measured.isPointToPoint ? "p2p" : Tr::translate("collective")); }},
         {{"step", Tr::translate("Step")}, [](const Row* row) { return Cell(row->measured.step); }},
         {{"group", Tr::translate("Group")}, [](const Row* row) { return Cell(row->measured.group); }}});
}

Table linkTable(const CommunicationPtr& communication, const Clock& clock) {
    using Row = Communication::Link;
    const auto rounded = [](double rate) { return std::round(rate * 1000) / 1000; };
    return tableOf<Row>(
        communication, &Communication::links,
        {{{"source", Tr::translate("From"), ColumnType::Number}, [](const Row* row) { return Cell(row->source); }},
         {{"target", Tr::translate("To"), ColumnType::Number}, [](const Row* row) { return cellOf(row->target); }},
         {{"transport", Tr::translate("Transport")}, [](const Row* row) { return Cell(row->transport); }},
         {{"gb_per_s", "GB/s", ColumnType::Number},
          [=](const Row* row) { return cellOf(row->gigabytesPerSecond().transform(rounded)); }},
         {{"share_of_median", Tr::translate("Of median"), ColumnType::Share},
          [](const Row* row) { return cellOf(row->shareOfMedian); }},
         {{"bytes", Tr::translate("Bytes"), ColumnType::Count}, [](const Row* row) { return bytesCell(row->bytes); }},
         durationField<Row>({"transit_ns", Tr::translate("Transit")}, clock, &Row::transitNs)});
}

Table rankTable(const CommunicationPtr& communication, const Clock& clock) {
    using Row = Communication::Rank;
    const auto total = [&](TableColumn column, std::int64_t Row::* time) {
        return durationField<Row>(std::move(column), clock, [time](const Row& row) {
            return row.operations > 0 ? std::optional(row.*time) : std::nullopt;
        });
    };
    return tableOf<Row>(
        communication, &Communication::ranks,
        {{{"rank", Tr::translate("Rank"), ColumnType::Number}, [](const Row* row) { return Cell(row->number); }},
         {{"operations", Tr::translate("Operations"), ColumnType::Count},
          [](const Row* row) { return countCell(row->operations); }},
         {{"times_last", Tr::translate("Came last"), ColumnType::Count},
          [](const Row* row) { return countCell(row->timesLast); }},
         total({"late_ns", Tr::translate("Kept others waiting")}, &Row::lateNs),
         total({"wait_ns", Tr::translate("Wait")}, &Row::waitNs),
         total({"transit_ns", Tr::translate("Transit")}, &Row::transitNs),
         total({"elapsed_ns", Tr::translate("Elapsed")}, &Row::elapsedNs)});
}

Table ccuEventTable(const DocumentPtr& document) {
    const Trace& trace = *document->trace;
    const auto tasks = std::make_shared<std::vector<TaskId>>();
    for (const LaneId lane : trace.laneIds())
        if (trace.group(trace.lane(lane).group).name == "CCU")
            for (const Task& task : trace.content(lane).tasks)
                tasks->push_back(trace.idOf(lane, task));
    // A loop group and a wait have different keys for one thing.
    const auto attribute = [document](TableColumn column, std::vector<std::string_view> keys) {
        return Field<TaskId>{std::move(column), [document, keys = std::move(keys)](TaskId task) {
                                 for (const std::string_view key : keys)
                                     if (const auto value = document->trace->attributeOf(task, key))
                                         return std::visit(
                                             Overloaded{[](std::string_view text) { return cellOf(text); },
                                                        [](auto number) { return Cell(number); }},
                                             *value);
                                 return Cell();
                             }};
    };
    const auto ticks = [document](Ticks value) { return ticksCell(document->trace->clock(), value); };
    Table table = makeTable<TaskId>(
        tasks->size(), [tasks](std::size_t row) { return (*tasks)[row]; },
        {{{"name", Tr::translate("Event")}, [document](TaskId task) { return cellOf(document->trace->nameOf(task)); }},
         {{"start_ns", Tr::translate("Start"), ColumnType::Time},
          [=](TaskId task) { return ticks(document->trace->task(task).start - document->trace->origin()); }},
         {{"duration_ns", Tr::translate("Length"), ColumnType::Duration},
          [=](TaskId task) { return ticks(document->trace->task(task).duration()); }},
         attribute({"task_id", Tr::translate("Task"), ColumnType::Number}, {"Task Id"}),
         attribute({"die", Tr::translate("Die"), ColumnType::Number}, {"Die Id"}),
         attribute({"instruction", Tr::translate("Instruction"), ColumnType::Number},
                   {"Instruction ID", "Notify Instruction ID"}),
         attribute({"bytes", Tr::translate("Bytes"), ColumnType::Count}, {"Data Size"}),
         attribute({"mb_per_s", "MB/s", ColumnType::Number}, {"Bandwidth (MB/s)"}),
         attribute({"waited_for_rank", Tr::translate("Waited for rank"), ColumnType::Number}, {"Notify Rank ID"}),
         attribute({"mask", Tr::translate("Mask"), ColumnType::Number}, {"Mask"}),
         attribute({"slowest_channel", Tr::translate("Slowest channel"), ColumnType::Number},
                   {"Maximum Delay Channel"}),
         {{"lane", Tr::translate("Lane")},
          [document](TaskId task) { return Cell(document->trace->pathOf(*document->trace->laneOf(task))); }}});
    table.taskOfRow = [tasks](std::size_t row) { return (*tasks)[row]; };
    return table;
}

std::vector<TableKind> communicationTables() {
    const auto measured = [](Table (*make)(const CommunicationPtr&, const Clock&)) {
        return [make](const DocumentPtr& document, const TimeSelection&) {
            return Communication::of(*document).transform([&](Communication communication) {
                return make(std::make_shared<const Communication>(std::move(communication)), document->trace->clock());
            });
        };
    };
    return {{"communication", measured(operationTable)},
            {"links", measured(linkTable)},
            {"ranks", measured(rankTable)},
            {"ccu", [](const DocumentPtr& document, const TimeSelection&) -> Result<Table> {
                 Table table = ccuEventTable(document);
                 if (table.rowCount == 0)
                     return fail(Tr::translate("this needs a timeline with CCU rows, as msprof writes on Ascend 950"));
                 return table;
             }}};
}

} // namespace npuscope::hccl
