#include "core/cost_model/measurements.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/cost_model/chip_model_file.h"
#include "core/cost_model/instruction.h"
#include "core/io/csv_numbers.h"
#include "core/io/csv_reader.h"

#include <algorithm>
#include <format>

namespace npuscope {
namespace {

struct Layout {
    std::string_view xColumn;
    std::string_view rateColumn;
    CurveAxis axis;
};

constexpr std::array layouts{
    Layout{"size_bytes", "bandwidth_GiB_per_s", CurveAxis::Bytes},
    Layout{"repeat_count", "bandwidth_GiB_per_s", CurveAxis::Repeats},
    Layout{"mkn_macs", "rate_ops_per_cycle", CurveAxis::Macs},
    Layout{"elements", "rate_bytes_per_cycle", CurveAxis::Elements},
};

const Layout* layoutOf(const CsvHeader& header) {
    const auto* layout = std::ranges::find_if(
        layouts, [&](const Layout& known) { return header.find(known.xColumn) && header.find(known.rateColumn); });
    return layout == layouts.end() ? nullptr : layout;
}

bool isKnownTable(const CsvHeader& header) {
    return layoutOf(header) || (header.find("property") && header.find("value"));
}

class TableReader {
public:
    TableReader(const CsvHeader& header, Measurements& measurements, Diagnostics& diagnostics)
        : m_header(header), m_layout(layoutOf(header)), m_measurements(measurements), m_diagnostics(diagnostics) {}

    Result<> add(const CsvRow& row) {
        m_row = row;
        return m_layout ? addPoint() : addProperty();
    }

private:
    Result<> addProperty() {
        return real("value").transform([this](double value) {
            m_measurements.properties.push_back({canonicalChipName(cell("chip")), upperCased(cell("property")),
                                                 upperCased(cell("key")), value, std::string(cell("source"))});
        });
    }

    Result<> addPoint() {
        constexpr std::string_view correctedX = "X_SHOULD_BE_";
        const std::string note = upperCased(cell("note"));
        if (note == "OUTLIER") {
            m_diagnostics.notice(Tr::translate("a point noted as an outlier was dropped"), {.line = m_row.line});
            return {};
        }
        const bool hasCorrectedX = note.starts_with(correctedX);
        const auto x =
            parseWholeCell(hasCorrectedX ? std::string_view(note).substr(correctedX.size()) : cell(m_layout->xColumn),
                           m_header.separator());
        auto rate = real(m_layout->rateColumn);
        RETURN_IF_FAILED(x);
        RETURN_IF_FAILED(rate);
        if (*x < 1 || *x > 1'000'000'000'000'000 || *rate < 0.01 || *rate > 1e9)
            return fail(Tr::translate("a size must be from 1 to 10^15, and a rate from 0.01 to 10^9"));
        if (hasCorrectedX)
            m_diagnostics.notice(Tr::translate("a point was moved to the size that its note gives"),
                                 {.line = m_row.line});
        if (note == "RATE_IS_HALF_OF_RECORDED") {
            *rate *= 2;
            m_diagnostics.notice(Tr::translate("a rate was doubled, as its note asks"), {.line = m_row.line});
        }

        const Curve curve = curveOfRow();
        if (curve.instruction.empty() || curve.from.empty() || curve.to.empty())
            return fail(Tr::translate(
                "the row does not say what was measured: it needs src and dst, or instruction and dtype"));
        MeasuredCurve& measured =
            m_measurements
                .curves[canonicalChipName(cell("chip"))][std::format("{} {}", curve.title(), nameOf(curve.axis))];
        measured.curve = curve;
        measured.rates[static_cast<double>(*x)].push_back(*rate);
        // Fitting takes the square of this.
        if (constexpr std::size_t mostSizes = 10'000; measured.rates.size() > mostSizes)
            return fail(
                Tr::translate("one curve has more than the limit of {}", Tr::translatePlural("{} size", mostSizes)));
        if (const auto time = real("bench_total_time_us"), cycles = real("bench_total_cycles");
            time && cycles && *time > 0)
            measured.benchmarkHertz = *cycles / *time * 1e6;
        return {};
    }

    Curve curveOfRow() const {
        if (m_layout->axis == CurveAxis::Bytes || m_layout->axis == CurveAxis::Repeats)
            return {"MOV", upperCased(cell("src")), upperCased(cell("dst")),
                    parseFlagCell(cell("transpose")).value_or(false), m_layout->axis};
        if (m_layout->axis == CurveAxis::Macs)
            return {"MMAD", cell("dtype").empty() ? "FP16" : canonicalDtype(cell("dtype")),
                    cell("out_dtype").empty() ? "FP32" : canonicalDtype(cell("out_dtype")), false, CurveAxis::Macs};
        return {upperCased(cell("instruction")), canonicalDtype(cell("dtype")),
                canonicalDtype(cell(cell("out_dtype").empty() ? "dtype" : "out_dtype"))};
    }

    std::string_view cell(std::string_view column) const { return m_row[m_header.find(column)]; }
    Result<double> real(std::string_view column) const { return parseRealCell(cell(column), m_header.separator()); }

    CsvHeader m_header;
    const Layout* m_layout;
    Measurements& m_measurements;
    Diagnostics& m_diagnostics;
    CsvRow m_row;
};

} // namespace

Result<bool> readMeasurements(const InputFile& file, Measurements& measurements, Diagnostics& diagnostics) {
    const auto head = file.head(16 << 10);
    RETURN_IF_FAILED(head);
    const auto header = CsvOutline(*head).findHeader(isKnownTable);
    if (!header)
        return false;
    TableReader reader(*header, measurements, diagnostics);
    const CsvHandler handler{isKnownTable, [](const CsvHeader&) { return Result<>(); },
                             [&](const CsvRow& row) { return reader.add(row); }};
    return readCsv(file, handler, diagnostics).transform([] { return true; });
}

} // namespace npuscope
