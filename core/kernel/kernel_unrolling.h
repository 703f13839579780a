#pragma once

#include "core/kernel/kernel_source.h"

#include <map>

namespace npuscope {

/// By name, in any letter case.
using ParameterValues = std::map<std::string, double>;

struct KernelParameter {
    std::string name;
    double value;
    /// Its PARAM row.
    std::size_t row;
    /// Whether the value is the user's setting, and not the file's.
    bool isOverridden;
};

/// A kernel with its blocks repeated, its formulas worked out, and nothing left but instructions.
struct UnrolledKernel {
    /// The kernel itself, where it has nothing to unroll.
    std::shared_ptr<const Kernel> table;
    /// For each row of `table`, the written row that it came from. Empty where they are the same.
    std::vector<std::uint32_t> origins;
    /// For each row, why a formula in it has no value, among the table's strings. Empty as `origins` is.
    std::vector<StringId> problems;
    std::vector<KernelParameter> parameters;

    std::size_t originOf(std::size_t row) const { return origins.empty() ? row : origins[row]; }
};

/// The words that begin a row which is no instruction.
constexpr std::array<std::string_view, 5> kernelKeywords{"PARAM", "LET", "REPEAT", "IF", "END"};

/// Whether an instruction cell holds a keyword or a comment.
bool isDirective(std::string_view cell);

/// For each row, how many blocks it lies in.
std::vector<std::uint8_t> blockDepthsOf(const Kernel& kernel);

/// A faulty PARAM or block is an error in `diagnostics`, and the rest still unrolls, as an editor needs.
/// It fails only past a limit.
Result<UnrolledKernel> unroll(const std::shared_ptr<const Kernel>& kernel, const ParameterValues& overrides,
                              Diagnostics& diagnostics);

/// The kernel with these values written into its PARAM rows.
Kernel withParameters(const Kernel& kernel, const ParameterValues& values);

} // namespace npuscope
