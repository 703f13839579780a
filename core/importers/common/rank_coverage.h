#pragma once

#include "core/importers/discovery.h"
#include "core/importers/load_plan.h"

namespace npuscope {

/// Reports the files and captures in `found` that hold a timeline which `plan` cannot read. One that no other file of
/// its rank replaces is lost data, and its rank is added to `plan.unreadableRanks`.
void reportUnreadableTimelines(const Discovery& found, LoadPlan& plan);

/// Reports as lost data that the timeline `name` is left out, because reading it failed with `error`.
void reportLostTimeline(const std::string& name, const Error& error, Diagnostics& diagnostics);

/// Returns the ranks that the job has and `plan` does not read, in ascending order, and reports them. They are lost
/// data if an opened directory or archive holds at least half of the job. Fewer ranks, and ranks that the user named
/// one by one, are a deliberate subset.
std::vector<std::int64_t> reportMissingRanks(const LoadPlan& plan, Diagnostics& diagnostics);

} // namespace npuscope
