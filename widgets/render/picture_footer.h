#pragma once

#include "widgets/render/picture.h"

namespace npuscope {

struct Document;

/// `picture` with the limitations of `document` printed below it. Unchanged if there are none.
Picture addLimitationFooter(Picture picture, const Document& document);

qreal getFooterLineHeight(const Theme& theme);

/// Paints `lines` across the bottom of a picture of `size`.
void paintFooter(Canvas& canvas, QSize size, std::span<const std::string> lines);

} // namespace npuscope
