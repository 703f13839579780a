#include "app/cli/manual.h"

#include <QString>

#include <print>
#include <ranges>
#include <span>

namespace npuscope {
namespace {

bool isNamed(const Option& option) {
    return option.names.starts_with('-');
}

std::string roff(std::string_view text) {
    return "\\&" + QString::fromUtf8(text).replace('\\', "\\e").replace('-', "\\-").toStdString();
}

std::string joined(std::span<const std::string> words, std::string_view separator) {
    return {std::from_range, words | std::views::join_with(separator)};
}

void printOptions(const Command& command) {
    for (const Option& option : command.options) {
        const bool takesValue = isNamed(option) && !std::holds_alternative<bool*>(option.target);
        std::println(".TP\n\\fB{}\\fR{}\n{}",
                     roff(QString::fromStdString(option.names).replace(',', ", ").toStdString()),
                     takesValue ? " \\fIVALUE\\fR" : "", roff(option.help));
        if (!option.choices.empty())
            std::println(".br\nOne of: {}", roff(joined(option.choices, ", ")));
    }
}

void printManPage(const Command& program, std::span<const Command> commands) {
    std::println(".TH NPUSCOPE 1 \"\" npuscope\n.SH NAME\nnpuscope \\- profiling workbench for Huawei Ascend NPUs\n"
                 ".SH SYNOPSIS\n.B npuscope\n[\\fISUBCOMMAND\\fR] [\\fIOPTION\\fR...] [\\fIPATH\\fR...]\n"
                 ".SH DESCRIPTION\n{}\nSubcommands need no display.\n.SH OPTIONS",
                 roff(program.description));
    printOptions(program);
    std::println(".SH SUBCOMMANDS");
    for (const Command& command : commands) {
        std::println(".SS {}\n{}.", command.name, roff(command.description));
        printOptions(command);
    }
    std::println(
        ".SH EXIT STATUS\n0 if done; 1 for an error-level finding or a regression; 2 for bad usage or unusable input.");
}

void printCases(const Command& command, std::string_view pattern, std::string_view moreWords) {
    std::vector<std::string> names{"--help"};
    std::println("    {})\n        case $previous in", pattern);
    for (const Option& option : command.options | std::views::filter(isNamed)) {
        const QString spellings = QString::fromStdString(option.names);
        names.push_back(QString(spellings).replace(',', ' ').toStdString());
        if (!option.choices.empty())
            std::println("        {}) words='{}' ;;", QString(spellings).replace(',', '|').toStdString(),
                         joined(option.choices, " "));
    }
    std::println("        *) [[ $current == -* ]] && words='{}' || words='{}' ;;\n        esac ;;", joined(names, " "),
                 moreWords);
}

/// Where no word fits, the shell completes file names.
void printCompletion(const Command& program, std::span<const Command> commands) {
    std::println("_npuscope() {{\n    local current=$2 previous=$3 words\n    case ${{COMP_WORDS[1]}} in");
    for (const Command& command : commands)
        printCases(command, command.name, "");
    printCases(program, "*",
               joined(std::vector(std::from_range, commands | std::views::transform(&Command::name)), " "));
    std::println("    esac\n    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n}}\n"
                 "complete -o default -F _npuscope npuscope");
}

} // namespace

Command manualCommand(const Command& program, const std::vector<Command>& commands) {
    const auto form = std::make_shared<std::string>();
    return {"manual",
            "Print the man page, or completion for bash",
            {{"FORM", form.get(), "Which", true, {"man", "bash"}}},
            [form, program, commands]() -> Result<ExitStatus> {
                (*form == "man" ? printManPage : printCompletion)(program, commands);
                return ExitStatus::Done;
            }};
}

} // namespace npuscope
