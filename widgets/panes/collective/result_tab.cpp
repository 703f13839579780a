#include "widgets/panes/collective/result_tab.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/collective/log_tables.h"
#include "widgets/state/task_text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>
#include <QSplitter>

namespace npuscope::hccl {

ResultTab::ResultTab(ViewState& state)
    : m_state(state),
      m_collective(new QComboBox),
      m_rank(new QSpinBox),
      m_from(new QLineEdit),
      m_to(new QLineEdit),
      m_ranges(new TablePane(state, tr("Result"))),
      m_hops(new TablePane(state, tr("Origin of the Bytes"))) {
    m_ranges->tableView().setObjectName("resultRanges");
    m_hops->tableView().setObjectName("resultHops");
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(m_ranges);
    splitter->addWidget(m_hops);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(makeControls());
    column->addWidget(splitter, 1);

    connect(&m_ranges->tableView(), &TableView::rowPicked, this,
            [this](std::size_t row) { showBytes(m_log->review().outcome->ranges[row].piece.bytes); });
    state.watch(this, Change::Document, [this] { showDocument(); });
    state.watch(this, Change::Annexes, [this, shown = std::make_shared<std::shared_ptr<const Finding>>()] {
        const auto finding = m_state.view().annexes.find<Finding>();
        const auto wrong = finding ? finding->evidence.find<WrongBytes>() : nullptr;
        if (std::exchange(*shown, finding) == finding || !wrong)
            return;
        const auto& ranges = m_log->review().outcome->ranges;
        m_ranges->tableView().showRow(
            std::ranges::find(ranges, wrong->bytes,
                              [](const VerificationResult::Range& range) { return range.piece.bytes; }) -
            ranges.begin());
        showBytes(wrong->bytes);
        Q_EMIT findingShown();
    });
}

std::vector<Pane::NamedTable> ResultTab::tables() const {
    std::vector<NamedTable> all = m_ranges->tables();
    all.append_range(m_hops->tables());
    return all;
}

QLayout* ResultTab::makeControls() {
    m_collective->setObjectName("collectiveKind");
    m_collective->setToolTip(tr("What the graph is meant to compute"));
    m_collective->addItem(tr("Inferred"), QString());
    for (int kind = 0; std::cmp_less_equal(kind, std::to_underlying(CollectiveKind::AllToAllV)); ++kind) {
        const QString name = qText(nameOf(static_cast<CollectiveKind>(kind)));
        m_collective->addItem(name, name);
    }
    connect(m_collective, &QComboBox::activated, this,
            [this] { Q_EMIT collectiveChosen(m_collective->currentData().toString()); });
    m_rank->setKeyboardTracking(false);
    connect(m_rank, &QSpinBox::valueChanged, this, &ResultTab::traceBytes);

    auto* row = new QHBoxLayout;
    row->setContentsMargins(3, 3, 3, 0);
    row->setSpacing(4);
    const auto add = [row](const QString& title, QWidget* field) {
        auto* label = new QLabel(title);
        label->setBuddy(field);
        row->addWidget(label);
        row->addWidget(field);
    };
    add(tr("Collective"), m_collective);
    row->addStretch();
    add(tr("Trace rank"), m_rank);
    add(tr("bytes"), m_from);
    add(tr("to"), m_to);
    m_rank->setAccessibleName(tr("Trace rank"));
    m_from->setAccessibleName(tr("Trace from byte"));
    m_to->setAccessibleName(tr("Trace to byte"));
    m_from->setObjectName("traceFrom");
    m_to->setObjectName("traceTo");
    for (QLineEdit* field : {m_from, m_to}) {
        field->setMaximumWidth(fontMetrics().horizontalAdvance("000000000000"));
        connect(field, &QLineEdit::returnPressed, this, &ResultTab::traceBytes);
    }
    return row;
}

void ResultTab::showDocument() {
    m_job.cancel();
    m_log = m_state.isOpen() ? m_state.view().document->annexes.find<CheckedLog>() : nullptr;
    m_from->clear();
    m_to->clear();
    m_hops->setContent({}, tr("Click a range, or type one and press Enter, to see where its data came from."));
    if (!m_log)
        return m_ranges->setContent({}, {});
    const QSignalBlocker quiet(m_rank);
    m_rank->setMaximum(std::max<int>(m_log->listing().graph.rankCount, 1) - 1);
    const auto wanted = Collective::parse(m_state.settings().collective).value_or({}).kind;
    m_collective->setItemText(0, m_log->listing().stated.kind ? tr("As the file says") : tr("Inferred"));
    m_collective->setCurrentIndex(wanted ? std::to_underlying(*wanted) + 1 : 0);
    const std::optional<VerificationResult>& outcome = m_log->review().outcome;
    if (!outcome)
        return m_ranges->setContent({}, tr("The result could not be worked out; the findings say why."));
    const std::size_t wrong = std::ranges::count(outcome->ranges, false, &VerificationResult::Range::isRight);
    m_ranges->setContent(resultTable(m_state.view().document),
                         (wrong == 0 ? tr("%1: every byte is right.") : tr("%1: wrong in %2."))
                             .arg(qText(outcome->pattern.text()))
                             .replace("%2", qText(Tr::translatePlural("{} range", wrong))));
}

void ResultTab::showBytes(const Slice& bytes) {
    const QSignalBlocker quiet(m_rank);
    m_rank->setValue(static_cast<int>(bytes.rank));
    m_from->setText(QString::number(bytes.offset));
    m_to->setText(QString::number(bytes.end()));
    traceBytes();
}

void ResultTab::traceBytes() {
    const auto bytes = resultBytes(*m_log, m_rank->value(), m_from->text().toStdString(), m_to->text().toStdString());
    m_job.cancel();
    if (!bytes)
        return m_hops->setContent({}, qText(bytes.error().message));
    m_job.start([document = m_state.view().document,
                 bytes = *bytes](const JobContext& job) { return TracedBytes::of(document, bytes, job); },
                [this, bytes = *bytes](const TracedBytes& traced) {
                    m_hops->setContent(traced.hops, qText(bytes.text() + ": " + traced.summary()));
                    m_state.spotlight(traced.tasks);
                });
}

} // namespace npuscope::hccl
