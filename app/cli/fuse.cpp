#include "app/cli/commands.h"
#include "app/cli/input_options.h"
#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/compute_graph/fusion/fusion_request.h"
#include "core/compute_graph/fusion/fusion_tables.h"
#include "core/compute_graph/graph_tables.h"
#include "core/export/dot_export.h"
#include "core/export/output_guard.h"
#include "core/export/table_export.h"
#include "core/io/atomic_write.h"
#include "core/io/json_document.h"
#include "core/layout/dataflow_view.h"

#include <print>

namespace npuscope {
namespace {

struct FuseOptions {
    InputOptions input;
    FusionRequest request;
    std::filesystem::path preview;
    bool asJson = false;
};

Json describe(const CompiledGraph& graph, const Fusion& fusion) {
    const auto names = [&](const std::vector<NodeId>& nodes) {
        return std::vector(std::from_range,
                           nodes | std::views::transform([&](NodeId node) { return graph[node].name; }));
    };
    const auto ports = [&](const std::vector<Port>& list) {
        return std::vector(std::from_range,
                           list | std::views::transform([&](Port port) { return describe(graph, port); }));
    };
    Json json{{"fusible", fusion.isPossible()},
              {"nodes", names(fusion.members)},
              {"cycle", names(fusion.cycle)},
              {"inputs", fusion.inputs.size()},
              {"boundary_inputs", fusion.boundaryInputCount()},
              {"outputs", fusion.outputs.size()},
              {"input_tensors", Json::array()},
              {"output_tensors", ports(fusion.outputs)},
              {"faults", fusion.faults}};
    for (const Fusion::Input& input : fusion.inputs)
        json["input_tensors"].push_back({{"source", describe(graph, input.source)}, {"readers", ports(input.readers)}});
    return json;
}

Result<> writePreview(const std::filesystem::path& path, const Document& document, const OpenGraph& open,
                      const Fusion& fusion) {
    if (upperCased(path.extension().string()) != ".DOT")
        return fail("the preview must end in .dot", path.string());
    RETURN_IF_FAILED(refuseUnsafeOutput(path, document));
    return writeAtomically(path, formatDot(buildDataflowView(open, *document.trace, {}, {}, &fusion), open.graph.name));
}

Result<ExitStatus> run(const FuseOptions& options) {
    const auto document = options.input.load();
    RETURN_IF_FAILED(document);
    const auto open = requireGraph(**document);
    RETURN_IF_FAILED(open);
    const CompiledGraph& graph = (*open)->graph;
    const auto fusion = answer(graph, options.request);
    RETURN_IF_FAILED(fusion);
    if (!options.preview.empty())
        RETURN_IF_FAILED(writePreview(options.preview, **document, **open, *fusion));
    if (options.asJson)
        std::println("{}", formatJson(describe(graph, *fusion)));
    else
        std::print("{}\n{}, {}, {}\n\n{}", printable(verdictOn(graph, *fusion)),
                   Tr::translatePlural("{} input", fusion->inputs.size()),
                   Tr::translatePlural("{} boundary input", fusion->boundaryInputCount()),
                   Tr::translatePlural("{} output", fusion->outputs.size()),
                   formatTable(fusionTable(*document, *fusion), {}));
    const ExitStatus status = report((*document)->diagnostics);
    return fusion->isPossible() ? status : ExitStatus::Finding;
}

} // namespace

Command fuseCommand() {
    const auto options = std::make_shared<FuseOptions>();
    Command command{"fuse",
                    "Say whether nodes of a compiled graph can be fused",
                    {
                        {"--nodes", &options->request.nodes, "Their names, as in conv,bias,relu"},
                        {"--input,--inputs", &options->request.inputs,
                         "In place of nodes, a boundary: the ports that read one tensor, as in add:0,mul:1; repeat it "
                         "for each tensor"},
                        {"--output,--outputs", &options->request.outputs, "The boundary's outputs, as in relu:0"},
                        {"--subgraph", &options->request.subgraph, "Where several subgraphs have these names"},
                        {"--preview", &options->preview, "Write the dataflow after this fusion to a .dot"},
                        {"--json", &options->asJson, "Print JSON"},
                    },
                    [options] { return run(*options); }};
    command.options.append_range(options->input.graphOptions());
    return command;
}

} // namespace npuscope
