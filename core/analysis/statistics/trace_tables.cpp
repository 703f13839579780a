#include "core/analysis/statistics/trace_tables.h"

#include "core/analysis/statistics/trace_summary.h"
#include "core/base/shown_name.h"
#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/model/limitations.h"

#include <cmath>

namespace npuscope {
namespace {

/// Gives `makeTable` its rows, and keeps them alive.
template <class Row>
auto ownedRows(std::vector<Row> rows) {
    return [rows = std::make_shared<const std::vector<Row>>(std::move(rows))](std::size_t row) -> const Row& {
        return (*rows)[row];
    };
}

Cell laneNameCell(const Trace& trace, TaskId task) {
    return cellOf(trace.laneOf(task).transform([&](LaneId lane) { return trace.lane(lane).name; }));
}

Cell valueCell(const std::optional<Value>& value) {
    if (!value)
        return {};
    if (const auto* text = std::get_if<std::string_view>(&*value))
        return cellOf(*text);
    return std::holds_alternative<double>(*value) ? Cell(std::get<double>(*value))
                                                  : Cell(std::get<std::int64_t>(*value));
}

std::vector<std::string> attributeKeys(const Trace& trace, AttributeColumns wanted) {
    const Conventions& conventions = trace.conventions();
    std::vector<std::string> keys;
    if (wanted == AttributeColumns::Ids)
        keys = {conventions.taskIdKey, conventions.subgraphKey, conventions.batchKey};
    else
        for (const StringId key : trace.attributes().keys())
            keys.emplace_back(trace.text(key));
    std::erase_if(keys, [&](const std::string& key) {
        return key.empty() || !trace.strings().find(key) || (wanted != AttributeColumns::All && isCallStack(key));
    });
    return keys;
}

std::vector<Field<NameStatistics>> leadingNameFields(const DocumentPtr& document,
                                                     std::span<const NameStatistics> names) {
    const auto trace = document->trace;
    std::vector<Field<NameStatistics>> fields{{{"name", Tr::translate("Name")}, [trace](const NameStatistics& row) {
                                                   return cellOf(trace->text(row.name));
                                               }}};
    if (!names.empty() && names.front().onDevice != names.back().onDevice)
        fields.push_back({{"side", Tr::translate("Side")}, [](const NameStatistics& row) {
                              return Cell(row.onDevice ? Tr::translate("device") : Tr::translate("host"));
                          }});
    fields.push_back({{"count", Tr::translate("Count"), ColumnType::Count},
                      [](const NameStatistics& row) { return countCell(row.count); }});
    return fields;
}

Field<NameStatistics> lengthField(const Clock& clock, std::string key, std::string title,
                                  Ticks NameStatistics::* length) {
    return {{std::move(key), std::move(title), ColumnType::Duration},
            [clock, length](const NameStatistics& row) { return ticksCell(clock, row.*length); }};
}

Table finishNameTable(std::vector<NameStatistics> names, std::vector<Field<NameStatistics>> fields) {
    if (std::ranges::any_of(names, [](const NameStatistics& row) { return !isBusy(row.category); }))
        fields.push_back({{"category", Tr::translate("Category")},
                          [](const NameStatistics& row) { return Cell(shownName(TaskCategory{row.category})); }});
    const std::size_t count = names.size();
    const auto rowAt = ownedRows(std::move(names));
    Table table = makeTable(count, rowAt, std::move(fields));
    table.taskOfRow = [rowAt](std::size_t row) { return rowAt(row).longestTask; };
    return table;
}

} // namespace

bool isCallStack(std::string_view attributeKey) {
    const std::string key = upperCased(attributeKey);
    return key.contains("STACK") || key.contains("BACKTRACE") || key.contains("TRACEBACK") || key == "CALLFROM";
}

Table taskTable(const DocumentPtr& document, std::vector<TaskId> tasks, AttributeColumns attributes) {
    const std::size_t count = tasks.size();
    return taskTable(document, count, ownedRows(std::move(tasks)), attributes);
}

Table taskTable(const DocumentPtr& document, std::size_t count, const std::function<TaskId(std::size_t)>& taskAt,
                AttributeColumns attributes) {
    const auto trace = document->trace;
    const auto ifTimed = [trace](auto cell) {
        return [trace, cell](TaskId id) { return trace->laneOf(id) ? Cell(cell(*trace, trace->task(id))) : Cell(); };
    };
    std::vector<Field<TaskId>> fields{
        {{"name", Tr::translate("Name")}, [trace](TaskId id) { return cellOf(trace->nameOf(id)); }},
        {{"lane", Tr::translate("Lane")}, [trace](TaskId id) { return laneNameCell(*trace, id); }},
        {{"start_ns", Tr::translate("Start"), ColumnType::Time},
         ifTimed([](const Trace& in, const Task& task) { return ticksCell(in.clock(), task.start - in.origin()); })},
        {{"duration_ns", Tr::translate("Duration"), ColumnType::Duration},
         ifTimed([](const Trace& in, const Task& task) {
             return task.kind == TaskKind::Unpriced ? Cell() : ticksCell(in.clock(), task.duration());
         })},
        {{"group", Tr::translate("Group")},
         [trace](TaskId id) {
             return cellOf(
                 trace->laneOf(id).transform([&](LaneId lane) { return trace->pathOf(trace->lane(lane).group); }));
         }},
    };
    if (trace->clock().countsCoreCycles() && trace->clock().hertz != nanosecondsPerSecond) {
        fields.push_back({{"start_cycle", Tr::translate("Start cycle"), ColumnType::Count},
                          ifTimed([](const Trace&, const Task& task) { return task.start; })});
        fields.push_back({{"end_cycle", Tr::translate("End cycle"), ColumnType::Count},
                          ifTimed([](const Trace&, const Task& task) { return task.end; })});
    }
    fields.push_back(
        {{"note", Tr::translate("Note")}, [trace](TaskId id) { return cellOf(caveatOf(trace->task(id).kind)); }});
    const std::size_t ownFields = fields.size();
    for (const std::string& key : attributeKeys(*trace, attributes)) {
        const bool isTaken = std::ranges::any_of(fields | std::views::take(ownFields),
                                                 [&](const Field<TaskId>& field) { return field.column.key == key; });
        fields.push_back({{isTaken ? "args." + key : key, key, ColumnType::Number},
                          [trace, key](TaskId id) { return valueCell(trace->attributeOf(id, key)); }});
    }
    Table table = makeTable(count, taskAt, std::move(fields));
    table.taskOfRow = taskAt;
    return table;
}

std::vector<TaskId> tasksToList(const Document& document, const TimeSelection& area) {
    const Trace& trace = *document.trace;
    std::vector<TaskId> tasks = tasksIn(trace, area);
    if (!document.kernel)
        return tasks;
    if (area == TimeSelection::wholeOf(trace))
        tasks.append_range(idsBelow<TaskId>(trace.taskCount()) | std::views::drop(trace.timedTaskCount()));
    std::ranges::sort(tasks, {}, [&](TaskId id) { return trace.task(id).record; });
    return tasks;
}

Table nameCostTable(const DocumentPtr& document, std::vector<NameStatistics> names) {
    const Clock clock = document->trace->clock();
    const TimeFormat format = timeFormatOf(*document, TimeUnit::Cycles);
    auto fields = leadingNameFields(document, names);
    fields.push_back(lengthField(clock, "total_ns", Tr::translate("Total"), &NameStatistics::total));
    fields.push_back(
        {{"mean_cycles", Tr::translate("Mean cycles"), ColumnType::Count}, [format](const NameStatistics& row) {
             return Cell(std::int64_t{std::llround(std::min(format.toCycles(row.mean()), 9e18))});
         }});
    fields.push_back({{"share", Tr::translate("Share"), ColumnType::Share},
                      [](const NameStatistics& row) { return cellOf(row.share); }});
    return finishNameTable(std::move(names), std::move(fields));
}

Table statisticsTable(const DocumentPtr& document, std::vector<NameStatistics> names) {
    const Clock clock = document->trace->clock();
    auto fields = leadingNameFields(document, names);
    fields.push_back(lengthField(clock, "total_ns", Tr::translate("Total"), &NameStatistics::total));
    fields.push_back(lengthField(clock, "self_ns", Tr::translate("Self"), &NameStatistics::self));
    fields.push_back({{"mean_ns", Tr::translate("Mean"), ColumnType::Duration}, [clock](const NameStatistics& row) {
                          const auto count = static_cast<std::int64_t>(row.count);
                          return Cell(Span{scaleRounded(row.durationSum, 1, count),
                                           scaleRounded(clock.toNanoseconds(row.durationSum), 1, count)});
                      }});
    fields.push_back(lengthField(clock, "min_ns", Tr::translate("Min"), &NameStatistics::shortest));
    fields.push_back(lengthField(clock, "p50_ns", "p50", &NameStatistics::p50));
    fields.push_back(lengthField(clock, "p95_ns", "p95", &NameStatistics::p95));
    fields.push_back(lengthField(clock, "max_ns", Tr::translate("Max"), &NameStatistics::longest));
    return finishNameTable(std::move(names), std::move(fields));
}

Table laneTable(const DocumentPtr& document, std::vector<LaneId> lanes) {
    const auto trace = document->trace;
    const std::size_t count = lanes.size();
    return makeTable<LaneId>(
        count, ownedRows(std::move(lanes)),
        {
            {{"lane", Tr::translate("Lane")}, [trace](LaneId lane) { return Cell(trace->lane(lane).name); }},
            {{"group", Tr::translate("Group")},
             [trace](LaneId lane) { return Cell(trace->pathOf(trace->lane(lane).group)); }},
            {{"kind", Tr::translate("Kind")}, [trace](LaneId lane) { return Cell(shownName(trace->lane(lane).kind)); }},
            {{"tasks", Tr::translate("Tasks"), ColumnType::Count},
             [trace](LaneId lane) { return countCell(trace->content(lane).totals.tasks); }},
            {{"rows", Tr::translate("Rows"), ColumnType::Count},
             [trace](LaneId lane) { return countCell(trace->content(lane).rowCount()); }},
            {{"busy_ns", Tr::translate("Busy"), ColumnType::Duration},
             [trace](LaneId lane) { return ticksCell(trace->clock(), trace->content(lane).totals.busy); }},
            {{"utilisation", Tr::translate("Utilisation"), ColumnType::Share},
             [trace](LaneId lane) {
                 return trace->lane(lane).kind == LaneKind::Counter ? Cell() : cellOf(utilisationOf(*trace, lane));
             }},
        });
}

Table edgeTable(const DocumentPtr& document, const TimeSelection& area) {
    const auto trace = document->trace;
    std::vector<bool> isInside(trace->taskCount(), area == TimeSelection::wholeOf(*trace));
    for (const TaskId task : tasksIn(*trace, area))
        isInside[indexOf(task)] = true;
    std::vector<Edge> edges;
    std::ranges::copy_if(trace->edges().all(), std::back_inserter(edges),
                         [&](const Edge& edge) { return isInside[indexOf(edge.from)] || isInside[indexOf(edge.to)]; });

    std::vector<Field<Edge>> fields{
        {{"kind", Tr::translate("Kind")}, [](const Edge& edge) { return Cell(shownName(edge.kind)); }},
        {{"label", Tr::translate("Label")}, [trace](const Edge& edge) { return cellOf(trace->text(edge.label)); }},
        {{"certainty", Tr::translate("Certainty")}, [](const Edge& edge) { return cellOf(nameOf(edge.certainty)); }},
    };
    for (const auto& [key, title, end] :
         {std::tuple<std::string, std::string, TaskId Edge::*>("from", Tr::translate("From"), &Edge::from),
          {"to", Tr::translate("To"), &Edge::to}}) {
        fields.push_back(
            {{key + "_name", title}, [trace, end](const Edge& edge) { return cellOf(trace->nameOf(edge.*end)); }});
        fields.push_back({{key + "_lane", title + Tr::translate(" lane")},
                          [trace, end](const Edge& edge) { return laneNameCell(*trace, edge.*end); }});
        fields.push_back(
            {{key + "_start_ns", title + Tr::translate(" start"), ColumnType::Time}, [trace, end](const Edge& edge) {
                 return trace->laneOf(edge.*end)
                            ? ticksCell(trace->clock(), trace->task(edge.*end).start - trace->origin())
                            : Cell();
             }});
    }
    const std::size_t count = edges.size();
    return makeTable(count, ownedRows(std::move(edges)), std::move(fields));
}

Table diagnosticTable(const DocumentPtr& document) {
    std::vector<Diagnostic> entries = document->diagnostics.entries();
    std::ranges::stable_sort(entries, std::greater{}, &Diagnostic::severity);
    const std::size_t count = entries.size();
    return makeTable<Diagnostic>(
        count, ownedRows(std::move(entries)),
        {
            {{"severity", Tr::translate("Severity")},
             [](const Diagnostic& entry) { return cellOf(nameOf(entry.severity)); }},
            {{"message", Tr::translate("Message")}, [](const Diagnostic& entry) { return Cell(entry.message); }},
            {{"count", Tr::translate("Count"), ColumnType::Count},
             [](const Diagnostic& entry) { return countCell(entry.count); }},
            {{"first_at", Tr::translate("First at")},
             [](const Diagnostic& entry) { return Cell(describePlace({}, entry.position)); }},
            {{"file", Tr::translate("File")},
             [document](const Diagnostic& entry) {
                 const std::string name = getRelativeName(*document, entry.file);
                 return Cell(
                     entry.fileCount == 1
                         ? name
                         : Tr::translate("{} and {}", name, Tr::translatePlural("{} more file", entry.fileCount - 1)));
             }},
        });
}

} // namespace npuscope
