#pragma once

#include "core/analysis/statistics/trace_tables.h"
#include "core/importers/loader.h"

namespace npuscope::test {

using Lines = std::vector<std::string>;

/// These throw the error's text if the load fails.
DocumentPtr load(const LoadRequest& request);
DocumentPtr loadPath(const std::filesystem::path& path);
DocumentPtr loadText(std::string_view text, const Settings& settings = {}, const JsonReadOptions& options = {});

/// The error of a load that must fail; empty if it does not.
std::string errorOfText(std::string_view text);
std::string errorOfPath(const std::filesystem::path& path);

/// The first task of this name. Throws if there is none.
TaskId taskNamed(const Trace& trace, std::string_view name);

/// "Group / Lane:row name start..end", in ticks, with the caveat in brackets.
Lines describeTasks(const Trace& trace);
/// "from -kind-> to", sorted, with a question mark on an inferred kind.
Lines describeEdges(const Trace& trace);
/// "key=value key=value"
std::string describeAttributes(const Trace& trace, std::string_view taskName);
/// "message (count) @offset" a line each, sorted.
std::string describeDiagnostics(const Document& document);
/// All of the above, and the counters: equal for equal documents.
Lines describeWhole(const Document& document);

} // namespace npuscope::test
