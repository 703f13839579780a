#include "core/kernel/formula.h"

#include "core/base/text.h"
#include "core/base/translation.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace npuscope {
namespace {

/// It also bounds the depth of recursion.
constexpr std::size_t longestFormula = 500;

bool isNameCharacter(char c) {
    return isDigit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// The length of the name or number that `text` starts with. The sign of an exponent, as in "1e-3", is a part of it.
std::size_t measureWord(std::string_view text) {
    const auto findWordEnd = [text](std::size_t start) -> std::size_t {
        return std::ranges::find_if_not(text.substr(start).begin(), text.end(),
                                        [](char c) { return isNameCharacter(c) || c == '.'; }) -
               text.begin();
    };
    const std::size_t end = findWordEnd(0);
    const bool hasSignedExponent = end >= 2 && end + 1 < text.size() &&
                                   (isDigit(text.front()) || text.front() == '.') &&
                                   (text[end - 1] == 'e' || text[end - 1] == 'E') &&
                                   (text[end] == '-' || text[end] == '+') && isDigit(text[end + 1]);
    return hasSignedExponent ? findWordEnd(end + 1) : end;
}

} // namespace

class FormulaParser {
public:
    FormulaParser(std::string_view text, std::span<const std::string> names) : m_rest(text), m_names(names) {}

    Result<Formula> run() && {
        parseLevel(0);
        if (!trimmed(m_rest).empty())
            setError(Tr::translate("\"{}\" is left over", trimmed(m_rest)));
        if (!m_problem.empty())
            return fail(m_problem);
        return std::move(m_formula);
    }

private:
    using Code = Formula::Code;
    struct Operator {
        std::string_view sign;
        Code code;
        int level;
    };
    static constexpr int tightestLevel = 2;
    static constexpr auto operators = std::to_array<Operator>({{"<=", Code::LessOrEqual, 0},
                                                               {">=", Code::GreaterOrEqual, 0},
                                                               {"==", Code::Equal, 0},
                                                               {"!=", Code::Unequal, 0},
                                                               {"<", Code::Less, 0},
                                                               {">", Code::Greater, 0},
                                                               {"+", Code::Add, 1},
                                                               {"-", Code::Subtract, 1},
                                                               {"*", Code::Multiply, 2},
                                                               {"/", Code::Divide, 2},
                                                               {"%", Code::Remainder, 2}});

    std::size_t parseLevel(int level) {
        const auto parseSide = [&] { return level == tightestLevel ? parseOperand() : parseLevel(level + 1); };
        for (std::size_t left = parseSide();;) {
            const auto* found = std::ranges::find_if(
                operators, [&](const Operator& known) { return known.level == level && take(known.sign); });
            if (found == operators.end())
                return left;
            const std::size_t right = parseSide();
            left = add({found->code, 0, left, right});
        }
    }

    std::size_t parseOperand() {
        if (take("-"))
            return add({Code::Negate, 0, parseOperand()});
        if (take("("))
            return parseUntilBracket();
        const std::string_view word = m_rest.substr(0, measureWord(m_rest));
        m_rest.remove_prefix(word.size());
        if (!Formula::isName(word)) {
            const auto number = parseNumber<double>(word);
            if (!number)
                setError(word.empty() ? Tr::translate("a number or name is missing")
                                      : Tr::translate("\"{}\" is not a number", word));
            return add({Code::Number, number.value_or(0)});
        }
        if (take("("))
            return parseCall(word);
        const auto known = std::ranges::find_last(m_names, upperCased(word));
        if (known.empty())
            setError(Tr::translate("no PARAM, LET or REPEAT above defines \"{}\"", word));
        return add({Code::Name, 0, static_cast<std::size_t>(known.begin() - m_names.begin())});
    }

    std::size_t parseCall(std::string_view word) {
        const std::string function = upperCased(word);
        if (function == "CEIL" || function == "FLOOR")
            return add({function == "CEIL" ? Code::Ceil : Code::Floor, 0, parseUntilBracket()});
        if (function != "MIN" && function != "MAX")
            setError(Tr::translate("\"{}\" is none of ceil, floor, min and max", word));
        const std::size_t left = parseLevel(0);
        if (!take(",") && !take(";"))
            setError(Tr::translate("{} takes two values; in a CSV, quote a cell that holds a comma", word));
        return add({function == "MIN" ? Code::Min : Code::Max, 0, left, parseUntilBracket()});
    }

    std::size_t parseUntilBracket() {
        const std::size_t inner = parseLevel(0);
        if (!take(")"))
            setError(Tr::translate("a bracket never closes"));
        return inner;
    }

    bool take(std::string_view sign) {
        m_rest = trimmed(m_rest);
        const bool isThere = m_rest.starts_with(sign);
        m_rest.remove_prefix(isThere ? sign.size() : 0);
        return isThere;
    }

    std::size_t add(Formula::Node node) {
        m_formula.m_nodes.push_back(node);
        return m_formula.m_nodes.size() - 1;
    }

    void setError(std::string problem) {
        if (m_problem.empty())
            m_problem = std::move(problem);
    }

    std::string_view m_rest;
    std::span<const std::string> m_names;
    Formula m_formula;
    std::string m_problem;
};

Result<Formula> Formula::parse(std::string_view text, std::span<const std::string> names) {
    if (text.size() > longestFormula)
        return fail(Tr::translate("a formula is longer than the limit of {} characters", longestFormula));
    return FormulaParser(text, names).run();
}

bool Formula::isName(std::string_view text) {
    return !text.empty() && !isDigit(text.front()) && std::ranges::all_of(text, isNameCharacter);
}

double Formula::evaluate(std::span<const double> values) const {
    return valueOf(m_nodes.back(), values);
}

double Formula::valueOf(const Node& node, std::span<const double> values) const {
    if (node.code == Code::Number || node.code == Code::Name)
        return node.code == Code::Name ? values[node.left] : node.number;
    const double left = valueOf(m_nodes[node.left], values);
    const double right = node.code >= Code::Add ? valueOf(m_nodes[node.right], values) : 0;
    if (!std::isfinite(left) || !std::isfinite(right))
        return NAN;
    switch (node.code) {
    case Code::Negate: return -left;
    case Code::Ceil: return std::ceil(left);
    case Code::Floor: return std::floor(left);
    case Code::Add: return left + right;
    case Code::Subtract: return left - right;
    case Code::Multiply: return left * right;
    case Code::Divide: return left / right;
    // Never negative for a positive divisor, so that (i - 1) % buffers names a buffer.
    case Code::Remainder: return left - right * std::floor(left / right);
    case Code::Min: return std::min(left, right);
    case Code::Max: return std::max(left, right);
    case Code::Less: return left < right;
    case Code::LessOrEqual: return left <= right;
    case Code::Greater: return left > right;
    case Code::GreaterOrEqual: return left >= right;
    case Code::Equal: return left == right;
    default: return left != right;
    }
}

std::string formatValue(double value) {
    return value == std::trunc(value) && std::abs(value) < 1e18 ? std::to_string(static_cast<std::int64_t>(value))
                                                                : std::format("{}", value);
}

} // namespace npuscope
