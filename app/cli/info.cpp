#include "app/cli/analysis_output.h"
#include "app/cli/commands.h"
#include "app/cli/input_options.h"
#include "core/analysis/statistics/trace_summary.h"
#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/compute_graph/fusion/fusion_switches.h"
#include "core/compute_graph/open_graph.h"
#include "core/export/table_export.h"
#include "core/io/json_document.h"
#include "core/kernel/kernel.h"
#include "core/model/limitations.h"
#include "core/model/trace_metadata.h"

#include <print>
#include <set>

namespace npuscope {
namespace {

struct InfoOptions {
    InputOptions input;
    bool asJson = false;
    bool listsLanes = false;
};

Json orNull(const auto& optional) {
    return optional ? Json(*optional) : Json();
}

void describeGraph(const Document& document, Json& json) {
    if (!document.runs.names.empty())
        json["runs"] = {{"names", document.runs.names}, {"shown", document.runs.names[document.runs.chosen]}};
    if (const auto open = document.annexes.find<OpenGraph>()) {
        const GraphCounts& counts = open->graph.counts;
        json["graph"] = {{"graphs", counts.graphs},        {"nodes", counts.nodes},
                         {"data_edges", counts.dataEdges}, {"control_edges", counts.controlEdges},
                         {"streams", counts.streams},      {"sends", counts.sends},
                         {"recvs", counts.recvs},          {"matched_events", counts.matchedEvents}};
        if (open->join)
            json["join"] = {{"nodes", open->join->nodes},
                            {"joined_nodes", open->join->joinedNodes},
                            {"joined_tasks", open->join->joinedTasks}};
    }
    if (const auto results = document.annexes.find<FusionResults>())
        json["fusion"] = {{"records", results->graphs.size()},
                          {"pass_entries", results->entries.size()},
                          {"matches", results->total(&FusionResults::Entry::matches)},
                          {"effects", results->total(&FusionResults::Entry::effects)}};
    if (const auto switches = document.annexes.find<FusionSwitches>())
        json["switches"] = {{"on", switches->count(true)}, {"off", switches->count(false)}};
}

Json describe(const Document& document, const TraceSummary& summary) {
    const Trace& trace = *document.trace;
    const Clock& clock = trace.clock();
    Json json{
        {"sources", Json::array()},
        {"time", nameOf(clock.kind)},
        {"clock", {{"hz", clock.hertz}, {"assumed", clock.source == RateSource::Assumed}}},
        {"lanes", summary.all.lanes},
        {"tasks", summary.all.tasks},
        {"origin_ns", clock.toNanoseconds(trace.origin())},
        {"span_ns", clock.toNanoseconds(summary.all.span)},
        {"total_ns", clock.toNanoseconds(summary.all.total)},
        {"instants", summary.instants},
        {"counter_samples", summary.counterSamples},
        {"flows", summary.flows},
        {"inferred_edges", summary.inferredEdges},
        {"attributes", trace.attributes().valueCount()},
    };
    for (const Source& source : document.sources)
        json["sources"].push_back({{"path", source.name}, {"format", source.format}});
    json["parts"] = Json::array();
    for (const Part& part : document.parts)
        json["parts"].push_back({{"name", part.name},
                                 {"rank", orNull(part.rank)},
                                 {"host", part.hostName.empty() ? Json() : Json(part.hostName)},
                                 {"file", part.chosenFile},
                                 {"reason", part.reason},
                                 {"alternatives", part.alternatives},
                                 {"offset_ns", part.offsetNs},
                                 {"alignment", part.alignment}});
    json["devices"] = Json::array();
    for (const Device& device : trace.metadata().devices)
        json["devices"].push_back({{"label", device.label},
                                   {"part", device.part},
                                   {"chip", device.chip.name.empty() ? Json() : Json(device.chip.name)},
                                   {"cube_cores", orNull(device.chip.cubeCoreCount)},
                                   {"vector_cores", orNull(device.chip.vectorCoreCount)},
                                   {"core_hz", orNull(device.chip.coreHertz)}});
    for (const EdgeKind kind : allEdgeKinds)
        json["edges"][nameOf(kind)] = trace.edges().count(kind);
    if (summary.cores.lanes > 0)
        json["cores"] = {{"lanes", summary.cores.lanes},
                         {"tasks", summary.cores.tasks},
                         {"dependencies", trace.edges().count(EdgeKind::Dependency)},
                         {"span_ns", clock.toNanoseconds(summary.cores.span)},
                         {"busy_ns", clock.toNanoseconds(summary.cores.total)}};
    if (document.kernel)
        json["kernel"] = {{"instructions", document.kernel->prices.size()},
                          {"unpriced", document.kernel->unpricedCount()},
                          {"cycles", trace.span().end},
                          {"at_least", isLowerBound(document)}};
    if (clock.kind == TimeKind::Order) {
        json["steps"] = summary.all.span;
        for (const char* key : {"clock", "origin_ns", "span_ns", "total_ns"})
            json.erase(key);
    }
    describeGraph(document, json);
    addLimitations(json, document);
    json["diagnostics"] = Json::array();
    for (const Diagnostic& entry : document.diagnostics.entries())
        json["diagnostics"].push_back(
            {{"severity", nameOf(entry.severity)},
             {"message", entry.message},
             {"count", entry.count},
             {"file", entry.file},
             {"file_count", entry.fileCount},
             {"data_loss", entry.impact == Impact::DataLoss || entry.impact == Impact::UnusableStartTimes},
             {"offset", orNull(entry.position.offset)},
             {"line", orNull(entry.position.line)}});
    return json;
}

void line(std::string_view label, std::string_view text) {
    std::println("{:<12}{}", label, printable(text));
}

/// An only part is shown only if there is something to say about it.
void printParts(std::span<const Part> parts) {
    for (const Part& part : parts) {
        const bool isPlaced = parts.size() > 1 || part.offsetNs != 0;
        if (!isPlaced && part.alternatives.empty() && !part.rank)
            continue;
        line("Part", part.name);
        if (!part.hostName.empty())
            line("  host", part.hostName);
        line("  read", std::format("{}: {}", part.chosenFile, part.reason));
        for (const std::string& alternative : part.alternatives)
            line("  or", alternative);
        if (isPlaced)
            line("  offset", std::format("{} us: {}", formatFixedPoint(part.offsetNs, 3), part.alignment));
    }
}

void printGraph(const Document& document) {
    for (const auto& [index, name] : std::views::enumerate(document.runs.names))
        line(std::cmp_equal(index, document.runs.chosen) ? "Shown" : "  or", name);
    if (const auto open = document.annexes.find<OpenGraph>()) {
        const GraphCounts& counts = open->graph.counts;
        line("Graph", std::format("{} in {}, with {} and {}", Tr::translatePlural("{} node", counts.nodes),
                                  Tr::translatePlural("{} graph", counts.graphs),
                                  Tr::translatePlural("{} data edge", counts.dataEdges),
                                  Tr::translatePlural("{} control edge", counts.controlEdges)));
        line("Streams",
             std::format("{}, with {}, {} and {}", withThousands(counts.streams),
                         Tr::translatePlural("{} send", counts.sends), Tr::translatePlural("{} receive", counts.recvs),
                         Tr::translatePlural("{} matched event", counts.matchedEvents)));
    }
    if (const auto results = document.annexes.find<FusionResults>())
        line("Fusion",
             std::format("{}, with {} and {}; passes lists them",
                         Tr::translatePlural("{} record", results->graphs.size()),
                         Tr::translatePlural("{} match", results->total(&FusionResults::Entry::matches), "{} matches"),
                         Tr::translatePlural("{} effect", results->total(&FusionResults::Entry::effects))));
    if (const auto switches = document.annexes.find<FusionSwitches>())
        line("Switches",
             std::format("{} on, {} off; passes lists them", switches->count(true), switches->count(false)));
}

/// Prints what the capture tells of each distinct chip, and nothing that is assumed.
void printChips(std::span<const Device> devices) {
    std::set<std::string> descriptions;
    for (const ChipInfo& chip : devices | std::views::transform(&Device::chip)) {
        std::vector<std::string> parts;
        if (!chip.name.empty())
            parts.push_back(chip.name);
        if (chip.cubeCoreCount && chip.cubeCoreCount == chip.vectorCoreCount)
            parts.push_back(std::format("{} AI cores", *chip.cubeCoreCount));
        else if (chip.cubeCoreCount && chip.vectorCoreCount)
            parts.push_back(std::format("{} cube and {} vector cores", *chip.cubeCoreCount, *chip.vectorCoreCount));
        if (chip.coreHertz)
            parts.push_back(formatFrequency(*chip.coreHertz));
        if (!parts.empty())
            descriptions.emplace(std::from_range, parts | std::views::join_with(std::string_view(", ")));
    }
    for (const std::string& description : descriptions)
        line("Chip", description);
}

void printSummary(const Document& document, const TraceSummary& summary, const TimeFormat& format) {
    const Trace& trace = *document.trace;
    for (const Source& source : document.sources)
        line("Source", std::format("{} ({})", source.name, source.format));
    printParts(document.parts);
    for (const std::string& limitation : describeLimitations(document))
        line("Limitation", limitation);
    printGraph(document);
    if (trace.lanes().empty() && trace.taskCount() == 0)
        return;
    printChips(trace.metadata().devices);
    line("Time", describeClock(trace.clock()));
    line("Tasks", std::format("{} on {}", Tr::translatePlural("{} task", summary.all.tasks),
                              Tr::translatePlural("{} lane", summary.all.lanes)));
    const std::string_view bound = isLowerBound(document) ? "at least " : "";
    line("Span",
         std::format("{}{}{}", bound, format.exact(summary.all.span),
                     document.kernel ? std::format(" ({})", Tr::translatePlural("{} cycle", summary.all.span)) : ""));
    line("Total", std::format("{}{}", bound, format.exact(summary.all.total)));
    if (const WorkSummary& cores = summary.cores; cores.span > 0 && trace.clock().kind != TimeKind::Order)
        line("Cores", std::format("{} on {}, busy {:.2f}% of {}", Tr::translatePlural("{} task", cores.tasks),
                                  Tr::translatePlural("{} core", cores.lanes), 100 * *coreUtilisation(cores),
                                  format.exact(cores.span)));
    for (const EdgeKind kind : allEdgeKinds)
        if (const std::size_t count = trace.edges().count(kind); count > 0)
            line("Edges", std::format("{} {} {}", withThousands(static_cast<std::int64_t>(count)), nameOf(kind),
                                      count == 1 ? "edge" : "edges"));
    if (summary.instants + summary.counterSamples > 0)
        line("Also", std::format("{}, {}", Tr::translatePlural("{} instant", summary.instants),
                                 Tr::translatePlural("{} counter sample", summary.counterSamples)));
    line("Attributes", Tr::translatePlural("{} value", trace.attributes().valueCount()));
}

Result<ExitStatus> run(const InfoOptions& options) {
    const auto loaded = options.input.load();
    RETURN_IF_FAILED(loaded);
    const Document& document = **loaded;
    const TraceSummary summary = summarise(*document.trace);
    if (options.asJson) {
        std::println("{}", formatJson(describe(document, summary)));
    } else {
        const TimeFormat format = timeFormatOf(document, TimeUnit::Time);
        printSummary(document, summary, format);
        if (options.listsLanes)
            std::print("\n{}", formatTable(laneTable(*loaded, TimeSelection::wholeOf(*document.trace).lanes), format));
    }
    return report(document.diagnostics, Assumptions::AlreadyPrinted);
}

} // namespace

Command infoCommand() {
    const auto options = std::make_shared<InfoOptions>();
    Command command{"info", "Load a trace, as the window does, and describe it", options->input.allOptions(),
                    [options] { return run(*options); }};
    command.options.push_back({"--json", &options->asJson, "Print JSON"});
    command.options.push_back({"--lanes", &options->listsLanes, "Also list each lane"});
    return command;
}

} // namespace npuscope
