#include "core/analysis/costs/simulator_table.h"

#include "core/base/translation.h"
#include "core/kernel/simulated_instructions.h"

#include <format>

namespace npuscope {
namespace {

struct Row {
    const SimulatedInstructions::Row* simulated;
    Price price;

    const std::optional<Instruction>& instruction() const { return simulated->operands.instruction; }
    bool isWork() const { return instruction() && !instruction()->setsFlag() && !instruction()->waitsForFlag(); }
};

std::string describeOperands(const Row& row) {
    if (!row.instruction())
        return {};
    const Instruction& instruction = *row.instruction();
    if (!row.isWork())
        return instruction.flagSource && instruction.flagDestination
                   ? flagTitle({}, shortNameOf(*instruction.flagSource), {}, shortNameOf(*instruction.flagDestination),
                               std::to_string(instruction.flagId))
                   : std::string();
    const std::string subject = instruction.isMove() ? std::format("{}→{}", instruction.source, instruction.destination)
                                                     : instruction.dtypeText();
    if (instruction.m && instruction.k && instruction.n)
        return std::format("{}, {}x{}x{}", subject, *instruction.m, *instruction.k, *instruction.n);
    return instruction.elements
               ? std::format("{}, {}", subject,
                             instruction.isMove() ? Tr::translatePlural("{} byte", *instruction.elements)
                                                  : Tr::translatePlural("{} element", *instruction.elements))
               : subject;
}

/// A column that only moves, or only other work, fill.
Field<Row> operandField(TableColumn column, bool isOfMoves, Cell (*make)(const Instruction&)) {
    return {std::move(column), [=](const Row& row) {
                return row.isWork() && row.instruction()->isMove() == isOfMoves ? make(*row.instruction()) : Cell();
            }};
}

std::vector<Field<Row>> fields() {
    return {
        {{"instr", Tr::translate("Instruction")}, [](const Row& row) { return Cell(row.simulated->mnemonic); }},
        {{"operands", Tr::translate("Operands")}, [](const Row& row) { return Cell(describeOperands(row)); }},
        {{"sim_cycles_per_call", Tr::translate("Simulated"), ColumnType::Count},
         [](const Row& row) {
             return roundedCell(static_cast<double>(row.simulated->cycles) / static_cast<double>(row.simulated->calls),
                                2);
         }},
        {{"model_cycles", Tr::translate("Ideal"), ColumnType::Count},
         [](const Row& row) { return cellOf(row.price.cycles); }},
        {{"call_count", Tr::translate("Calls"), ColumnType::Count},
         [](const Row& row) { return Cell(row.simulated->calls); }},
        {{"status", Tr::translate("Status")}, [](const Row& row) { return Cell(statusText(row.price)); }},
        {{"core", Tr::translate("Core")}, [](const Row& row) { return Cell(row.simulated->core); }},
        {{"addr", Tr::translate("Address")},
         [](const Row& row) { return Cell(std::format("{:#x}", row.simulated->address)); }},
        {{"pipe", Tr::translate("Pipe")}, [](const Row& row) { return Cell(row.simulated->pipe); }},
        {{"sim_cycles", Tr::translate("All calls"), ColumnType::Count},
         [](const Row& row) { return Cell(row.simulated->cycles); }},
        {{"model_instruction", Tr::translate("Priced as")},
         [](const Row& row) { return row.instruction() ? Cell(row.instruction()->name) : Cell(); }},
        operandField({"dtype", Tr::translate("Dtype")}, false,
                     [](const Instruction& work) { return Cell(work.dtype); }),
        operandField({"out_dtype", Tr::translate("Output")}, false,
                     [](const Instruction& work) { return Cell(work.outDtype); }),
        {{"repeat", Tr::translate("Repeat"), ColumnType::Count},
         [](const Row& row) { return cellOf(row.simulated->operands.repeat); }},
        operandField({"elements", Tr::translate("Elements"), ColumnType::Count}, false,
                     [](const Instruction& work) { return cellOf(work.elements); }),
        operandField({"src", Tr::translate("From")}, true, [](const Instruction& move) { return Cell(move.source); }),
        operandField({"dst", Tr::translate("To")}, true,
                     [](const Instruction& move) { return Cell(move.destination); }),
        {{"bursts", Tr::translate("Bursts"), ColumnType::Count},
         [](const Row& row) { return cellOf(row.simulated->operands.bursts); }},
        operandField({"bytes", Tr::translate("Bytes"), ColumnType::Count}, true,
                     [](const Instruction& move) { return cellOf(move.elements); }),
    };
}

} // namespace

CostView simulatorView(const DocumentPtr& document, const JobContext&) {
    const auto rows = std::make_shared<std::vector<Row>>();
    for (const SimulatedInstructions::Row& simulated : document->annexes.find<SimulatedInstructions>()->rows) {
        Row& row = rows->emplace_back(&simulated, Price{.errorReason = "not modelled"});
        if (row.instruction())
            row.price = estimateCost(*row.instruction(), *document->chip, document->settings.l2HitRatio);
        if (simulated.operands.isUnconfirmed)
            row.price.notes.emplace_back("the layout of its operands is unconfirmed");
    }
    std::ranges::stable_sort(*rows, std::greater{},
                             [](const Row& row) { return std::pair(row.isWork(), row.simulated->cycles); });

    CostView view{
        makeTable<Row>(
            rows->size(), [rows, document](std::size_t row) -> const Row& { return (*rows)[row]; }, fields()),
        {},
        Tr::translate(
            "Cycles for one call. Simulated cycles run from issue to completion; the {} model's ideal cost has no "
            "latency or queueing, so the two measure different things.",
            document->chip->title())};
    view.table.taskOfRow = [rows, document](std::size_t row) {
        return document->trace->taskOf((*rows)[row].simulated->records.front());
    };
    view.priceOfRow = [rows, document](std::size_t row) { return (*rows)[row].price; };
    view.rowOf = [rows, document](TaskId task) -> std::optional<std::size_t> {
        const RecordId record = document->trace->task(task).record;
        const auto found = std::ranges::find_if(
            *rows, [&](const Row& row) { return std::ranges::binary_search(row.simulated->records, record); });
        return found == rows->end() ? std::nullopt : std::optional(found - rows->begin());
    };
    return view;
}

} // namespace npuscope
