#pragma once

#include "core/base/job_context.h"
#include "core/base/result.h"
#include "core/export/redaction.h"
#include "core/model/table.h"

#include <filesystem>

namespace npuscope {

/// An array with an object for each row, under the columns' keys. Times are nanoseconds, and no data is null.
std::string formatTableAsJson(const Table& table);

/// The same, written a few rows at a time.
Result<> exportJson(const Table& source, const std::filesystem::path& path, const JobContext& job = {},
                    PrivateText privateText = PrivateText::Redact);

/// JSON if the name ends in .json, and otherwise CSV.
Result<> exportTable(const Table& table, const std::filesystem::path& path, const JobContext& job = {},
                     PrivateText privateText = PrivateText::Redact);

} // namespace npuscope
