#pragma once

#include "core/importers/chrome/chrome_events.h"

namespace npuscope {
class JsonWindow;
}

namespace npuscope::chrome {

/// Fills `batch` with the window's events. Times become ticks of `clock`.
void parseEvents(JsonWindow& window, const Clock& clock, EventBatch& batch);

} // namespace npuscope::chrome
