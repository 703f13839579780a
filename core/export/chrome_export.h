#pragma once

#include "core/base/job_context.h"
#include "core/base/result.h"
#include "core/export/redaction.h"
#include "core/model/document.h"
#include "core/model/time_selection.h"

#include <filesystem>

namespace npuscope {

enum class CallStacks {
    /// Stack attributes are left out.
    Omit,
    Keep,
};

/// Writes the tasks that touch the area, whole, with their attributes, the stated edges between them and the counters.
/// The export of an incomplete document reads back as incomplete.
Result<> exportChromeTrace(const Document& document, const TimeSelection& area, CallStacks callStacks,
                           PrivateText privateText, const std::filesystem::path& path, const JobContext& job = {});

} // namespace npuscope
