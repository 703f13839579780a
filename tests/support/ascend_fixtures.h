#pragma once

#include "tests/support/files.h"
#include "tests/support/traces.h"

namespace npuscope::test {

/// Writes the profiler's timeline JSON. Times are microseconds, as text where their digits matter.
class AscendTimeline {
public:
    AscendTimeline();

    /// `arguments` is the inside of a JSON object.
    AscendTimeline& task(int stream, std::string_view name, std::string_view start, double length,
                         std::string_view arguments = {});
    AscendTimeline& task(int stream, std::string_view name, double start, double length,
                         std::string_view arguments = {});
    AscendTimeline& call(std::string_view name, double start, double length, std::string_view arguments = {});
    AscendTimeline& collective(std::string_view name, double start, double length);
    AscendTimeline& onPlane(std::string_view name, double start, double length, std::string_view arguments);
    AscendTimeline& event(std::string_view json);

    std::string json() const { return "[" + m_events + "]"; }

private:
    AscendTimeline& slice(int pid, int tid, std::string_view name, std::string_view start, double length,
                          std::string_view arguments);

    std::string m_events;
};

/// A timeline of one kernel.
std::string timelineOf(std::string_view kernel);

/// Runs `sql` in a new database, and returns its path.
std::filesystem::path writeDatabase(const TemporaryDirectory& scratch, const std::string& name, const std::string& sql);

/// Runs a shell command in the scratch folder. Throws if it fails.
void runIn(const TemporaryDirectory& scratch, const std::string& command);

/// Sorted.
Lines taskNames(const Document& document);
/// "name: file" for each part.
Lines describeParts(const Document& document);
/// "from@start -> to@start certainty" for each sync edge, in whole microseconds; sorted.
Lines describeSyncs(const Trace& trace);

} // namespace npuscope::test
