#include "widgets/panes/gantt/gantt_pane.h"

#include "widgets/panes/gantt/gantt_painter.h"
#include "widgets/panes/gantt/gantt_view.h"
#include "widgets/panes/gantt/overview_strip.h"
#include "widgets/state/task_text.h"

#include <QGridLayout>
#include <QLineEdit>
#include <QScrollBar>

namespace npuscope {
namespace {

constexpr double scrollStepsPerRow = 4;

} // namespace

GanttPane::GanttPane(ViewState& state, QWidget* parent)
    : Pane(parent),
      m_state(state),
      m_filter(new QLineEdit(this)),
      m_gantt(new GanttView(state, this)),
      m_scrollBar(new QScrollBar(this)) {
    m_filter->setObjectName("laneFilter");
    m_filter->setPlaceholderText(tr("Filter lanes"));
    m_filter->setClearButtonEnabled(true);
    setFocusProxy(m_gantt);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addWidget(m_filter, 0, 0);
    grid->addWidget(new OverviewStrip(state, this), 0, 1);
    grid->addWidget(m_gantt, 1, 0, 1, 2);
    grid->addWidget(m_scrollBar, 1, 2);
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(1, 1);

    connect(m_filter, &QLineEdit::textChanged, this, [this](const QString& text) {
        m_state.arrangeLanes([&](LaneArrangement& lanes) { lanes.filter = text.toStdString(); });
    });
    connect(m_filter, &QLineEdit::returnPressed, m_gantt, qOverload<>(&QWidget::setFocus));
    connect(m_scrollBar, &QScrollBar::valueChanged, this,
            [this](int value) { m_state.setScroll(value / scrollStepsPerRow); });
    connect(m_gantt, &GanttView::resized, this, &GanttPane::followGeometry);
    state.watch(this, Change::Lanes | Change::Scroll | Change::Options, [this] { followGeometry(); });
}

Picture GanttPane::picture() {
    return ganttPicture(m_state.view());
}

void GanttPane::focusLaneFilter() {
    m_filter->setFocus();
    m_filter->selectAll();
}

void GanttPane::followGeometry() {
    if (!m_state.isOpen())
        return;
    const GanttGeometry geometry = m_gantt->places();
    if (const QString filter = qText(m_state.view().lanes.filter); filter != m_filter->text())
        m_filter->setText(filter);
    m_filter->setFixedWidth(qRound(geometry.headers.width()));
    const QSignalBlocker blocker(m_scrollBar);
    m_scrollBar->setRange(0, qCeil(geometry.largestScroll() * scrollStepsPerRow));
    m_scrollBar->setPageStep(qRound(geometry.scrollingRowsShown() * scrollStepsPerRow));
    m_scrollBar->setSingleStep(qRound(scrollStepsPerRow));
    m_scrollBar->setValue(qRound(geometry.scroll() * scrollStepsPerRow));
}

} // namespace npuscope
