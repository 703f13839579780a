#pragma once

namespace npuscope::analysis {

/// An annex of a document whose times come from a replay, whatever its clock says.
struct PredictionMark {};

} // namespace npuscope::analysis
