#pragma once

#include "core/model/document.h"

namespace npuscope {

/// How print_swim_lane.py's table starts, by which an earlier one is told from a user's own file.
constexpr std::string_view workflowTableStart = "# start,handshake";

/// The table of print_swim_lane.py: for each entry of a core list, the delay before each task and its length, in the
/// file's unit over `divisor`. A device's are in time order and count from the first start; the simulator's are as the
/// script has them.
std::string formatWorkflowTable(const Document& document, double divisor);

} // namespace npuscope
