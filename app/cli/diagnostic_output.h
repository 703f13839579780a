#pragma once

#include "app/cli/command.h"
#include "core/model/diagnostics.h"

namespace npuscope {

/// Whether the command's own output has stated the document's assumptions.
enum class Assumptions { NotPrinted, AlreadyPrinted };

/// Prints diagnostics to standard error, and returns `Finding` if one is an error. Without `--verbose`, several routine
/// notices take one line, and so does a warning that many files share.
ExitStatus report(const Diagnostics& diagnostics, Assumptions assumptions = Assumptions::NotPrinted);

/// Gives each of `commands` the `--verbose` flag.
void addVerboseOption(std::vector<Command>& commands);

} // namespace npuscope
