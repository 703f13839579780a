#pragma once

#include "core/model/table_kind.h"

namespace npuscope {

/// All but the table of tasks, which has options of its own.
std::vector<TableKind> tableKinds();

} // namespace npuscope
