#pragma once

#include "core/model/table.h"

namespace npuscope {

/// For a file, whose headers give the unit. Where the clock counts steps, each "_ns" column is left empty, and a
/// "_steps" column gets its values.
Table withStepsApart(Table table, const Clock& clock);

} // namespace npuscope
