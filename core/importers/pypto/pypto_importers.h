#pragma once

#include "core/importers/importer.h"

namespace npuscope {

/// PyPTO's own formats, raw records first. Its merged traces are Chrome JSON.
std::vector<Importer> pyptoImporters();

namespace pypto {

/// Opens a dependency file that came with no timeline, as a graph in order of dependency. Like an importer's `read`,
/// it runs inside `ImportContext::readSource`.
Result<> readAlone(const InputFile& file, ImportContext& import, Diagnostics& diagnostics);

} // namespace pypto
} // namespace npuscope
