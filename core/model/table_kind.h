#pragma once

#include "core/model/document.h"
#include "core/model/table.h"
#include "core/model/time_selection.h"

namespace npuscope {

/// A table that `export --table` writes.
struct TableKind {
    std::string name;
    /// The error says which input would fill the table.
    std::function<Result<Table>(const DocumentPtr& document, const TimeSelection& area)> make;
};

std::vector<TableKind> costTables();
std::vector<TableKind> analysisTables();

} // namespace npuscope
