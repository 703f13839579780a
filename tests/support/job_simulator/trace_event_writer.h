#pragma once

#include "tests/support/job_simulator/capture.h"

#include <fstream>
#include <string_view>

namespace npuscope::simulator {

struct Track {
    std::int64_t pid = 0;
    std::int64_t tid = 0;
    /// Selects the clock of its timestamps.
    bool isOnDevice = false;
};

/// Creates the parent directories. The stream throws if a write fails.
std::ofstream createOutputFile(const std::filesystem::path& path);

/// Writes the elements of an array in Trace Event Format, and converts true times to the clock of each track.
/// Names are not escaped, and `arguments` are the members of a JSON object.
class TraceEventWriter {
public:
    /// `origin` is the timestamp of true time 0 on an exact clock.
    TraceEventWriter(std::ostream& output, const ClockErrors& errors, Nanoseconds origin, bool quotesTimestamps)
        : m_output(output), m_errors(errors), m_origin(origin), m_quotesTimestamps(quotesTimestamps) {}

    void writeProcessName(std::int64_t pid, std::string_view name, std::string_view label);
    void writeThreadName(Track track, std::string_view name);
    /// An empty `category` is omitted.
    void writeSlice(Track track, std::string_view category, std::string_view name, Interval interval,
                    std::string_view arguments = {});
    /// `id` is a JSON value.
    void writeFlow(std::string_view category, std::string_view name, std::string_view id, Track source,
                   Nanoseconds sourceTime, Track target, Nanoseconds targetTime);

    Nanoseconds readClock(Track track, Nanoseconds time) const;

private:
    void writeEvent(char phase, Track track, std::string_view name, std::string_view members);
    std::string formatTimestamp(Track track, Nanoseconds time) const;

    std::ostream& m_output;
    ClockErrors m_errors;
    Nanoseconds m_origin;
    bool m_quotesTimestamps;
    std::string_view m_separator;
};

} // namespace npuscope::simulator
