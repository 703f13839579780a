#pragma once

#include "core/cost_model/chip_model.h"
#include "core/kernel/kernel_source.h"

/// Each edit gives another kernel, whose lines are those that its saved file would have.
namespace npuscope {

/// Edits copy the table, so past this a kernel is only shown.
constexpr std::size_t mostEditedRows = 250'000;

Result<> checkRowCount(std::size_t count);

/// Writes a block of cells from this corner, adding rows at the end as needed. Cells past the last column are an error.
Result<Kernel> withCells(const Kernel& kernel, std::size_t row, std::size_t column, const TextRows& block);

/// The same, unless the block begins with a header that has "instruction": then its rows are inserted before `row`,
/// each cell under its own column, and columns that the kernel lacks are added.
Result<Kernel> withPasted(const Kernel& kernel, std::size_t row, std::size_t column, const TextRows& block);

/// Has these rows of `kernel`, in this order; a number past its last row gives an empty one.
/// Inserting, removing, moving and duplicating are all this.
Kernel withRowOrder(const Kernel& kernel, std::span<const std::size_t> rows);

/// With an empty column at the end, unless it has one of this name.
Kernel withColumn(const Kernel& kernel, std::string_view name);

/// Cells as a spreadsheet puts them on the clipboard, or lines of a CSV where `text` has no tab.
TextRows splitPastedText(std::string_view text);

/// What may be typed into a cell, given the rest of its row. Empty for a column of free text.
std::vector<std::string> completionsFor(const Kernel& kernel, std::size_t row, std::size_t column,
                                        const ChipModel& model);

} // namespace npuscope
