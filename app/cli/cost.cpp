#include "app/cli/commands.h"
#include "app/cli/input_options.h"
#include "app/cli/kernel_commands.h"
#include "core/analysis/costs/cost_tables.h"
#include "core/analysis/costs/mskpp_statistics.h"
#include "core/base/text.h"
#include "core/cost_model/chip_model_file.h"
#include "core/export/priced_csv.h"
#include "core/io/json_document.h"

#include <print>

namespace npuscope {
namespace {

/// The options that describe one instruction are the columns of a kernel file.
constexpr auto operands = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"instruction", "Price one instruction in place of a file: MOV, MMAD, VADD..."},
    {"dtype", "Its first source's dtype: FP16, FP32, INT8..."},
    {"src2_dtype", "Its second source's dtype"},
    {"out_dtype", "Its output's dtype, for conversions"},
    {"elements", "Its number of elements"},
    {"src", "A move's source: GM, UB, L1, L0C"},
    {"dst", "A move's destination"},
    {"repeat", "A move's repeat count (default: one for each 512 bytes)"},
    {"m", "MMAD's m"},
    {"k", "MMAD's k"},
    {"n", "MMAD's n"},
});

struct CostOptions {
    InputOptions input;
    std::filesystem::path file;
    std::array<std::string, operands.size()> cells;
    std::string taskKernel;
    std::filesystem::path statisticsFolder;
    bool transposed = false;
    bool asJson = false;
};

void print(const KernelEstimate& priced, bool asJson) {
    if (!asJson) {
        std::print("{}", formatPricedCsv(priced));
        return;
    }
    Json rows = Json::array();
    for (std::size_t row = 0; row < priced.rows.size(); ++row) {
        const Price& price = priced.prices[row];
        const auto [pipe, cycles, microseconds, status] = priceCells(price, *priced.model);
        rows.push_back({{"instruction", priced.instructionOf(row).name},
                        {"pipe", price.pipe ? Json(pipe) : Json()},
                        {"cycles", price.cycles ? Json(*price.cycles) : Json()},
                        {"time_us", price.cycles ? Json::parse(microseconds) : Json()},
                        {"status", status},
                        {"given", price.isGiven},
                        {"notes", price.notes}});
    }
    std::println("{}", formatJson({{"chip", priced.model->name}, {"clock_hz", priced.model->hertz}, {"rows", rows}}));
}

Result<ExitStatus> priceOne(const CostOptions& options, const Settings& settings) {
    std::vector<std::string_view> names;
    std::vector<std::string_view> cells;
    for (const auto& [operand, cell] : std::views::zip(operands, options.cells)) {
        if (!cell.empty()) {
            names.push_back(operand.first);
            cells.emplace_back(cell);
        }
    }
    if (options.transposed) {
        names.emplace_back("transpose");
        cells.emplace_back("1");
    }
    const auto kernel = std::make_shared<Kernel>(CsvHeader(names, ','));
    RETURN_IF_FAILED(kernel->add({cells}));
    Diagnostics diagnostics;
    const auto chip = chooseChip(settings.modelFile, settings.chip, diagnostics);
    RETURN_IF_FAILED(chip);
    const auto priced = priceKernel(kernel, *chip, settings.l2HitRatio, {}, diagnostics);
    RETURN_IF_FAILED(priced);
    print(*priced, options.asJson);
    return report(diagnostics);
}

Result<ExitStatus> run(const CostOptions& options) {
    const auto settings = options.input.settings();
    RETURN_IF_FAILED(settings);
    const bool hasOperands = options.transposed || !std::ranges::all_of(options.cells, &std::string::empty);
    if (options.file.empty() ? options.cells.front().empty() : hasOperands)
        return fail("give either a kernel CSV, or --instruction and its operands");
    if (options.file.empty())
        return priceOne(options, *settings);

    const auto document = loadKernel(options.file, options.taskKernel, options.input);
    RETURN_IF_FAILED(document);
    // msKPP writes statistics of the same names and layout beside its trace.
    const auto exists = [&](std::string_view name) {
        return FileStamp::of(options.statisticsFolder / name).has_value();
    };
    if (!options.statisticsFolder.empty() && exists("trace.json") && std::ranges::any_of(mskppStatisticFiles, exists))
        return fail("the statistics in this directory belong to a capture, and would be lost; choose another directory",
                    options.statisticsFolder.string());
    if (!options.statisticsFolder.empty())
        return writeMskppStatistics(*document, options.statisticsFolder).transform([&] {
            return report((*document)->diagnostics);
        });
    if (!(*document)->kernel)
        return notAKernel(options.file);
    print(*(*document)->kernel, options.asJson);
    const ExitStatus status = report((*document)->diagnostics);
    std::println(stderr, "{}", printable(costViewOf(*document).caption));
    return status;
}

} // namespace

Command costCommand() {
    const auto options = std::make_shared<CostOptions>();
    Command command{"cost",
                    "Price a kernel's instructions, and print its rows as CSV",
                    {{"FILE", &options->file, "A kernel CSV; with --kernel, a PyPTO run"}},
                    [options] { return run(*options); }};
    for (const auto& [operand, cell] : std::views::zip(operands, options->cells)) {
        std::string name =
            std::format("{}{}", operand.first.size() == 1 ? std::format("-{},--", operand.first) : "--", operand.first);
        std::ranges::replace(name, '_', '-');
        command.options.push_back({name, &cell, std::string(operand.second)});
    }
    command.options.push_back({"--transpose", &options->transposed, "The move changes the layout"});
    command.options.push_back(taskKernelOption(options->taskKernel));
    command.options.push_back(
        {"--mskpp", &options->statisticsFolder,
         "Write msKPP's Pipe_statistic.csv and Instruction_statistic.csv into this folder, and print nothing"});
    command.options.append_range(options->input.pricingOptions());
    command.options.push_back({"--json", &options->asJson, "Print JSON"});
    return command;
}

} // namespace npuscope
