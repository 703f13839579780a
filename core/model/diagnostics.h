#pragma once

#include "core/base/result.h"

#include <string_view>
#include <vector>

namespace npuscope {

enum class Severity { Notice, Warning, Error };

std::string_view nameOf(Severity severity);
/// "2 warnings"
std::string countOf(Severity severity, std::uint64_t count);

/// What a diagnostic means for the results. Any impact but `None` is repeated in summaries, reports and pictures.
enum class Impact {
    None,
    /// A result rests on something that the input does not state, such as a clock offset.
    Assumption,
    /// A part of the run is missing: a truncated file, an unreadable or absent rank, skipped tasks.
    DataLoss,
    /// Durations are sound, but start times are not, so there is no span, overlap or critical path.
    UnusableStartTimes,
};

/// Something that was skipped, repaired or assumed: how often, and where first.
struct Diagnostic {
    Severity severity = Severity::Notice;
    std::string message;
    std::uint64_t count = 1;
    std::string file;
    Position position;
    Impact impact = Impact::None;
    /// The number of files that a merged notice covers; `file` is the first.
    std::uint32_t fileCount = 1;

    /// "run.json, byte 120: message (3 times)"
    std::string text() const;
};

/// Diagnostics, with repeats of one message in one file folded into a count.
class Diagnostics {
public:
    void add(Diagnostic diagnostic);
    void add(Severity severity, std::string_view message, Position position = {}, std::uint64_t count = 1);
    void notice(std::string_view message, Position position = {}, std::uint64_t count = 1) {
        add(Severity::Notice, message, position, count);
    }
    void warn(std::string_view message, Position position = {}, std::uint64_t count = 1) {
        add(Severity::Warning, message, position, count);
    }
    /// A warning with `Impact::DataLoss`.
    void reportDataLoss(std::string_view message, Position position = {}, std::uint64_t count = 1);
    /// A notice with `Impact::Assumption`.
    void reportAssumption(std::string_view message);
    /// Entries of `other` that name no file get `file`.
    void merge(const Diagnostics& other, const std::string& file = {});
    void clear() { m_entries.clear(); }

    const std::vector<Diagnostic>& entries() const { return m_entries; }
    bool has(Severity severity) const;
    bool has(Impact impact) const;
    /// False if data was lost, or start times are unusable.
    bool isComplete() const { return !has(Impact::DataLoss) && !has(Impact::UnusableStartTimes); }

private:
    bool foldIntoEarlier(std::string_view message, std::string_view file, Position position, std::uint64_t count);

    std::vector<Diagnostic> m_entries;
};

} // namespace npuscope
