#include "core/kernel/kernel_unrolling.h"

#include "core/base/translation.h"
#include "core/io/csv_numbers.h"
#include "core/kernel/formula.h"
#include "core/kernel/kernel_edits.h"

#include <cmath>
#include <format>

namespace npuscope {
namespace {

constexpr std::size_t mostUnrolledRows = 2'000'000;
constexpr std::size_t mostUnrolledCells = 100'000'000;
/// Rows and turns of blocks, whether or not they give an instruction.
constexpr std::size_t mostSteps = 20'000'000;
/// A long row counts as a further step for each of these, since its formulas and tensors take that much more work.
constexpr std::size_t bytesPerStep = 64;
constexpr std::size_t deepestNesting = 32;
constexpr std::size_t mostNames = 1000;

enum class Keyword { Param, Let, Repeat, If, End };

struct Directive {
    Keyword keyword;
    /// What it defines, if anything.
    std::string name;
    std::string formula;
};

/// "PARAM tile = 4096", "REPEAT tiles AS i", "IF i > 0"
std::optional<Directive> directiveIn(std::string_view written) {
    const std::string text = narrowed(written);
    const std::string_view cell = text;
    const auto own = [](std::string_view part) { return std::string(trimmed(part)); };
    const std::size_t wordEnd = std::min(cell.find_first_of(" \t("), cell.size());
    const auto* word = std::ranges::find(kernelKeywords, upperCased(cell.substr(0, wordEnd)));
    if (word == kernelKeywords.end())
        return std::nullopt;
    const auto keyword = static_cast<Keyword>(word - kernelKeywords.begin());
    const std::string_view rest = cell.substr(wordEnd);
    if (const std::size_t sign = rest.find('='); keyword <= Keyword::Let && sign != std::string_view::npos)
        return Directive{keyword, own(rest.substr(0, sign)), own(rest.substr(sign + 1))};
    if (const std::size_t as = upperCased(rest).rfind(" AS "); keyword == Keyword::Repeat && as != std::string::npos)
        return Directive{keyword, own(rest.substr(as + 4)), own(rest.substr(0, as))};
    return Directive{keyword, {}, own(rest)};
}

bool holdsNumber(KernelColumn column) {
    return (column >= KernelColumn::Repeat && column <= KernelColumn::N) || column == KernelColumn::FlagId ||
           column == KernelColumn::GivenCycles;
}

std::optional<double> overrideOf(const ParameterValues& values, std::string_view name) {
    for (const auto& [given, value] : values)
        if (upperCased(given) == upperCased(name))
            return value;
    return std::nullopt;
}

/// A cell whose text depends on formulas: `texts` has one more than `formulas`, and surrounds them.
struct Template {
    std::size_t column;
    KernelColumn meaning;
    std::vector<std::string_view> texts;
    std::vector<Formula> formulas;
};

struct Statement {
    std::uint32_t row;
    /// Empty for an instruction.
    std::optional<Keyword> keyword;
    /// Empty where it is faulty.
    std::optional<Formula> formula;
    std::size_t slot = 0;
    /// For a block, the statement after its last.
    std::size_t end = 0;
    std::vector<Template> templates;
    std::string problem;
};

class Unroller {
public:
    Unroller(const Kernel& kernel, const ParameterValues& overrides, Diagnostics& diagnostics)
        : m_kernel(kernel),
          m_overrides(overrides),
          m_diagnostics(diagnostics),
          m_nameColumn(kernel.find(KernelColumn::Name)) {
        for (std::size_t column = 0; column < kernel.columnCount(); ++column)
            if (const auto meaning = kernel.meaningOf(column))
                m_columns.emplace_back(column, *meaning);
    }

    /// Each distinct text is looked at once, so a long plain kernel passes quickly.
    bool hasWork() const {
        enum Seen : std::uint8_t { AsName = 1, AsNumber = 2, AsText = 4 };
        std::vector<std::uint8_t> seen(m_kernel.strings.size());
        for (std::size_t row = 0; row < m_kernel.rowCount(); ++row) {
            const auto cells = m_kernel.cellsOf(row);
            for (const auto& [column, meaning] : m_columns) {
                const Seen other = holdsNumber(meaning) ? AsNumber : AsText;
                seen[indexOf(cells[column])] |= meaning == KernelColumn::Name ? AsName : other;
            }
        }
        return std::ranges::any_of(idsBelow<StringId>(seen.size()), [&](StringId id) {
            const std::string_view text = m_kernel.strings[id];
            const std::uint8_t uses = seen[indexOf(id)];
            return (uses != 0 && text.contains('{')) || ((uses & AsName) && (text.empty() || isDirective(text))) ||
                   ((uses & AsNumber) && isFormula(text));
        });
    }

    Result<UnrolledKernel> run() && {
        for (std::uint32_t row = 0; row < m_kernel.rowCount(); ++row)
            RETURN_IF_FAILED(compile(row));
        for (const std::size_t block : m_openBlocks) {
            setError(m_statements[block].row, Tr::translate("this block has no END"));
            m_statements[block].end = m_statements.size();
        }
        m_values.resize(m_names.size());
        m_table = m_kernel.emptyCopy();
        RETURN_IF_FAILED(execute(0, m_statements.size()));
        m_out.table = std::make_shared<Kernel>(std::move(m_table));
        return std::move(m_out);
    }

private:
    bool isFormula(std::string_view text) const {
        const auto isOfFormula = [](char c) {
            return Formula::isName({&c, 1}) || std::string_view("+-*/%(").contains(c);
        };
        return std::ranges::any_of(narrowed(text), isOfFormula) && !isMissing(text) &&
               !parseRealCell(text, m_kernel.header.separator());
    }

    Result<> compile(std::uint32_t row) {
        std::size_t bytes = 0;
        for (const std::size_t column : m_columns | std::views::keys)
            bytes += m_kernel.cell(row, column).size();
        m_extraSteps.push_back(bytes / bytesPerStep);

        const std::string_view name = m_kernel.cell(row, m_nameColumn);
        if (name.starts_with('#') ||
            std::ranges::all_of(m_kernel.cellsOf(row), [](StringId id) { return id == StringId{}; }))
            return {};
        const auto directive = directiveIn(name);
        if (!directive)
            compileInstruction(row);
        else if (directive->keyword == Keyword::End)
            closeBlock(row);
        else
            compileDirective(row, *directive);
        if (m_openBlocks.size() > deepestNesting)
            return refuse(row, Tr::translate("blocks nest deeper than the limit of {}", deepestNesting));
        if (m_names.size() > mostNames)
            return refuse(row,
                          Tr::translate("it has more than the limit of {} names and blocks", withThousands(mostNames)));
        return {};
    }

    void compileDirective(std::uint32_t row, const Directive& directive) {
        const bool opensBlock = directive.keyword >= Keyword::Repeat;
        Statement statement{row, directive.keyword, {}, m_names.size()};
        if (!Formula::isName(directive.name) && !(opensBlock && directive.name.empty()))
            setError(row, opensBlock
                              ? Tr::translate("write it like REPEAT 8 AS i")
                              : Tr::translate("write it like PARAM tile = 4096, with a name of letters, digits and _"));
        else if (auto formula = Formula::parse(plainFormula(directive.formula), m_names))
            statement.formula = std::move(*formula);
        else
            setError(row, formula.error().message);
        if (directive.keyword == Keyword::Param && !m_openBlocks.empty()) {
            setError(row, Tr::translate("a PARAM cannot stand in a block; use LET"));
            statement.keyword = Keyword::Let;
        } else if (directive.keyword == Keyword::Param && std::ranges::contains(m_names, upperCased(directive.name))) {
            setError(row, Tr::translate("{} is defined twice", directive.name));
        }
        m_names.push_back(upperCased(directive.name));
        if (opensBlock)
            m_openBlocks.push_back(m_statements.size());
        m_statements.push_back(std::move(statement));
    }

    /// A lone number may be written as a spreadsheet writes it.
    std::string plainFormula(std::string_view text) const {
        const auto number = parseRealCell(text, m_kernel.header.separator());
        return number ? formatValue(*number) : std::string(text);
    }

    void closeBlock(std::uint32_t row) {
        if (m_openBlocks.empty())
            return setError(row, Tr::translate("this END has no REPEAT or IF"));
        Statement& block = m_statements[m_openBlocks.back()];
        block.end = m_statements.size();
        std::ranges::fill(m_names | std::views::drop(block.slot), std::string());
        m_openBlocks.pop_back();
    }

    void compileInstruction(std::uint32_t row) {
        Statement statement{row};
        for (const auto& [column, meaning] : m_columns) {
            const std::string_view text = m_kernel.cell(row, column);
            const bool hasBraces = text.contains('{');
            if (!hasBraces && !(holdsNumber(meaning) && isFormula(text)))
                continue;
            Template cell{column, meaning};
            const Result<> parsed = hasBraces ? parseBraces(text, cell) : addFormula({}, text, cell);
            cell.texts.resize(cell.formulas.size() + 1);
            if (parsed)
                statement.templates.push_back(std::move(cell));
            // In a kernel with no names, a word among numbers is a bad number and no bad formula.
            else if (statement.problem.empty() && (hasBraces || !m_names.empty()))
                statement.problem = std::format("{}: {}", nameOf(meaning), parsed.error().message);
        }
        m_statements.push_back(std::move(statement));
    }

    Result<> parseBraces(std::string_view text, Template& cell) const {
        for (std::size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{')) {
            const std::size_t close = text.find('}', open);
            if (close == std::string_view::npos)
                return fail(Tr::translate("a brace never closes"));
            RETURN_IF_FAILED(addFormula(text.substr(0, open), text.substr(open + 1, close - open - 1), cell));
            text.remove_prefix(close + 1);
        }
        cell.texts.push_back(text);
        return {};
    }

    Result<> addFormula(std::string_view before, std::string_view text, Template& cell) const {
        return Formula::parse(narrowed(text), m_names).transform([&](Formula formula) {
            cell.texts.push_back(before);
            cell.formulas.push_back(std::move(formula));
        });
    }

    Result<> execute(std::size_t first, std::size_t last) {
        for (std::size_t index = first; index < last; ++index) {
            const Statement& statement = m_statements[index];
            m_steps += m_extraSteps[statement.row];
            if (!statement.keyword) {
                RETURN_IF_FAILED(emitRow(statement));
            } else if (*statement.keyword <= Keyword::Let) {
                assign(statement);
            } else {
                RETURN_IF_FAILED(executeBlock(index));
                index = statement.end - 1;
            }
        }
        m_steps += last - first + 1;
        return {};
    }

    Result<> executeBlock(std::size_t index) {
        const Statement& block = m_statements[index];
        double count = block.formula ? block.formula->evaluate(m_values) : 0;
        if (block.keyword == Keyword::If && std::isfinite(count))
            count = count != 0 ? 1 : 0;
        if (!std::isfinite(count) || count < 0 || count != std::trunc(count)) {
            setError(block.row,
                     std::isfinite(count)
                         ? Tr::translate("a block repeats a whole number of times, from 0; use ceil() or floor()")
                         : Tr::translate("its formula divides by zero, or uses a name that has no value"));
            return {};
        }
        for (std::size_t turn = 0; static_cast<double>(turn) < count; ++turn) {
            if (count > mostSteps || m_steps > mostSteps)
                return refuse(block.row, Tr::translate("its blocks take more than the limit of {}",
                                                       Tr::translatePlural("{} step", mostSteps)));
            m_values[block.slot] = static_cast<double>(turn);
            RETURN_IF_FAILED(execute(index + 1, block.end));
        }
        return {};
    }

    void assign(const Statement& statement) {
        double& value = m_values[statement.slot] = statement.formula ? statement.formula->evaluate(m_values) : NAN;
        if (statement.keyword != Keyword::Param || !statement.formula)
            return;
        const std::string name = directiveIn(m_kernel.cell(statement.row, m_nameColumn))->name;
        const auto given = overrideOf(m_overrides, name);
        value = given.value_or(value);
        m_out.parameters.push_back({name, value, statement.row, given.has_value()});
    }

    Result<> emitRow(const Statement& statement) {
        if (m_table.rowCount() >= std::max(mostUnrolledRows, m_kernel.rowCount()) ||
            m_table.cells.size() >= std::max(mostUnrolledCells, m_kernel.cells.size()))
            return refuse(statement.row, Tr::translate("its blocks unroll to more than the limit of {} or {}",
                                                       Tr::translatePlural("{} instruction", mostUnrolledRows),
                                                       Tr::translatePlural("{} cell", mostUnrolledCells)));
        const std::size_t firstCell = m_table.cells.size();
        m_table.cells.append(m_kernel.cellsOf(statement.row));
        m_table.lines.push_back(m_kernel.lines[statement.row]);
        std::string problem = statement.problem;
        for (const Template& cell : statement.templates) {
            if (const auto text = fill(cell))
                m_table.cells[firstCell + cell.column] = m_table.strings.intern(*text);
            else if (problem.empty())
                problem = std::format("{}: {}", nameOf(cell.meaning), text.error().message);
        }
        m_out.origins.push_back(statement.row);
        m_out.problems.push_back(problem.empty() ? StringId{} : m_table.strings.intern(problem));
        return {};
    }

    Result<std::string> fill(const Template& cell) const {
        std::string text(cell.texts.front());
        for (const auto& [formula, after] : std::views::zip(cell.formulas, cell.texts | std::views::drop(1))) {
            const double value = formula.evaluate(m_values);
            if (!std::isfinite(value))
                return fail(Tr::translate("its formula divides by zero, or uses a name that has no value"));
            if (value != std::trunc(value) && cell.meaning != KernelColumn::HitRatio)
                return fail(Tr::translate("its formula gives no whole number; use ceil() or floor()"));
            text.append(formatValue(value)).append(after);
        }
        return text;
    }

    void setError(std::size_t row, std::string_view problem) {
        m_diagnostics.add(Severity::Error,
                          std::format("{}: {}", m_kernel.cell(row, m_nameColumn).substr(0, 80), problem),
                          {.line = m_kernel.lines[row]});
    }

    std::unexpected<Error> refuse(std::size_t row, std::string message) const {
        return fail(std::move(message), {}, {.line = m_kernel.lines[row]});
    }

    const Kernel& m_kernel;
    const ParameterValues& m_overrides;
    Diagnostics& m_diagnostics;
    std::optional<std::size_t> m_nameColumn;
    std::vector<std::pair<std::size_t, KernelColumn>> m_columns;

    std::vector<Statement> m_statements;
    std::vector<std::size_t> m_openBlocks;
    /// One for each directive; those of closed blocks are empty.
    std::vector<std::string> m_names;
    std::vector<double> m_values;
    /// By row.
    std::vector<std::size_t> m_extraSteps;
    std::size_t m_steps = 0;
    Kernel m_table;
    UnrolledKernel m_out;
};

} // namespace

bool isDirective(std::string_view cell) {
    return cell.starts_with('#') || directiveIn(cell);
}

std::vector<std::uint8_t> blockDepthsOf(const Kernel& kernel) {
    const auto column = kernel.find(KernelColumn::Name);
    std::vector<std::uint8_t> depths(kernel.rowCount());
    std::size_t depth = 0;
    for (std::size_t row = 0; row < depths.size(); ++row) {
        const auto keyword =
            directiveIn(kernel.cell(row, column)).transform([](const Directive& found) { return found.keyword; });
        depth -= keyword == Keyword::End && depth > 0 ? 1 : 0;
        depths[row] = static_cast<std::uint8_t>(std::min(depth, deepestNesting));
        depth += keyword == Keyword::Repeat || keyword == Keyword::If ? 1 : 0;
    }
    return depths;
}

Result<UnrolledKernel> unroll(const std::shared_ptr<const Kernel>& kernel, const ParameterValues& overrides,
                              Diagnostics& diagnostics) {
    Unroller unroller(*kernel, overrides, diagnostics);
    auto unrolled = unroller.hasWork() ? std::move(unroller).run() : UnrolledKernel{kernel};
    RETURN_IF_FAILED(unrolled);
    for (const std::string& name : overrides | std::views::keys)
        if (std::ranges::none_of(unrolled->parameters, [&](const KernelParameter& parameter) {
                return upperCased(parameter.name) == upperCased(name);
            }))
            diagnostics.warn(Tr::translate("the kernel has no PARAM named \"{}\", so its setting is not used", name));
    return unrolled;
}

Kernel withParameters(const Kernel& kernel, const ParameterValues& values) {
    Kernel result = withColumn(kernel, nameOf(KernelColumn::Name));
    const std::size_t column = *result.find(KernelColumn::Name);
    for (std::size_t row = 0; row < kernel.rowCount(); ++row) {
        const auto directive = directiveIn(kernel.cell(row, column));
        if (const auto value =
                directive && directive->keyword == Keyword::Param ? overrideOf(values, directive->name) : std::nullopt)
            result.cells[row * result.columnCount() + column] =
                result.strings.intern(std::format("PARAM {} = {}", directive->name, formatValue(*value)));
    }
    return result;
}

} // namespace npuscope
