#pragma once

#include "widgets/render/glyph_atlas.h"
#include "widgets/render/theme.h"

#include <QImage>
#include <QPainter>

#include <optional>
#include <span>

namespace npuscope {

/// Where pictures are painted: a window's frame, a PNG, an SVG or a PDF. On pixels it writes scanlines and labels
/// straight into memory; on the others it gives shapes and real text. Coordinates are device-independent pixels.
class Canvas {
public:
    enum class Weight { Normal, Bold };

    /// `image` must be RGB32. Its device pixel ratio is the scale.
    Canvas(QImage& image, Theme theme);
    /// For SVG and PDF.
    Canvas(QPaintDevice& device, Theme theme);

    const Theme& theme() const { return m_theme; }
    QPainter& painter() { return m_painter; }
    /// Columns of a scanline for each unit of width.
    qreal scale() const { return m_scale; }

    void setClip(const QRectF& clip);
    void fill(const QRectF& box, const QColor& colour);
    /// Fills `box` with a row of colours, `scale()` of them to the unit.
    void fillColumns(const QRectF& box, std::span<const QRgb> colours);

    /// One line, centred vertically and elided in the middle. Returns the width that it took.
    qreal text(const QRectF& box, std::string_view text, QRgb colour, Qt::Alignment alignment = Qt::AlignLeft,
               Weight weight = Weight::Normal);
    qreal widthOf(std::string_view text, Weight weight = Weight::Normal);

private:
    QRect inPixels(const QRectF& box) const;
    QRectF snapped(const QRectF& box) const;
    GlyphAtlas& atlasOf(Weight weight);

    Theme m_theme;
    qreal m_scale;
    /// Text for SVG and PDF is measured large, where hinting does not distort it.
    qreal m_textScale;
    std::optional<GlyphAtlas::Target> m_pixels;
    QRect m_bounds;
    QPainter m_painter;
    std::array<GlyphAtlas*, 2> m_atlases{};
};

/// The width of a label in the theme's font, for layout that has no canvas yet. It allows for any scale.
qreal textWidth(const Theme& theme, std::string_view text);

/// Draws a path with an arrowhead at its end. The pen's colour fills the head.
void drawArrow(QPainter& painter, const QPainterPath& path, const QPen& pen);

} // namespace npuscope
