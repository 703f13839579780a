#pragma once

#include "core/importers/importer.h"

namespace npuscope::msprof {

/// Completes the devices of one part, which are those from `firstDevice` on: their part, and their chip as far as the
/// tasks and counters since `mark` and the info.json files near `timeline` tell it. The kernel table must be filled.
void completeDevices(const InputFile& timeline, const BuilderMark& mark, std::size_t firstDevice, std::uint32_t part,
                     ImportContext& import);

} // namespace npuscope::msprof
