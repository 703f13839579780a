#pragma once

#include "core/importers/chrome/tracks.h"
#include "core/model/diagnostics.h"

/// PyPTO's merged_swimlane.json, as its compiler and its runtime write it. Other traces pass through unchanged.
namespace npuscope::chrome {

/// Whether it is a thread with bars in one of the views of such a file.
bool isSwimlane(const Track& track);

/// Whether a bar of this name shows the time before a task, as some versions of the runtime draw it.
bool isSetupBar(std::string_view name);

/// Gives cores their kind, group and real number, and marks the lanes that only repeat or invent bars.
void describeSwimlanes(std::span<Track> tracks, TraceBuilder& builder);

/// Once flows are joined: makes one lane of each core's threads, takes the ids out of the bars' names, and reduces
/// the dependency arrows from `firstEdge` on to one edge for each pair of tasks.
void finishSwimlanes(std::span<Track> tracks, std::size_t firstEdge, TraceBuilder& builder, Diagnostics& diagnostics);

} // namespace npuscope::chrome
