#pragma once

#include "app/cli/command.h"

namespace npuscope {

/// Runs when no subcommand is named.
Command windowCommand();
Command infoCommand();
Command exportCommand();
Command checkCommand();
Command originCommand();
Command fuseCommand();
Command stagesCommand();
Command passesCommand();
Command costCommand();
Command calibrateCommand();
Command workflowCommand();

std::vector<Command> costCommands();
std::vector<Command> analysisCommands();

} // namespace npuscope
