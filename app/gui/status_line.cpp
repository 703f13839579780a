#include "app/gui/status_line.h"

#include "core/analysis/statistics/trace_summary.h"
#include "core/base/translation.h"
#include "widgets/state/task_text.h"

#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

namespace npuscope {
namespace {

QString summaryOf(const View& view) {
    const Trace& trace = view.trace();
    const WorkSummary all = summariseWork(trace);
    const WorkSummary cores = summariseWork(trace, isCore);
    const bool isCoreRun = cores.tasks > 0 && trace.clock().kind != TimeKind::Order;
    const WorkSummary& main = isCoreRun ? cores : all;
    const TimeFormat format = view.format();
    const bool isLong = format.unit() == TimeUnit::Time && format.toSteps(main.span) >= nanosecondsPerSecond;
    QString text = (isLowerBound(*view.document) ? StatusLine::tr("%1 on %2 over at least %3")
                                                 : StatusLine::tr("%1 on %2 over %3"))
                       .arg(qText(Tr::translatePlural("{} task", main.tasks)),
                            qText(isCoreRun ? Tr::translatePlural("{} core", main.lanes)
                                            : Tr::translatePlural("{} lane", main.lanes)),
                            qText(isLong ? format.brief(main.span) : format.exact(main.span)));
    if (main.tasks < all.tasks)
        text += StatusLine::tr(", and %1 elsewhere").arg(qText(Tr::translatePlural("{} task", all.tasks - main.tasks)));
    if (const std::size_t edges = trace.edges().all().size(); edges > 0)
        text += Tr::tr(", ") + qText(edges == trace.edges().count(EdgeKind::Dependency)
                                         ? Tr::translatePlural("{} dependency", edges, "{} dependencies")
                                         : Tr::translatePlural("{} edge", edges));
    return text;
}

QString noticeCountOf(const Diagnostics& diagnostics) {
    QStringList parts;
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Notice})
        if (const auto count = std::ranges::count(diagnostics.entries(), severity, &Diagnostic::severity); count > 0)
            parts << qText(countOf(severity, count));
    return parts.join(Tr::tr(", "));
}

} // namespace

StatusLine::StatusLine(ViewState& state, Session& session, QWidget* parent) : QStatusBar(parent) {
    constexpr int fullBar = 100;
    auto* summary = new QLabel;
    auto* activity = new QLabel;
    auto* progress = new QProgressBar;
    auto* cancel = new QToolButton;
    auto* notices = new QToolButton;
    summary->setObjectName("summary");
    activity->setTextFormat(Qt::PlainText);
    progress->setMaximumSize(180, fontMetrics().height() + 2);
    cancel->setObjectName("cancel");
    cancel->setText(tr("Cancel"));
    notices->setObjectName("notices");
    notices->setAutoRaise(true);
    addWidget(summary);
    for (QWidget* widget : std::initializer_list<QWidget*>{activity, progress, cancel, notices}) {
        addPermanentWidget(widget);
        widget->hide();
    }

    connect(cancel, &QToolButton::clicked, &session, &Session::cancel);
    connect(notices, &QToolButton::clicked, this, &StatusLine::noticesRequested);
    connect(&session, &Session::progressed, progress,
            [progress](double share) { progress->setValue(qRound(share * fullBar)); });
    connect(&session, &Session::activityChanged, this, [=](const QString& text) {
        activity->setText(text);
        progress->setValue(0);
        for (QWidget* widget : std::initializer_list<QWidget*>{activity, progress, cancel})
            widget->setVisible(!text.isEmpty());
    });
    state.watch(this, Change::Options, [&state, summary, notices] {
        summary->setText(state.isOpen() ? summaryOf(state.view()) : tr("Nothing is open"));
        notices->setText(state.isOpen() ? noticeCountOf(state.view().document->diagnostics) : QString());
        notices->setVisible(!notices->text().isEmpty());
    });
}

} // namespace npuscope
