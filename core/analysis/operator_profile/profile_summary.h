#pragma once

#include "core/analysis/run/summary.h"

namespace npuscope::analysis {

/// Whether `document` is what `msprof op` measured on a board. Its tasks have durations, and their starts mean nothing.
bool isOperatorProfile(const Document& document);

/// The launches within `scope`, and what limits the longest of them.
Summary summarizeOperatorProfile(const Scope& scope, const TimeFormat& format);

} // namespace npuscope::analysis
