#include "core/cost_model/instruction.h"

#include "core/base/text.h"
#include "core/cost_model/short_name.h"

#include <algorithm>
#include <array>
#include <format>
#include <ranges>
#include <utility>

namespace npuscope {
namespace {

using Alias = std::pair<std::string_view, std::string_view>;

constexpr std::string_view pipePrefix = "PIPE-";
constexpr auto pipeNames =
    std::to_array<std::string_view>({"PIPE-MTE2", "PIPE-MTE1", "PIPE-M", "PIPE-FIX", "PIPE-V", "PIPE-MTE3", "PIPE-S"});
constexpr auto pipeAliases =
    std::to_array<Alias>({{"VEC", "V"}, {"VECTOR", "V"}, {"CUBE", "M"}, {"FIXP", "FIX"}, {"SCALAR", "S"}});

constexpr auto dtypes = std::to_array<std::string_view>(
    {"FP16", "BF16", "FP32", "INT4", "INT8", "UINT8", "INT16", "UINT16", "INT32", "UINT32", "INT64", "UINT64"});
constexpr std::array dtypeBits{16, 16, 32, 4, 8, 8, 16, 16, 32, 32, 64, 64};
static_assert(dtypes.size() == dtypeBits.size());
constexpr auto dtypeAliases = std::to_array<Alias>({{"FLOAT16", "FP16"},
                                                    {"HALF", "FP16"},
                                                    {"F16", "FP16"},
                                                    {"FLOAT32", "FP32"},
                                                    {"FLOAT", "FP32"},
                                                    {"F32", "FP32"},
                                                    {"BFLOAT16", "BF16"}});

std::string_view resolved(std::string_view name, std::span<const Alias> aliases) {
    const auto alias = std::ranges::find(aliases, name, &Alias::first);
    return alias == aliases.end() ? name : alias->second;
}

} // namespace

std::string_view nameOf(Pipe pipe) {
    return pipeNames[std::to_underlying(pipe)];
}

std::string_view shortNameOf(Pipe pipe) {
    return nameOf(pipe).substr(pipePrefix.size());
}

std::optional<Pipe> parsePipe(std::string_view text) {
    const std::string upper = upperCased(text);
    const bool hasPrefix = upper.starts_with("PIPE") && upper.size() > pipePrefix.size();
    const std::string_view name =
        resolved(std::string_view(upper).substr(hasPrefix ? pipePrefix.size() : 0), pipeAliases);
    for (int index = 0; index < std::ssize(pipeNames); ++index)
        if (shortNameOf(Pipe{index}) == name)
            return Pipe{index};
    return std::nullopt;
}

std::string pipeTitle(std::string_view core, std::string_view pipe) {
    return core.empty() ? std::string(pipe) : std::format("{}-{}", core, pipe);
}

std::string flagTitle(std::string_view fromCore, std::string_view fromPipe, std::string_view toCore,
                      std::string_view toPipe, std::string_view id) {
    return fromCore == toCore ? std::format("{}→{} #{}", fromPipe, toPipe, id)
                              : std::format("{} {}→{} {} #{}", fromCore, fromPipe, toCore, toPipe, id);
}

std::string Instruction::title() const {
    return isMove() && !source.empty() && !destination.empty() ? std::format("MOV {}→{}", source, destination) : name;
}

std::string Instruction::dtypeText() const {
    return outDtype.empty() || outDtype == dtype ? dtype : std::format("{}→{}", dtype, outDtype);
}

std::optional<Footprint> outputOf(const Instruction& instruction) {
    const auto isSize = [](std::optional<std::int64_t> size) { return size > 0 && size < std::int64_t{1} << 31; };
    if (instruction.isMatmul() && isSize(instruction.m) && isSize(instruction.n))
        return Footprint{"L0C", std::min(*instruction.m * *instruction.n, std::int64_t{1} << 40) * 4};
    const auto bits = bitsOf(instruction.outDtype.empty() ? instruction.dtype : instruction.outDtype);
    if (!bits || !isSize(instruction.elements) || !(instruction.isMove() || instruction.name.starts_with('V')))
        return std::nullopt;
    return Footprint{instruction.isMove() ? std::string_view(instruction.destination) : "UB",
                     (*instruction.elements * *bits + 7) / 8};
}

std::string canonicalDtype(std::string_view text) {
    const std::string upper = upperCased(text);
    return std::string(resolved(std::string_view(upper).substr(upper.starts_with("DT_") ? 3 : 0), dtypeAliases));
}

std::optional<int> bitsOf(std::string_view dtype) {
    static constexpr auto hashes = [] {
        std::array<std::uint64_t, dtypes.size()> all{};
        std::ranges::transform(dtypes, all.begin(), [](std::string_view known) { return ShortName(known).hash(); });
        return all;
    }();
    const std::uint64_t wanted = ShortName(dtype).hash();
    int bits = 0;
    for (std::size_t index = 0; index < hashes.size(); ++index)
        bits += hashes[index] == wanted ? dtypeBits[index] : 0;
    return bits == 0 ? std::nullopt : std::optional(bits);
}

std::span<const std::string_view> allDtypes() {
    return dtypes;
}

} // namespace npuscope
