#include "widgets/panes/analysis/report.h"

#include "core/analysis/run/sections.h"
#include "core/analysis/statistics/trace_summary.h"
#include "core/base/shown_name.h"
#include "core/base/translation.h"
#include "core/export/html_page.h"
#include "core/io/atomic_write.h"
#include "core/model/limitations.h"
#include "widgets/panes/analysis/charts.h"
#include "widgets/panes/gantt/gantt_painter.h"
#include "widgets/state/analysis_overlay.h"

#include <QBuffer>

namespace npuscope {
namespace {

using namespace analysis;

constexpr int pageWidth = 1200;
constexpr int tallestPicture = 1600;
constexpr std::size_t mostRows = 15;

Result<> addPicture(HtmlPage& page, const Picture& picture, const Theme& theme, const std::string& description) {
    const int height = picture.naturalSize(theme, pageWidth).height();
    if (height == 0)
        return {};
    const PictureOptions options{pageWidth, height > tallestPicture ? std::optional(tallestPicture) : std::nullopt, 1.5,
                                 theme};
    return renderPicture(picture, options).transform([&](const QImage& image) {
        QBuffer png;
        image.save(&png, "png");
        page.picture(std::string_view(png.data().constData(), png.data().size()), pageWidth, description);
    });
}

/// The devices' windows, or else the span.
TimeRange rangeToShow(const RunAnalysis& run) {
    TimeRange range = run.overlap.empty() ? run.scope.span() : run.overlap.front().window;
    for (const Overlap& row : run.overlap)
        range = range.unitedWith(row.window);
    return range;
}

} // namespace

Result<> exportReport(View view, const RunAnalysisPtr& run, const QFont& font, const std::filesystem::path& path,
                      const JobContext& job) {
    const Theme theme = Theme::of(lightPalette(), font);
    const TimeFormat format = view.format();
    const Summary summary = summariseRun(run, format);
    const Document& document = *run->scope.document();
    const std::string name = document.paths.empty() ? std::string() : getRelativeName({}, document.paths.front());
    HtmlPage page(run->scope.isWhole() ? name : std::format("{}, {}", name, run->scope.title()));
    page.note(Tr::translate("Analysed by npuscope. Time: {}.", describeClock(run->trace().clock())));
    for (const std::string& limitation : describeLimitations(document))
        page.warning(limitation);
    page.paragraph(summary.headline);
    RETURN_IF_FAILED(
        addPicture(page, breakdownChart(summary.chart, format), theme, Tr::translate("Where the time went")));
    std::vector<HtmlPage::Item> items;
    items.reserve(summary.advice.size());
    for (const Advice& advice : summary.advice)
        items.push_back({advice.title, advice.text,
                         std::string(std::ranges::find(sectionKinds(), advice.topic, &SectionKind::topic)->key)});
    page.numberedList(items);
    page.note(summary.caveat);

    page.heading(Tr::translate("Timeline"));
    view.viewport = Viewport::around(rangeToShow(*run), 0.01);
    view.scroll = 0;
    view.area.reset();
    view.selection.reset();
    view.measuredTo.reset();
    view.spotlight.reset();
    view.matches.reset();
    using enum AnalysisOverlay::PathShown;
    view.annexes.put(std::make_shared<const AnalysisOverlay>(run, true, run->scope.isTimed() ? Observed : Static));
    RETURN_IF_FAILED(addPicture(page, ganttPicture(view, tallestPicture), theme,
                                Tr::translate("The timeline, with the critical path and idle causes")));

    for (const SectionKind& kind : sectionKinds()) {
        const Section section = kind.isBrief ? makeSection(kind, run, format) : Section();
        if (section.table.rowCount == 0)
            continue;
        page.heading(translated(kind.title), kind.key);
        page.note(section.caption);
        page.table(section.table, format, mostRows);
        if (kind.topic == Topic::Cores && !run->cores.front().readyTasks.empty())
            RETURN_IF_FAILED(addPicture(page, readyChart(run, format), theme, Tr::translate("Ready tasks over time")));
    }
    return job.isCancelled() ? cancelled() : writeAtomically(path, std::move(page).finish());
}

} // namespace npuscope
