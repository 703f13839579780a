#include "app/cli/commands.h"
#include "app/cli/input_options.h"
#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/io/json_document.h"
#include "core/query/checks.h"

#include <print>

namespace npuscope {
namespace {

struct CheckOptions {
    InputOptions input;
    bool asJson = false;
};

Json nullIfEmpty(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

Json describe(const CheckedRun& run) {
    Json json{{"name", run.name},
              {"ranks", run.ranks},
              {"queues", run.queues},
              {"tasks", run.tasks},
              {"pairs", run.pairs},
              {"collective", nullIfEmpty(run.collective)},
              {"verdict", nameOf(run.verdict())},
              {"checker_verdict", nullIfEmpty(run.checkerVerdict)},
              {"not_checked", run.gaps},
              {"findings", Json::array()}};
    for (const Finding& finding : run.findings)
        json["findings"].push_back(
            {{"kind", finding.kind},
             {"severity", nameOf(finding.severity)},
             {"message", finding.message},
             {"tasks", std::vector(std::from_range, finding.tasks | std::views::transform(run.describeTask))}});
    return json;
}

void print(const CheckedRun& run) {
    std::println("{}: {}", printable(run.name), run.outcome());
    std::println("  {}{} in {}, {}{}", run.collective.empty() ? "" : printable(run.collective) + ", ",
                 Tr::translatePlural("{} task", run.tasks), Tr::translatePlural("{} lane", run.queues),
                 run.ranks > 1 ? Tr::translatePlural("{} rank", run.ranks) + ", " : "",
                 Tr::translatePlural("{} sync pair", run.pairs));
    if (!run.checkerVerdict.empty())
        std::println("  the log's own verdict: {}", printable(run.checkerVerdict));
    for (const std::string& gap : run.gaps)
        std::println("  not checked: {}", printable(gap));
    for (const Finding& finding : run.findings)
        std::println("  {} [{}]: {}", nameOf(finding.severity), finding.kind, printable(finding.message));
}

Result<ExitStatus> run(const CheckOptions& options) {
    const auto document = options.input.load();
    RETURN_IF_FAILED(document);
    std::vector runs = checkDocument(*document, options.input.run.empty() ? RunScope::All : RunScope::Shown);
    if (runs.empty())
        return fail(std::format("there is nothing in it to check. {}", checkAdvice()),
                    (*document)->sources.front().name);
    if (options.asJson)
        std::println("{}",
                     formatJson({{"runs", std::vector(std::from_range, runs | std::views::transform(describe))}}));
    else
        std::ranges::for_each(runs, print);
    const ExitStatus status = report((*document)->diagnostics);
    return std::ranges::contains(runs, Verdict::Fail, &CheckedRun::verdict) ? ExitStatus::Finding : status;
}

} // namespace

Command checkCommand() {
    const auto options = std::make_shared<CheckOptions>();
    Command command{"check", "Find deadlocks, unmatched syncs, hazards and wrong results", options->input.allOptions(),
                    [options] { return run(*options); }};
    command.options.push_back({"--json", &options->asJson, "Print JSON"});
    return command;
}

} // namespace npuscope
