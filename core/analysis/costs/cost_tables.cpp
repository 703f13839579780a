#include "core/analysis/costs/cost_tables.h"

#include "core/analysis/costs/board_tables.h"
#include "core/analysis/costs/bottleneck_tables.h"
#include "core/analysis/costs/mskpp_statistics.h"
#include "core/analysis/costs/operator_tables.h"
#include "core/analysis/costs/simulator_table.h"
#include "core/analysis/costs/task_cost.h"
#include "core/analysis/statistics/trace_summary.h"
#include "core/base/shown_name.h"
#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/cost_model/chip_model_file.h"
#include "core/cost_model/device_chip.h"
#include "core/kernel/board_profile.h"
#include "core/kernel/formula.h"
#include "core/kernel/kernel.h"
#include "core/kernel/simulated_instructions.h"
#include "core/kernel/task_kernels.h"
#include "core/model/table_kind.h"
#include "core/model/time_format.h"

#include <cmath>
#include <format>

namespace npuscope {
namespace {

struct PricedRow {
    std::size_t index;
    const Instruction& instruction;
    const Price& price;
};

Field<PricedRow> titleField() {
    return {{"instruction", Tr::translate("Instruction")}, [](const PricedRow& row) {
                return Cell(row.instruction.title() +
                            (row.instruction.transposed ? Tr::translate(" (transposed)") : ""));
            }};
}

Field<PricedRow> pipeField() {
    return {{"pipe", Tr::translate("Pipe")},
            [](const PricedRow& row) { return row.price.pipe ? cellOf(shortNameOf(*row.price.pipe)) : Cell(); }};
}

void addPriceFields(std::vector<Field<PricedRow>>& fields, const Clock& clock) {
    fields.push_back({{"cycles", Tr::translate("Cycles"), ColumnType::Count},
                      [](const PricedRow& row) { return cellOf(row.price.cycles); }});
    fields.push_back({{"time_ns", Tr::translate("Time"), ColumnType::Duration}, [clock](const PricedRow& row) {
                          return row.price.cycles ? ticksCell(clock, *row.price.cycles) : Cell();
                      }});
}

void addRateFields(std::vector<Field<PricedRow>>& fields) {
    fields.push_back({{"rate", Tr::translate("Rate"), ColumnType::Count},
                      [](const PricedRow& row) { return roundedCell(row.price.rate); }});
    fields.push_back({{"rate_unit", ""}, [](const PricedRow& row) {
                          return row.price.rate ? Cell(row.instruction.isMatmul() ? "ops/cycle" : "B/cycle") : Cell();
                      }});
    fields.push_back(
        {{"status", Tr::translate("Status")}, [](const PricedRow& row) { return Cell(statusText(row.price)); }});
}

std::string kernelCaption(const Document& document) {
    const Trace& trace = *document.trace;
    const auto inUnit = [&](TimeUnit unit) { return timeFormatOf(document, unit).brief(trace.span().end); };
    std::string caption = Tr::translate("Kernel time: {}{} ({}), an ideal cost on the {} model.",
                                        isLowerBound(document) ? Tr::translate("at least ") : "",
                                        inUnit(TimeUnit::Cycles), inUnit(TimeUnit::Time), document.chip->title());
    if (const std::size_t unpriced = document.kernel->unpricedCount(); unpriced > 0)
        caption += Tr::translate(" No price for {}.", Tr::translatePlural("{} instruction", unpriced));
    if (const std::size_t blocked = trace.taskCount() - trace.timedTaskCount(); blocked > 0)
        caption += Tr::translate(" A deadlock stops {}.", Tr::translatePlural("{} instruction", blocked));
    if (const auto given =
            std::ranges::count_if(document.kernel->prices.indices,
                                  [&](std::uint32_t index) { return document.kernel->prices.distinct[index].isGiven; });
        given > 0)
        caption += Tr::translate(" Cycles are given for {}.", Tr::translatePlural("{} instruction", given));
    for (const KernelParameter& parameter : document.kernel->unrolled.parameters)
        if (parameter.isOverridden)
            caption += Tr::translate(" {} is set to {}.", parameter.name, formatValue(parameter.value));
    return caption;
}

CostView nameView(const DocumentPtr& document, const JobContext& job) {
    const Trace& trace = *document->trace;
    std::vector<NameStatistics> names =
        statisticsByName(trace, withoutRepeats(trace, TimeSelection::wholeOf(trace)), Percentiles::Skip, job);
    std::string_view advice = trace.conventions().priceAdvice;
    if (document->annexes.find<TaskKernels>())
        advice = Tr::translate("Select a bar to price its kernel.");
    else if (OperatorBounds::hasShapes(trace))
        advice = Tr::translate("Select a bar for its lower bound.");
    const TimeFormat format = timeFormatOf(*document, TimeUnit::Cycles);
    CostView view{nameCostTable(document, names), names,
                  Tr::translate("Time is {}; cycles are at {}{}. {}", shownName(trace.clock().kind),
                                formatFrequency(format.coreHertz()),
                                resolveChip(*document).isClockAssumed ? Tr::translate(" (assumed)") : "", advice)};
    view.rowOf = [document, names = std::move(names)](TaskId task) -> std::optional<std::size_t> {
        const Trace& shown = *document->trace;
        const auto lane = shown.laneOf(task);
        const auto found =
            std::ranges::find_if(names, [&, name = StringId{shown.task(task).name}](const NameStatistics& row) {
                return lane && row.name == name && row.onDevice == isOnDevice(shown.lane(*lane).kind);
            });
        return found == names.end() ? std::nullopt : std::optional(found - names.begin());
    };
    return view;
}

template <class Annex>
bool has(const Document& document) {
    return document.annexes.find<Annex>() != nullptr;
}

} // namespace

std::string shapeText(const Instruction& instruction) {
    if (instruction.m && instruction.k && instruction.n)
        return std::format("{}x{}x{}", *instruction.m, *instruction.k, *instruction.n);
    return instruction.elements ? std::to_string(*instruction.elements) : std::string();
}

CostView instructionView(const DocumentPtr& document, const JobContext&) {
    const auto priced = document->kernel;
    const auto trace = document->trace;
    double allCycles = 0;
    for (std::size_t row = 0; row < priced->prices.size(); ++row)
        allCycles += static_cast<double>(priced->prices[row].cycles.value_or(0));

    std::vector<Field<PricedRow>> fields{
        {{"seq", "#", ColumnType::Number},
         [trace](const PricedRow& row) {
             return cellOf(trace->attributeOf(*trace->taskOf(idAt<RecordId>(row.index)), "seq").and_then(toInteger));
         }},
        titleField(),
        pipeField(),
    };
    if (trace->groups().size() > 1)
        fields.push_back({{"core", Tr::translate("Core")}, [priced](const PricedRow& row) {
                              return cellOf(priced->table().strings[priced->rows[row.index].core]);
                          }});
    addPriceFields(fields, trace->clock());
    fields.push_back({{"share", Tr::translate("Share"), ColumnType::Share},
                      [allCycles](const PricedRow& row) { return shareCell(row.price.cycles, allCycles); }});
    fields.push_back(
        {{"dtype", Tr::translate("Dtype")}, [](const PricedRow& row) { return Cell(row.instruction.dtypeText()); }});
    fields.push_back({{"size", Tr::translate("Size"), ColumnType::Count},
                      [](const PricedRow& row) { return cellOf(row.price.size); }});
    fields.push_back({{"size_unit", ""}, [](const PricedRow& row) {
                          return row.price.size ? Cell(shownName(row.price.sizeUnit)) : Cell();
                      }});
    addRateFields(fields);

    const auto rowAt = [priced](std::size_t row) {
        return PricedRow{row, priced->instructionOf(row), priced->prices[row]};
    };
    Table table = makeTable(priced->prices.size(), rowAt, std::move(fields));
    table.taskOfRow = [trace](std::size_t row) { return trace->taskOf(idAt<RecordId>(row)); };
    return {std::move(table),
            {},
            kernelCaption(*document),
            [trace](TaskId task) { return indexOf(trace->task(task).record); },
            [priced](std::size_t row) { return priced->prices[row]; }};
}

Table priceTable(std::vector<Instruction> instructions, std::shared_ptr<const ChipModel> model, double l2HitRatio) {
    struct Rows {
        std::shared_ptr<const ChipModel> model;
        std::vector<Instruction> instructions;
        std::vector<Price> prices;
    };
    const auto rows = std::make_shared<Rows>(std::move(model), std::move(instructions));
    for (const Instruction& instruction : rows->instructions)
        rows->prices.push_back(estimateCost(instruction, *rows->model, l2HitRatio));

    std::vector<Field<PricedRow>> fields{
        titleField(),
        {{"dtype", Tr::translate("Dtype")}, [](const PricedRow& row) { return Cell(row.instruction.dtypeText()); }},
        {{"elements", Tr::translate("Elements"), ColumnType::Number},
         [](const PricedRow& row) {
             return row.instruction.isMatmul() ? Cell(shapeText(row.instruction)) : cellOf(row.instruction.elements);
         }},
        pipeField(),
    };
    addPriceFields(fields, {TimeKind::Modelled, rows->model->hertz});
    addRateFields(fields);
    const auto rowAt = [rows](std::size_t row) { return PricedRow{row, rows->instructions[row], rows->prices[row]}; };
    return makeTable(rows->prices.size(), rowAt, std::move(fields));
}

std::vector<ChipCurve> allCurves(const std::shared_ptr<const ChipModel>& own, bool isFromFile) {
    std::vector<ChipCurve> all;
    const auto add = [&](const std::shared_ptr<const ChipModel>& model, const std::string& chip) {
        for (const Curve& curve : model->curves)
            all.push_back({model, &curve, chip});
    };
    if (isFromFile)
        add(own, own->name + Tr::translate(" (file)"));
    for (const auto& model : measuredChips())
        add(model, model->name);
    return all;
}

Table curvePointTable(const std::vector<ChipCurve>& curves) {
    CellRows rows;
    for (const auto& [model, curve, chip] : curves)
        for (const auto [x, rate] : curve->knots)
            rows.push_back({chip, curve->title(), std::int64_t{std::llround(x)}, shownName(curve->axis), rate,
                            curve->axis == CurveAxis::Macs ? "ops/cycle" : "B/cycle",
                            shareCell(rate, model->theoreticalPeakOf(*curve).value_or(0))});
    return tableOfCells({{"chip", Tr::translate("Chip")},
                         {"curve", Tr::translate("Curve")},
                         {"size", Tr::translate("Size"), ColumnType::Count},
                         {"size_unit", ""},
                         {"rate", Tr::translate("Rate"), ColumnType::Count},
                         {"rate_unit", ""},
                         {"share_of_theoretical", Tr::translate("Of theory"), ColumnType::Share}},
                        std::move(rows));
}

std::span<const CostReport> costReports() {
    constexpr auto isKernel = [](const Document& document) { return document.kernel != nullptr; };
    constexpr auto hasShapes = [](const Document& document) { return OperatorBounds::hasShapes(*document.trace); };
    constexpr std::string_view kernel = Tr::markForTranslation("a kernel description");
    constexpr std::string_view board = Tr::markForTranslation("the folder that msprof op writes on a board");
    constexpr std::string_view shapes =
        Tr::markForTranslation("a profile with shapes, in kernel_details.csv, op_summary or a database");
    constexpr std::string_view mskpp = Tr::markForTranslation("a kernel description, or msKPP's trace.json");
    static const std::vector<CostReport> all{
        {"kernel-instructions", isKernel, instructionView, kernel},
        {"simulated", has<SimulatedInstructions>, simulatorView,
         Tr::markForTranslation("the output of msprof op simulator")},
        {"board-cores", has<BoardProfile>, boardCoreView, board},
        {"board-moves", has<BoardProfile>, boardMoveView, board},
        {"board-launches", has<BoardProfile>, boardLaunchView, board},
        {"name-costs", [](const Document& document) { return !document.kernel; }, nameView,
         Tr::markForTranslation("a timeline")},
        {"task-kernels", has<TaskKernels>, taskKernelView, Tr::markForTranslation("a PyPTO run with its program.json")},
        {"pipe-statistic", hasMskppStatistics, pipeStatisticView, mskpp},
        {"instruction-statistic", hasMskppStatistics, instructionStatisticView, mskpp},
        {"kernel-pipes", isKernel, pipeLoadView, kernel},
        {"kernel-path", isKernel, criticalPathView, kernel},
        {"kernel-waits", isKernel, waitView, kernel},
        {"kernel-buffers", isKernel, bufferView, kernel},
        {"operator-ranking", hasShapes, operatorRankingView, shapes},
        {"operator-bounds", hasShapes, operatorBoundView, shapes},
    };
    return all;
}

CostView costViewOf(const DocumentPtr& document, const JobContext& job) {
    return std::ranges::find_if(costReports(), [&](const CostReport& report) { return report.appliesTo(*document); })
        ->make(document, job);
}

std::vector<TableKind> costTables() {
    std::vector<TableKind> kinds{
        {"cost", [](const DocumentPtr& document, const TimeSelection&) { return costViewOf(document).table; }},
        {"model",
         [](const DocumentPtr& document, const TimeSelection&) {
             return priceTable(catalogueOf(*document->chip), document->chip, document->settings.l2HitRatio);
         }},
        {"curves",
         [](const DocumentPtr& document, const TimeSelection&) {
             return curvePointTable(allCurves(document->chip, !document->settings.modelFile.empty()));
         }},
    };
    for (const CostReport& report : costReports())
        kinds.push_back(
            {std::string(report.name), [&report](const DocumentPtr& document, const TimeSelection&) -> Result<Table> {
                 if (!report.appliesTo(*document))
                     return fail(Tr::translate("the table {} needs {}", report.name, translated(report.need)));
                 return report.make(document, {}).table;
             }});
    return kinds;
}

} // namespace npuscope
