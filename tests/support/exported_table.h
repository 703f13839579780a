#pragma once

#include "tests/support/files.h"
#include "tests/support/program.h"

namespace npuscope::test {

/// What `npuscope export --table` writes. Throws if it fails.
inline std::vector<TableRow> exported(const std::filesystem::path& input, const std::string& table) {
    const TemporaryDirectory scratch;
    const ProgramRun run = runNpuscope({"export", input, "--table", table, "-o", scratch.path("table.csv")});
    if (run.status != 0)
        throw std::runtime_error(run.err);
    return readTable(scratch.path("table.csv"));
}

} // namespace npuscope::test
