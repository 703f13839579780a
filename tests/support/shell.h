#pragma once

#include "tests/support/files.h"
#include "tests/support/program.h"

namespace npuscope::test {

/// Runs the real `npuscope` binary in the scratch folder, after `setup`, a shell command such as "ulimit -f 1".
ProgramRun runNpuscopeIn(const TemporaryDirectory& scratch, const std::vector<std::string>& arguments,
                         const std::string& setup = ":");

} // namespace npuscope::test
