#include "core/collective/microcode.h"

#include "core/base/text.h"
#include "core/collective/fields.h"

#include <format>

namespace npuscope::hccl {
namespace {

/// Each "`label`[id:bits]" in the text, with the bits in hex.
void addMasks(std::string_view text, std::string_view label, bool isRemote,
              std::vector<InstructionFacts::Mask>& masks) {
    while (const auto rest = restAfter(text, label)) {
        text = *rest;
        const std::string_view digits = restAfter(text, ":").value_or("");
        std::uint32_t bits = 0;
        std::from_chars(std::to_address(digits.begin()), std::to_address(digits.end()), bits, 16);
        if (const auto cke = leadingNumber(text); cke && bits != 0)
            masks.push_back({static_cast<std::uint32_t>(*cke), bits, isRemote});
    }
}

std::string_view kindOf(std::string_view text, const InstructionFacts& facts) {
    constexpr auto kindsByWord = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"LoopGroup ", "loop group"},
        {"Loop From", "loop"},
        {"Jump ", "jump"},
        {"Trans ", "transfer"},
        {" MS[", "reduce"},
        {"Sync ", "sync"},
        {"Load ", "load"},
    });
    for (const auto& [word, kind] : kindsByWord)
        if (text.contains(word))
            return kind;
    if (!facts.waits.empty())
        return "wait";
    return facts.sets.empty() ? "" : "set";
}

} // namespace

std::span<const Microcode::Instruction> Microcode::range(std::uint32_t first, std::uint32_t count) const {
    const auto idOf = [](const Instruction& instruction) { return std::uint64_t{instruction.id}; };
    return {std::ranges::lower_bound(instructions, std::uint64_t{first}, {}, idOf),
            std::ranges::lower_bound(instructions, std::uint64_t{first} + count, {}, idOf)};
}

InstructionFacts InstructionFacts::of(std::string_view text) {
    InstructionFacts facts;
    addMasks(text, "Wait CKE[", false, facts.waits);
    addMasks(text, "Set CKE[", false, facts.sets);
    addMasks(text, "rmtCKE[", true, facts.sets);
    facts.kind = kindOf(text, facts);
    if (const std::uint32_t first = idField(text, "startInstrId"), last = idField(text, "endInstrId");
        first <= last && last != none)
        facts.body = {first, last};
    if (const std::uint32_t first = idField(text, "startLoopInstrId"); first != none)
        facts.firstLoop = first;
    return facts;
}

std::string describe(std::span<const InstructionFacts::Mask> masks) {
    std::string text;
    for (const auto [cke, bits, isRemote] : masks)
        text += std::format("{}{}CKE {} mask {:#x}", text.empty() ? "" : ", ", isRemote ? "remote " : "", cke, bits);
    return text;
}

} // namespace npuscope::hccl
