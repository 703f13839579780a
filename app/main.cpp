#include "app/cli/command_line.h"
#include "app/cli/commands.h"
#include "app/cli/diagnostic_output.h"
#include "app/cli/manual.h"

int main(int argc, char** argv) {
    using namespace npuscope;
    std::vector commands{infoCommand(), exportCommand(), checkCommand(), originCommand(),
                         fuseCommand(), stagesCommand(), passesCommand()};
    commands.append_range(analysisCommands());
    commands.append_range(costCommands());
    commands.push_back(workflowCommand());
    addVerboseOption(commands);
    commands.push_back(manualCommand(windowCommand(), commands));
    return runCommandLine(argc, argv, windowCommand(), commands);
}
