#pragma once

#include "core/base/result.h"

#include <span>
#include <string_view>
#include <vector>

namespace npuscope {

/// Arithmetic over named values, as a kernel's cells hold it: `+ - * / %`, comparisons, brackets, and `ceil`, `floor`,
/// `min` and `max`. Names ignore letter case.
class Formula {
public:
    /// `names` are in upper case. Of two equal names the later counts, and an empty one is out of reach.
    static Result<Formula> parse(std::string_view text, std::span<const std::string> names);
    static bool isName(std::string_view text);

    /// `values` has one for each of the names. Not finite after a division by zero.
    double evaluate(std::span<const double> values) const;

private:
    friend class FormulaParser;

    enum class Code {
        Number,
        Name,
        Negate,
        Ceil,
        Floor,
        Add,
        Subtract,
        Multiply,
        Divide,
        Remainder,
        Min,
        Max,
        Less,
        LessOrEqual,
        Greater,
        GreaterOrEqual,
        Equal,
        Unequal
    };
    struct Node {
        Code code;
        double number = 0;
        /// Nodes; for a name, `left` is its place among the values.
        std::size_t left = 0;
        std::size_t right = 0;
    };

    double valueOf(const Node& node, std::span<const double> values) const;

    /// The root is last.
    std::vector<Node> m_nodes;
};

/// "4096", "0.5"
std::string formatValue(double value);

} // namespace npuscope
