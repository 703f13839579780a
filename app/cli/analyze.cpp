#include "app/cli/analysis_commands.h"
#include "app/cli/analysis_output.h"
#include "app/gui/gui_application.h"
#include "core/analysis/operator_profile/profile_summary.h"
#include "core/analysis/run/sections.h"
#include "core/analysis/statistics/trace_summary.h"
#include "core/export/output_guard.h"
#include "core/model/limitations.h"
#include "widgets/panes/analysis/report.h"

#include <print>

namespace npuscope {
namespace {

using namespace analysis;

constexpr std::size_t defaultAnalysisRowCount = 10;

struct AnalyzeOptions {
    InputOptions input;
    AnalysisOptions shared;
    std::vector<std::string> factors;
    bool removesDelay = false;
    std::string table;
    std::filesystem::path report;

    bool shows(const SectionKind& kind) const { return table.empty() ? kind.isBrief : kind.key == table; }
    std::size_t rows() const { return table.empty() ? defaultAnalysisRowCount : 0; }
};

struct Prediction {
    WhatIf changes;
    Ticks span;
};

/// Adds lengths to `json` in nanoseconds, rounded so that they still sum to their whole.
void addParts(Json& json, const Clock& clock, std::initializer_list<std::pair<const char*, Ticks>> parts) {
    Ticks sum = 0;
    for (const auto& [key, length] : parts) {
        const Ticks before = std::exchange(sum, addSaturated(sum, length));
        json[key] = clock.toNanoseconds(sum) - clock.toNanoseconds(before);
    }
}

void addTimes(Json& json, const RunAnalysis& run) {
    const Clock& clock = run.trace().clock();
    json["span_ns"] = clock.toNanoseconds(run.span());
    if (isOperatorProfile(*run.scope.document()))
        return;
    const IdleSplit& sum = run.idle.sum;
    Json idle{{"total_ns", clock.toNanoseconds(sum.total)}};
    addParts(idle, clock,
             {{"schedule_ns", sum.schedule}, {"predecessor_ns", sum.predecessor}, {"unknown_ns", sum.unknown}});
    if (!sum.isKnown())
        idle["schedule_ns"] = idle["predecessor_ns"] = nullptr;
    json["idle"] = idle;

    const Path& observed = run.observed;
    Json path{{"tasks", observed.tasks}};
    addParts(path, clock,
             {{"compute_ns", observed.compute},
              {"data_wait_ns", observed.dataWait},
              {"core_wait_ns", observed.coreWait},
              {"front_gap_ns", observed.frontGap}});
    addParts(path, clock, {{"device_ns", observed.deviceTime}, {"host_ns", observed.hostTime()}});
    path["untraced_ns"] = clock.toNanoseconds(observed.untracedTime);
    path["static_ns"] = clock.toNanoseconds(run.longestChain.length());
    path["inferred_edges"] = observed.inferredEdges;
    path["inferred_ns"] = clock.toNanoseconds(observed.restsOnInference);
    json["critical_path"] = path;

    json["overlap"] = Json::array();
    for (const Overlap& row : run.overlap)
        if (row.step.empty())
            json["overlap"].push_back(
                {{"device", run.scope.devices()[row.device].name},
                 {"computing_ns", clock.toNanoseconds(row.computing)},
                 {"communication_ns", clock.toNanoseconds(row.communication)},
                 {"exposed_ns", clock.toNanoseconds(row.exposed)},
                 {"free_ns", clock.toNanoseconds(row.free)},
                 {"window_start_ns", clock.toNanoseconds(row.window.start - run.trace().origin())},
                 {"window_ns", clock.toNanoseconds(row.window.length())}});
}

void printJson(const AnalyzeOptions& options, const RunAnalysisPtr& run, const std::optional<Prediction>& prediction,
               const TimeFormat& format) {
    const Clock& clock = run->trace().clock();
    Json json{{"time", nameOf(clock.kind)}, {"scope", run->scope.title()}};
    addLimitations(json, *run->scope.document());
    if (run->scope.hasStartTimes())
        addTimes(json, *run);
    if (prediction)
        json["what_if"] = {{"span_ns", clock.toNanoseconds(prediction->span)},
                           {"changes", prediction->changes.describe()},
                           {"time", "predicted"}};
    const Summary summary = summariseRun(run, format);
    json["summary"] = {{"headline", summary.headline},
                       {"caveat", summary.caveat},
                       {"limitations", describeLimitations(*run->scope.document())},
                       {"findings", jsonOf(adviceTable(run, format))}};
    for (const SectionKind& kind : sectionKinds())
        if (options.shows(kind))
            json["tables"][kind.key] =
                jsonOf(options.shared.shortened(makeSection(kind, run, format).table, options.rows()));
    std::println("{}", formatJson(json));
}

void printText(const AnalyzeOptions& options, const RunAnalysisPtr& run, const std::optional<Prediction>& prediction,
               const TimeFormat& format) {
    const Summary summary = summariseRun(run, format);
    for (const std::string& limitation : describeLimitations(*run->scope.document()))
        printWrapped(limitation);
    printWrapped(summary.headline);
    printWrapped(summary.caveat);
    if (prediction) {
        std::println("");
        printWrapped(describePrediction(run->scope, prediction->changes, prediction->span, format));
    } else if (options.table.empty() && !summary.advice.empty()) {
        std::println("");
        for (const auto& [index, advice] : std::views::enumerate(summary.advice))
            printWrapped(std::format("{}. {}: {}", index + 1, advice.title, advice.text), 3);
    }
    for (const SectionKind& kind : sectionKinds()) {
        if (!options.shows(kind) || (prediction && options.table.empty()))
            continue;
        const Section section = makeSection(kind, run, format);
        if (section.table.rowCount == 0 && options.table.empty())
            continue;
        std::println("\n== {} ==", kind.title);
        printWrapped(section.caption);
        options.shared.print(section.table, format, options.rows());
    }
}

Result<> writeReport(const RunAnalysisPtr& run, const std::filesystem::path& path) {
    const GuiApplication application(GuiApplication::Display::NotUsed);
    return exportReport(View::prepare(run->scope.document()), run, QApplication::font(), path);
}

Result<ExitStatus> analyze(const AnalyzeOptions& options) {
    WhatIf changes{.removesDelay = options.removesDelay};
    for (const std::string& factor : options.factors)
        RETURN_IF_FAILED(changes.addFactor(factor));
    if (!options.report.empty() && !upperCased(options.report.extension().string()).starts_with(".HTM"))
        return fail("a report's name must end in .html", options.report.string());
    const auto document = options.input.load();
    RETURN_IF_FAILED(document);
    if (!options.report.empty())
        RETURN_IF_FAILED(refuseUnsafeOutput(options.report, **document));
    const auto scope = options.shared.scopeIn(*document);
    RETURN_IF_FAILED(scope);

    std::optional<Prediction> prediction;
    if (!changes.factors.empty() || changes.removesDelay)
        RETURN_IF_FAILED(replay(*scope, buildSchedule(*scope), changes).transform([&](const Replay& replayed) {
            prediction = {changes, replayed.span};
        }));
    const RunAnalysisPtr run = analyseRun(*scope, scope->isWhole() ? findSteps(*document) : std::vector<Step>());
    if (!options.report.empty())
        RETURN_IF_FAILED(writeReport(run, options.report));
    (options.shared.asJson ? printJson : printText)(options, run, prediction, timeFormatOf(**document, TimeUnit::Time));
    return report((*document)->diagnostics, Assumptions::AlreadyPrinted);
}

} // namespace

Command analyzeCommand() {
    const auto options = std::make_shared<AnalyzeOptions>();
    std::vector<std::string> tables;
    for (const SectionKind& kind : sectionKinds())
        tables.emplace_back(kind.key);
    Command command{"analyze",
                    "Say where the time went, and what to try first",
                    {
                        {"--what-if", &options->factors,
                         "NAME=FACTOR: predict the span with that kernel's durations multiplied; may be repeated"},
                        {"--no-delay", &options->removesDelay, "Predict the span with no scheduling delay"},
                        {"--table", &options->table, "Print this table alone, and all of it", false, tables},
                        {"--report", &options->report, "Also write the summary with its pictures to this .html file"},
                    },
                    [options] { return analyze(*options); }};
    command.options.append_range(options->shared.options());
    command.options.append_range(options->input.allOptions());
    return command;
}

} // namespace npuscope
