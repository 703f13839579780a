#include "core/analysis/costs/operator_tables.h"

#include "core/base/translation.h"

namespace npuscope {
namespace {

double microsecondsOf(const Trace& trace, TaskId task) {
    return static_cast<double>(trace.clock().toNanoseconds(trace.task(task).duration())) / 1000;
}

/// `task` must have a bound.
StringId getInputShapes(const Trace& trace, TaskId task) {
    return trace.metadata().kernels.findSignature(trace.task(task).record)->inputShapes;
}

Cell shapesCell(const Trace& trace, TaskId task) {
    return cellOf(trace.text(getInputShapes(trace, task)));
}

} // namespace

std::shared_ptr<const OperatorRanking> rankOperators(const DocumentPtr& document, const JobContext& job) {
    const Trace& trace = *document->trace;
    const OperatorBounds bounds(*document);
    auto ranking = std::make_shared<OperatorRanking>(document);
    // Devices with equal chips share their groups.
    std::map<std::tuple<StringId, StringId, std::int64_t, double, double, double>, OperatorGroup> groups;
    std::uint64_t bounded = 0;
    std::uint64_t unbounded = 0;
    for (const LaneId lane : trace.laneIds()) {
        if (trace.lane(lane).kind != LaneKind::Stream)
            continue;
        for (const Task& task : trace.content(lane).tasks) {
            if (job.isCancelled())
                return ranking;
            if (task.category != TaskCategory::Kernel)
                continue;
            const TaskId id = trace.idOf(lane, task);
            const auto bound = bounds.of(id);
            ++(bound && bound->applies ? bounded : unbounded);
            if (!bound || !bound->applies)
                continue;
            OperatorGroup& group = groups[{StringId{task.name}, getInputShapes(trace, id), bound->blocks,
                                           bound->bytesLoaded, bound->bytesStored, bound->loadUs}];
            group.bound = *bound;
            group.totalUs += microsecondsOf(trace, id);
            group.tasks.push_back(id);
            if (task.duration() > trace.task(group.tasks.front()).duration())
                std::swap(group.tasks.front(), group.tasks.back());
        }
    }
    ranking->groups.assign_range(groups | std::views::values | std::views::as_rvalue);
    std::ranges::stable_sort(ranking->groups, std::greater{}, &OperatorGroup::aboveUs);
    ranking->caption = Tr::translate(
        "Lower bounds from shapes and peak rates cover {} of {}, and are tight only for matmuls.",
        withThousands(static_cast<std::int64_t>(bounded)), Tr::translatePlural("{} kernel", bounded + unbounded));
    if (!ranking->groups.empty())
        ranking->caption += ' ' + describeBoundChip(ranking->groups.front().bound);
    return ranking;
}

CostView operatorRankingView(const DocumentPtr& document, const JobContext& job) {
    const auto ranking = rankOperators(document, job);
    const Trace& trace = *document->trace;
    const auto time = [&](double microseconds) { return microsecondsCell(trace.clock(), microseconds); };
    CellRows rows;
    std::vector<std::optional<TaskId>> tasks;
    for (const OperatorGroup& group : ranking->groups) {
        const TaskId slowest = *tasks.emplace_back(group.tasks.front());
        rows.push_back({cellOf(group.bound.type), countCell(group.tasks.size()), time(group.aboveUs()),
                        time(group.totalUs), shareCell(group.totalUs - group.aboveUs(), group.totalUs),
                        cellOf(nameOf(group.bound.limit)), shapesCell(trace, slowest), cellOf(trace.nameOf(slowest))});
    }
    CostView view{tableOfCells({{"type", Tr::translate("Operator")},
                                {"count", Tr::translate("Count"), ColumnType::Count},
                                {"above_bound_ns", Tr::translate("Above bound"), ColumnType::Duration},
                                {"total_ns", Tr::translate("Measured"), ColumnType::Duration},
                                {"bound_share", Tr::translate("Bound share"), ColumnType::Share},
                                {"limit", Tr::translate("Limit")},
                                {"input_shapes", Tr::translate("Input shapes")},
                                {"name", Tr::translate("Name")}},
                               std::move(rows), std::move(tasks)),
                  {},
                  ranking->caption};
    view.rowOf = [ranking](TaskId task) -> std::optional<std::size_t> {
        const auto found = std::ranges::find_if(
            ranking->groups, [&](const OperatorGroup& group) { return std::ranges::contains(group.tasks, task); });
        return found == ranking->groups.end() ? std::nullopt : std::optional(found - ranking->groups.begin());
    };
    return view;
}

CostView operatorBoundView(const DocumentPtr& document, const JobContext& job) {
    struct Row {
        TaskId task;
        const LowerBound* bound;
        double aboveUs;
    };
    const auto ranking = rankOperators(document, job);
    const Trace& trace = *document->trace;
    const auto rows = std::make_shared<std::vector<Row>>();
    for (const OperatorGroup& group : ranking->groups)
        for (const TaskId task : group.tasks)
            rows->push_back({task, &group.bound, microsecondsOf(trace, task) - group.bound.microseconds()});
    std::ranges::stable_sort(*rows, std::greater{}, &Row::aboveUs);

    // Bounds go down to a fraction of a nanosecond, so they are given in microseconds.
    const auto inUs = [](const char* key, const char* title, std::optional<double> (*term)(const Row&)) {
        return Field<Row>{{key, title, ColumnType::Count},
                          [term](const Row& row) { return roundedCell(term(row), 6); }};
    };
    CostView view{
        makeTable<Row>(
            rows->size(), [rows, ranking](std::size_t row) { return (*rows)[row]; },
            {{{"type", Tr::translate("Operator")}, [](const Row& row) { return cellOf(row.bound->type); }},
             inUs("above_bound_us", Tr::translate("Above bound (µs)"),
                  [](const Row& row) { return std::optional(row.aboveUs); }),
             inUs("duration_us", Tr::translate("Measured"),
                  [](const Row& row) { return std::optional(row.aboveUs + row.bound->microseconds()); }),
             inUs("lower_bound_us", Tr::translate("Bound"),
                  [](const Row& row) { return std::optional(row.bound->microseconds()); }),
             {{"limit", Tr::translate("Limit")}, [](const Row& row) { return cellOf(nameOf(row.bound->limit)); }},
             inUs("compute_us", Tr::translate("Compute"), [](const Row& row) { return row.bound->computeUs; }),
             inUs("load_us", Tr::translate("Load"), [](const Row& row) { return std::optional(row.bound->loadUs); }),
             inUs("store_us", Tr::translate("Store"), [](const Row& row) { return std::optional(row.bound->storeUs); }),
             {{"name", Tr::translate("Name")}, [&trace](const Row& row) { return cellOf(trace.nameOf(row.task)); }},
             {{"block_dim", Tr::translate("Blocks"), ColumnType::Count},
              [](const Row& row) { return Cell(row.bound->blocks); }},
             {{"start_ns", Tr::translate("Start"), ColumnType::Time},
              [&trace](const Row& row) {
                  return ticksCell(trace.clock(), trace.task(row.task).start - trace.origin());
              }},
             {{"input_shapes", Tr::translate("Input shapes")},
              [&trace](const Row& row) { return shapesCell(trace, row.task); }}}),
        {},
        ranking->caption};
    view.table.taskOfRow = [rows](std::size_t row) { return (*rows)[row].task; };
    view.rowOf = [rows](TaskId task) -> std::optional<std::size_t> {
        const auto found = std::ranges::find(*rows, task, &Row::task);
        return found == rows->end() ? std::nullopt : std::optional(found - rows->begin());
    };
    return view;
}

std::vector<RooflinePoint> rooflineOf(const OperatorRanking& ranking) {
    std::vector<RooflinePoint> points;
    for (const auto& [bound, tasks, totalUs] : ranking.groups) {
        const double coreCycles = totalUs / static_cast<double>(tasks.size()) *
                                  static_cast<double>(bound.chip.coreHertz) / 1e6 * static_cast<double>(bound.cores);
        if (bound.operations > 0 && bound.bytesLoaded > 0 && coreCycles > 0)
            points.push_back(
                {*bound.operations / bound.bytesLoaded, *bound.operations / coreCycles, bound.usesCube, tasks.front()});
    }
    return points;
}

} // namespace npuscope
