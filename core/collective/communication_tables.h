#pragma once

#include "core/collective/communication.h"
#include "core/model/table_kind.h"

namespace npuscope::hccl {

using CommunicationPtr = std::shared_ptr<const Communication>;

/// A row for each of its operations, links and ranks.
Table operationTable(const CommunicationPtr& communication, const Clock& clock);
Table linkTable(const CommunicationPtr& communication, const Clock& clock);
Table rankTable(const CommunicationPtr& communication, const Clock& clock);

/// The loop groups and waits on a timeline's CCU rows.
Table ccuEventTable(const DocumentPtr& document);

std::vector<TableKind> communicationTables();

} // namespace npuscope::hccl
