#include "widgets/panes/gantt/legend.h"

#include "core/base/translation.h"

namespace npuscope {
namespace {

constexpr qreal legendPadding = 6;
constexpr qreal swatchWidth = 14;
constexpr qreal spacing = 12;
constexpr int mostLines = 4;

std::string titleOf(const ColourBasis& basis) {
    switch (basis.kind) {
    case ColourBasis::Kind::Name: return Tr::translate("Name");
    case ColourBasis::Kind::LaneKind: return Tr::translate("Core type");
    case ColourBasis::Kind::Batch: return Tr::translate("Batch");
    case ColourBasis::Kind::Duration: return Tr::translate("Duration");
    case ColourBasis::Kind::Attribute: return basis.attribute;
    }
    std::unreachable();
}

qreal lineHeightOf(const Theme& theme) {
    return theme.lineHeight() + 4;
}

} // namespace

Legend::Legend(const View& view, const QRectF& box, const Theme& theme) : m_box(box) {
    if (box.height() < lineHeightOf(theme))
        return;
    const std::string more = Tr::translate("and more");
    const qreal widestLabel = 20.0 * theme.font.pixelSize();
    QRectF place(box.left() + legendPadding - spacing, box.top() + 2, 0, lineHeightOf(theme));
    const auto add = [&](std::string label, const Colouring::Entry* entry) {
        const qreal width = std::min(textWidth(theme, label), widestLabel) + (entry ? swatchWidth : 0);
        const bool isLastLine = place.bottom() + place.height() > box.bottom();
        QRectF next(place.right() + spacing, place.top(), width, place.height());
        if (next.right() + (isLastLine && entry ? textWidth(theme, more) + spacing : 0) > box.right() - legendPadding) {
            if (isLastLine)
                return false;
            next.moveTopLeft({box.left() + legendPadding, place.bottom()});
        }
        m_items.push_back({place = next, std::move(label), entry});
        return true;
    };
    const Colouring& colouring = *view.colouring;
    const std::string& prefix = colouring.legendPrefix();
    add(titleOf(view.options.colourBasis) + (prefix.empty() ? ":" : ": " + prefix + "…"), nullptr);
    const bool allFit = std::ranges::all_of(colouring.legend(), [&](const Colouring::Entry& entry) {
        return add(entry.label.substr(prefix.size()), &entry);
    });
    if (!allFit || !colouring.legendIsComplete())
        add(more, nullptr);
}

int Legend::linesNeeded(const View& view, qreal width, const Theme& theme) {
    if (!view.options.showsLegend)
        return 0;
    const Legend legend(view, {0, 0, width, mostLines * lineHeightOf(theme) + 4}, theme);
    return legend.m_items.empty() ? 0 : static_cast<int>(legend.m_items.back().box.bottom() / lineHeightOf(theme));
}

const Colouring::Entry* Legend::entryAt(QPointF point) const {
    const auto item =
        std::ranges::find_if(m_items, [point](const Item& candidate) { return candidate.box.contains(point); });
    return item == m_items.end() ? nullptr : item->entry;
}

void Legend::paint(Canvas& canvas) const {
    const Theme& theme = canvas.theme();
    if (m_box.isEmpty())
        return;
    canvas.setClip(m_box);
    canvas.fill(m_box, theme.panel);
    canvas.fill({m_box.topLeft(), QSizeF(m_box.width(), 1)}, theme.line);
    for (const auto& [box, label, entry] : m_items) {
        if (entry)
            canvas.fill({box.left(), box.center().y() - 5, 10, 10}, entry->colour);
        canvas.text(box.adjusted(entry ? swatchWidth : 0, 0, 0, 0), label,
                    (entry ? theme.text : theme.faintText).rgb());
    }
}

} // namespace npuscope
