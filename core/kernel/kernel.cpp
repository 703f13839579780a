#include "core/kernel/kernel.h"

#include "core/base/parallel.h"
#include "core/base/shown_name.h"
#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/io/csv_numbers.h"

#include <tsl/robin_map.h>

#include <format>

namespace npuscope {
namespace {

using Key = KernelColumn;
/// The cells that decide a row's price, and then the problem of its formulas.
using Operands = std::array<StringId, std::to_underlying(Key::GivenCycles) + 2>;

constexpr std::int64_t largestFlagId = 65535;
/// Ten million rows of this still add up within 64 bits.
constexpr std::int64_t mostGivenCycles = 100'000'000'000;

/// Reads one row's cells, and remembers the first that it cannot.
class CellReader {
public:
    CellReader(const Operands& operands, const Kernel& table)
        : problem(table.strings[operands.back()]),
          m_operands(operands),
          m_strings(table.strings),
          m_separator(table.header.separator()) {}

    std::string problem;

    std::string_view text(Key key) const {
        const std::string_view cell = m_strings[m_operands[std::to_underlying(key)]];
        return isMissing(cell) ? std::string_view() : cell;
    }
    std::string name(Key key) const { return text(key).empty() ? std::string() : upperCased(narrowed(text(key))); }
    std::string dtype(Key key) const { return text(key).empty() ? std::string() : canonicalDtype(narrowed(text(key))); }
    std::int64_t upTo(Key key, std::int64_t largest) {
        const std::int64_t number = whole(key).value_or(0);
        if (number < 0 || number > largest)
            setError(key, Tr::translate("it must be from 0 to {}", largest));
        return number;
    }
    std::optional<std::int64_t> whole(Key key) {
        return text(key).empty() ? std::nullopt : checked(key, parseWholeCell(text(key), m_separator));
    }
    std::optional<double> real(Key key) {
        return text(key).empty() ? std::nullopt : checked(key, parseRealCell(text(key), m_separator));
    }
    bool flag(Key key) { return !text(key).empty() && checked(key, parseFlagCell(text(key))).value_or(false); }
    std::optional<Pipe> pipe(Key key) {
        const auto pipe = text(key).empty() ? std::nullopt : parsePipe(narrowed(text(key)));
        if (!pipe && !text(key).empty())
            setError(key, Tr::translate("\"{}\" is not a pipe", text(key)));
        return pipe;
    }
    void setError(Key key, std::string_view reason) {
        if (problem.empty())
            problem = std::format("{}: {}", nameOf(key), reason);
    }

private:
    template <class T>
    std::optional<T> checked(Key key, const Result<T>& parsed) {
        if (!parsed)
            setError(key, parsed.error().message);
        return parsed ? std::optional(*parsed) : std::nullopt;
    }

    const Operands& m_operands;
    const StringPool& m_strings;
    char m_separator;
};

Instruction readInstruction(CellReader& cells) {
    return {
        .name = cells.name(Key::Name),
        .dtype = cells.dtype(Key::Dtype),
        .secondDtype = cells.dtype(Key::SecondDtype),
        .outDtype = cells.dtype(Key::OutDtype),
        .source = cells.name(Key::Source),
        .destination = cells.name(Key::Destination),
        .transposed = cells.flag(Key::Transpose),
        .elements = cells.whole(Key::Elements),
        .repeat = cells.whole(Key::Repeat),
        .m = cells.whole(Key::M),
        .k = cells.whole(Key::K),
        .n = cells.whole(Key::N),
        .l2HitRatio = cells.real(Key::HitRatio),
        .flagSource = cells.pipe(Key::FlagSourcePipe),
        .flagDestination = cells.pipe(Key::FlagDestinationPipe),
        .flagId = cells.upTo(Key::FlagId, largestFlagId),
        .givenCycles = cells.text(Key::GivenCycles).empty()
                           ? std::nullopt
                           : std::optional(cells.upTo(Key::GivenCycles, mostGivenCycles)),
    };
}

class RowPricer {
public:
    RowPricer(KernelEstimate& priced, double l2HitRatio)
        : m_priced(priced), m_table(priced.table()), m_l2HitRatio(l2HitRatio) {
        for (const auto [column, name] : std::views::zip(m_columns, kernelColumnNames))
            column = m_table.header.find(name);
    }

    void run(Diagnostics& diagnostics) {
        m_priced.rows.reserve(m_table.rowCount());
        m_priced.prices.indices.reserve(m_table.rowCount());
        for (std::size_t row = 0; row < m_table.rowCount(); ++row)
            addRow(row);
        m_priced.instructions.resize(m_uses.size());
        m_priced.prices.distinct.resize(m_uses.size());
        parallelFor((m_uses.size() + pricesPerPart - 1) / pricesPerPart, [this](std::size_t part) {
            for (std::size_t index = part * pricesPerPart; index < std::min(m_uses.size(), (part + 1) * pricesPerPart);
                 ++index)
                setPrice(index);
        });
        for (std::size_t row = 0; row < m_table.rowCount(); ++row)
            m_priced.rows.push_back(placeOf(row));
        for (const auto& [price, use] : std::views::zip(m_priced.prices.distinct, m_uses)) {
            if (!price.cycles)
                diagnostics.warn(Tr::translate("no price: ") + price.errorReason, m_priced.positionOf(use.firstRow),
                                 use.count);
            for (const std::string& note : price.notes)
                diagnostics.notice(translated(note), m_priced.positionOf(use.firstRow), use.count);
        }
    }

private:
    static constexpr std::size_t pricesPerPart = 2048;

    struct Use {
        std::size_t firstRow;
        std::uint64_t count;
    };

    Operands operandsOf(std::size_t row) const {
        const std::span<const StringId> cells = m_table.cellsOf(row);
        Operands operands{};
        for (std::size_t key = 0; key + 1 < operands.size(); ++key)
            operands[key] = m_columns[key] ? cells[*m_columns[key]] : StringId{};
        if (!m_priced.unrolled.problems.empty())
            operands.back() = m_priced.unrolled.problems[row];
        return operands;
    }

    void addRow(std::size_t row) {
        // Operands are too large to be keys, so equal hashes are checked against the first row that had them.
        const Operands operands = operandsOf(row);
        for (std::uint64_t hash = hashText({reinterpret_cast<const char*>(operands.data()), sizeof operands});;
             ++hash) {
            const auto [entry, isNew] = m_indices.try_emplace(hash, m_uses.size());
            if (isNew)
                m_uses.push_back({row, 0});
            else if (operandsOf(m_uses[entry->second].firstRow) != operands)
                continue;
            ++m_uses[entry->second].count;
            return m_priced.prices.indices.push_back(entry->second);
        }
    }

    KernelRow placeOf(std::size_t row) const {
        const std::span<const StringId> cells = m_table.cellsOf(row);
        const auto name = [&](Key key, StringId fallback = {}) {
            const auto column = m_columns[std::to_underlying(key)];
            return !column || cells[*column] == StringId{} || isMissing(m_table.strings[cells[*column]])
                       ? fallback
                       : cells[*column];
        };
        const StringId core = name(Key::Core, name(m_priced.instructionOf(row).waitsForFlag() ? Key::FlagDestinationCore
                                                                                              : Key::FlagSourceCore));
        return {core,
                name(Key::FlagSourceCore, core),
                name(Key::FlagDestinationCore, core),
                name(Key::Reads),
                name(Key::ReadsReady),
                name(Key::Writes)};
    }

    void setPrice(std::size_t index) {
        const Operands operands = operandsOf(m_uses[index].firstRow);
        CellReader cells(operands, m_table);
        const Instruction& instruction = m_priced.instructions[index] = readInstruction(cells);
        Price& price = m_priced.prices.distinct[index] = estimateCost(instruction, *m_priced.model, m_l2HitRatio);
        if (!cells.problem.empty())
            price = {.pipe = price.pipe, .errorReason = std::move(cells.problem)};
    }

    KernelEstimate& m_priced;
    const Kernel& m_table;
    double m_l2HitRatio;
    std::array<std::optional<std::size_t>, kernelColumnNames.size()> m_columns;
    tsl::robin_map<std::uint64_t, std::uint32_t> m_indices;
    std::vector<Use> m_uses;
};

} // namespace

Position KernelEstimate::positionOf(std::size_t row) const {
    const std::uint64_t line = table().lines[row];
    return {.line = line == 0 ? std::nullopt : std::optional(line)};
}

std::size_t KernelEstimate::unpricedCount() const {
    return std::ranges::count_if(prices.indices,
                                 [this](std::uint32_t index) { return !prices.distinct[index].cycles; });
}

Result<KernelEstimate> priceKernel(std::shared_ptr<const Kernel> kernel, std::shared_ptr<const ChipModel> model,
                                   double l2HitRatio, const ParameterValues& parameters, Diagnostics& diagnostics) {
    auto unrolled = unroll(kernel, parameters, diagnostics);
    RETURN_IF_FAILED(unrolled);
    KernelEstimate priced{std::move(kernel), std::move(model), std::move(*unrolled)};
    RowPricer(priced, l2HitRatio).run(diagnostics);
    return priced;
}

} // namespace npuscope
