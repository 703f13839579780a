#pragma once

#include "core/model/time.h"

namespace npuscope {

/// An annex of the view: where it may pan and zoom, in place of the trace's extent. With it, a short run can be shown
/// at the scale of a longer one.
struct ViewportBounds {
    TimeRange range;
};

} // namespace npuscope
