#pragma once

#include "core/compute_graph/open_graph.h"
#include "core/model/table_kind.h"

namespace npuscope {

/// The document's graph; the error says which files hold one.
Result<std::shared_ptr<const OpenGraph>> requireGraph(const Document& document);

enum class NodeColumns { All, Fusion };

/// The document must have a graph. With a profile, each node has its measured time.
Table nodeTable(const DocumentPtr& document, std::vector<NodeId> nodes, NodeColumns columns);

/// Its events, notifies and activations.
Table linkTable(const DocumentPtr& document);

std::vector<TableKind> graphTables();

} // namespace npuscope
