#pragma once

#include "widgets/render/canvas.h"
#include "widgets/state/view.h"

namespace npuscope {

/// As many of the colouring's entries as fit in a box, in lines.
class Legend {
public:
    Legend(const View& view, const QRectF& box, const Theme& theme);

    /// Zero if the view has no legend.
    static int linesNeeded(const View& view, qreal width, const Theme& theme);

    const Colouring::Entry* entryAt(QPointF point) const;
    void paint(Canvas& canvas) const;

private:
    struct Item {
        QRectF box;
        std::string label;
        /// Null for the title and the note that there is more.
        const Colouring::Entry* entry = nullptr;
    };

    QRectF m_box;
    std::vector<Item> m_items;
};

} // namespace npuscope
