#pragma once

#include "app/cli/command.h"

namespace npuscope::bench {

/// Makes a subcommand of npuscope-bench. Call it to initialise a constant in the benchmark's own file.
bool registerBenchmark(Command (*make)());

} // namespace npuscope::bench
