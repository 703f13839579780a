#pragma once

#include "core/analysis/critical_path/stream_dependencies.h"

namespace npuscope::analysis {

/// A simulator states the flags between the pipes of a core, but not that one scalar unit issues all instructions in
/// order, nor what a barrier waits for. So an instruction that starts on an idle pipe, and a wait with no signal,
/// follow the instruction of their core that ended last before them.
std::vector<ImpliedEdge> inferPipeDependencies(const Scope& scope);

} // namespace npuscope::analysis
