#pragma once

#include "app/cli/command.h"

namespace npuscope {

/// Prints a man page or shell completion, made from these commands so that neither can fall behind.
Command manualCommand(const Command& program, const std::vector<Command>& commands);

} // namespace npuscope
