#pragma once

#include "core/model/table.h"
#include "core/model/time_format.h"
#include "widgets/render/picture.h"

namespace npuscope {

/// A table under a caption, with `plot` beneath it unless that is null. Rows that do not fit are counted.
Picture tablePicture(const Table& table, const TimeFormat& format, std::string caption, QImage plot = {});

} // namespace npuscope
