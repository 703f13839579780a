#pragma once

#include "core/collective/listing.h"
#include "core/importers/importer.h"

/// The two files in which hccl_vm dumps a graph.
namespace npuscope::hccl {

/// TaskGraph_<time>.dot
Result<CheckerOutput> readDotDump(const InputFile& file, ImportContext& import, Diagnostics& diagnostics);

/// graph/graph.msgpack of an insight folder, with the manifest.json above it if that is there.
Result<CheckerOutput> readInsightDump(const InputFile& file, ImportContext& import, Diagnostics& diagnostics);

} // namespace npuscope::hccl
