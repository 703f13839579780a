#include "core/importers/pypto/pypto_importers.h"

#include "core/base/translation.h"
#include "core/importers/pypto/core_list_importer.h"
#include "core/importers/pypto/dynamic_topology.h"
#include "core/importers/pypto/graph_files.h"
#include "core/importers/pypto/graph_join.h"
#include "core/importers/pypto/pipe_log_importer.h"
#include "core/importers/pypto/program.h"
#include "core/importers/pypto/runtime_importer.h"
#include "core/importers/pypto/topology.h"

namespace npuscope {

std::vector<Importer> pyptoImporters() {
    using namespace pypto;
    return {runtimeImporter(),         coreListImporter(), pipeLogImporter(), topologyImporter(),
            dynamicTopologyImporter(), depsImporter(),     programImporter(), nameMapImporter()};
}

Result<> pypto::readAlone(const InputFile& file, ImportContext& import, Diagnostics& diagnostics) {
    auto graph = readAnyGraph(file, import, diagnostics);
    RETURN_IF_FAILED(graph);
    Conventions& conventions = import.builder.conventions;
    conventions.edgeAdvice = Tr::translate("This file lists no dependencies.");
    conventions.priceAdvice =
        Tr::translate("A dependency file has no prices. Open a kernel's instructions.csv to price it.");
    return layOutTaskGraph(*graph, import.parentGroup, import.builder, diagnostics);
}

} // namespace npuscope
