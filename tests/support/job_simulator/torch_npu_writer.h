#pragma once

#include "tests/support/job_simulator/framework_events.h"

namespace npuscope::simulator {

/// Writes `worker<pid>_ascend_pt` into `directory`.
void writeTorchNpuRank(const RankCapture& capture, const std::filesystem::path& directory);

} // namespace npuscope::simulator
