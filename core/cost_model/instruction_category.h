#pragma once

#include "core/model/task_category.h"

namespace npuscope {

/// `Signal` or `Wait` for an instruction that only synchronizes pipes or cores, else `Instruction`.
TaskCategory classifyInstruction(std::string_view mnemonic);

} // namespace npuscope
