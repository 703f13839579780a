#include "app/cli/diagnostic_output.h"

#include "core/base/text.h"
#include "core/base/translation.h"

#include <map>
#include <print>

namespace npuscope {
namespace {

/// A process runs one subcommand, so all of them can share the flag's target.
bool isVerbose = false;

void printDiagnostic(const Diagnostic& diagnostic) {
    std::println(stderr, "{}: {}", nameOf(diagnostic.severity), printable(diagnostic.text()));
}

/// Merges the entries whose message more than a few files share, at the position of the first.
std::vector<Diagnostic> mergeRepeatedMessages(std::span<const Diagnostic> entries) {
    constexpr std::size_t maxSeparateCount = 4;
    std::map<std::string_view, std::size_t> entryCounts;
    for (const Diagnostic& entry : entries)
        ++entryCounts[entry.message];
    std::map<std::string_view, std::size_t> indexes;
    std::vector<Diagnostic> merged;
    for (const Diagnostic& entry : entries) {
        const auto [first, isNew] = indexes.try_emplace(entry.message, merged.size());
        if (isNew || entryCounts[entry.message] <= maxSeparateCount) {
            merged.push_back(entry);
        } else {
            merged[first->second].count += entry.count;
            merged[first->second].fileCount += entry.fileCount;
        }
    }
    return merged;
}

} // namespace

ExitStatus report(const Diagnostics& diagnostics, Assumptions assumptions) {
    std::vector<Diagnostic> notices;
    for (const Diagnostic& entry : isVerbose ? diagnostics.entries() : mergeRepeatedMessages(diagnostics.entries())) {
        const bool isAssumption = entry.impact == Impact::Assumption;
        if (isVerbose || entry.severity != Severity::Notice || (isAssumption && assumptions == Assumptions::NotPrinted))
            printDiagnostic(entry);
        else if (!isAssumption)
            notices.push_back(entry);
    }
    if (notices.size() == 1)
        printDiagnostic(notices.front());
    else if (!notices.empty())
        std::println(stderr, "{}; --verbose lists them", countOf(Severity::Notice, notices.size()));
    return diagnostics.has(Severity::Error) ? ExitStatus::Finding : ExitStatus::Done;
}

void addVerboseOption(std::vector<Command>& commands) {
    for (Command& command : commands)
        command.options.push_back({"-v,--verbose", &isVerbose, "List every notice and warning"});
}

} // namespace npuscope
