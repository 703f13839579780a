#include "widgets/panes/collective/heat_map.h"

#include "core/base/text.h"
#include "widgets/state/resting_tooltip.h"
#include "widgets/state/task_text.h"

#include <QMouseEvent>

#include <format>

namespace npuscope::hccl {
namespace {

constexpr double widestSquare = 72;
constexpr double heatMapMargin = 4;

std::string bytesText(double bytes) {
    constexpr std::array units{"B", "kB", "MB", "GB", "TB"};
    std::size_t unit = 0;
    for (; bytes >= 999.5 && unit + 1 < units.size(); ++unit)
        bytes /= 1000;
    return std::format("{:.3g} {}", bytes, units[unit]);
}

std::string valueText(double value, HeatGrid::Measure measure, bool hasRoomForUnit = true) {
    if (measure == HeatGrid::Measure::Bytes)
        return bytesText(value);
    return std::format("{:.{}f}{}", value, value < 100 ? 1 : 0, hasRoomForUnit ? " GB/s" : "");
}

QRgb shadeOf(double share, const Theme& theme) {
    return mixed(theme.background.rgb(), theme.accent.rgb(),
                 static_cast<unsigned>(24 + 232 * std::clamp(share, 0.0, 1.0)));
}

void paintScale(Canvas& canvas, const QRectF& line, const std::string& highest) {
    constexpr int shades = 8;
    constexpr double shadeWidth = 8;
    const Theme& theme = canvas.theme();
    QRectF rest = line;
    rest.setLeft(rest.left() + canvas.text(rest, "0", theme.faintText.rgb()) + heatMapMargin);
    for (int shade = 0; shade < shades; ++shade) {
        canvas.fill({rest.left(), rest.top() + 3, shadeWidth, rest.height() - 6},
                    shadeOf(shade / (shades - 1.0), theme));
        rest.setLeft(rest.left() + shadeWidth);
    }
    canvas.text(rest.adjusted(heatMapMargin, 0, 0, 0), highest, theme.faintText.rgb());
}

} // namespace

std::optional<double> HeatGrid::Square::valueOf(Measure measure) const {
    if (measure == Measure::Bytes)
        return bytes;
    return transitNs > 0 ? std::optional(bytes / transitNs) : std::nullopt;
}

HeatGrid::HeatGrid(const Communication& communication) {
    const std::vector<Communication::Link>& links = communication.links;
    for (const Communication::Link& link : links)
        m_ranks.append_range(std::array{link.source, link.target.value_or(link.source)});
    std::ranges::sort(m_ranks);
    m_ranks.erase(std::ranges::unique(m_ranks).begin(), m_ranks.end());
    const auto placeOf = [this](std::int64_t rank) -> std::size_t {
        return std::ranges::lower_bound(m_ranks, rank) - m_ranks.begin();
    };
    for (std::size_t index = 0; index < links.size(); ++index) {
        const Communication::Link& link = links[index];
        if (!link.target)
            continue;
        const std::pair place(placeOf(link.source), placeOf(*link.target));
        Square& square =
            m_squares.try_emplace(place, Square{place.first, place.second, 0, 0, false, index}).first->second;
        square.bytes += link.bytes;
        square.transitNs += static_cast<double>(link.transitNs);
        square.isSlow = square.isSlow || link.isSlow();
        square.link = link.bytes > links[square.link].bytes ? index : square.link;
    }
}

QRectF HeatGrid::boxOf(const Square& square, QSize size, const Theme& theme) const {
    const QRectF grid = gridBox(size, theme);
    const QSizeF cell = grid.size() / static_cast<double>(m_ranks.size());
    return {grid.topLeft() + QPointF(cell.width() * static_cast<double>(square.column),
                                     cell.height() * static_cast<double>(square.row)),
            cell};
}

const HeatGrid::Square* HeatGrid::squareAt(QPointF point, QSize size, const Theme& theme) const {
    const QRectF grid = gridBox(size, theme);
    const auto placeAt = [this](double share) {
        return static_cast<std::size_t>(share * static_cast<double>(m_ranks.size()));
    };
    if (!grid.contains(point))
        return nullptr;
    return find(placeAt((point.y() - grid.top()) / grid.height()), placeAt((point.x() - grid.left()) / grid.width()));
}

const HeatGrid::Square* HeatGrid::find(std::size_t row, std::size_t column) const {
    const auto found = m_squares.find({row, column});
    return found == m_squares.end() ? nullptr : &found->second;
}

void HeatGrid::paint(Canvas& canvas, QSize size, Measure measure) const {
    const Theme& theme = canvas.theme();
    canvas.fill(QRectF({}, size), theme.background);
    if (m_ranks.empty())
        return;
    const QRectF grid = gridBox(size, theme);
    paintAxes(canvas, grid);
    // Copies within a rank are many times as fast, and would leave all links one shade.
    double highest = 0;
    for (const Square& square : m_squares | std::views::values)
        highest = std::max(highest, square.row == square.column ? 0 : square.valueOf(measure).value_or(0));
    for (const Square& square : m_squares | std::views::values) {
        const bool isLatency = measure == Measure::Bandwidth && square.bytes < Communication::leastComparedBytes;
        const auto value = isLatency ? std::nullopt : square.valueOf(measure);
        QRectF box = boxOf(square, size, theme);
        box = box.height() > 6 ? box.adjusted(1, 1, 0, 0) : QRectF(box.topLeft(), box.size().expandedTo({1, 1}));
        const QRgb shade = square.row == square.column || !value || highest == 0 ? theme.panel.rgb()
                                                                                 : shadeOf(*value / highest, theme);
        canvas.fill(box, square.isSlow ? theme.alarm : QColor(shade));
        if (square.isSlow && box.height() > 8)
            canvas.fill(box.adjusted(2, 2, -2, -2), shade);
        if (box.height() < theme.font.pixelSize())
            continue;
        if (const std::string text = value ? valueText(*value, measure, false) : "–";
            canvas.widthOf(text) < box.width())
            canvas.text(box, text, textColourOn(shade), Qt::AlignHCenter);
    }
    paintScale(canvas,
               {grid.left(), grid.bottom() + 2, size.width() - grid.left(), static_cast<double>(theme.lineHeight())},
               valueText(highest, measure));
}

QRectF HeatGrid::gridBox(QSize size, const Theme& theme) const {
    const double line = theme.lineHeight();
    const double left =
        heatMapMargin +
        textWidth(theme, m_ranks.empty() ? "" : (HeatMap::tr("from %1").arg(m_ranks.back()) + ' ').toStdString());
    const auto count = static_cast<double>(m_ranks.size());
    return {left, line + 2, std::clamp(size.width() - left - heatMapMargin, 1.0, std::max(1.0, count * widestSquare)),
            std::clamp(size.height() - 2 * line - 2 * heatMapMargin, 1.0, std::max(1.0, count * widestSquare / 2))};
}

void HeatGrid::paintAxes(Canvas& canvas, const QRectF& grid) const {
    const Theme& theme = canvas.theme();
    const double line = theme.lineHeight();
    const QSizeF cell = grid.size() / static_cast<double>(m_ranks.size());
    const double labelWidth = canvas.widthOf(HeatMap::tr("to %1").arg(m_ranks.back()).toStdString()) + heatMapMargin;
    const auto rowStride = static_cast<std::size_t>(std::ceil(theme.font.pixelSize() / cell.height()));
    const auto columnStride = static_cast<std::size_t>(std::ceil(labelWidth / cell.width()));
    for (std::size_t place = 0; place < m_ranks.size(); ++place) {
        const double middle = static_cast<double>(place) + 0.5;
        const auto label = [&](const QString& first) {
            return place == 0 ? first.arg(m_ranks[place]).toStdString() : std::to_string(m_ranks[place]);
        };
        if (place % rowStride == 0)
            canvas.text({0, grid.top() + middle * cell.height() - line / 2, grid.left() - heatMapMargin, line},
                        label(HeatMap::tr("from %1")), theme.faintText.rgb(), Qt::AlignRight);
        if (place % columnStride == 0)
            canvas.text({grid.left() + middle * cell.width() - labelWidth / 2, 1, labelWidth, line},
                        label(HeatMap::tr("to %1")), theme.faintText.rgb(), Qt::AlignHCenter);
    }
    for (const QRectF& edge :
         {QRectF(grid.left(), grid.top(), grid.width(), 1), QRectF(grid.left(), grid.top(), 1, grid.height()),
          QRectF(grid.left(), grid.bottom(), grid.width(), 1), QRectF(grid.right(), grid.top(), 1, grid.height())})
        canvas.fill(edge, theme.line);
}

HeatMap::HeatMap() {
    setAccessibleName(tr("Heat map of the links"));
    setMouseTracking(true);
    setMinimumSize(160, 90);
}

void HeatMap::setGrid(std::shared_ptr<const HeatGrid> grid) {
    hideTooltip();
    m_grid = std::move(grid);
    update();
}

void HeatMap::setMeasure(HeatGrid::Measure measure) {
    m_measure = measure;
    update();
}

Picture HeatMap::picture() const {
    return {[count = static_cast<int>(m_grid->ranks().size())](const Theme&, std::optional<int> width) {
                return QSize(width.value_or(std::clamp(64 * count + 70, 300, 1600)),
                             std::clamp(32 * count + 50, 120, 1600));
            },
            [grid = m_grid, measure = m_measure](Canvas& canvas, QSize size) { grid->paint(canvas, size, measure); }};
}

void HeatMap::paintEvent(QPaintEvent*) {
    if (!m_grid)
        return;
    if (const auto image =
            renderPicture(picture(), {width(), height(), devicePixelRatioF(), Theme::of(palette(), font())}))
        QPainter(this).drawImage(rect(), *image);
}

void HeatMap::mouseMoveEvent(QMouseEvent* event) {
    showTooltipAtRest(*this, event->position(), [this, point = event->position()] {
        const HeatGrid::Square* const square = squareAt(point);
        if (!square)
            return QString();
        QString rows = fieldRow(tr("Bytes"), qText(bytesText(square->bytes)));
        if (const auto rate = square->valueOf(HeatGrid::Measure::Bandwidth))
            rows += fieldRow(square->isSlow ? tr("Bandwidth (slow)") : tr("Bandwidth"),
                             qText(valueText(*rate, HeatGrid::Measure::Bandwidth)));
        const auto ranks = m_grid->ranks();
        return tooltipOf(tr("Rank %1 to rank %2").arg(ranks[square->row]).arg(ranks[square->column]).toStdString(),
                         rows);
    });
}

void HeatMap::mousePressEvent(QMouseEvent* event) {
    if (const HeatGrid::Square* const square = squareAt(event->position()))
        Q_EMIT linkPicked(square->link);
}

void HeatMap::leaveEvent(QEvent*) {
    hideTooltip();
}

const HeatGrid::Square* HeatMap::squareAt(QPointF point) const {
    return m_grid ? m_grid->squareAt(point, size(), Theme::of(palette(), font())) : nullptr;
}

} // namespace npuscope::hccl
