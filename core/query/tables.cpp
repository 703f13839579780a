#include "core/query/tables.h"

#include "core/analysis/statistics/trace_tables.h"
#include "core/collective/log_tables.h"
#include "core/compute_graph/fusion/fusion_tables.h"
#include "core/compute_graph/graph_tables.h"
#include "core/query/checks.h"

namespace npuscope {

std::vector<TableKind> tableKinds() {
    std::vector<TableKind> kinds{
        {"statistics",
         [](const DocumentPtr& document, const TimeSelection& area) {
             const Trace& trace = *document->trace;
             return statisticsTable(document,
                                    statisticsByName(trace, withoutRepeats(trace, area), Percentiles::Compute));
         }},
        {"lanes",
         [](const DocumentPtr& document, const TimeSelection& area) { return laneTable(document, area.lanes); }},
        {"edges", edgeTable},
        {"findings",
         [](const DocumentPtr& document, const TimeSelection&) {
             return findingTable(listFindings(checkDocument(document, RunScope::All)));
         }},
        {"notices", [](const DocumentPtr& document, const TimeSelection&) { return diagnosticTable(document); }},
    };
    kinds.append_range(graphTables());
    kinds.append_range(fusionTables());
    kinds.append_range(costTables());
    kinds.append_range(analysisTables());
    kinds.append_range(hccl::collectiveTables());
    return kinds;
}

} // namespace npuscope
