#include "core/importers/pypto/graph_files.h"

#include "core/base/translation.h"
#include "core/importers/pypto/companions.h"
#include "core/importers/pypto/dynamic_topology.h"
#include "core/importers/pypto/graph_join.h"
#include "core/importers/pypto/program_graph.h"
#include "core/importers/pypto/topology.h"

namespace npuscope::pypto {
namespace {

/// What `read` gives for the companion, unless there is none or it is passed over.
template <class Content>
Result<std::optional<Content>> contentOf(const std::optional<Companion>& companion,
                                         Result<Content> (*read)(const InputFile&, const ImportContext&, Diagnostics&),
                                         ImportContext& import) {
    std::optional<Content> content;
    if (companion)
        RETURN_IF_FAILED(companion->use(import, [&](Diagnostics& diagnostics) {
            return read(companion->file, import, diagnostics).transform([&](Content&& found) {
                content = std::move(found);
            });
        }));
    return content;
}

std::optional<Companion> findProgram(const InputFile& beside, const ImportContext& import) {
    return findCompanion(beside, programImporter(), "PROGRAM", import);
}

Result<TaskGraph> readDescribedTopology(const InputFile& file, std::string_view format,
                                        const std::optional<Program>& program, std::span<const LaneId> lanes,
                                        ImportContext& import, Diagnostics& diagnostics) {
    auto graph = format == topologyImporter().format ? readTopology(file, import, diagnostics)
                                                     : readDynamicTopology(file, lanes, import, diagnostics);
    if (graph && program)
        describeNodes(*graph, *program, diagnostics);
    return graph;
}

Result<TaskGraph> readProgramGraph(const InputFile& file, ImportContext& import, Diagnostics& diagnostics) {
    const auto program = readProgram(file, import, diagnostics);
    RETURN_IF_FAILED(program);
    addTaskKernels(*program, true, import);
    if (auto stated = statedGraphOf(*program))
        return std::move(*stated);
    diagnostics.notice(
        Tr::translate("it states no dependencies, so those within each root function are inferred from their tensors"));
    import.builder.conventions.batchKey = "rootNumber";
    return inferredGraphOf(*program);
}

} // namespace

Result<> joinCoreListGraph(const InputFile& coreList, std::span<const LaneId> lanes, ImportContext& import) {
    const std::optional<Companion> programFile = findProgram(coreList, import);
    const auto program = contentOf(programFile, readProgram, import);
    RETURN_IF_FAILED(program);
    if (*program)
        addTaskKernels(**program, false, import);

    std::vector<Companion> topologies;
    for (const Importer& kind : {dynamicTopologyImporter(), topologyImporter()})
        if (const auto found = findCompanion(coreList, kind, "TOPO", import))
            topologies.insert(found->isNamed ? topologies.begin() : topologies.end(), *found);
    for (const Companion& topology : topologies) {
        const auto joined = topology.use(import, [&](Diagnostics& diagnostics) {
            return readDescribedTopology(topology.file, topology.format, *program, lanes, import, diagnostics)
                .and_then([&](TaskGraph&& graph) { return joinTaskGraph(graph, lanes, import.builder, diagnostics); });
        });
        RETURN_IF_FAILED(joined);
        if (*joined)
            return {};
    }
    if (!*program)
        return {};

    Diagnostics diagnostics;
    Result<> joined;
    if (auto graph = statedGraphOf(**program))
        joined = joinTaskGraph(*graph, lanes, import.builder, diagnostics);
    else
        diagnostics.warn(
            Tr::translate("not used: only the run's dyn_topo.txt or topo.json says which of its calls each task is"));
    if (joined)
        import.diagnostics.merge(diagnostics, programFile->file.displayName());
    return programFile->judge(joined, import).transform([](bool) {});
}

Result<KernelNames> findKernelNames(const InputFile& beside, ImportContext& import) {
    return contentOf(findCompanion(beside, nameMapImporter(), "NAME", import), readNameMap, import)
        .transform([](std::optional<KernelNames>&& names) { return std::move(names).value_or(KernelNames{}); });
}

Result<bool> joinRuntimeGraph(const InputFile& records, const KernelNames& names, std::span<const LaneId> lanes,
                              ImportContext& import) {
    const auto deps = findCompanion(records, depsImporter(), "DEPS", import);
    if (!deps)
        return false;
    return deps->use(import, [&](Diagnostics& diagnostics) {
        return readDeps(deps->file, names, import, diagnostics).and_then([&](TaskGraph&& graph) {
            return joinTaskGraph(graph, lanes, import.builder, diagnostics);
        });
    });
}

Result<TaskGraph> readAnyGraph(const InputFile& file, ImportContext& import, Diagnostics& diagnostics) {
    const auto importer = importerFor(file);
    RETURN_IF_FAILED(importer);
    const std::string_view format = (*importer)->format;
    Conventions& conventions = import.builder.conventions;
    if (format == depsImporter().format) {
        conventions = runtimeConventions();
        return findKernelNames(file, import).and_then([&](const KernelNames& names) {
            return readDeps(file, names, import, diagnostics);
        });
    }
    const bool isDynamic = format == dynamicTopologyImporter().format;
    conventions = {.taskIdKey = "taskId",
                   .subgraphKey = isDynamic ? "leafIndex" : "subGraphId",
                   .batchKey = "seqNo",
                   .kernelHashKeys = getKernelHashKeys()};
    if (format == programImporter().format)
        return readProgramGraph(file, import, diagnostics);
    if (!isDynamic && format != topologyImporter().format)
        return fail(
            Tr::translate("it only names kernels; open it together with the runtime records or their deps.json"));
    return contentOf(findProgram(file, import), readProgram, import).and_then([&](const auto& program) {
        if (program)
            addTaskKernels(*program, true, import);
        return readDescribedTopology(file, format, program, {}, import, diagnostics);
    });
}

} // namespace npuscope::pypto
