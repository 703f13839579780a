#include "app/cli/analysis_commands.h"

#include "app/cli/commands.h"

namespace npuscope {

std::vector<Command> analysisCommands() {
    return {analyzeCommand(), diffCommand()};
}

} // namespace npuscope
