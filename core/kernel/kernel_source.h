#pragma once

#include "core/io/csv_reader.h"
#include "core/model/string_pool.h"

#include <array>

namespace npuscope {

/// The columns that mean something. Those up to `GivenCycles` decide a row's price.
enum class KernelColumn {
    Name,
    Dtype,
    SecondDtype,
    OutDtype,
    Source,
    Destination,
    Transpose,
    Repeat,
    HitRatio,
    Elements,
    M,
    K,
    N,
    FlagSourcePipe,
    FlagDestinationPipe,
    FlagId,
    GivenCycles,
    Core,
    Reads,
    ReadsReady,
    Writes,
    FlagSourceCore,
    FlagDestinationCore,
};

constexpr auto kernelColumnNames = std::to_array<std::string_view>(
    {"instruction",     "dtype",    "src2_dtype", "out_dtype",   "src",    "dst",           "transpose",     "repeat",
     "cache_hit_ratio", "elements", "m",          "k",           "n",      "flag_src_pipe", "flag_dst_pipe", "event_id",
     "given_cycles",    "core",     "reads",      "reads_ready", "writes", "flag_src_core", "flag_dst_core"});

constexpr std::string_view nameOf(KernelColumn column) {
    return kernelColumnNames[std::to_underlying(column)];
}

/// The columns that `npuscope cost` writes, and that are never read.
constexpr std::array<std::string_view, 4> priceColumns{"pipe", "cycles", "time_us", "status"};

using TextRows = std::vector<std::vector<std::string>>;

/// What saving needs to write a kernel's file as it was written.
struct KernelFileForm {
    std::string encoding = "UTF-8";
    bool hasByteOrderMark = false;
    bool endsLinesWithReturn = false;
    /// Above the header.
    TextRows titleRows;
};

/// A kernel description as written: a table of instructions in program order, among its parameters and blocks.
struct Kernel {
    CsvHeader header;
    KernelFileForm form;
    StringPool strings;
    /// Row by row, one for each column.
    PodVector<StringId> cells;
    /// For each row, its line in the file.
    PodVector<std::uint32_t> lines;

    static bool isHeader(const CsvHeader& header) { return header.find("instruction").has_value(); }
    /// With no rows, but the same ids for the same strings.
    Kernel emptyCopy() const;

    std::size_t rowCount() const { return lines.size(); }
    std::size_t columnCount() const { return header.names().size(); }
    std::span<const StringId> cellsOf(std::size_t row) const {
        return std::span(cells).subspan(row * columnCount(), columnCount());
    }
    std::string_view cell(std::size_t row, std::optional<std::size_t> column) const {
        return column ? strings[cellsOf(row)[*column]] : std::string_view();
    }
    std::optional<std::size_t> find(KernelColumn column) const { return header.find(nameOf(column)); }
    /// What a column of this table means, if anything.
    std::optional<KernelColumn> meaningOf(std::size_t column) const;

    /// More cells than columns is an error, as they may have slipped.
    Result<> add(const CsvRow& row);
};

/// A kernel that no file holds.
Kernel makeKernel(std::span<const std::string_view> columns, const TextRows& rows);

/// The bytes of its file, in its own separator and encoding.
Result<std::string> formatKernel(const Kernel& kernel);

} // namespace npuscope
