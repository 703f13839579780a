#include "widgets/panes/analysis/charts.h"

#include "core/base/translation.h"
#include "widgets/render/canvas.h"
#include "widgets/render/idle_colours.h"

#include <QPainterPath>

namespace npuscope {
namespace {

using analysis::Breakdown;

constexpr int usualWidth = 800;
constexpr qreal chartMargin = 8;
constexpr qreal swatchWidth = 14;

QColor colourOf(Breakdown::Kind kind, const Theme& theme) {
    switch (kind) {
    case Breakdown::Kind::Work: return 0x3d9c7e;
    case Breakdown::Kind::Communication: return 0xcc79a7;
    case Breakdown::Kind::DataWait: return dataWaitColour(theme);
    case Breakdown::Kind::LaneWait: return scheduleWaitColour(theme);
    case Breakdown::Kind::Free: return theme.gap;
    }
    std::unreachable();
}

Ticks lengthOf(const Breakdown& bar) {
    Ticks length = 0;
    for (const Breakdown::Part& part : bar.parts)
        length += part.time;
    return length;
}

struct KeyEntry {
    QRectF box;
    std::string label;
    Breakdown::Kind kind;
};

qreal barPitch(const Theme& theme) {
    return 2 * theme.lineHeight() + 8;
}

/// Below the bars, in as many lines as it takes. A part that no bar has is left out.
std::vector<KeyEntry> layOutKey(std::span<const Breakdown> bars, const TimeFormat& format, const Theme& theme,
                                qreal width) {
    std::vector<KeyEntry> key;
    QPointF next(chartMargin, chartMargin + barPitch(theme) * static_cast<qreal>(bars.size()));
    for (std::size_t index = 0; !bars.empty() && index < bars.front().parts.size(); ++index) {
        if (std::ranges::all_of(bars, [index](const Breakdown& bar) { return bar.parts[index].time == 0; }))
            continue;
        const auto& [name, kind, time] = bars.front().parts[index];
        const std::string label = bars.size() == 1 ? name + " " + format.brief(time) : name;
        const QSizeF size(swatchWidth + textWidth(theme, label), theme.lineHeight() + 2);
        if (next.x() > chartMargin && next.x() + size.width() > width - chartMargin)
            next = {chartMargin, next.y() + size.height()};
        key.push_back({QRectF(next, size), label, kind});
        next.rx() += size.width() + chartMargin;
    }
    return key;
}

void paintBar(Canvas& canvas, const Breakdown& bar, const QRectF& box, Ticks longest, const TimeFormat& format) {
    const Theme& theme = canvas.theme();
    const QRectF title(box.topLeft(), QSizeF(box.width(), theme.lineHeight()));
    const qreal taken = canvas.text(title, format.brief(lengthOf(bar)), theme.faintText.rgb(), Qt::AlignRight);
    canvas.text(title.adjusted(0, 0, -taken - chartMargin, 0), bar.title, theme.text.rgb());
    qreal left = box.left();
    for (const auto& [name, kind, time] : bar.parts) {
        if (time <= 0)
            continue;
        const QRectF piece(left, title.bottom() + 1,
                           box.width() * static_cast<double>(time) / static_cast<double>(longest),
                           theme.lineHeight() + 3);
        left = piece.right();
        canvas.fill(piece, colourOf(kind, theme));
        if (const std::string share = analysis::percentOf(time, lengthOf(bar));
            canvas.widthOf(share) + 4 < piece.width())
            canvas.text(piece, share, textColourOn(colourOf(kind, theme).rgb()), Qt::AlignHCenter);
    }
}

void paintReadyTasks(Canvas& canvas, const analysis::RunAnalysis& run, const TimeFormat& format, QSize size) {
    const Theme& theme = canvas.theme();
    const qreal line = theme.lineHeight();
    double highest = 1;
    for (const analysis::CoreUse& use : run.cores)
        highest = std::max(highest, std::ceil(std::ranges::max(use.readyTasks)));
    const std::string top = withThousands(std::llround(highest));
    const QRectF plot(QPointF(2 * chartMargin + canvas.widthOf(top), line + chartMargin),
                      QPointF(size.width() - chartMargin, size.height() - line - 3));
    const QRgb faint = theme.faintText.rgb();
    canvas.fill({plot.topLeft(), QSizeF(plot.width(), 1)}, theme.line);
    canvas.fill({plot.bottomLeft(), QSizeF(plot.width(), 1)}, theme.gap);
    canvas.text({0, plot.top() - line / 2, plot.left() - 4, line}, top, faint, Qt::AlignRight);
    canvas.text({0, plot.bottom() - line / 2, plot.left() - 4, line}, "0", faint, Qt::AlignRight);
    const QRectF axis(plot.left(), plot.bottom() + 2, plot.width(), line);
    canvas.text(axis, format.timeAt(run.scope.span().start), faint);
    canvas.text(axis, format.timeAt(run.scope.span().end), faint, Qt::AlignRight);

    QRectF heading(plot.left(), 2, plot.width(), line);
    const auto addWords = [&](std::string_view words, QRgb colour) {
        heading.setLeft(heading.left() + chartMargin + canvas.text(heading, words, colour));
    };
    addWords(Tr::translate("Tasks that are ready and have not started:"), theme.text.rgb());
    const std::array colours{theme.accent, theme.marker, theme.faintText};
    for (const analysis::CoreUse& use : run.cores) {
        const QColor& colour = colours[std::to_underlying(use.kind)];
        addWords(analysis::coreWord(use.kind), colour.rgb());
        QPolygonF points;
        const qreal step = plot.width() / static_cast<qreal>(use.readyTasks.size());
        for (const auto [bin, count] : std::views::enumerate(use.readyTasks))
            points << QPointF(plot.left() + (static_cast<qreal>(bin) + 0.5) * step,
                              plot.bottom() - plot.height() * count / highest);
        canvas.painter().setPen(QPen(colour, 1.5));
        canvas.painter().drawPolyline(points);
    }
}

} // namespace

Picture breakdownChart(std::vector<Breakdown> bars, const TimeFormat& format) {
    const auto shared = std::make_shared<const std::vector<Breakdown>>(std::move(bars));
    return {[shared, format](const Theme& theme, std::optional<int> wanted) {
                const int width = wanted.value_or(usualWidth);
                const auto key = layOutKey(*shared, format, theme, width);
                return QSize(width, key.empty() ? 0 : qCeil(key.back().box.bottom() + 2));
            },
            [shared, format](Canvas& canvas, QSize size) {
                const Theme& theme = canvas.theme();
                Ticks longest = 1;
                for (const Breakdown& bar : *shared)
                    longest = std::max(longest, lengthOf(bar));
                QRectF box(chartMargin, chartMargin, size.width() - 2 * chartMargin, barPitch(theme));
                for (const Breakdown& bar : *shared) {
                    paintBar(canvas, bar, box, longest, format);
                    box.translate(0, box.height());
                }
                for (const auto& [place, label, kind] : layOutKey(*shared, format, theme, size.width())) {
                    canvas.fill({place.left(), place.center().y() - 5, 10, 10}, colourOf(kind, theme));
                    canvas.text(place.adjusted(swatchWidth, 0, 0, 0), label, theme.text.rgb());
                }
            }};
}

Picture readyChart(const analysis::RunAnalysisPtr& run, const TimeFormat& format) {
    return {[](const Theme& theme, std::optional<int> width) {
                return QSize(width.value_or(usualWidth), 8 * theme.lineHeight());
            },
            [run, format](Canvas& canvas, QSize size) { paintReadyTasks(canvas, *run, format, size); }};
}

PictureView::PictureView(QWidget* parent) : QWidget(parent) {
    hide();
}

void PictureView::setPicture(std::optional<Picture> picture) {
    m_picture = std::move(picture);
    setVisible(m_picture.has_value());
    fitHeight();
    update();
}

void PictureView::paintEvent(QPaintEvent*) {
    if (!m_picture)
        return;
    const Theme theme = Theme::of(palette(), font());
    QImage image(size() * devicePixelRatioF(), QImage::Format_RGB32);
    image.setDevicePixelRatio(devicePixelRatioF());
    image.fill(theme.background);
    {
        Canvas canvas(image, theme);
        m_picture->paint(canvas, size());
    }
    QPainter(this).drawImage(0, 0, image);
}

void PictureView::resizeEvent(QResizeEvent*) {
    fitHeight();
}

void PictureView::fitHeight() {
    if (m_picture)
        setFixedHeight(m_picture->naturalSize(Theme::of(palette(), font()), width()).height());
}

} // namespace npuscope
