#include "core/kernel/kernel_edits.h"

#include "core/base/translation.h"
#include "core/cost_model/pricing.h"
#include "core/io/csv_splitter.h"
#include "core/kernel/kernel_unrolling.h"

#include <set>

namespace npuscope {
namespace {

std::vector<std::size_t> firstRows(std::size_t count) {
    return {std::from_range, std::views::iota(std::size_t{0}, count)};
}

/// `names` begin with the kernel's own.
Kernel rebuilt(const Kernel& kernel, std::span<const std::size_t> rows, std::span<const std::string> names) {
    Kernel result = kernel.emptyCopy();
    result.header = CsvHeader(std::vector<std::string_view>(std::from_range, names), kernel.header.separator());
    result.cells = PodVector<StringId>(rows.size() * names.size(), StringId{});
    for (const auto [index, row] : std::views::enumerate(rows)) {
        if (row < kernel.rowCount())
            std::ranges::copy(kernel.cellsOf(row), &result.cells[index * names.size()]);
        result.lines.push_back(static_cast<std::uint32_t>(kernel.form.titleRows.size() + index + 2));
    }
    return result;
}

void setCell(Kernel& kernel, std::size_t row, std::size_t column, std::string_view text) {
    kernel.cells[row * kernel.columnCount() + column] = kernel.strings.intern(trimmed(text));
}

} // namespace

Result<> checkRowCount(std::size_t count) {
    if (count > mostEditedRows)
        return fail(Tr::translate("the editor holds at most {}", Tr::translatePlural("{} row", mostEditedRows)));
    return {};
}

Result<Kernel> withCells(const Kernel& kernel, std::size_t row, std::size_t column, const TextRows& block) {
    RETURN_IF_FAILED(checkRowCount(row + block.size()));
    Kernel result = withRowOrder(kernel, firstRows(std::max(kernel.rowCount(), row + block.size())));
    for (const auto& [down, cells] : std::views::enumerate(block)) {
        for (const auto& [across, text] : std::views::enumerate(cells)) {
            if (column + across < result.columnCount())
                setCell(result, row + down, column + across, text);
            else if (!text.empty())
                return fail(Tr::translate("\"{}\" would lie past the last column; copy the header too, and each cell "
                                          "goes under its own",
                                          text));
        }
    }
    return result;
}

Result<Kernel> withPasted(const Kernel& kernel, std::size_t row, std::size_t column, const TextRows& block) {
    constexpr std::size_t mostColumns = 256;
    if (block.empty() || !Kernel::isHeader({std::vector<std::string_view>(std::from_range, block.front()), ','}))
        return withCells(kernel, row, column, block);
    RETURN_IF_FAILED(checkRowCount(kernel.rowCount() + block.size() - 1));
    if (block.front().size() > mostColumns)
        return fail(Tr::translate("at most {} columns can be pasted", mostColumns));

    std::vector<std::string> names = kernel.header.names();
    for (const std::string& name : block.front())
        if (!name.empty() && !CsvHeader(std::vector<std::string_view>(std::from_range, names), ',').find(name))
            names.push_back(name);
    std::vector<std::size_t> rows = firstRows(kernel.rowCount());
    row = std::min(row, rows.size());
    rows.insert(rows.begin() + static_cast<std::ptrdiff_t>(row), block.size() - 1, kernel.rowCount());
    Kernel result = rebuilt(kernel, rows, names);
    for (const auto& [across, name] : std::views::enumerate(block.front()))
        if (const auto target = name.empty() ? std::nullopt : result.header.find(name))
            for (const auto& [down, cells] : std::views::enumerate(block | std::views::drop(1)))
                if (across < std::ssize(cells))
                    setCell(result, row + down, *target, cells[across]);
    return result;
}

Kernel withRowOrder(const Kernel& kernel, std::span<const std::size_t> rows) {
    return rebuilt(kernel, rows, kernel.header.names());
}

Kernel withColumn(const Kernel& kernel, std::string_view name) {
    std::vector<std::string> names = kernel.header.names();
    if (!kernel.header.find(name))
        names.emplace_back(name);
    return rebuilt(kernel, firstRows(kernel.rowCount()), names);
}

TextRows splitPastedText(std::string_view text) {
    // One line with no tab is one cell, whose commas belong to a formula or a number.
    const auto header = text.contains('\t') ? std::nullopt : CsvOutline(text).findHeader(Kernel::isHeader);
    const bool isCsv = header.has_value();
    CsvSplitter splitter(header ? header->separator() : '\t');
    splitter.split(text, true);
    TextRows block;
    std::uint64_t lastLine = 0;
    for (const CsvRow& row : splitter.rows()) {
        // The splitter drops empty rows, but in a column of cells each keeps its place.
        const auto breaks = std::ranges::count(row.cells | std::views::join, '\n');
        for (std::uint64_t line = lastLine + 1 + breaks; line < row.line && !isCsv; ++line)
            block.emplace_back(row.cells.size());
        lastLine = row.line;
        block.emplace_back(std::from_range,
                           row.cells | std::views::transform([](auto cell) { return std::string(cell); }));
    }
    return block;
}

std::vector<std::string> completionsFor(const Kernel& kernel, std::size_t row, std::size_t column,
                                        const ChipModel& model) {
    using enum KernelColumn;
    const auto meaning = kernel.meaningOf(column);
    const std::string name = upperCased(kernel.cell(row, kernel.find(Name)));
    const std::string source = upperCased(kernel.cell(row, kernel.find(Source)));
    const bool isVector = name.starts_with('V') && !model.curvesOf(name).empty();
    std::set<std::string> words;
    const auto add = [&](auto&& more) {
        for (const auto& word : more)
            words.emplace(word);
    };
    if (meaning == Name) {
        add(kernelKeywords);
        add(std::array{"SET_FLAG", "WAIT_FLAG"});
        add(catalogueOf(model) | std::views::transform(&Instruction::name));
    } else if (meaning == Dtype || meaning == SecondDtype || meaning == OutDtype) {
        isVector ? add(model.curvesOf(name) | std::views::transform(meaning == OutDtype ? &Curve::to : &Curve::from))
                 : add(allDtypes());
    } else if (meaning == Source || meaning == Destination) {
        for (const Instruction& known : catalogueOf(model))
            if (known.isMove() && (meaning == Source || source.empty() || known.source == source))
                words.insert(meaning == Source ? known.source : known.destination);
    } else if (meaning == FlagSourcePipe || meaning == FlagDestinationPipe) {
        for (int pipe = 0; pipe <= std::to_underlying(Pipe::Scalar); ++pipe)
            words.emplace(shortNameOf(Pipe{pipe}));
    }
    return {std::from_range, words};
}

} // namespace npuscope
