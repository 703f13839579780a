#pragma once

#include "core/base/job_context.h"
#include "core/base/translation.h"
#include "core/layout/view_options.h"
#include "core/model/trace.h"

#include <set>

namespace npuscope {

/// Tasks sorted into a few labelled classes, for colouring. Class 0 is that of tasks with no value.
struct TaskClasses {
    /// In English, since a workspace stores chosen colours by them.
    std::vector<std::string> labels{Tr::markForTranslation("none")};
    /// The labels that are not data, and so are translated where they are shown.
    std::set<std::size_t> words{0};
    /// Whether the classes from 1 on rise along a scale.
    bool isScale = false;
    /// By task id.
    PodVector<std::uint8_t> ofTask;
};

/// For any basis but the name, of which there are too many.
TaskClasses classifyTasks(const Trace& trace, const ColourBasis& basis, const TimeFormat& format,
                          const JobContext& job = {});

} // namespace npuscope
