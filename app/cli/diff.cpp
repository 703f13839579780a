#include "app/cli/analysis_commands.h"
#include "app/cli/analysis_output.h"
#include "core/analysis/diff/comparison.h"
#include "core/export/output_guard.h"
#include "core/export/table_json.h"

#include <print>

namespace npuscope {
namespace {

using namespace analysis;

constexpr std::size_t defaultDiffRowCount = 25;

struct DiffOptions {
    std::filesystem::path before;
    std::filesystem::path after;
    InputOptions input;
    AnalysisOptions shared;
    std::optional<double> failAbove;
    std::string by = "name";
    std::vector<std::string> pairs;
    std::filesystem::path output;

    KernelGrouping grouping() const {
        if (by == "name")
            return KernelGrouping::Name;
        return by == "type" ? KernelGrouping::Type : KernelGrouping::Shape;
    }
};

Result<ComparedRunPtr> open(const DiffOptions& options, const std::filesystem::path& path) {
    const auto document = options.input.load({path});
    RETURN_IF_FAILED(document);
    return options.shared.scopeIn(*document).and_then([](Scope scope) { return ComparedRun::of(std::move(scope)); });
}

/// What `--fail-above` decides.
struct GateResult {
    /// Empty without the option, and where the runs cannot be judged.
    std::optional<bool> isRegression;
    /// Why they cannot, as whole sentences.
    std::vector<std::string> obstacles;
};

GateResult evaluateGate(const Comparison& comparison, std::optional<double> limitPercent) {
    if (!limitPercent)
        return {};
    GateResult gate;
    for (const auto& [name, run] : {std::pair('A', comparison.before), {'B', comparison.after}})
        if (!run->isComplete())
            gate.obstacles.push_back(std::format("Run {} is incomplete.", name));
    gate.obstacles.append_range(comparison.findMismatches());
    if (gate.obstacles.empty())
        gate.isRegression = comparison.isSlowerByMoreThan(*limitPercent);
    return gate;
}

Json describe(const ComparedRun& run) {
    Json json{{"path", run.scope.document()->paths.front().string()},
              {"time", nameOf(run.clock().kind)},
              {"span_ns", run.hasSpan() ? Json(run.spanNs()) : Json()},
              {"kernel_span_ns", run.hasSpan() ? Json(run.clock().toNanoseconds(run.work.length())) : Json()}};
    addLimitations(json, *run.scope.document());
    return json;
}

void printComparisonJson(const DiffOptions& options, const Comparison& comparison, const Table& table,
                         const GateResult& gate) {
    const ComparedRun& before = *comparison.before;
    const ComparedRun& after = *comparison.after;
    const auto change = comparison.spanChange();
    std::println(
        "{}", formatJson(
                  {{"a", describe(before)},
                   {"b", describe(after)},
                   {"complete", before.isComplete() && after.isComplete()},
                   {"change_ns", before.hasSpan() && after.hasSpan() ? Json(after.spanNs() - before.spanNs()) : Json()},
                   {"change_percent", change ? Json(100 * *change) : Json()},
                   {"regression", gate.isRegression ? Json(*gate.isRegression) : Json()},
                   {"gate_obstacles", gate.obstacles},
                   {"kernels", jsonOf(options.shared.shortened(table, 0))}}));
}

void printComparisonText(const DiffOptions& options, const Comparison& comparison, const Table& table,
                         const GateResult& gate) {
    std::println("A: {}\nB: {}", printable(options.before.string()), printable(options.after.string()));
    for (const std::string& limitation : comparison.describeLimitations())
        printWrapped(limitation);
    printWrapped(comparison.describe());
    std::println("");
    options.shared.print(table, {}, defaultDiffRowCount);
    if (gate.isRegression)
        std::println("\n{}: B's span is {}more than {}% longer than A's.", *gate.isRegression ? "Regression" : "Passed",
                     *gate.isRegression ? "" : "not ", options.failAbove.value_or(0));
}

Result<ExitStatus> diff(const DiffOptions& options) {
    if (!std::isfinite(options.failAbove.value_or(0)))
        return fail("--fail-above takes a percentage, such as 5");
    if (const std::string extension = upperCased(options.output.extension().string());
        !options.output.empty() && extension != ".CSV" && extension != ".JSON")
        return fail("the output must end in .csv or .json", options.output.string());
    std::vector<HandPair> pairs;
    for (const std::string& pair : options.pairs) {
        const std::size_t equals = pair.find('=');
        if (equals == std::string::npos)
            return fail(std::format("--pair takes NAME_IN_A=NAME_IN_B, and \"{}\" has no equals sign", pair));
        pairs.emplace_back(pair.substr(0, equals), pair.substr(equals + 1));
    }
    const auto before = open(options, options.before);
    RETURN_IF_FAILED(before);
    const auto after = open(options, options.after);
    RETURN_IF_FAILED(after);
    const auto comparison = compareRuns(*before, *after, options.grouping(), pairs);
    RETURN_IF_FAILED(comparison);

    const Table table = comparisonTable(*comparison);
    if (!options.output.empty()) {
        RETURN_IF_FAILED(refuseUnsafeOutput(options.output, *(*after)->scope.document()));
        RETURN_IF_FAILED(refuseUnsafeOutput(options.output, *(*before)->scope.document()));
        RETURN_IF_FAILED(exportTable(table, options.output));
    }
    const GateResult gate = evaluateGate(**comparison, options.failAbove);
    (options.shared.asJson ? printComparisonJson : printComparisonText)(options, **comparison, table, gate);
    const ExitStatus status = std::max({report((*before)->scope.document()->diagnostics, Assumptions::AlreadyPrinted),
                                        report((*after)->scope.document()->diagnostics, Assumptions::AlreadyPrinted)});
    if (!gate.obstacles.empty())
        return fail("--fail-above cannot judge these runs. " +
                    std::string(std::from_range, gate.obstacles | std::views::join_with(' ')));
    return gate.isRegression.value_or(false) ? ExitStatus::Finding : status;
}

} // namespace

Command diffCommand() {
    const auto options = std::make_shared<DiffOptions>();
    Command command{"diff",
                    "Compare two runs, kernel by kernel",
                    {
                        {"A", &options->before, "The run before: a file, folder or archive", true},
                        {"B", &options->after, "The run after", true},
                        {"--fail-above", &options->failAbove,
                         "Exit with 1 if B's span is longer than A's by more than this percentage, and with 2 if a run "
                         "is incomplete or the runs are not comparable"},
                        {"--by", &options->by, "What makes a row (default: name)", false, {"name", "type", "shape"}},
                        {"--pair", &options->pairs, "NAME_IN_A=NAME_IN_B: these are the same kernel; may be repeated"},
                        {"-o,--output", &options->output, "Also write the table to this .csv or .json file"},
                        options->input.clockOption(),
                    },
                    [options] { return diff(*options); }};
    command.options.append_range(options->shared.options());
    command.options.append_range(options->input.pricingOptions());
    return command;
}

} // namespace npuscope
