#include "app/cli/commands.h"
#include "app/cli/input_options.h"
#include "core/base/text.h"
#include "core/compute_graph/fusion/fusion_tables.h"
#include "core/compute_graph/graph_tables.h"
#include "core/export/output_guard.h"
#include "core/export/table_export.h"
#include "core/io/atomic_write.h"
#include "core/io/json_document.h"

#include <print>

namespace npuscope {
namespace {

struct StagesOptions {
    InputOptions input;
    std::string from;
    std::filesystem::path output;
    bool asJson = false;
};

Json describe(const std::string& from, const std::string& to, std::span<const StageChange> changes) {
    Json json{{"from", from}, {"to", to}, {"changes", Json::array()}};
    for (const StageChange& change : changes)
        json["changes"].push_back({{"change", nameOf(change.kind)},
                                   {"name", change.name},
                                   {"type", change.type},
                                   {"passes", change.passes},
                                   {"sources", change.sources}});
    return json;
}

Result<ExitStatus> run(const StagesOptions& options) {
    const auto document = options.input.load();
    RETURN_IF_FAILED(document);
    const auto found = requireGraph(**document);
    RETURN_IF_FAILED(found);
    const OpenGraph& open = **found;
    if (open.stages.size() < 2)
        return fail("there is only one stage; give a dump's folder, or two of its files");
    const Result<std::size_t> other =
        options.from.empty() ? Result<std::size_t>(open.shownStage == 0 ? 1 : 0) : findStage(open.stages, options.from);
    RETURN_IF_FAILED(other);
    const auto graph = open.stages[*other].read({});
    RETURN_IF_FAILED(graph);
    const bool isForward = !options.from.empty() || *other < open.shownStage;
    const std::vector changes = isForward ? compareStages(*graph, open.graph) : compareStages(open.graph, *graph);
    const std::string& from = open.stages[isForward ? *other : open.shownStage].name;
    const std::string& to = open.stages[isForward ? open.shownStage : *other].name;
    const Table table = stageChangeTable(*document, changes, false);
    if (!options.output.empty()) {
        const std::vector stageFiles(std::from_range, open.stages | std::views::transform(&GraphStage::path));
        RETURN_IF_FAILED(refuseIfInput(options.output, stageFiles));
        RETURN_IF_FAILED(refuseUnsafeOutput(options.output, **document));
        RETURN_IF_FAILED(exportCsv(table, options.output));
    }
    if (options.asJson)
        std::println("{}", formatJson(describe(from, to, changes)));
    else
        std::print("From {} to {}: {}\n\n{}", printable(from), printable(to), summarise(changes),
                   options.output.empty() ? formatTable(table, {}) : "");
    return report((*document)->diagnostics);
}

} // namespace

Command stagesCommand() {
    const auto options = std::make_shared<StagesOptions>();
    return {"stages",
            "Compare two stages of a graph dump: what was fused, added and removed, and by which pass",
            {
                options->input.pathsOption(),
                {"--from", &options->from, "The earlier stage (default: the first); info lists them"},
                {"--to", &options->input.run, "The later stage (default: Build)"},
                {"-o,--output", &options->output, "Write the changes to a .csv"},
                {"--json", &options->asJson, "Print JSON"},
            },
            [options] { return run(*options); }};
}

} // namespace npuscope
