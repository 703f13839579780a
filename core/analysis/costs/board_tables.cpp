#include "core/analysis/costs/board_tables.h"

#include "core/analysis/operator_profile/block_statistics.h"
#include "core/base/translation.h"
#include "core/kernel/board_profile.h"
#include "core/model/trace_metadata.h"

#include <cmath>
#include <format>

namespace npuscope {
namespace {

using Block = BoardProfile::Block;
using Launch = BoardProfile::Launch;

std::string formatBlockTitle(const BoardProfile& profile, const Launch& launch, const Block& block) {
    return profile.launches.size() == 1
               ? block.title()
               : Tr::translate("Launch {}, {}", &launch - profile.launches.data() + 1, block.title());
}

std::string describeBalance(const BoardProfile& profile) {
    const Launch& longest = *std::ranges::max_element(profile.launches, {}, &Launch::microseconds);
    std::string text;
    for (const bool isCube : {false, true})
        if (const BlockStatistics blocks = computeBlockStatistics(longest, isCube);
            blocks.count > 1 && blocks.totalMicroseconds > 0)
            text += Tr::translate(" Of {}, the slowest ({}) takes {:.1f}% longer than the mean.",
                                  isCube ? Tr::translatePlural("{} cube block", blocks.count)
                                         : Tr::translatePlural("{} vector block", blocks.count),
                                  formatBlockTitle(profile, longest, *blocks.slowest),
                                  100 * (blocks.slowest->microseconds() / blocks.meanMicroseconds() - 1));
    return text;
}

CostView linkedView(std::vector<TableColumn> columns, CellRows rows, const std::vector<std::optional<TaskId>>& tasks,
                    std::string caption) {
    CostView view{tableOfCells(std::move(columns), std::move(rows), tasks), {}, std::move(caption)};
    view.rowOf = [tasks](TaskId task) -> std::optional<std::size_t> {
        const auto found = std::ranges::find(tasks, task);
        return found == tasks.end() ? std::nullopt : std::optional(found - tasks.begin());
    };
    return view;
}

} // namespace

CostView boardLaunchView(const DocumentPtr& document, const JobContext&) {
    const Trace& trace = *document->trace;
    CellRows rows;
    std::vector<std::optional<TaskId>> tasks;
    for (const Launch& launch : document->annexes.find<BoardProfile>()->launches) {
        const BlockStatistics blocks = computeLimitingBlockStatistics(launch);
        rows.push_back({countCell(rows.size() + 1), launch.operatorName,
                        microsecondsCell(trace.clock(), launch.microseconds), cellOf(launch.blockCount),
                        blocks.slowest ? microsecondsCell(trace.clock(), blocks.slowest->microseconds()) : Cell(),
                        blocks.busiestPipe ? cellOf(blocks.busiestPipe->title) : Cell(),
                        blocks.busiestPipe ? Cell(blocks.busiestPipeFraction) : Cell()});
        tasks.push_back(trace.taskOf(launch.record));
    }
    return linkedView(
        {{"launch", Tr::translate("Launch"), ColumnType::Count},
         {"name", Tr::translate("Operator")},
         {"duration_ns", Tr::translate("Duration"), ColumnType::Duration},
         {"blocks", Tr::translate("Blocks"), ColumnType::Count},
         {"slowest_block_ns", Tr::translate("Slowest block"), ColumnType::Duration},
         {"busiest_pipe", Tr::translate("Busiest pipe")},
         {"pipe_share", Tr::translate("Its share"), ColumnType::Share}},
        std::move(rows), tasks,
        Tr::translate("Each launch was measured alone. The block and the pipe are of the kind of block, cube "
                      "or vector, that takes longer."));
}

CostView boardCoreView(const DocumentPtr& document, const JobContext&) {
    const auto profile = document->annexes.find<BoardProfile>();
    std::vector<TableColumn> columns{{"core", Tr::translate("Block")},
                                     {"time_ns", Tr::translate("Time"), ColumnType::Duration},
                                     {"over_mean", Tr::translate("Of mean"), ColumnType::Count}};
    std::vector<std::string_view> pipeKeys;
    for (const BoardProfile::Pipe& pipe : BoardProfile::pipes) {
        if (std::ranges::any_of(profile->launches | std::views::transform(&Launch::blocks) | std::views::join,
                                [&](const Block& block) { return block.pipeMicroseconds(pipe.key).has_value(); })) {
            columns.push_back({std::format("{}_share", pipe.key),
                               pipe.key == "scalar" ? Tr::translate("Scalar") : std::string(pipe.title),
                               ColumnType::Share});
            pipeKeys.push_back(pipe.key);
        }
    }
    CellRows rows;
    std::vector<std::optional<TaskId>> tasks;
    for (const Launch& launch : profile->launches) {
        const double cubeMean = computeBlockStatistics(launch, true).meanMicroseconds();
        const double vectorMean = computeBlockStatistics(launch, false).meanMicroseconds();
        for (const Block& block : launch.blocks) {
            const double mean = block.isCube() ? cubeMean : vectorMean;
            rows.push_back({formatBlockTitle(*profile, launch, block),
                            microsecondsCell(document->trace->clock(), block.microseconds()),
                            mean > 0 ? roundedCell(block.microseconds() / mean, 3) : Cell()});
            for (const std::string_view key : pipeKeys)
                rows.back().push_back(shareCell(block.pipeMicroseconds(key), block.microseconds()));
            tasks.push_back(document->trace->taskOf(block.record));
        }
    }
    return linkedView(std::move(columns), std::move(rows), tasks,
                      Tr::translate("Measured. Shares are of the block's own time.") + describeBalance(*profile));
}

CostView boardMoveView(const DocumentPtr& document, const JobContext&) {
    struct Path {
        std::string source;
        std::string destination;
        std::string pipe;
    };
    static const std::array<Path, 4> paths{
        {{"GM", "UB", "mte2"}, {"UB", "GM", "mte3"}, {"GM", "L1", "mte2"}, {"L0C", "GM", "fixpipe"}}};
    const auto profile = document->annexes.find<BoardProfile>();
    CellRows rows;
    std::vector<std::optional<TaskId>> tasks;
    std::vector<Price> prices;
    const auto addMoves = [&](const Launch& launch, const Block& block) {
        for (const auto& [source, destination, pipe] : paths) {
            const double bytes =
                1024 * block.figure(std::format("{}_to_{}_datas(KB)", source, destination)).value_or(0);
            const double count = block.own(pipe + "_instructions").value_or(0);
            if (bytes <= 0 || count < 1)
                continue;
            const Instruction move{.name = "MOV",
                                   .dtype = "UINT8",
                                   .source = source,
                                   .destination = destination,
                                   .elements = std::llround(std::clamp(bytes / count, 1.0, 1e15))};
            const Price& price =
                prices.emplace_back(estimateCost(move, *document->chip, document->settings.l2HitRatio));
            const auto busy = block.own(pipe + "_time(us)");
            const auto total = block.own("total_cycles");
            rows.push_back({formatBlockTitle(*profile, launch, block), std::format("{}→{}", source, destination),
                            std::int64_t{std::llround(count)}, *move.elements,
                            busy && total && block.microseconds() > 0
                                ? roundedCell(*busy / block.microseconds() * *total / count)
                                : Cell(),
                            cellOf(price.cycles), price.curve ? shareCell(price.point.rate, price.curve->peak) : Cell(),
                            statusText(price)});
            tasks.push_back(document->trace->taskOf(block.record));
        }
    };
    for (const Launch& launch : profile->launches)
        for (const Block& block : launch.blocks)
            addMoves(launch, block);
    std::string caption = Tr::translate(
        "The mean move is a path's volume over all its pipe's instructions, flags included, so real moves "
        "may be larger. Cycles are for one: measured, and ideal on the {} model.",
        document->chip->title());
    if (const std::string& chip = document->trace->metadata().devices.front().chip.name;
        !chip.empty() && !document->chip->targetName().starts_with(chip))
        caption += Tr::translate(" The profile is of a {}; the chip setting can choose that.", chip);
    if (rows.empty())
        caption = Tr::translate("No block moved data to or from GM, or Memory.csv and visualize_data.bin are missing.");
    CostView view = linkedView({{"core", Tr::translate("Block")},
                                {"path", Tr::translate("Path")},
                                {"moves", Tr::translate("Moves"), ColumnType::Count},
                                {"mean_bytes", Tr::translate("Mean bytes"), ColumnType::Count},
                                {"measured_cycles", Tr::translate("Measured"), ColumnType::Count},
                                {"model_cycles", Tr::translate("Ideal"), ColumnType::Count},
                                {"share_of_peak", Tr::translate("Of peak"), ColumnType::Share},
                                {"status", Tr::translate("Status")}},
                               std::move(rows), tasks, std::move(caption));
    view.priceOfRow = [prices = std::move(prices), chip = document->chip](std::size_t row) { return prices[row]; };
    return view;
}

} // namespace npuscope
