#pragma once

#include "core/importers/importer.h"
#include "core/importers/sync/alignment.h"

namespace npuscope {

/// Brings parts that were read with `clocks` to one clock, which becomes the builder's. Time that is only an order, or
/// modelled, mixes with no other kind. Returns whether the result depends on the user's clock setting.
Result<bool> unifyClocks(std::span<const PartLanes> parts, std::span<const Clock> clocks, ImportContext& import);

/// Moves each part by its alignment. One that would leave the range of times stays, and its alignment says so.
void applyAlignments(std::span<const PartLanes> parts, std::span<Alignment> alignments, TraceBuilder& builder);

/// Moves the document's parts to where its settings want them, and updates what the parts say of that.
Result<> applyOffsets(Document& document, Diagnostics& diagnostics);

} // namespace npuscope
