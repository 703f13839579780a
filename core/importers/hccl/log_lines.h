#pragma once

#include "core/base/job_context.h"
#include "core/io/input_file.h"
#include "core/model/diagnostics.h"

namespace npuscope::hccl {

/// The bytes as UTF-8, if a byte order mark says that they are something else.
std::string decodedText(std::string_view bytes);

/// Calls `visit(text, number)` for each line that is not blank, trimmed and without terminal escapes, and stops at its
/// first error, which gets the line's number. The file may be of any size.
Result<> readLogLines(const InputFile& file, const std::function<Result<>(std::string_view, std::uint32_t)>& visit,
                      Diagnostics& diagnostics, const JobContext& job);

} // namespace npuscope::hccl
