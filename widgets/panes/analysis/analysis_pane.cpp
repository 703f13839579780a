#include "widgets/panes/analysis/analysis_pane.h"

#include "core/base/shown_name.h"
#include "widgets/panes/analysis/charts.h"
#include "widgets/state/task_text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QPushButton>
#include <QTabBar>

namespace npuscope {

using analysis::sectionKinds;
using analysis::Topic;

AnalysisPane::AnalysisPane(AnalysisState& state, QWidget* parent)
    : Pane(parent),
      m_state(state),
      m_topics(new QTabBar),
      m_sections(new QComboBox),
      m_replay(new QPushButton(tr("Replay with Changes…"))),
      m_table(new TablePane(state.viewState(), tr("Analysis"))),
      m_chart(new PictureView) {
    m_topics->setObjectName("analysisTopics");
    m_topics->setExpanding(false);
    m_topics->setDrawBase(false);
    for (int index = 0; index <= std::to_underlying(Topic::WhatIf); ++index)
        m_topics->addTab(titleOf(Topic{index}));
    m_topics->setCurrentIndex(std::to_underlying(Topic::Kernels));
    m_sections->setObjectName("analysisSection");
    m_sections->setAccessibleName(tr("Table"));
    m_sections->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_table->tableView().setObjectName("analysisTable");
    auto* choices = new QHBoxLayout;
    choices->setContentsMargins(2, 2, 2, 0);
    choices->setSpacing(4);
    choices->addWidget(m_sections);
    choices->addWidget(m_replay);
    choices->addStretch();
    choices->addWidget(makeScopeBox(state));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_topics);
    column->addLayout(choices);
    column->addWidget(m_table, 1);
    column->addWidget(m_chart);

    connect(m_topics, &QTabBar::currentChanged, this, [this] {
        listSections();
        chooseOverlays();
    });
    connect(m_sections, &QComboBox::activated, this, [this] {
        showSection();
        chooseOverlays();
    });
    connect(m_replay, &QPushButton::clicked, this, &AnalysisPane::replayRequested);
    connect(&m_table->tableView(), &TableView::rowPicked, this, &AnalysisPane::showRow);
    connect(&state, &AnalysisState::resultsChanged, this, &AnalysisPane::showSection);
    connect(&state, &AnalysisState::statusChanged, this, &AnalysisPane::showSection);
    connect(&state, &AnalysisState::topicRequested, this, [this](Topic wanted) {
        m_topics->setCurrentIndex(std::to_underlying(wanted));
        chooseOverlays();
    });
    listSections();
}

QString AnalysisPane::titleOf(Topic topic) {
    return std::array{
        tr("Cores"), tr("Idle"), tr("Critical Path"), tr("Overlap"), tr("Kernels"), tr("What If")}[std::to_underlying(
        topic)];
}

Picture AnalysisPane::picture() {
    return m_chart->isHidden() ? m_table->picture() : Pane::picture();
}

std::vector<Pane::NamedTable> AnalysisPane::tables() const {
    std::vector<NamedTable> all;
    for (std::size_t index = 0; m_state.results() && index < sectionKinds().size(); ++index)
        if (const Table& table = m_state.results()->sections[index].table; table.rowCount > 0)
            all.push_back({qText(translated(sectionKinds()[index].title)),
                           index == shownSection() ? m_table->tableView().tableModel().shownTable() : table});
    return all;
}

Topic AnalysisPane::topic() const {
    return Topic{m_topics->currentIndex()};
}

std::size_t AnalysisPane::shownSection() const {
    return m_sections->currentData().toUInt();
}

void AnalysisPane::listSections() {
    m_sections->clear();
    for (const auto& [index, kind] : std::views::enumerate(sectionKinds()))
        if (kind.topic == topic())
            m_sections->addItem(qText(translated(kind.title)), static_cast<uint>(index));
    m_replay->setVisible(topic() == Topic::WhatIf);
    showSection();
}

void AnalysisPane::chooseOverlays() {
    using enum AnalysisState::PathShown;
    const auto path = sectionKinds()[shownSection()].key == "static-path" ? Static : Observed;
    m_state.setOverlays(topic() == Topic::Idle, topic() == Topic::CriticalPath ? path : None);
}

void AnalysisPane::showSection() {
    const auto* results = m_state.results();
    m_replay->setEnabled(results && !results->run->gains.empty());
    m_chart->setPicture({});
    if (!results)
        return m_table->setContent({}, m_state.status());
    const analysis::Section& section = results->sections[shownSection()];
    m_table->setContent(section.table, qText(section.caption));
    if (const auto& cores = results->run->cores;
        topic() == Topic::Cores && !cores.empty() && !cores.front().readyTasks.empty())
        m_chart->setPicture(readyChart(results->run, m_state.viewState().view().format()));
}

void AnalysisPane::showRow(std::size_t row) {
    if (!m_state.results())
        return;
    const analysis::Section& section = m_state.results()->sections[shownSection()];
    if (section.rangeOfRow)
        m_state.viewState().setViewport(Viewport::around(section.rangeOfRow(row), topic() == Topic::Overlap ? 0.02 : 1),
                                        ViewState::Move::Jump);
    if (section.tasksOfRow)
        m_state.spotlight(std::bind_front(section.tasksOfRow, row));
    else
        m_state.spotlightPath();
}

} // namespace npuscope
