#include "core/base/text.h"
#include "core/importers/ge/wire/text_chunks.h"
#include "core/io/csv_numbers.h"
#include "core/io/csv_splitter.h"
#include "core/io/json_repair.h"
#include "core/kernel/formula.h"
#include "core/kernel/sweep.h"
#include "core/model/time_format.h"
#include "tests/fuzz/examine.h"
#include "tests/fuzz/targets.h"

#include <QByteArrayView>

#include <cmath>
#include <format>

namespace npuscope::fuzz {
namespace {

using Rows = std::vector<std::pair<std::uint64_t, std::vector<std::string>>>;

/// As if the file came in two reads, of which the first ends at `cut`.
Rows splitInTwo(std::string_view text, std::size_t cut, char separator) {
    Rows rows;
    CsvSplitter splitter(separator);
    for (const bool isLast : {false, true}) {
        text.remove_prefix(splitter.split(isLast ? text : text.substr(0, cut), isLast));
        for (const CsvRow& row : splitter.rows())
            rows.emplace_back(row.line, std::vector<std::string>(row.cells.begin(), row.cells.end()));
    }
    return rows;
}

class TextSource final : public ByteSource {
public:
    explicit TextSource(std::string_view text) : m_rest(text) {}

    Result<std::size_t> read(std::span<char> buffer) override {
        const std::size_t size = m_rest.copy(buffer.data(), buffer.size());
        m_rest.remove_prefix(size);
        return size;
    }
    double progress() const override { return 0; }

private:
    std::string_view m_rest;
};

} // namespace

bool fuzzNumbers(std::string_view input) {
    const auto nanoseconds = parseScaledDecimal(input, 3);
    // For this type, the library reads on to a zero byte.
    if (const auto real = parseNumber<long double>(std::string(input)); nanoseconds && real)
        require(std::abs(*real * 1000 - *nanoseconds) <= 1, "a timestamp has the value that the library reads");
    const TimeFormat format({}, 0, nanosecondsPerSecond, TimeUnit::Time);
    const auto length = format.parse(input);
    if (length)
        require(format.parse(format.exact(*length)) == *length, "a time reads back as it was written");
    for (const char separator : {',', ';'})
        if (const auto whole = parseWholeCell(input, separator))
            require(parseRealCell(input, separator).has_value(), "a whole number is a number");
    require(QByteArrayView(printable(input)).isValidUtf8(), "what is printed is UTF-8");
    require(!naturalLess(input, input), "no name comes before itself");
    const std::array accepted{length.has_value(), parseFlagCell(input).has_value(), parseFrequency(input).has_value(),
                              parseSweepValues(input).has_value()};
    return std::ranges::contains(accepted, true);
}

bool fuzzFormula(std::string_view input) {
    const std::array<std::string, 2> names{"I", "TILE"};
    const std::array values{3.0, 4096.0};
    const auto formula = Formula::parse(input, names);
    if (!formula)
        return false;
    const double value = formula->evaluate(values);
    if (const auto negated = Formula::parse(std::format("-({})", input), names); negated && std::isfinite(value))
        require(negated->evaluate(values) == -value, "brackets keep a formula's value");
    return true;
}

bool fuzzCsvSplitter(std::string_view input) {
    for (const char separator : {',', '\t'})
        require(splitInTwo(input, input.size() / 2, separator) == splitInTwo(input, 0, separator),
                "rows do not depend on where a read ends");
    return true;
}

bool fuzzJsonMender(std::string_view input) {
    const JsonShape shape{input.starts_with('{') ? "{[" : "[", {}, {"ph"}, true};
    const auto mended = mendJson({input, 0, true, JsonStretch::End::OfFile}, shape);
    if (!mended)
        return false;
    const auto again = mendJson({mended->text, 0, true, JsonStretch::End::OfFile}, shape);
    require(again && again->text == mended->text && again->repairs.entries().empty(), "what is mended is whole");
    return true;
}

bool fuzzTextChunks(std::string_view input) {
    TextSource source(input);
    ge::TextChunker chunker(source, 16);
    std::uint64_t line = 1;
    for (auto chunk = chunker.next(); chunk && *chunk; chunk = chunker.next()) {
        require((*chunk)->firstLine == line, "chunks follow each other");
        line += std::ranges::count((*chunk)->text, '\n');
    }
    return !chunker.remainder();
}

} // namespace npuscope::fuzz
