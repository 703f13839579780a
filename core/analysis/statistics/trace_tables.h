#pragma once

#include "core/analysis/statistics/name_statistics.h"
#include "core/model/document.h"
#include "core/model/table.h"

namespace npuscope {

/// Whether an attribute holds a call stack, whose paths name the user and so are left out of exports by default.
bool isCallStack(std::string_view attributeKey);

enum class AttributeColumns {
    /// Task, subgraph and batch ids.
    Ids,
    AllButCallStacks,
    All,
};

Table taskTable(const DocumentPtr& document, std::vector<TaskId> tasks,
                AttributeColumns attributes = AttributeColumns::Ids);

/// The same over tasks that are found on demand.
Table taskTable(const DocumentPtr& document, std::size_t count, const std::function<TaskId(std::size_t)>& taskAt,
                AttributeColumns attributes = AttributeColumns::Ids);

/// The area's tasks that count; a kernel's in program order, with those that never ran.
std::vector<TaskId> tasksToList(const Document& document, const TimeSelection& area);

/// Each name's count, total, mean cycles and share.
Table nameCostTable(const DocumentPtr& document, std::vector<NameStatistics> names);
/// Each name's count, total, self time, mean, extremes and percentiles.
Table statisticsTable(const DocumentPtr& document, std::vector<NameStatistics> names);

Table laneTable(const DocumentPtr& document, std::vector<LaneId> lanes);
Table edgeTable(const DocumentPtr& document, const TimeSelection& area);
Table diagnosticTable(const DocumentPtr& document);

} // namespace npuscope
