#pragma once

#include "core/analysis/run/scope.h"

#include <functional>

namespace npuscope::analysis {

/// Calls `visit(collective, parts)` for each task of the scope on the device's collective lanes. Its parts are the
/// copies, notifies and control tasks that carry it out on the streams: those that its host call launched, and those on
/// a stream where one starts or ends with it. A task is a part of one collective at most.
void forEachCollectiveWithParts(const Scope& scope, const DeviceLanes& device,
                                const std::function<void(TaskId, std::span<const TaskId>)>& visit);

} // namespace npuscope::analysis
