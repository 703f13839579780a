#pragma once

#include "core/base/job_context.h"
#include "core/base/result.h"
#include "core/export/redaction.h"
#include "core/model/table.h"
#include "core/model/time_format.h"

#include <filesystem>

namespace npuscope {

/// `table` with its keys and text cells redacted, unless `privateText` says to keep them.
Table redactTable(Table table, PrivateText privateText);

/// UTF-8 with a header of keys. Text that a spreadsheet would run as a formula gets an apostrophe in front.
Result<> exportCsv(const Table& source, const std::filesystem::path& path, const JobContext& job = {},
                   PrivateText privateText = PrivateText::Redact);

/// A cell as people read it, in the window and in the terminal.
std::string displayText(const Cell& cell, ColumnType quantity, const TimeFormat& format);

/// Aligned columns for a terminal.
std::string formatTable(const Table& table, const TimeFormat& format);

} // namespace npuscope
