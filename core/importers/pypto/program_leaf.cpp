#include "core/importers/pypto/program_leaf.h"

#include <map>

namespace npuscope::pypto {
namespace {

constexpr auto columns =
    std::to_array<std::string_view>({"instruction", "dtype", "out_dtype", "src", "dst", "transpose", "elements", "m",
                                     "k", "n", "flag_src_pipe", "flag_dst_pipe", "event_id", "opcode"});

using Row = std::map<std::string_view, std::string>;

std::string memoryName(std::optional<std::int64_t> code) {
    static constexpr std::array<std::string_view, 16> names{"UB", "L1", "L0A", "L0B", "L0C", "FB", "FB", "FB",
                                                            "FB", "FB", "FB",  "FB",  "BT",  "",   "",   "GM"};
    return std::string(code >= 0 && code < std::ssize(names) ? names[*code] : "");
}

std::string pipeName(std::optional<std::int64_t> code) {
    static constexpr std::array<std::string_view, 11> names{"S", "V", "M", "MTE1", "MTE2", "MTE3",
                                                            "",  "",  "",  "",     "FIX"};
    return std::string(code >= 0 && code < std::ssize(names) ? names[*code] : "");
}

/// Empty where a side is not a positive number, as in a dynamic shape.
std::vector<std::int64_t> sidesOf(std::string_view shape) {
    std::vector<std::int64_t> sides;
    if (shape.size() > 2)
        for (const auto side : shape.substr(1, shape.size() - 2) | std::views::split(','))
            sides.push_back(parseScaledDecimal(std::string_view(side), 0).value_or(0));
    return std::ranges::all_of(sides, [](std::int64_t side) { return side > 0; }) ? sides : std::vector<std::int64_t>();
}

std::optional<std::int64_t> elementsOf(const LeafOperand& operand) {
    const std::vector<std::int64_t> sides = sidesOf(operand.shape);
    std::int64_t product = 1;
    for (const std::int64_t side : sides)
        if (__builtin_mul_overflow(product, side, &product))
            return std::nullopt;
    return sides.empty() ? std::nullopt : std::optional(product);
}

std::string textOf(std::optional<std::int64_t> number) {
    return number ? std::to_string(*number) : std::string();
}

bool isFree(std::string_view opcode) {
    return opcode == "RESHAPE" || opcode == "VIEW" || opcode.starts_with("PHASE") || opcode.starts_with("BAR.") ||
           opcode.ends_with("_ALLOC");
}

std::optional<std::string> vectorInstructionFor(const std::string& opcode) {
    static const std::map<std::string_view, std::string_view> renamed{
        {"MAXIMUM", "VMAX"}, {"MINIMUM", "VMIN"}, {"RECIPROCAL", "VREC"}, {"CAST", "VCONV"}, {"VEC_DUP", "VECTORDUP"}};
    static constexpr auto prefixed = std::to_array<std::string_view>(
        {"ADD", "SUB", "MUL", "DIV", "ADDS", "MULS", "MAXS", "MINS", "EXP", "LN", "SQRT", "RSQRT", "ABS", "RELU"});
    if (renamed.contains(opcode))
        return std::string(renamed.at(opcode));
    return std::ranges::contains(prefixed, opcode) ? std::optional("V" + opcode) : std::nullopt;
}

Row matmulRow(const LeafOperand& input, const LeafOperand& output) {
    Row row{{"instruction", "MMAD"}, {"dtype", input.dtype}};
    if (const auto outputs = elementsOf(output), inputs = elementsOf(input); outputs && inputs) {
        const std::int64_t n = sidesOf(output.shape).back();
        const std::int64_t m = *outputs / n;
        row.insert({{"m", textOf(m)}, {"k", textOf(*inputs / m)}, {"n", textOf(n)}});
    }
    return row;
}

/// The size is the on-chip tensor's, since the one in GM may be the whole.
Row moveRow(const LeafOperand& input, const LeafOperand& output) {
    const std::string source = memoryName(input.memory);
    const std::string destination = memoryName(output.memory);
    const LeafOperand& onChip = source == "GM" ? output : input;
    const bool changesLayout = (source == "GM" && destination == "L1") || (source == "L0C" && destination == "GM");
    return {{"instruction", "MOV"},
            {"dtype", onChip.dtype},
            {"src", source},
            {"dst", destination},
            {"transpose", changesLayout ? "1" : ""},
            {"elements", textOf(elementsOf(onChip))}};
}

Row rowOf(const LeafOperation& operation, const LeafOperand& input, const LeafOperand& output) {
    const std::string& opcode = operation.opcode;
    if (isFree(opcode))
        return {{"instruction", "# " + opcode}};
    if (opcode == "SYNC_SRC" || opcode == "SYNC_DST")
        return {{"instruction", opcode == "SYNC_SRC" ? "SET_FLAG" : "WAIT_FLAG"},
                {"flag_src_pipe", pipeName(operation.sourcePipe)},
                {"flag_dst_pipe", pipeName(operation.destinationPipe)},
                {"event_id", textOf(operation.eventId)}};
    if (opcode.contains("_MUL_B") || opcode.contains("_MULACC_B"))
        return matmulRow(input, output);
    if (input.memory && output.memory && input.memory != output.memory)
        return moveRow(input, output);
    const auto vector = vectorInstructionFor(opcode);
    const LeafOperand& first = vector == "VECTORDUP" ? output : input;
    return {{"instruction", vector.value_or(opcode)},
            {"dtype", first.dtype},
            {"out_dtype", vector == "VCONV" ? output.dtype : ""},
            {"dst", !vector && memoryName(output.memory) == "UB" ? "UB" : ""},
            {"elements", textOf(elementsOf(first))}};
}

} // namespace

Kernel kernelOfLeaf(std::span<const LeafOperation> operations,
                    const std::function<LeafOperand(std::int64_t)>& operandOf) {
    const auto firstOf = [&](std::span<const std::int64_t> operands) {
        return operands.empty() ? LeafOperand() : operandOf(operands.front());
    };
    TextRows rows;
    for (const LeafOperation& operation : operations) {
        Row row = rowOf(operation, firstOf(operation.reads), firstOf(operation.writes));
        row["opcode"] = operation.opcode;
        rows.emplace_back(std::from_range,
                          columns | std::views::transform([&](std::string_view name) { return row[name]; }));
    }
    return makeKernel(columns, rows);
}

} // namespace npuscope::pypto
