#include "core/collective/log_tables.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/collective/buffer_use.h"
#include "core/collective/communication_tables.h"
#include "core/collective/fields.h"
#include "core/collective/node_text.h"

#include <format>

namespace npuscope::hccl {
namespace {

Cell textOrNothing(std::string_view text) {
    return text.empty() ? Cell() : cellOf(text);
}

Cell verdictCell(const CheckerVerdict& checker) {
    return cellOf(checker.passed.transform(
        [](bool passed) { return std::string(passed ? Tr::translate("pass") : Tr::translate("fail")); }));
}

} // namespace

Result<std::shared_ptr<const CheckedLog>> checkedLogOf(const Document& document) {
    if (auto log = document.annexes.find<CheckedLog>())
        return log;
    return fail(Tr::translate("this needs a log, a TaskGraph .dot file or an insight dump of HCCL's checker"));
}

Table caseTable(const DocumentPtr& document) {
    const auto log = document->annexes.find<CheckedLog>();
    const auto ofRun = [log](auto read) {
        return [log, read](const Case* row) { return row->listing ? read(log->reviews[*row->listing].run) : Cell(); };
    };
    return makeTable<const Case*>(
        log->output.cases.size(), [log](std::size_t row) { return &log->output.cases[row]; },
        {{{"name", Tr::translate("Case")}, [](const Case* row) { return Cell(row->name); }},
         {{"verdict", "npuscope"}, ofRun([](const CheckedRun& run) { return cellOf(nameOf(run.verdict())); })},
         {{"checker_verdict", Tr::translate("Checker")}, [](const Case* row) { return verdictCell(row->checker); }},
         {{"test_result", Tr::translate("Test")}, [](const Case* row) { return textOrNothing(row->testResult); }},
         {{"collective", Tr::translate("Collective")},
          ofRun([](const CheckedRun& run) { return textOrNothing(run.collective); })},
         {{"ranks", Tr::translate("Ranks"), ColumnType::Count},
          ofRun([](const CheckedRun& run) { return countCell(run.ranks); })},
         {{"tasks", Tr::translate("Tasks"), ColumnType::Count},
          ofRun([](const CheckedRun& run) { return countCell(run.tasks); })},
         {{"line", Tr::translate("Line"), ColumnType::Number},
          [](const Case* row) { return row->line ? countCell(*row->line) : Cell(); }},
         {{"checker_reason", Tr::translate("Checker's reason")},
          [](const Case* row) { return textOrNothing(row->checker.reason); }}});
}

Table resultTable(const DocumentPtr& document) {
    using Row = const VerificationResult::Range*;
    const auto log = document->annexes.find<CheckedLog>();
    const std::optional<VerificationResult>& outcome = log->review().outcome;
    const auto rowAt = [log](std::size_t row) { return &log->review().outcome->ranges[row]; };
    Table table = makeTable<Row>(
        outcome ? outcome->ranges.size() : 0, rowAt,
        {{{"rank", Tr::translate("Rank"), ColumnType::Number},
          [](Row row) { return countCell(row->piece.bytes.rank); }},
         {{"from_byte", Tr::translate("From"), ColumnType::Number},
          [](Row row) { return countCell(row->piece.bytes.offset); }},
         {{"to_byte", Tr::translate("To"), ColumnType::Number},
          [](Row row) { return countCell(row->piece.bytes.end()); }},
         {{"state", Tr::translate("State")},
          [](Row row) { return cellOf(row->isRight ? Tr::translate("right") : Tr::translate("wrong")); }},
         {{"holds", Tr::translate("Holds")}, [](Row row) { return Cell(row->holds()); }},
         {{"should_hold", Tr::translate("Should hold")},
          [log](Row row) { return Cell(log->review().outcome->shouldHold(*row)); }}});
    table.taskOfRow = [document, rowAt](std::size_t row) {
        return taskOfNode(*document->trace, rowAt(row)->piece.writer);
    };
    return table;
}

Table microcodeTable(const DocumentPtr& document) {
    struct Row {
        std::uint32_t rank;
        const Microcode::Instruction* instruction;
        /// The first of its program, or null.
        const Launch* launch;

        InstructionFacts facts() const { return InstructionFacts::of(instruction->text); }
    };
    const auto log = document->annexes.find<CheckedLog>();
    std::map<std::uint32_t, const Launch*> launches;
    for (const Listing& listing : log->output.listings)
        for (const Launch& launch : listing.launches | std::views::values | std::views::join)
            launches.try_emplace(launch.program, &launch);
    const auto rows = std::make_shared<std::vector<Row>>();
    for (std::uint32_t index = 0; const Microcode& program : log->output.microcode) {
        const Launch* const launch = launches[index++];
        for (const Microcode::Instruction& instruction : program.instructions)
            rows->push_back({program.rank, &instruction, launch});
    }
    return makeTable<Row>(
        rows->size(), [rows, log](std::size_t row) { return (*rows)[row]; },
        {{{"rank", Tr::translate("Rank"), ColumnType::Number}, [](const Row& row) { return countCell(row.rank); }},
         {{"die", Tr::translate("Die"), ColumnType::Number},
          [](const Row& row) { return row.launch ? countCell(row.launch->die) : Cell(); }},
         {{"mission", Tr::translate("Mission"), ColumnType::Number},
          [](const Row& row) { return row.launch ? countCell(row.launch->mission) : Cell(); }},
         {{"id", Tr::translate("Id"), ColumnType::Number},
          [](const Row& row) { return countCell(row.instruction->id); }},
         {{"kind", Tr::translate("Kind")},
          [](const Row& row) { return textOrNothing(row.instruction->isTorn ? "torn" : row.facts().kind); }},
         {{"waits_for", Tr::translate("Waits for")},
          [](const Row& row) { return textOrNothing(describe(row.facts().waits)); }},
         {{"sets", Tr::translate("Sets")}, [](const Row& row) { return textOrNothing(describe(row.facts().sets)); }},
         {{"text", Tr::translate("Text")}, [](const Row& row) { return Cell(row.instruction->text); }}});
}

Result<Slice> resultBytes(const CheckedLog& log, std::int64_t rank, std::string_view from, std::string_view to) {
    const TaskGraph& graph = log.listing().graph;
    if (rank < 0 || std::cmp_greater_equal(rank, graph.rankCount))
        return fail(Tr::translate("there is no rank {} among the listing's {}", rank,
                                  Tr::translatePlural("{} rank", graph.rankCount)));
    const std::optional<VerificationResult>& outcome = log.review().outcome;
    Slice bytes{static_cast<std::uint32_t>(rank), outcome ? outcome->pattern.buffer : Buffer::Output};
    const auto numberOf = [](std::string_view text, std::uint64_t ifEmpty) -> std::optional<std::uint64_t> {
        text = trimmed(text);
        if (text.empty())
            return ifEmpty;
        const bool isHex =
            text.starts_with("0x") && text.find_first_not_of("0123456789abcdefABCDEF", 2) == std::string_view::npos;
        return isHex ? leadingNumber(text) : parseNumber<std::uint64_t>(text);
    };
    const auto first = numberOf(from, 0);
    const auto last = numberOf(to, BufferUse::of(graph, bytes).extent);
    if (trimmed(to).empty() && last == 0U)
        return fail(Tr::translate("no listed task touches the {} of rank {}", nameOf(bytes.buffer), rank));
    if (!first || !last || *first >= *last || *last > largestAddress)
        return fail(Tr::translate("a range of bytes is two whole numbers, of which the first is the smaller"));
    bytes.offset = *first;
    bytes.size = *last - *first;
    return bytes;
}

TracedBytes TracedBytes::of(const DocumentPtr& document, const Slice& bytes, const JobContext& job) {
    const auto log = document->annexes.find<CheckedLog>();
    const auto way = std::make_shared<const Provenance>(provenanceOf(log->listing().graph, bytes, job));
    const auto taskOf = [document](const Hop& hop) { return taskOfNode(*document->trace, hop.node); };
    Table hops = makeTable<Hop>(
        way->hops.size(), [way](std::size_t row) { return way->hops[row]; },
        {{{"step", Tr::translate("Step"), ColumnType::Number},
          [document, taskOf](const Hop& hop) { return Cell(document->trace->task(*taskOf(hop)).start); }},
         {{"source", Tr::translate("From")}, [](const Hop& hop) { return Cell(hop.move.source.text()); }},
         {{"operation", Tr::translate("By")},
          [](const Hop& hop) {
              return cellOf(hop.move.reduction ? nameOf(*hop.move.reduction) : Tr::translate("copy"));
          }},
         {{"target", Tr::translate("To")}, [](const Hop& hop) { return Cell(hop.move.target.text()); }},
         {{"task", Tr::translate("Task")},
          [log](const Hop& hop) { return Cell(nodeTitle(log->listing().graph, hop.node)); }}});
    hops.taskOfRow = [way, taskOf](std::size_t row) { return taskOf(way->hops[row]); };
    std::vector tasks(std::from_range, way->hops | std::views::transform([&](const Hop& hop) { return *taskOf(hop); }));
    return {std::move(hops), std::move(tasks), way->sources, log->review().knowsDataFlow};
}

std::string TracedBytes::summary() const {
    constexpr std::size_t mostNamed = 3;
    std::vector<Slice> sorted = sources;
    // What nothing wrote is what the reader is looking for.
    std::ranges::stable_partition(sorted, [](const Slice& source) { return source.buffer != Buffer::Input; });
    std::string text = Tr::translatePlural("{} step", hops.rowCount);
    for (std::string_view separator = Tr::translate(" from ");
         const Slice& source : sorted | std::views::take(mostNamed))
        text += std::format("{}{}{}", std::exchange(separator, ", "), source.text(),
                            source.buffer == Buffer::Input ? "" : Tr::translate(" (which no listed task had written)"));
    if (sorted.size() > mostNamed)
        text += Tr::translate(" and ") + Tr::translatePlural("{} more range", sorted.size() - mostNamed);
    return text + (isComplete ? Tr::translate(".")
                              : Tr::translate(". Steps may be missing: not every transfer is listed and runs."));
}

std::vector<TableKind> collectiveTables() {
    const auto ofLog = [](Table (*make)(const DocumentPtr&)) {
        return [make](const DocumentPtr& document, const TimeSelection&) {
            return checkedLogOf(*document).transform([&](const auto&) { return make(document); });
        };
    };
    std::vector<TableKind> kinds{
        {"cases", ofLog(caseTable)}, {"result", ofLog(resultTable)}, {"microcode", ofLog(microcodeTable)}};
    kinds.append_range(communicationTables());
    return kinds;
}

} // namespace npuscope::hccl
