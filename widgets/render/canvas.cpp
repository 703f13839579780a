#include "widgets/render/canvas.h"

#include "core/export/redaction.h"

#include <QPainterPath>

#include <ranges>

namespace npuscope {

Canvas::Canvas(QImage& image, Theme theme)
    : m_theme(std::move(theme)),
      m_scale(image.devicePixelRatio()),
      m_textScale(m_scale),
      m_pixels({reinterpret_cast<QRgb*>(image.bits()), static_cast<std::ptrdiff_t>(image.bytesPerLine() / sizeof(QRgb)),
                image.rect()}),
      m_bounds(image.rect()),
      m_painter(&image) {}

Canvas::Canvas(QPaintDevice& device, Theme theme)
    : m_theme(std::move(theme)), m_scale(2), m_textScale(8), m_painter(&device) {}

void Canvas::setClip(const QRectF& clip) {
    m_painter.setClipRect(snapped(clip));
    if (m_pixels)
        m_pixels->clip = inPixels(clip) & m_bounds;
}

// SVG has no clipping in Qt 6.4, so shapes are cut by hand.
void Canvas::fill(const QRectF& box, const QColor& colour) {
    const QRectF shown =
        m_pixels || !m_painter.hasClipping() ? snapped(box) : snapped(box) & m_painter.clipBoundingRect();
    if (!shown.isEmpty())
        m_painter.fillRect(shown, colour);
}

void Canvas::fillColumns(const QRectF& box, std::span<const QRgb> colours) {
    if (m_pixels) {
        const QRect whole = inPixels(box);
        const QRect shown =
            QRect(whole.topLeft(), QSize(static_cast<int>(colours.size()), whole.height())) & m_pixels->clip;
        for (int y = shown.top(); y <= shown.bottom(); ++y)
            std::ranges::copy(colours.subspan(shown.left() - whole.left(), shown.width()),
                              m_pixels->pixels + y * m_pixels->stride + shown.left());
        return;
    }
    for (const auto run : colours | std::views::chunk_by(std::equal_to{})) {
        const QRectF part(box.left() + static_cast<qreal>(run.begin() - colours.begin()) / m_scale, box.top(),
                          static_cast<qreal>(run.size()) / m_scale, box.height());
        if (run.front() != m_theme.background.rgb())
            fill(part, run.front());
    }
}

qreal Canvas::text(const QRectF& box, std::string_view text, QRgb colour, Qt::Alignment alignment, Weight weight) {
    GlyphAtlas& atlas = atlasOf(weight);
    // Any frame may end up in a ticket, and a Python frame's name says who ran it.
    const std::string anonymous = redactPrivateText(text);
    const GlyphAtlas::Fit fit = atlas.fit(anonymous, qRound(box.width() * m_textScale));
    if (fit.head.empty() && fit.tail.empty())
        return 0;
    const qreal width = fit.width / m_textScale;
    const qreal centring = alignment & Qt::AlignHCenter ? 0.5 : 0;
    const QPointF topLeft(box.left() + (box.width() - width) * (alignment & Qt::AlignRight ? 1 : centring),
                          box.center().y() - atlas.height() / m_textScale / 2);
    if (m_pixels) {
        atlas.draw(*m_pixels, (topLeft * m_scale).toPoint(), fit, colour);
    } else if (!m_painter.hasClipping() ||
               m_painter.clipBoundingRect().contains(QPointF(topLeft.x() + width / 2, box.center().y()))) {
        QString shown = QString::fromUtf8(std::string(fit.head).append(fit.isElided ? ellipsis : "").append(fit.tail));
        // XML forbids these.
        std::ranges::replace_if(shown, [](QChar c) { return c < u' ' || c.unicode() >= 0xfffe; }, u' ');
        QFont font = m_theme.font;
        font.setBold(weight == Weight::Bold);
        m_painter.setFont(font);
        m_painter.setPen(QColor(colour));
        m_painter.drawText(topLeft + QPointF(0, atlas.ascent() / m_textScale), shown);
    }
    return width;
}

qreal Canvas::widthOf(std::string_view text, Weight weight) {
    constexpr int beyondAnyPicture = 1 << 20;
    return atlasOf(weight).widthOf(text, beyondAnyPicture) / m_textScale;
}

QRect Canvas::inPixels(const QRectF& box) const {
    return {(box.topLeft() * m_scale).toPoint(), (box.bottomRight() * m_scale).toPoint() - QPoint(1, 1)};
}

QRectF Canvas::snapped(const QRectF& box) const {
    const QRectF pixels = inPixels(box);
    return {pixels.topLeft() / m_scale, pixels.size() / m_scale};
}

GlyphAtlas& Canvas::atlasOf(Weight weight) {
    GlyphAtlas*& atlas = m_atlases[std::to_underlying(weight)];
    if (!atlas) {
        QFont font = m_theme.font;
        font.setPixelSize(std::max(1, qRound(font.pixelSize() * m_textScale)));
        font.setBold(weight == Weight::Bold);
        atlas = &GlyphAtlas::of(font);
    }
    return *atlas;
}

qreal textWidth(const Theme& theme, std::string_view text) {
    constexpr qreal allowanceForScaling = 1.08;
    return std::ceil(GlyphAtlas::of(theme.font).widthOf(text, 1 << 20) * allowanceForScaling) + 1;
}

void drawArrow(QPainter& painter, const QPainterPath& path, const QPen& pen) {
    const qreal headLength = 4.5 + 1.5 * pen.widthF();
    const QPointF tip = path.currentPosition();
    QLineF back(tip, path.elementAt(path.elementCount() - 2));
    if (back.isNull())
        back.setP2(tip - QPointF(1, 0));
    const QLineF left = QLineF::fromPolar(headLength, back.angle() + 24).translated(tip);
    const QLineF right = QLineF::fromPolar(headLength, back.angle() - 24).translated(tip);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.strokePath(path, pen);
    painter.setPen(Qt::NoPen);
    painter.setBrush(pen.color());
    painter.drawPolygon(QPolygonF({tip, left.p2(), right.p2()}));
    painter.setRenderHint(QPainter::Antialiasing, false);
}

} // namespace npuscope
