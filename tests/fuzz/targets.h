#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace npuscope::fuzz {

/// Stands between the files of an input that has several.
constexpr std::string_view nextFile = "\n~~~~\n";

enum class Depth {
    /// An input is only read, which is several times as fast.
    Parser,
    /// What was read also goes through the analyses, tables, views and exports.
    Product,
};

struct Target {
    std::string_view name;
    /// Whether the input was accepted. It throws where a promise is broken.
    std::function<bool(std::string_view input, Depth depth)> run;
};

std::span<const Target> targets();

/// Null if there is none.
const Target* targetNamed(std::string_view name);

/// Inputs that the target accepts, read from the project's root or generated.
std::vector<std::string> seedsOf(std::string_view target);

// These give their input to one small parser, and so run thousands of times a second.
bool fuzzNumbers(std::string_view input);
bool fuzzFormula(std::string_view input);
bool fuzzCsvSplitter(std::string_view input);
bool fuzzJsonMender(std::string_view input);
bool fuzzTextChunks(std::string_view input);

} // namespace npuscope::fuzz
