#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

/// The named values in HCCL's lines, which are written "key=1", "key = 1", "key:1" or "key[1]".
namespace npuscope::hccl {

/// What follows the first `marker`.
std::optional<std::string_view> restAfter(std::string_view text, std::string_view marker);

/// The decimal or "0x" number that the text starts with.
std::optional<std::uint64_t> leadingNumber(std::string_view text);

/// The text from the start of the key's value on. The key must be a whole word.
std::optional<std::string_view> fieldOf(std::string_view text, std::string_view key);

std::optional<std::uint64_t> numberField(std::string_view text, std::string_view key);

/// `none` if it is missing or too large.
std::uint32_t idField(std::string_view text, std::string_view key);

/// A name, less any "Scope::" before it. Empty if it is missing.
std::string_view wordField(std::string_view text, std::string_view key);

/// The letters, digits and underscores that the text starts with.
std::string_view leadingWord(std::string_view text);

} // namespace npuscope::hccl
