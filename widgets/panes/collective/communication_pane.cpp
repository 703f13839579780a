#include "widgets/panes/collective/communication_pane.h"

#include "widgets/state/task_text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QSplitter>

namespace npuscope::hccl {

CommunicationPane::CommunicationPane(ViewState& state)
    : m_state(state),
      m_caption(makeCaption(this)),
      m_mapSide(new QWidget),
      m_map(new HeatMap),
      m_tabs(new TabbedPane),
      m_operations(addTab("collectiveTimes", tr("Collectives"))),
      m_links(addTab("linkRates", tr("Links"))),
      m_ranks(addTab("rankTimes", tr("Ranks"))),
      m_ccuEvents(addTab("ccuEvents", tr("CCU Events"))) {
    m_caption->setObjectName("communicationRemarks");
    auto* measure = new QComboBox;
    measure->setObjectName("heatMeasure");
    measure->setAccessibleName(tr("What the heat map shows"));
    measure->addItems({tr("Bytes"), tr("Bandwidth in GB/s")});
    measure->setCurrentIndex(std::to_underlying(HeatGrid::Measure::Bandwidth));
    auto* side = new QVBoxLayout(m_mapSide);
    side->setContentsMargins({});
    side->setSpacing(0);
    side->addWidget(measure);
    side->addWidget(m_map, 1);
    auto* splitter = new QSplitter;
    splitter->addWidget(m_mapSide);
    splitter->addWidget(m_tabs);
    splitter->setSizes({2000, 3000});
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_caption);
    column->addWidget(splitter, 1);

    connect(measure, &QComboBox::currentIndexChanged, m_map,
            [this](int index) { m_map->setMeasure(static_cast<HeatGrid::Measure>(index)); });
    connect(m_map, &HeatMap::linkPicked, this, [this](std::size_t link) {
        m_tabs->bringToFront(m_links);
        m_links->tableView().showRow(link);
        if (const auto task = m_communication->links[link].task)
            m_state.reveal(*task);
    });
    state.watch(this, Change::Document, [this] {
        show({});
        if (!m_state.isOpen())
            return;
        m_job.start(
            [document = m_state.view().document](const JobContext&) {
                Content content{.ccuEvents = ccuEventTable(document)};
                if (auto communication = Communication::of(*document)) {
                    content.grid = std::make_shared<const HeatGrid>(*communication);
                    content.communication = std::make_shared<const Communication>(std::move(*communication));
                }
                return content;
            },
            [this](const Content& content) { show(content); });
    });
    state.watch(this, Change::Selection, [this] { followSelection(); });
}

Picture CommunicationPane::picture() {
    return m_mapSide->isHidden() ? m_tabs->picture() : m_map->picture();
}

TablePane* CommunicationPane::addTab(const char* name, const QString& title) {
    auto* pane = new TablePane(m_state, title);
    pane->tableView().setObjectName(name);
    m_tabs->add(pane, title);
    return pane;
}

void CommunicationPane::show(const Content& content) {
    m_communication = content.communication;
    m_map->setGrid(content.grid);
    m_mapSide->setVisible(content.grid && !content.grid->ranks().empty());
    m_tabs->setVisible(m_communication || content.ccuEvents.rowCount > 0);
    const auto fill = [this](TablePane* pane, const Table& table, const QString& caption) {
        pane->setContent(table, caption);
        m_tabs->setShown(pane, table.rowCount > 0);
    };
    const auto tableOf = [this](Table (*make)(const CommunicationPtr&, const Clock&)) {
        return m_communication ? make(m_communication, m_state.view().trace().clock()) : Table();
    };
    fill(m_ccuEvents, content.ccuEvents, tr("The loop groups and waits of the timeline's CCU rows."));
    fill(m_ranks, tableOf(rankTable), tr("The rank that spends least time in a collective came to it last."));
    fill(m_links, tableOf(linkTable), tr("As the first rank measured it. Click one for its longest operation."));
    fill(m_operations, tableOf(operationTable), tr("Wait and transit cover each operation's master plane."));
    for (TablePane* pane : {m_ccuEvents, m_links, m_operations})
        if (!pane->tables().empty())
            m_tabs->bringToFront(pane);

    QStringList remarks;
    if (m_communication)
        std::ranges::transform(m_communication->remarks, std::back_inserter(remarks), qText);
    else
        remarks << tr("A capture's communication.json and communication_matrix.json would fill this pane. Open the "
                      "folder that holds all ranks.");
    m_caption->setText(remarks.join(' '));
    followSelection();
}

void CommunicationPane::followSelection() {
    if (!m_communication)
        return;
    const auto selection = m_state.view().selection;
    const auto& operations = m_communication->operations;
    const auto found =
        selection ? std::ranges::find(operations, selection, &Communication::Operation::task) : operations.end();
    m_operations->tableView().showRow(
        found == operations.end() ? std::nullopt : std::optional<std::size_t>(found - operations.begin()));
}

} // namespace npuscope::hccl
