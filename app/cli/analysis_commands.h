#pragma once

#include "app/cli/command.h"

namespace npuscope {

Command analyzeCommand();
Command diffCommand();

} // namespace npuscope
