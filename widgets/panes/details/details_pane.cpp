#include "widgets/panes/details/details_pane.h"

#include "core/analysis/selection/neighbors.h"
#include "core/analysis/statistics/trace_summary.h"
#include "core/base/shown_name.h"
#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/kernel/kernel.h"
#include "widgets/render/text_picture.h"
#include "widgets/state/analysis_overlay.h"
#include "widgets/state/navigation.h"
#include "widgets/state/task_text.h"

#include <QBoxLayout>
#include <QTextBrowser>

namespace npuscope {
namespace {

constexpr std::size_t mostLinks = 30;
constexpr std::size_t mostAttributes = 500;
constexpr qsizetype longestValue = 8000;

QString section(const QString& title, const QString& body) {
    return body.isEmpty()
               ? body
               : QStringLiteral("<p style='margin-top:10px; margin-bottom:2px'><b>%1</b></p>%2").arg(title, body);
}

QString table(const QString& rows) {
    return rows.isEmpty() ? rows : "<table>" + rows + "</table>";
}

QString line(const QString& html, const QString& aside = {}) {
    return QStringLiteral("<p style='margin:0 0 2px 0'>%1 <span style='color:#858585'>%2</span></p>").arg(html, aside);
}

QString linkTo(const Trace& trace, TaskId task, const QString& text = {}) {
    return QStringLiteral("<a href='%1' style='text-decoration:none'>%2</a>")
        .arg(QString::number(indexOf(task)), text.isEmpty() ? escaped(trace.nameOf(task), 80) : text);
}

QString edgeLines(const View& view, TaskId task, Direction direction) {
    const Trace& trace = view.trace();
    std::vector<std::pair<const Edge*, TaskId>> ends;
    trace.edges().forEachAt(task, direction, [&](const Edge& edge, TaskId other) { ends.emplace_back(&edge, other); });
    // What ended last is what held the task up.
    const auto shown = std::span(ends).first(std::min(ends.size(), mostLinks));
    std::ranges::partial_sort(ends, ends.begin() + std::ssize(shown), {}, [&](const auto& end) {
        return direction == Direction::Incoming ? -trace.task(end.second).end : trace.task(end.second).start;
    });
    QString lines;
    for (const auto& [edge, other] : shown) {
        const auto lane = trace.laneOf(other);
        QStringList aside{lane ? escaped(trace.lane(*lane).name) : Tr::tr("not timed")};
        if (edge->kind != EdgeKind::Dependency || edge->label != StringId{})
            aside << escaped(edge->label == StringId{} ? shownName(edge->kind) : std::string(trace.text(edge->label)));
        if (edge->certainty != Certainty::Stated)
            aside << qText(nameOf(edge->certainty));
        lines += line(linkTo(trace, other), aside.join(", "));
    }
    return ends.size() > mostLinks ? lines + line({}, Tr::tr("and %1 more").arg(ends.size() - mostLinks)) : lines;
}

QString priceRows(const Price& price) {
    QString rows;
    if (price.size)
        rows += fieldRow(Tr::tr("Size"), qText(withThousands(*price.size)) + ' ' + qText(shownName(price.sizeUnit)));
    if (price.rate)
        rows +=
            fieldRow(Tr::tr("Rate"), (price.sizeUnit == CurveAxis::Macs ? Tr::tr("%1 ops/cycle") : Tr::tr("%1 B/cycle"))
                                         .arg(*price.rate, 0, 'f', 1));
    rows += price.cycles ? fieldRow(Tr::tr("Cycles"), qText(withThousands(*price.cycles)))
                         : fieldRow(Tr::tr("No price"), escaped(price.errorReason));
    for (const std::string& note : price.notes)
        rows += fieldRow(Tr::tr("Note"), escaped(translated(note)));
    return rows;
}

QString describeTask(const View& view, TaskId task) {
    const Trace& trace = view.trace();
    QString rows = timingRows(view, task) + slackRow(view, task);
    if (const auto parent = trace.parentOf(task))
        rows += fieldRow(Tr::tr("Inside"), linkTo(trace, *parent));
    if (const auto distance = navigation::measuredDistance(view))
        rows +=
            fieldRow(distance->isOverlap ? Tr::tr("Start to start") : Tr::tr("Distance"),
                     Tr::tr("%1 to %2")
                         .arg(qText(view.format().exact(distance->range.length())), linkTo(trace, *view.measuredTo)));
    QString html =
        QStringLiteral("<p style='margin-bottom:4px'><b>%1</b></p>").arg(escaped(trace.nameOf(task), longestValue)) +
        table(rows);
    if (const auto release = releaserOf(trace, task))
        html += line(linkTo(trace, *release, Tr::tr("Jump to what released this")));

    if (view.document->kernel)
        html += section(Tr::tr("Ideal cost"),
                        table(priceRows(view.document->kernel->prices[indexOf(trace.task(task).record)])));
    QString attributes;
    for (const auto& [key, value] : trace.attributesOf(task) | std::views::take(mostAttributes))
        attributes += fieldRow(escaped(key), escaped(toText(value), longestValue).replace('\n', "<br>"));
    return html + section(Tr::tr("Attributes"), table(attributes)) +
           section(Tr::tr("Waited for"), edgeLines(view, task, Direction::Incoming)) +
           section(Tr::tr("Leads to"), edgeLines(view, task, Direction::Outgoing));
}

/// The file's name, behind the folder that tells it from a namesake, as each rank's file has.
std::string shortNameAmong(const Source& source, std::span<const Source> all) {
    const std::filesystem::path path = source.name;
    for (const Source& other : all) {
        const std::filesystem::path namesake = other.name;
        if (namesake != path && namesake.filename() == path.filename())
            if (const auto folder = std::ranges::mismatch(path, namesake).in1; std::next(folder) != path.end())
                return *folder / (std::next(folder, 2) == path.end() ? path.filename() : "…" / path.filename());
    }
    return path.filename();
}

QString describeTrace(const View& view) {
    const Trace& trace = view.trace();
    QString rows = fieldRow(Tr::tr("Time"), qText(describeClock(trace.clock())));
    rows += fieldRow(Tr::tr("Span"), (isLowerBound(*view.document) ? Tr::tr("at least %1") : QStringLiteral("%1"))
                                         .arg(qText(view.format().exact(trace.span().length()))));
    if (const auto share = coreUtilisation(summariseWork(trace, isCore)))
        rows += fieldRow(Tr::tr("Cores busy"),
                         Tr::tr("%1% of the span, over those with a task").arg(100 * *share, 0, 'f', 1));
    for (const EdgeKind kind : allEdgeKinds)
        if (const std::size_t count = trace.edges().count(kind); count > 0)
            rows += fieldRow(Tr::tr("Edges"),
                             qText(withThousands(static_cast<std::int64_t>(count))) + ' ' + qText(shownName(kind)));
    QString sources;
    const auto listed = view.document->sources | std::views::take(mostLinks);
    for (const Source& source : listed)
        sources += line(escaped(shortNameAmong(source, listed)), qText(source.format));
    return line({}, Tr::tr("Click a task to see its details.")) + section(Tr::tr("This trace"), table(rows)) +
           section(Tr::tr("Read from"), sources);
}

} // namespace

DetailsPane::DetailsPane(ViewState& state, QWidget* parent)
    : Pane(parent), m_state(state), m_text(new QTextBrowser(this)) {
    m_text->setOpenLinks(false);
    m_text->setFrameShape(QFrame::NoFrame);
    m_text->setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    m_text->setAccessibleName(Tr::tr("Details"));
    m_text->document()->setDocumentMargin(8);
    setLayout(new QVBoxLayout);
    layout()->setContentsMargins({});
    layout()->addWidget(m_text);

    connect(m_text, &QTextBrowser::anchorClicked, this,
            [this](const QUrl& link) { m_state.reveal(TaskId{link.toString().toUInt()}); });
    state.watch(this, Change::Selection | Change::Options | Change::Annexes, [this] {
        const View& view = m_state.view();
        if (!view.document)
            m_text->setHtml(line({}, Tr::tr("The selected task's times, attributes and neighbours appear here.")));
        else
            m_text->setHtml(view.selection ? describeTask(view, *view.selection) : describeTrace(view));
    });
}

Picture DetailsPane::picture() {
    return makeTextPicture(*m_text);
}

} // namespace npuscope
