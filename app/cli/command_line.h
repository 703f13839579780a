#pragma once

#include "app/cli/command.h"

namespace npuscope {

/// Parses the arguments, runs the subcommand that they name or else `program` itself, and returns the exit status.
int runCommandLine(int argc, char** argv, const Command& program, const std::vector<Command>& subcommands) noexcept;

} // namespace npuscope
