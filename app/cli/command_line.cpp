#include "app/cli/command_line.h"

#include "core/base/overloaded.h"
#include "core/base/text.h"

#include <CLI/CLI.hpp>

#include <print>

namespace npuscope {
namespace {

void addOptions(CLI::App& parser, const Command& command) {
    for (const Option& option : command.options) {
        CLI::Option* added =
            std::visit(Overloaded{[&](bool* flag) { return parser.add_flag(option.names, *flag, option.help); },
                                  [&](auto* value) { return parser.add_option(option.names, *value, option.help); }},
                       option.target);
        added->required(option.isRequired);
        if (option.names.starts_with('-') && !std::holds_alternative<bool*>(option.target))
            added->allow_extra_args(false);
        if (!option.choices.empty())
            added->transform(CLI::IsMember(option.choices, CLI::ignore_case));
    }
}

Result<ExitStatus> parseAndRun(int argc, char** argv, const Command& program, const std::vector<Command>& subcommands) {
    CLI::App parser(program.description, program.name);
    parser.set_version_flag("--version", "npuscope " NPUSCOPE_VERSION);
    parser.require_subcommand(program.run ? 0 : 1, 1);
    addOptions(parser, program);
    for (const Command& command : subcommands)
        addOptions(*parser.add_subcommand(command.name, command.description), command);
    try {
        parser.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return parser.exit(error) == 0 ? ExitStatus::Done : ExitStatus::Unusable;
    }
    for (const Command& command : subcommands) {
        if (!parser.got_subcommand(command.name))
            continue;
        if (!parser.parse_order().empty())
            return fail(std::format("put options and paths after \"{}\"", command.name));
        return command.run();
    }
    return program.run();
}

} // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): only a failure to report can escape.
int runCommandLine(int argc, char** argv, const Command& program, const std::vector<Command>& subcommands) noexcept {
    Result<ExitStatus> status;
    try {
        status = parseAndRun(argc, argv, program, subcommands);
        if (std::fflush(stdout) != 0)
            status = fail("the output could not be written");
    } catch (const std::bad_alloc&) {
        status = fail("there is not enough memory");
    } catch (const std::exception& error) {
        status = fail(std::format("an internal error stopped the command: {}", error.what()));
    } catch (...) {
        status = fail("an internal error stopped the command");
    }
    if (!status)
        std::println(stderr, "{}: {}", program.name, printable(status.error().text()));
    return std::to_underlying(status.value_or(ExitStatus::Unusable));
}

} // namespace npuscope
