#include "widgets/panes/gantt/ruler.h"

#include "core/analysis/critical_path/prediction_mark.h"
#include "core/analysis/statistics/trace_summary.h"
#include "core/base/shown_name.h"
#include "core/base/translation.h"

namespace npuscope {
namespace {

constexpr std::int64_t largestStep = 1'000'000'000'000'000'000;

std::int64_t roundDown(std::int64_t value, std::int64_t multiple) {
    return value - ((value % multiple) + multiple) % multiple;
}

} // namespace

Ruler::Ruler(const View& view, const GanttGeometry& geometry, const Theme& theme) {
    const TimeFormat format = view.format();
    const double stepsPerPixel = geometry.ticksPerPixel() * format.stepsPerTick();
    const double leastStep = 7.0 * theme.font.pixelSize() * stepsPerPixel;
    std::int64_t decade = 1;
    while (decade < largestStep && 5.0 * static_cast<double>(decade) < leastStep)
        decade *= 10;
    std::int64_t step = decade;
    for (const int factor : {2, 5})
        if (static_cast<double>(step) < leastStep && decade < largestStep)
            step = factor * decade;

    const TimeRange range = view.viewport.range();
    const auto stepsAt = [&](Ticks time) {
        return std::clamp(format.toSteps(time - format.origin()), -8 * largestStep, 8 * largestStep);
    };
    const std::int64_t first = roundDown(stepsAt(range.start), step);
    const std::int64_t last = stepsAt(range.end);
    const std::int64_t base = std::abs(first) / decade >= 10'000 ? roundDown(first, 1000 * decade) : 0;
    if (base != 0)
        m_base = format.exactSteps(base);
    for (std::int64_t steps = first; steps <= last; steps += step) {
        // A round time may lie between two ticks.
        const Ticks nearest = format.fromSteps(steps);
        m_positions.push_back(geometry.xOf(format.origin() + nearest) +
                              static_cast<double>(steps - format.toSteps(nearest)) / stepsPerPixel);
        m_labels.push_back(
            (base == 0 ? "" : "+") +
            format.rulerLabel(steps - base, std::max(std::abs(first - base), std::abs(last - base)) / 3));
    }
}

void Ruler::paint(const GanttFrame& frame) const {
    const auto& [canvas, view, geometry] = frame;
    const Theme& theme = canvas.theme();
    const QRectF whole = geometry.corner | geometry.ruler;
    canvas.setClip(whole);
    canvas.fill(whole, theme.panel);
    canvas.fill({0, whole.bottom() - 1, whole.width(), 1}, theme.line);
    for (const auto& [x, label] : std::views::zip(m_positions, m_labels)) {
        if (x < geometry.ruler.left() || x > geometry.ruler.right())
            continue;
        canvas.fill({x, 3, 1, whole.height() - 3}, theme.gap);
        if (const qreal width = canvas.widthOf(label); x + 4 + width < geometry.ruler.right())
            canvas.text({x + 4, 0, width + 1, geometry.ruler.height()}, label, theme.text.rgb());
    }

    const QRectF upper(6, 0, geometry.corner.width() - 10, geometry.ruler.height());
    const TimeFormat format = view.format();
    const std::string length = Tr::tr("%1 in view")
                                   .arg(QString::fromStdString(format.brief(std::llround(view.viewport.length()))))
                                   .toStdString();
    if (m_base.empty())
        canvas.text(upper, length, theme.text.rgb());
    else
        canvas.text(upper, m_base, theme.text.rgb(), Qt::AlignRight);
    const bool needsCoreClock = format.unit() == TimeUnit::Cycles && !format.clock().countsCoreCycles();
    const std::string clock = needsCoreClock ? Tr::tr("%1, cycles at %2")
                                                   .arg(QString::fromStdString(shownName(format.clock().kind)),
                                                        QString::fromStdString(formatFrequency(format.coreHertz())))
                                                   .toStdString()
                                             : describeClock(format.clock());
    const bool isPredicted = view.document->annexes.find<analysis::PredictionMark>() != nullptr;
    const std::string kind = isPredicted ? Tr::translate("predicted") : shownName(format.clock().kind);
    const std::string& time = isPredicted ? kind : clock;
    canvas.text(upper.translated(0, upper.height()), m_base.empty() ? time : length + ", " + kind,
                theme.faintText.rgb());
}

} // namespace npuscope
