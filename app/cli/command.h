#pragma once

#include "core/base/result.h"

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace npuscope {

enum class ExitStatus { Done = 0, Finding = 1, Unusable = 2 };

/// An option, or a positional argument if its name has no dash. A `bool` is a flag.
struct Option {
    using Target =
        std::variant<bool*, std::string*, std::filesystem::path*, std::vector<std::filesystem::path>*,
                     std::vector<std::string>*, double*, std::optional<double>*, std::optional<std::int64_t>*>;

    /// "-o,--output"
    std::string names;
    Target target;
    std::string help;
    bool isRequired = false;
    /// The only values allowed, if any are listed.
    std::vector<std::string> choices;
};

/// A subcommand. It describes its options as plain data, so that only one file has to compile the parser.
struct Command {
    std::string name;
    std::string description;
    /// Their targets live as long as `run`.
    std::vector<Option> options;
    /// An error is printed, and means `ExitStatus::Unusable`.
    std::function<Result<ExitStatus>()> run;
};

} // namespace npuscope
