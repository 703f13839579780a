#include "core/importers/msprof/task_table.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/importers/msprof/metric_keys.h"
#include "core/io/csv_numbers.h"

#include <QString>

#include <cmath>

namespace npuscope::msprof {
namespace {

constexpr int nanosecondDigits = 3;
/// Only a time this late has more digits than a spreadsheet or a double keeps.
constexpr Ticks earliestEpochTime = 100'000'000'000'000'000;

enum class CellType {
    /// A number if it reads as one, else text.
    Any,
    /// A number with no fraction is an integer, even if it is written as "40.0".
    Integer,
    /// "8,16" is a shape, and no number.
    Text,
};

struct KnownColumn {
    std::string_view key;
    CellType type;
};

/// These get one spelling, whatever the table's: the timeline JSON's where it has the key.
constexpr auto knownColumns = [] {
    using enum CellType;
    return std::to_array<KnownColumn>({
        {"Task Id", Integer},       {"Model Id", Integer},   {"Stream Id", Integer},
        {"Step Id", Integer},       {"Device Id", Integer},  {"Context Id", Integer},
        {"Block Dim", Integer},     {"Block Num", Integer},  {"Mix Block Dim", Integer},
        {"Mix Block Num", Integer}, {"Type", Text},          {"OP Type", Text},
        {"OP State", Text},         {"Task Type", Text},     {"Accelerator Core", Text},
        {"HF32 Eligible", Text},    {"Input Shapes", Text},  {"Input Data Types", Text},
        {"Input Formats", Text},    {"Output Shapes", Text}, {"Output Data Types", Text},
        {"Output Formats", Text},   {"Wait Time(us)", Any},  {"Task Wait Time(us)", Any},
    });
}();

struct AttributeSource {
    std::size_t column;
    std::string key;
    CellType type = CellType::Any;
    bool isMetric = false;
};

struct Columns {
    Columns(const CsvHeader& header, const TableKind& kind, const TableReading& reading);

    char separator;
    std::size_t count;
    std::optional<std::size_t> name;
    std::optional<std::size_t> unit;
    std::optional<std::size_t> start;
    std::optional<std::size_t> duration;
    std::optional<std::size_t> device;
    std::optional<std::size_t> stream;
    std::optional<std::size_t> taskId;
    std::vector<AttributeSource> attributes;
};

Columns::Columns(const CsvHeader& header, const TableKind& kind, const TableReading& reading)
    : separator(header.separator()),
      count(header.names().size()),
      name(header.find(kind.nameColumn)),
      unit(header.find(kind.unitColumn)),
      start(header.find(kind.startColumn)),
      duration(header.find(kind.durationColumn)),
      device(header.find("Device_id")),
      stream(header.find("Stream ID")),
      taskId(header.find("Task ID")) {
    for (const auto& [column, written] : std::views::enumerate(header.names())) {
        AttributeSource& source = attributes.emplace_back(column, written);
        if (const auto key = toMetricKey(written))
            source = {source.column, *key, key->ends_with("cycles") ? CellType::Integer : CellType::Any, true};
    }
    const auto rename = [&](std::string_view written, const KnownColumn& known) {
        if (const auto column = header.find(written))
            attributes[*column] = {*column, std::string(known.key), known.type};
    };
    for (const KnownColumn& known : knownColumns)
        rename(known.key, known);
    rename("kernel_type", {"Task Type", CellType::Text});
    // Beside "Block Num", this column holds a SIMT launch's dimensions, and not the block count.
    if (header.find("Block Num"))
        rename("Block Dim", {"SIMT Block Dim", CellType::Text});
    const std::array ownColumns{name, start, duration, header.find("task_stop(us)")};
    std::erase_if(attributes, [&](const AttributeSource& source) {
        return source.key.empty() || std::ranges::contains(ownColumns, source.column) ||
               (source.isMetric && reading.hasMetric && reading.hasMetric(source.key));
    });
}

/// The profiler writes three decimals. With fewer, the value was rounded to its last digit that is not zero.
Ticks roundingOf(std::string_view written, Ticks start) {
    const std::size_t mark = written.find_last_of(".,");
    const bool hasAllDecimals = mark != std::string_view::npos && written.size() - mark > nanosecondDigits &&
                                std::ranges::count(written, written[mark]) == 1 &&
                                std::ranges::all_of(written.substr(mark + 1), isDigit);
    if (hasAllDecimals || start <= 0 || (start < earliestEpochTime && !written.contains('E')))
        return 0;
    Ticks unit = 1;
    while (start / unit % 10 == 0)
        unit *= 10;
    return unit;
}

class RowParser {
public:
    RowParser(const Columns& columns, TableBatch& batch, Diagnostics& diagnostics)
        : m_columns(columns), m_batch(batch), m_diagnostics(diagnostics) {}

    void parse(const CsvRow& row) {
        const std::string_view startCell = row[m_columns.start];
        // A start has too many digits to be misread, so its commas tell whether "55,161" is a decimal in its row.
        m_convention = m_columns.separator;
        if (const auto commas = std::ranges::count(startCell, ','); commas > 0)
            m_convention = commas == 1 ? ';' : ',';

        const auto start = nanosecondsOf(startCell);
        if (!start) {
            m_diagnostics.reportDataLoss(Tr::translate("a row with no usable start time was skipped"),
                                         {.line = row.line});
            return;
        }
        if (row.cells.size() > m_columns.count && !row.cells.back().empty()) {
            m_diagnostics.reportDataLoss(Tr::translate("a row with more cells than the header was skipped"),
                                         {.line = row.line});
            return;
        }
        if (isSumOfRows(row)) {
            m_diagnostics.warn(Tr::translate("a row that names no kernel, such as a row of totals, was skipped"),
                               {.line = row.line});
            return;
        }
        if (row.cells.size() < m_columns.count)
            m_diagnostics.notice(Tr::translate("a row has fewer cells than the header, and may be cut short"),
                                 {.line = row.line});

        Task task{*start, *start, m_batch.records.intern(nameOf(row))};
        if (const auto length = nanosecondsOf(row[m_columns.duration]);
            length && *length >= 0 && *start + *length <= largestScaledDecimal) {
            task.end += *length;
        } else {
            task.kind = TaskKind::BadDuration;
            m_diagnostics.reportDataLoss(
                Tr::translate("a row with a missing, negative or absurd duration was kept with length 0"),
                {.line = row.line});
        }
        const bool hasMetrics = hasNonzeroMetric(row);
        for (const AttributeSource& source : m_columns.attributes) {
            if (source.column >= row.cells.size())
                break;
            if (hasMetrics || !source.isMetric)
                setAttribute(source, row[source.column]);
        }
        task.record = m_batch.records.finishRecord();

        const std::int64_t stream = idOf(row[m_columns.stream]);
        m_batch.rows.push_back({task, idOf(row[m_columns.device]), stream, idOf(row[m_columns.taskId]),
                                roundingOf(startCell, *start), stream == unnumbered && isCollective(row)});
    }

private:
    /// One that was added in a spreadsheet. The profiler writes "N/A" for what it does not know.
    bool isSumOfRows(const CsvRow& row) const {
        constexpr auto names = std::to_array<std::string_view>({"", "TOTAL", "SUM", "合计", "总计", "汇总"});
        return row[m_columns.unit].empty() && std::ranges::contains(names, upperCased(row[m_columns.name]));
    }

    /// The profiler writes zeros throughout for a task whose counters it did not collect.
    bool hasNonzeroMetric(const CsvRow& row) const {
        return std::ranges::any_of(m_columns.attributes, [&](const AttributeSource& source) {
            return source.isMetric &&
                   std::ranges::any_of(row[source.column], [](char c) { return c >= '1' && c <= '9'; });
        });
    }

    std::string_view nameOf(const CsvRow& row) const {
        const bool usesUnit = isMissing(row[m_columns.name]) && !isMissing(row[m_columns.unit]);
        return row[usesUnit ? m_columns.unit : m_columns.name];
    }

    bool isCollective(const CsvRow& row) const {
        const std::string unit = upperCased(row[m_columns.unit]);
        return unit == "HCCL" || unit == "COMMUNICATION" || row[m_columns.name].starts_with("hcom_");
    }

    std::optional<Ticks> nanosecondsOf(std::string_view microseconds) const {
        if (const auto plain = parseScaledDecimal(microseconds, nanosecondDigits))
            return plain;
        return parseScaledDecimal(plainNumber(microseconds, m_convention), nanosecondDigits);
    }

    std::int64_t idOf(std::string_view cell) const {
        const std::int64_t id = isMissing(cell) ? unnumbered : parseWholeCell(cell, m_convention).value_or(unnumbered);
        return meansNone(id) ? unnumbered : id;
    }

    void setAttribute(const AttributeSource& source, std::string_view cell) {
        if (cell.empty() || cell == "N/A")
            return;
        if (source.type != CellType::Text && (isDigit(cell.front()) || cell.front() == '-') && setNumber(source, cell))
            return;
        if (cell.size() >= 2 && cell.starts_with('"') && cell.ends_with('"'))
            cell = cell.substr(1, cell.size() - 2);
        if (!isMissing(cell))
            m_batch.records.setText(source.key, cell);
    }

    bool setNumber(const AttributeSource& source, std::string_view cell) {
        if (source.type == CellType::Integer && !std::ranges::all_of(cell, isDigit)) {
            if (const auto integer = parseWholeCell(cell, m_convention)) {
                m_batch.records.setInteger(source.key, *integer);
                return true;
            }
        }
        if (cell.ends_with('%') && source.key.ends_with("_ratio"))
            return parseRealCell(cell, m_convention)
                .transform([&](double ratio) { m_batch.records.setReal(source.key, ratio); })
                .has_value();
        return setNumber(source.key, cell) || setNumber(source.key, plainNumber(cell, m_convention));
    }

    bool setNumber(std::string_view key, std::string_view text) {
        if (setShortDecimal(key, text))
            return true;
        if (const auto integer = parseNumber<std::int64_t>(text)) {
            m_batch.records.setInteger(key, *integer);
            return true;
        }
        const auto real = parseNumber<double>(text);
        if (!real || !std::isfinite(*real))
            return false;
        m_batch.records.setReal(key, *real);
        return true;
    }

    /// Most cells are a few digits around a point. Up to 15 of them fit a double, so one division is exact.
    bool setShortDecimal(std::string_view key, std::string_view text) {
        constexpr std::size_t mostDigits = 15;
        if (text.empty() || text.size() > mostDigits || !isDigit(text.front()))
            return false;
        std::int64_t digits = 0;
        std::int64_t divisor = 0;
        for (const char c : text) {
            if (isDigit(c)) {
                digits = digits * 10 + (c - '0');
                divisor *= 10;
            } else if (c == '.' && divisor == 0) {
                divisor = 1;
            } else {
                return false;
            }
        }
        if (divisor == 0)
            m_batch.records.setInteger(key, digits);
        else
            m_batch.records.setReal(key, static_cast<double>(digits) / static_cast<double>(divisor));
        return true;
    }

    const Columns& m_columns;
    TableBatch& m_batch;
    Diagnostics& m_diagnostics;
    /// The separator whose way of writing numbers this row has.
    char m_convention = ',';
};

class TableReader {
public:
    TableReader(const TableReading& reading, Diagnostics& diagnostics)
        : m_reading(reading), m_diagnostics(diagnostics), m_shares(coreCount()) {}

    Result<> add(const Columns& columns, std::span<const CsvRow> rows) {
        constexpr std::size_t fewestRowsForThread = 256;
        const std::size_t rowsEach = std::max(fewestRowsForThread, rows.size() / m_shares.size() + 1);
        const auto slices = rows | std::views::chunk(rowsEach);
        parallelFor(slices.size(), [&](std::size_t index) {
            RowParser parser(columns, m_shares[index].batch, m_shares[index].diagnostics);
            for (const CsvRow& row : slices[static_cast<std::ptrdiff_t>(index)])
                parser.parse(row);
            m_shares[index].batch.records.seal();
        });
        for (auto& [batch, diagnostics] : std::span(m_shares).first(slices.size())) {
            m_diagnostics.merge(std::exchange(diagnostics, {}));
            for (const TableRow& row : batch.rows)
                trackRounding(row);
            RETURN_IF_FAILED(m_reading.onBatch(batch));
            batch.records.clear();
            batch.rows.clear();
        }
        return {};
    }

    /// A spreadsheet also drops zeros that end a number, so only the finest start of all tells what was lost.
    void reportLostDigits() {
        constexpr Ticks harmlessRounding = 10;
        constexpr Ticks maxUsableRounding = 1000;
        if (m_finestRounding <= harmlessRounding)
            return;
        // Starts that are round numbers by chance make no task overlap the one before it.
        const bool areUnusable = !m_reading.isJoined && m_finestRounding > maxUsableRounding && m_hasOverlapOnStream;
        m_diagnostics.add(
            {.severity = Severity::Warning,
             .message = Tr::translate(
                 "the start times have lost their last digits, as when a spreadsheet saves the file: they are "
                 "multiples of {} us, so gaps and overlaps may be false. Durations are not affected",
                 QString::number(static_cast<double>(*m_finestRounding) / 1000, 'g', 15).toStdString()),
             .impact = areUnusable ? Impact::UnusableStartTimes : Impact::None});
    }

private:
    void trackRounding(const TableRow& row) {
        m_finestRounding = std::min(m_finestRounding.value_or(row.roundingNs), row.roundingNs);
        if (m_finestRounding == 0 || row.isCollective)
            return;
        const TimeRange previous = std::exchange(m_lastRanges[{row.device, row.stream}], row.task.range());
        m_hasOverlapOnStream |= previous.start < row.task.end && row.task.start < previous.end;
    }

    struct Share {
        TableBatch batch;
        Diagnostics diagnostics;
    };

    const TableReading& m_reading;
    Diagnostics& m_diagnostics;
    std::vector<Share> m_shares;
    std::optional<Ticks> m_finestRounding;
    /// By device and stream: the range of the last row.
    std::map<std::pair<std::int64_t, std::int64_t>, TimeRange> m_lastRanges;
    bool m_hasOverlapOnStream = false;
};

} // namespace

bool TableKind::isHeader(const CsvHeader& header) const {
    // One may be missing, so that the error can name it.
    return std::ranges::count_if(std::array{nameColumn, unitColumn, startColumn, durationColumn},
                                 [&](std::string_view name) { return header.find(name).has_value(); }) >= 3;
}

const TableKind* tableKindOf(std::string_view format) {
    const auto* kind = std::ranges::find(tableKinds, format, &TableKind::format);
    return kind == tableKinds.end() ? nullptr : kind;
}

Result<> readTaskTable(const InputFile& file, const TableKind& kind, const TableReading& reading,
                       Diagnostics& diagnostics) {
    std::optional<Columns> columns;
    TableReader reader(reading, diagnostics);
    const CsvHandler handler{
        .isHeader = [&](const CsvHeader& header) { return kind.isHeader(header); },
        .onHeader = [&](const CsvHeader& header) -> Result<> {
            for (const std::string_view name : {kind.nameColumn, kind.startColumn, kind.durationColumn})
                if (!header.find(name))
                    return fail(Tr::translate("it has no column named \"{}\"", name));
            if (const auto name = header.repeatedName())
                diagnostics.warn(Tr::translate("two columns are named \"{}\"; only one is used", *name));
            columns.emplace(header, kind, reading);
            return {};
        },
        .onRows = [&](std::span<const CsvRow> rows) { return reader.add(*columns, rows); },
        .hasEnough = reading.hasEnough,
        .toleratesCut = true,
    };
    RETURN_IF_FAILED(readCsv(file, handler, diagnostics, reading.encoding, reading.job));
    reader.reportLostDigits();
    return {};
}

} // namespace npuscope::msprof
