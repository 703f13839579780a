#pragma once

#include "tests/support/job_simulator/framework_events.h"

namespace npuscope::simulator {

/// Writes `worker<pid>.pt.trace.json` into `directory`.
void writeKinetoRank(const RankCapture& capture, const std::filesystem::path& directory);

} // namespace npuscope::simulator
