#include "widgets/tables/findings_pane.h"

#include "core/base/translation.h"
#include "core/query/checks.h"
#include "widgets/state/task_text.h"

#include <QBoxLayout>
#include <QLabel>

namespace npuscope {
namespace {

QString summaryOf(const CheckedRun& run) {
    // A test case's name is one long word, which a label cannot wrap.
    constexpr qsizetype maxNameLength = 32;
    const QString name = qText(run.name);
    QString text = (name.size() > maxNameLength ? "…" + name.right(maxNameLength) : name) + " — " +
                   qText(run.outcome()) + Tr::tr(".");
    if (!run.collective.empty())
        text += " " + FindingsPane::tr("Collective: %1.").arg(qText(run.collective));
    if (!run.checkerVerdict.empty())
        text += " " + FindingsPane::tr("The log's own verdict: %1.").arg(qText(run.checkerVerdict));
    for (const std::string& gap : run.gaps)
        text += " " + FindingsPane::tr("Not checked: %1.").arg(qText(gap));
    return text;
}

} // namespace

FindingsPane::FindingsPane(ViewState& state) : TablePane(state, tr("Findings")), m_state(state) {
    // A message is often longer than its cell.
    QLabel* message = makeCaption(this);
    message->setForegroundRole(QPalette::WindowText);
    layout()->addWidget(message);
    connect(&tableView(), &TableView::rowPicked, this, [this, message](std::size_t row) {
        constexpr qsizetype longestShown = 700;
        const QString text = qText(m_findings[row].finding->message);
        message->setText(text.size() > longestShown ? text.left(longestShown) + "…" : text);
        message->show();
        pick(row);
    });
    state.watch(this, Change::Document, [this, message] {
        message->hide();
        m_findings.clear();
        setContent({}, m_state.isOpen() ? tr("Checking…") : qText(checkAdvice()));
        if (m_state.isOpen())
            m_job.start([document = m_state.view().document](
                            const JobContext& job) { return checkDocument(document, RunScope::Shown, job); },
                        [this](std::vector<CheckedRun> runs) { show(std::move(runs)); });
    });
}

void FindingsPane::show(std::vector<CheckedRun> runs) {
    constexpr std::size_t mostSummaries = 4;
    std::ranges::stable_partition(runs, [](const CheckedRun& run) { return run.verdict() != Verdict::Pass; });
    QStringList lines;
    for (const CheckedRun& run : runs | std::views::take(mostSummaries))
        lines << summaryOf(run);
    if (runs.size() > mostSummaries)
        lines << tr("And %1 more.").arg(runs.size() - mostSummaries);
    if (const auto failed = std::ranges::find(runs, Verdict::Fail, &CheckedRun::verdict); failed != runs.end())
        Q_EMIT errorsFound(qText(failed->findings.front().message));
    m_findings = listFindings(std::move(runs));
    setContent(findingTable(m_findings), lines.isEmpty() ? qText(checkAdvice()) : lines.join('\n'));
}

void FindingsPane::pick(std::size_t row) {
    const ListedFinding listed = m_findings[row];
    if (!listed.finding->tasks.empty())
        m_state.reveal(listed.finding->tasks.front());
    m_state.spotlight(listed.finding->tasks);
    m_state.annotate(std::shared_ptr<const Finding>(listed.run, listed.finding));
}

} // namespace npuscope
