#include "tests/support/job_simulator/trace_event_writer.h"

#include <cmath>
#include <format>
#include <utility>

namespace npuscope::simulator {
namespace {

std::string formatMicroseconds(Nanoseconds time) {
    return std::to_string(time / microsecond) + '.' + std::to_string(microsecond + time % microsecond).substr(1);
}

} // namespace

std::ofstream createOutputFile(const std::filesystem::path& path) {
    std::filesystem::create_directories(path.parent_path());
    std::ofstream output;
    output.exceptions(std::ios::failbit | std::ios::badbit);
    output.open(path, std::ios::binary);
    return output;
}

void TraceEventWriter::writeProcessName(std::int64_t pid, std::string_view name, std::string_view label) {
    writeEvent('M', {pid}, "process_name", std::format(R"("args":{{"name":"{}"}})", name));
    writeEvent('M', {pid}, "process_labels", std::format(R"("args":{{"labels":"{}"}})", label));
}

void TraceEventWriter::writeThreadName(Track track, std::string_view name) {
    writeEvent('M', track, "thread_name", std::format(R"("args":{{"name":"{}"}})", name));
}

void TraceEventWriter::writeSlice(Track track, std::string_view category, std::string_view name, Interval interval,
                                  std::string_view arguments) {
    const Nanoseconds duration = readClock(track, interval.end) - readClock(track, interval.start);
    writeEvent('X', track, name,
               std::format(R"({}"ts":{},"dur":{},"args":{{{}}})",
                           category.empty() ? "" : std::format(R"("cat":"{}",)", category),
                           formatTimestamp(track, interval.start), formatMicroseconds(duration), arguments));
}

void TraceEventWriter::writeFlow(std::string_view category, std::string_view name, std::string_view id, Track source,
                                 Nanoseconds sourceTime, Track target, Nanoseconds targetTime) {
    const std::string identity = std::format(R"("cat":"{}","id":{},"ts":)", category, id);
    writeEvent('s', source, name, identity + formatTimestamp(source, sourceTime));
    writeEvent('f', target, name, identity + formatTimestamp(target, targetTime) + R"(,"bp":"e")");
}

Nanoseconds TraceEventWriter::readClock(Track track, Nanoseconds time) const {
    const Nanoseconds deviceError =
        m_errors.deviceOffset + std::llround(m_errors.deviceDrift * static_cast<double>(time));
    return m_origin + time + m_errors.hostOffset + (track.isOnDevice ? deviceError : 0);
}

void TraceEventWriter::writeEvent(char phase, Track track, std::string_view name, std::string_view members) {
    m_output << std::exchange(m_separator, ",\n") << R"({"ph":")" << phase << R"(","name":")" << name << R"(","pid":)"
             << track.pid << R"(,"tid":)" << track.tid << ',' << members << '}';
}

std::string TraceEventWriter::formatTimestamp(Track track, Nanoseconds time) const {
    const std::string digits = formatMicroseconds(readClock(track, time));
    return m_quotesTimestamps ? '"' + digits + '"' : digits;
}

} // namespace npuscope::simulator
