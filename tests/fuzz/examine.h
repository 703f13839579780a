#pragma once

#include "core/analysis/statistics/trace_tables.h"

#include <source_location>

namespace npuscope::fuzz {

/// Throws `std::logic_error`, which stops the fuzzer and fails a test.
void require(bool holds, std::string_view promise, std::source_location location = std::source_location::current());

/// Does to a document what the panes and exports would, and requires of each result what they rely on.
/// `folder` takes the exported files.
void examine(const DocumentPtr& document, const std::filesystem::path& folder);

/// Requires that each cell can be made, and that each task exists.
void examine(const Table& table, const Document& document);

} // namespace npuscope::fuzz
