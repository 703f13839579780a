#include "widgets/panes/gantt/overview_strip.h"

#include "widgets/render/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace npuscope {
namespace {

constexpr qreal grip = 4;

} // namespace

OverviewStrip::OverviewStrip(ViewState& state, QWidget* parent) : QWidget(parent), m_state(state) {
    setFixedHeight(fontMetrics().height() + 12);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setAccessibleName(tr("Overview"));
    setToolTip(tr("How busy the whole run is. Drag the frame to pan, or drag elsewhere to zoom."));
    state.watch(this, Change::Document, [this] { m_profile = {}; });
    state.watch(this, Change::Viewport | Change::Markers, [this] { update(); });
}

QRectF OverviewStrip::handle() const {
    const TimeRange range = m_state.view().viewport.range();
    const qreal left = std::clamp(whole().shareOf(range.start) * width(), 0.0, width() - grip);
    return {left, 0, std::clamp(whole().shareOf(range.end) * width() - left, grip, width() - left), 1.0 * height()};
}

void OverviewStrip::paintEvent(QPaintEvent*) {
    const Theme theme = Theme::of(palette(), font());
    QPainter painter(this);
    if (!m_state.isOpen()) {
        painter.fillRect(rect(), theme.panel);
        return;
    }
    if (m_profile.size() != size() * devicePixelRatioF() || m_profile.pixel(0, 0) != theme.background.rgb())
        drawProfile();
    painter.drawImage(0, 0, m_profile);
    for (const Marker& marker : m_state.view().markers)
        painter.fillRect(QRectF(std::clamp(whole().shareOf(marker.range.start), -1.0, 2.0) * width(), 0, 2, 7),
                         theme.marker);

    const QRectF frame = handle();
    QColor veil = theme.gap;
    veil.setAlpha(150);
    painter.fillRect(QRectF(0, 0, frame.left(), height()), veil);
    painter.fillRect(QRectF(frame.right(), 0, width() - frame.right(), height()), veil);
    painter.setPen(theme.accent);
    painter.drawRect(frame.adjusted(0, 0, -1, -1));
}

void OverviewStrip::drawProfile() {
    const Theme theme = Theme::of(palette(), font());
    m_profile = QImage(size() * devicePixelRatioF(), QImage::Format_RGB32);
    m_profile.fill(theme.background);
    const std::span<const float> busy = m_state.view().index->overview();
    const float peak = std::max(std::ranges::max(busy), 1e-6F);
    const auto columns = static_cast<std::size_t>(m_profile.width());
    QPainter painter(&m_profile);
    for (std::size_t x = 0; x < columns; ++x) {
        const std::size_t first = x * busy.size() / columns;
        const float level =
            std::ranges::max(busy.subspan(first, std::max<std::size_t>(1, (x + 1) * busy.size() / columns - first)));
        const int barHeight = qCeil(level / peak * static_cast<float>(m_profile.height() - 4));
        painter.fillRect(static_cast<int>(x), m_profile.height() - 1 - barHeight, 1, barHeight,
                         QColor(mixed(theme.background.rgb(), theme.accent.rgb(), 120)));
    }
    painter.end();
    m_profile.setDevicePixelRatio(devicePixelRatioF());
}

OverviewStrip::Drag OverviewStrip::dragFrom(qreal x) const {
    const QRectF frame = handle();
    const TimeRange range = m_state.view().viewport.range();
    const bool hasEdges = frame.width() > 4 * grip;
    if (hasEdges && std::abs(x - frame.left()) <= grip)
        return {x, x, range.end};
    if (hasEdges && std::abs(x - frame.right()) <= grip)
        return {x, x, range.start};
    const bool isOnHandle = x >= frame.left() - grip && x <= frame.right() + grip && frame.width() < width();
    return {x, x, isOnHandle ? std::nullopt : std::optional(whole().timeAt(x / width()))};
}

void OverviewStrip::mousePressEvent(QMouseEvent* event) {
    if (m_state.isOpen() && event->button() == Qt::LeftButton)
        m_drag = dragFrom(event->position().x());
}

void OverviewStrip::mouseMoveEvent(QMouseEvent* event) {
    if (!m_state.isOpen())
        return;
    const qreal x = event->position().x();
    if (!m_drag) {
        setCursor(dragFrom(x).fixedEnd ? Qt::SizeHorCursor : Qt::OpenHandCursor);
        return;
    }
    if (m_drag->lastX == m_drag->startX && std::abs(x - m_drag->startX) < grip)
        return;
    const Viewport& viewport = m_state.view().viewport;
    const Ticks time = whole().timeAt(x / width());
    const qreal moved = x - std::exchange(m_drag->lastX, x);
    m_state.setViewport(m_drag->fixedEnd
                            ? Viewport::around({std::min(time, *m_drag->fixedEnd), std::max(time, *m_drag->fixedEnd)})
                            : viewport.panned(moved / width() * whole().length() / viewport.length()),
                        ViewState::Move::Gradual);
}

void OverviewStrip::mouseReleaseEvent(QMouseEvent* event) {
    if (const auto drag = std::exchange(m_drag, std::nullopt); drag && drag->lastX == drag->startX)
        m_state.setViewport(m_state.view().viewport.centredOn(whole().timeAt(event->position().x() / width())),
                            ViewState::Move::Jump);
}

} // namespace npuscope
