#pragma once

#include "core/importers/importer.h"

namespace npuscope {

/// Kernel descriptions: tables of instructions in program order.
std::vector<Importer> costImporters();

/// Traces and counters of one operator's instructions. Some are Chrome traces too, so these are tried before that.
std::vector<Importer> instructionImporters();

/// A kernel's document with `kernel` in its place. A parameter whose row has changed loses its setting.
Result<Document> withKernel(Document document, const std::shared_ptr<const Kernel>& kernel);

} // namespace npuscope
