#pragma once

#include "core/model/time.h"

namespace npuscope {

class Trace;

/// The trace's span, less the few timestamps that lie absurdly far from all the others.
TimeRange findFocus(const Trace& trace);

} // namespace npuscope
