#pragma once

#include "widgets/render/theme.h"

namespace npuscope {

/// Of idle time that waits for a predecessor.
inline QColor dataWaitColour(const Theme& theme) {
    return mixed(theme.background.rgb(), 0x56b4e9, 170);
}

/// Of idle time that waits for the scheduler or a lane.
inline QColor scheduleWaitColour(const Theme& theme) {
    return mixed(theme.background.rgb(), 0xe67e00, 240);
}

} // namespace npuscope
