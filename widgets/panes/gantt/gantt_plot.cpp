#include "widgets/panes/gantt/gantt_plot.h"

#include "widgets/panes/gantt/gantt_painter.h"
#include "widgets/render/custom_plot.h"

namespace npuscope {
namespace {

/// The whole Gantt as one plottable. It paints by pixels into a frame that it keeps, so a hover only copies.
/// It does not use the plot's axes, whose doubles cannot hold epoch nanoseconds.
class GanttPlottable final : public QCPAbstractPlottable {
public:
    GanttPlottable(QCustomPlot& plot, const View& view) : QCPAbstractPlottable(plot.xAxis, plot.yAxis), m_view(view) {
        setAntialiased(false);
    }

    void invalidate() { m_isStale = true; }

    double selectTest(const QPointF& point, bool, QVariant*) const override {
        return m_view.document && geometryIn(*mParentPlot, m_view).taskAt(point) ? 0 : -1;
    }
    QCPRange getKeyRange(bool& found, QCP::SignDomain) const override { return unitRange(found); }
    QCPRange getValueRange(bool& found, QCP::SignDomain, const QCPRange&) const override { return unitRange(found); }

protected:
    /// QCustomPlot moves the clip up by a pixel, which would leave the last line unpainted.
    QRect clipRect() const override { return mParentPlot->viewport().adjusted(0, 0, 0, 1); }
    void drawLegendIcon(QCPPainter*, const QRectF&) const override {}

    void draw(QCPPainter* painter) override {
        const Theme theme = Theme::of(mParentPlot->palette(), mParentPlot->font());
        if (!m_view.document) {
            painter->fillRect(clipRect(), theme.background);
            return;
        }
        const GanttGeometry geometry = geometryIn(*mParentPlot, m_view);
        const qreal scale = mParentPlot->devicePixelRatioF();
        if (const QSize size = mParentPlot->size() * scale;
            m_frame.size() != size || m_frame.devicePixelRatio() != scale) {
            m_frame = QImage(size, QImage::Format_RGB32);
            m_frame.setDevicePixelRatio(scale);
            m_isStale = true;
        }
        if (std::exchange(m_isStale, false)) {
            Canvas canvas(m_frame, theme);
            paintGantt({canvas, m_view, geometry});
        }
        painter->drawImage(0, 0, m_frame);
        if (const auto box = m_view.hover ? geometry.boxOf(*m_view.hover) : std::nullopt) {
            painter->setClipRect(geometry.bars, Qt::IntersectClip);
            painter->setPen(theme.text);
            painter->drawRect((*box & geometry.bars.adjusted(-1, -1, 1, 1)).adjusted(0, 0, -1, -1));
        }
    }

private:
    static QCPRange unitRange(bool& found) {
        found = true;
        return {0, 1};
    }

    const View& m_view;
    QImage m_frame;
    bool m_isStale = true;
};

/// Draws straight to the window. QCustomPlot's own layer buffers would cost two more passes over every pixel.
class GanttPlot final : public QCustomPlot {
public:
    GanttPlot(ViewState& state, QWidget* parent)
        : QCustomPlot(parent), m_view(state.view()), m_gantt(new GanttPlottable(*this, m_view)) {
        setAttribute(Qt::WA_TransparentForMouseEvents);
        setAttribute(Qt::WA_OpaquePaintEvent);
        setFocusPolicy(Qt::NoFocus);
        xAxis->setVisible(false);
        yAxis->setVisible(false);
        state.watch(this, Changes(Change::Everything) & ~Changes(Change::Hover), [this] { repaintAll(); });
        state.watch(this, Change::Hover, [this] { repaintHover(); });
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QCPPainter painter(this);
        draw(&painter);
    }
    void resizeEvent(QResizeEvent*) override {
        setViewport(rect());
        repaintAll();
    }
    void changeEvent(QEvent* event) override {
        if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange)
            repaintAll();
        QCustomPlot::changeEvent(event);
    }

private:
    void repaintAll() {
        m_gantt->invalidate();
        m_hoverBox = hoverBox();
        update();
    }
    void repaintHover() {
        update(std::exchange(m_hoverBox, hoverBox()));
        update(m_hoverBox);
    }
    QRect hoverBox() const {
        return m_view.hover ? geometryIn(*this, m_view)
                                  .boxOf(*m_view.hover)
                                  .value_or(QRectF())
                                  .toAlignedRect()
                                  .adjusted(-2, -2, 2, 2)
                            : QRect();
    }

    const View& m_view;
    /// Owned by the plot.
    GanttPlottable* m_gantt;
    QRect m_hoverBox;
};

} // namespace

QWidget* makeGanttPlot(ViewState& state, QWidget* parent) {
    return new GanttPlot(state, parent);
}

GanttGeometry geometryIn(const QWidget& widget, const View& view) {
    return {view, widget.size(), Theme::of(widget.palette(), widget.font()), view.options.showsLegend ? 1 : 0};
}

} // namespace npuscope
