#include "app/cli/commands.h"
#include "app/cli/input_options.h"
#include "core/compute_graph/fusion/fusion_tables.h"
#include "core/export/output_guard.h"
#include "core/export/table_export.h"
#include "core/io/atomic_write.h"

#include <print>

namespace npuscope {
namespace {

struct PassesOptions {
    InputOptions input;
    std::vector<std::string> on;
    std::vector<std::string> off;
    std::filesystem::path output;
    bool isByGraph = false;
};

/// A pass is switched in the group that comes before its slash, or else in those that it is known in.
void switchNamed(FusionSwitches& switches, std::span<const PassRow> known, const std::string& name, bool isOn,
                 Diagnostics& diagnostics) {
    for (const PassGroup group : passGroups)
        if (const std::string prefix = std::format("{}/", nameOf(group)); name.starts_with(prefix))
            return switches.set(group, name.substr(prefix.size()), isOn);
    bool isKnown = false;
    for (const PassRow& row : known) {
        if (row.pass == name && name != FusionSwitches::allPasses) {
            switchPass(switches, row, isOn);
            isKnown = true;
        }
    }
    if (isKnown)
        return;
    switchPass(switches, {name}, isOn);
    if (name != FusionSwitches::allPasses)
        diagnostics.notice(
            std::format("no input names the pass {}, so it was set in both groups; letter case matters", name));
}

Result<ExitStatus> run(const PassesOptions& options) {
    const auto loaded = options.input.load();
    RETURN_IF_FAILED(loaded);
    const Document& document = **loaded;
    RETURN_IF_FAILED(requirePasses(document));
    Diagnostics diagnostics = document.diagnostics;
    auto switches = document.annexes.find<FusionSwitches>();
    if (!options.on.empty() || !options.off.empty() || !options.output.empty()) {
        const auto edited = std::make_shared<FusionSwitches>(switches ? *switches : FusionSwitches());
        const std::vector known = listPasses(document, switches.get(), PassBreakdown::Total);
        for (const auto& [names, isOn] : {std::pair(&options.on, true), {&options.off, false}})
            for (const std::string& name : *names)
                switchNamed(*edited, known, name, isOn, diagnostics);
        switches = edited;
    }
    if (!options.output.empty())
        RETURN_IF_FAILED(refuseUnsafeOutput(options.output, document).and_then([&] {
            return writeAtomically(options.output, switches->text());
        }));
    const PassBreakdown breakdown = options.isByGraph ? PassBreakdown::ByGraph : PassBreakdown::Total;
    std::print("{}", formatTable(passTable(*loaded, listPasses(document, switches.get(), breakdown), switches), {}));
    return report(diagnostics);
}

} // namespace

Command passesCommand() {
    const auto options = std::make_shared<PassesOptions>();
    Command command{
        "passes",
        "List fusion passes with their results and switches, and write a new switch file",
        {
            {"--by-graph", &options->isByGraph, "A row for each pass in each compiled graph"},
            {"--on", &options->on, "Request a pass: NAME, GraphFusion/NAME or UBFusion/NAME; may be repeated"},
            {"--off", &options->off, "The opposite"},
            {"-o,--output", &options->output, "Write the switch file, with all else as it was read"},
        },
        [options] { return run(*options); }};
    command.options.append_range(options->input.graphOptions());
    return command;
}

} // namespace npuscope
