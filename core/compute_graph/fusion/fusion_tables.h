#pragma once

#include "core/compute_graph/fusion/fusion_check.h"
#include "core/compute_graph/fusion/fusion_switches.h"
#include "core/compute_graph/fusion/stage_changes.h"
#include "core/model/table_kind.h"

namespace npuscope {

/// A pass as all the open files know it.
struct PassRow {
    std::string pass;
    /// Empty for one that only a node or a legacy switch file names.
    std::optional<PassGroup> group;
    /// Empty in a total.
    std::string graph;
    /// Empty for a pass that never matched.
    std::optional<FusionResults::Entry> counts;
    /// The nodes that name it.
    std::vector<NodeId> nodes;
};

enum class PassBreakdown { Total, ByGraph };

/// Fails unless the document has something that names passes.
Result<> requirePasses(const Document& document);

/// The most effective first. `switches` may be null.
std::vector<PassRow> listPasses(const Document& document, const FusionSwitches* switches, PassBreakdown breakdown);

Table passTable(const DocumentPtr& document, std::vector<PassRow> rows, std::shared_ptr<const FusionSwitches> switches);

/// Switches a pass in its own group, or in both where that is not known.
void switchPass(FusionSwitches& switches, const PassRow& row, bool isOn);

/// The nodes that have several original operators, or a pass. Empty with no graph.
Table fusedNodeTable(const DocumentPtr& document);

/// A row for each fault, step of the cycle, input, output and member.
Table fusionTable(const DocumentPtr& document, const Fusion& fusion);

/// Rows point at tasks if the later stage is the one shown.
Table stageChangeTable(const DocumentPtr& document, std::vector<StageChange> changes, bool isLaterShown);

std::vector<TableKind> fusionTables();

} // namespace npuscope
