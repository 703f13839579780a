#pragma once

#include "core/importers/hccl/graph_builder.h"

namespace npuscope::hccl {

/// A task of `rank` as the system tests print it: "Read[remoteRank=1, ...]" or "[Read]:[remoteRank=1, ...]".
/// Inside a CCU task every topic is a mask.
Node readStubTask(std::string_view text, std::uint32_t rank, bool isInCcu, std::uint32_t line, TaskGraphBuilder& draft);

} // namespace npuscope::hccl
