#pragma once

#include "core/layout/view_options.h"
#include "core/model/trace.h"

namespace npuscope {

/// The task's id as its tools write it: "2-1-17" for batch 2, function 1 and operation 17, or a plain number.
std::optional<std::string> taskIdText(const Trace& trace, TaskId task);

/// Empty where the task has no such id.
std::string labelOf(const Trace& trace, TaskId task, LabelBasis basis);

/// The whole words that all of `names` start with, if leaving those out would help; else nothing.
std::string commonPrefixOf(std::span<const std::string_view> names);

} // namespace npuscope
