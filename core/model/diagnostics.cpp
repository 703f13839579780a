#include "core/model/diagnostics.h"

#include "core/base/text.h"
#include "core/base/translation.h"

#include <algorithm>
#include <format>
#include <utility>

namespace npuscope {
namespace {

// Messages may quote the input, so a hostile file could make each one different. Each combination of severity and
// impact has this limit to itself, so that routine entries cannot displace serious ones.
constexpr std::ptrdiff_t maxEntriesPerClass = 1000;
/// Further files with the same warning or error share the last entry.
constexpr std::ptrdiff_t maxFilesPerWarning = 64;

const char* getOverflowMessage(const Diagnostic& diagnostic) {
    if (diagnostic.impact == Impact::DataLoss || diagnostic.impact == Impact::UnusableStartTimes)
        return Tr::translate("further losses of data are not listed");
    if (diagnostic.severity == Severity::Notice)
        return Tr::translate("further notices are not listed");
    return diagnostic.severity == Severity::Error ? Tr::translate("further problems are not listed")
                                                  : Tr::translate("further warnings are not listed");
}

} // namespace

std::string_view nameOf(Severity severity) {
    switch (severity) {
    case Severity::Notice: return Tr::translate("notice");
    case Severity::Warning: return Tr::translate("warning");
    case Severity::Error: return Tr::translate("error");
    }
    std::unreachable();
}

std::string countOf(Severity severity, std::uint64_t count) {
    switch (severity) {
    case Severity::Notice: return Tr::translatePlural("{} notice", count);
    case Severity::Warning: return Tr::translatePlural("{} warning", count);
    case Severity::Error: return Tr::translatePlural("{} error", count);
    }
    std::unreachable();
}

std::string Diagnostic::text() const {
    const std::string text =
        fileCount == 1
            ? Error{message, file, position}.text()
            : Tr::translate("{} and {}: {}", file, Tr::translatePlural("{} more file", fileCount - 1), message);
    return count == fileCount ? text : Tr::translate("{} ({})", text, Tr::translatePlural("{} time", count));
}

void Diagnostics::add(Diagnostic diagnostic) {
    if (diagnostic.count == 0 ||
        foldIntoEarlier(diagnostic.message, diagnostic.file, diagnostic.position, diagnostic.count))
        return;
    const std::ptrdiff_t maxSeparateCount = diagnostic.severity == Severity::Notice ? 1 : maxFilesPerWarning;
    std::ptrdiff_t classSize = 0;
    std::ptrdiff_t separateCount = 0;
    for (Diagnostic& entry : m_entries) {
        if (entry.severity != diagnostic.severity || entry.impact != diagnostic.impact)
            continue;
        ++classSize;
        if (!entry.file.empty() && !diagnostic.file.empty() && entry.message == diagnostic.message &&
            ++separateCount == maxSeparateCount) {
            entry.count += diagnostic.count;
            entry.fileCount += diagnostic.fileCount;
            return;
        }
    }
    if (classSize < maxEntriesPerClass * (diagnostic.severity == Severity::Error ? 2 : 1))
        m_entries.push_back(std::move(diagnostic));
    else if (const char* message = getOverflowMessage(diagnostic); !foldIntoEarlier(message, {}, {}, diagnostic.count))
        m_entries.push_back({diagnostic.severity, message, diagnostic.count, {}, {}, diagnostic.impact});
}

void Diagnostics::add(Severity severity, std::string_view message, Position position, std::uint64_t count) {
    if (count > 0 && !foldIntoEarlier(message, {}, position, count))
        add({severity, std::string(message), count, {}, position});
}

void Diagnostics::reportDataLoss(std::string_view message, Position position, std::uint64_t count) {
    if (count > 0 && !foldIntoEarlier(message, {}, position, count))
        add({Severity::Warning, std::string(message), count, {}, position, Impact::DataLoss});
}

void Diagnostics::reportAssumption(std::string_view message) {
    add({.message = std::string(message), .impact = Impact::Assumption});
}

void Diagnostics::merge(const Diagnostics& other, const std::string& file) {
    for (Diagnostic diagnostic : other.m_entries) {
        if (diagnostic.file.empty())
            diagnostic.file = file;
        add(std::move(diagnostic));
    }
}

bool Diagnostics::has(Severity severity) const {
    return std::ranges::contains(m_entries, severity, &Diagnostic::severity);
}

bool Diagnostics::has(Impact impact) const {
    return std::ranges::contains(m_entries, impact, &Diagnostic::impact);
}

bool Diagnostics::foldIntoEarlier(std::string_view message, std::string_view file, Position position,
                                  std::uint64_t count) {
    const auto earlier = std::ranges::find_if(
        m_entries, [&](const Diagnostic& entry) { return entry.message == message && entry.file == file; });
    if (earlier == m_entries.end())
        return false;
    earlier->count += count;
    if (std::tie(position.line, position.offset) < std::tie(earlier->position.line, earlier->position.offset) &&
        (position.line || position.offset))
        earlier->position = position;
    return true;
}

} // namespace npuscope
