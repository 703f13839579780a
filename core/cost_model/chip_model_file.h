#pragma once

#include "core/cost_model/chip_model.h"
#include "core/model/diagnostics.h"

#include <filesystem>
#include <memory>

namespace npuscope {

/// The text of a chip model file, a curve to a line.
std::string formatChipModel(const ChipModel& model);
Result<ChipModel> parseChipModel(std::string_view text);

/// The 910B1.
std::shared_ptr<const ChipModel> builtInChip();

/// The chips that have built-in curves, the 910B1 first. The others have only some.
std::span<const std::shared_ptr<const ChipModel>> measuredChips();

/// The model in `file`, or the built-in one, lent to the chip named `chip` if that is another. That chip's own built-in
/// curves serve where it has them, unless a file is given. A loan is reported.
Result<std::shared_ptr<const ChipModel>> chooseChip(const std::filesystem::path& file, std::string_view chip,
                                                    Diagnostics& diagnostics);

/// "910B3" for "Ascend910b3".
std::string canonicalChipName(std::string_view name);

} // namespace npuscope
