#pragma once

#include "tests/support/program.h"

#include <filesystem>

namespace npuscope::test {

/// What `npuscope analyze --json` prints. Throws if it fails.
inline Json analyzeAsJson(const std::filesystem::path& input, std::vector<std::string> options = {}) {
    options.insert(options.begin(), {"analyze", "--json", input});
    const ProgramRun run = runNpuscope(options);
    if (run.out.empty())
        throw std::runtime_error(run.err);
    return run.json();
}

/// Each of `factors` is "NAME=FACTOR".
inline std::int64_t predictSpan(const std::filesystem::path& input, const std::vector<std::string>& factors) {
    std::vector<std::string> options;
    for (const std::string& factor : factors)
        options.insert(options.end(), {"--what-if", factor});
    return analyzeAsJson(input, options)["what_if"]["span_ns"];
}

inline std::vector<std::string> listFindingTitles(const Json& result) {
    std::vector<std::string> titles;
    for (const Json& finding : result["summary"]["findings"])
        titles.push_back(finding["title"]);
    return titles;
}

/// In nanoseconds; zero if there is no such finding.
inline std::int64_t findImpact(const Json& result, std::string_view title) {
    for (const Json& finding : result["summary"]["findings"])
        if (finding["title"].get<std::string>() == title)
            return finding["at_stake_ns"];
    return 0;
}

} // namespace npuscope::test
