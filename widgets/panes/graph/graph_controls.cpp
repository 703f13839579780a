#include "widgets/panes/graph/graph_controls.h"

#include "core/layout/dataflow_view.h"
#include "core/layout/document_graph.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QMenu>
#include <QSpinBox>
#include <QToolButton>

namespace npuscope {

template <class Enum>
QComboBox* GraphControls::addChoice(const char* name, const QStringList& titles, Enum ViewOptions::* option) {
    auto* choice = new QComboBox(this);
    choice->setObjectName(name);
    choice->addItems(titles);
    choice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    layout()->addWidget(choice);
    connect(choice, &QComboBox::activated, this, [this, option](int index) {
        m_state.editOptions([=](ViewOptions& options) { options.*option = Enum{index}; });
    });
    m_state.watch(choice, Change::Options, [this, choice, option] {
        choice->setCurrentIndex(std::to_underlying(m_state.view().options.*option));
    });
    return choice;
}

QAction* GraphControls::addSwitch(QMenu& menu, const QString& title, bool ViewOptions::* option) {
    QAction* action = menu.addAction(title, this, [this, option](bool isOn) {
        m_state.editOptions([=](ViewOptions& options) { options.*option = isOn; });
    });
    action->setCheckable(true);
    m_state.watch(action, Change::Options,
                  [this, action, option] { action->setChecked(m_state.view().options.*option); });
    return action;
}

GraphControls::GraphControls(ViewState& state, QWidget* parent) : QWidget(parent), m_state(state) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(2, 2, 2, 2);
    row->setSpacing(4);
    QComboBox* style = addChoice("graphStyle", {tr("Streams"), tr("Dataflow")}, &ViewOptions::graphStyle);
    QComboBox* scope =
        addChoice("graphScope", {tr("Visible range"), tr("Selection's neighbours")}, &ViewOptions::graphScope);
    QComboBox* grouping = addChoice(
        "graphGrouping", {tr("Group when crowded"), tr("Single tasks"), tr("Group by name"), tr("Group by lane")},
        &ViewOptions::graphGrouping);

    auto* depth = new QSpinBox(this);
    depth->setObjectName("graphDepth");
    depth->setRange(1, ViewOptions::deepestArrows);
    depth->setToolTip(tr("How many edges away from the selection"));
    depth->setAccessibleName(depth->toolTip());
    connect(depth, &QSpinBox::valueChanged, this,
            [this](int value) { m_state.editOptions([value](ViewOptions& options) { options.arrowDepth = value; }); });

    auto* menu = new QMenu(this);
    addSwitch(*menu, tr("Show Send and Recv Nodes"), &ViewOptions::showsSyncNodes);
    const std::array streamActions{addSwitch(*menu, tr("Fold Quiet Runs"), &ViewOptions::foldsQuietRuns),
                                   addSwitch(*menu, tr("Order Rows to Shorten Arrows"), &ViewOptions::shortensArrows)};
    const auto addFolding = [&](const QString& title, const std::set<std::string>& open) {
        return menu->addAction(title, this, [this, open] {
            m_state.editOptions([&](ViewOptions& options) { options.openNodes = open; });
        });
    };
    const std::array dataflowActions{addFolding(tr("Unfold All Subgraphs"), {std::string(allSubgraphs)}),
                                     addFolding(tr("Fold All Subgraphs"), {})};
    auto* more = new QToolButton(this);
    more->setObjectName("graphOptions");
    more->setText(tr("Options") + "  ");
    more->setMenu(menu);
    more->setPopupMode(QToolButton::InstantPopup);

    auto* fit = new QToolButton(this);
    fit->setText(tr("Fit"));
    fit->setToolTip(tr("Show the whole graph"));
    connect(fit, &QToolButton::clicked, this, &GraphControls::fitRequested);
    for (QWidget* control : std::initializer_list<QWidget*>{depth, more, fit})
        row->addWidget(control);
    row->addStretch();

    state.watch(this, Change::Options, [=, this] {
        using Style = LaneGraph::Style;
        const View& view = m_state.view();
        const auto styleFor = [&](GraphStyle wanted) {
            return view.document ? graphStyleOf(*view.document, {.graphStyle = wanted}) : Style::Timeline;
        };
        const Style shown = styleFor(view.options.graphStyle);
        const bool isAroundSelection = view.options.graphScope == GraphScope::Neighbours;
        setEnabled(m_state.isOpen());
        style->setVisible(styleFor(GraphStyle::Streams) != styleFor(GraphStyle::Dataflow));
        scope->setItemText(0, shown == Style::Timeline ? tr("Visible range") : tr("Whole graph"));
        scope->setItemText(1,
                           shown == Style::Streams ? tr("Ordered with the selection") : tr("Selection's neighbours"));
        grouping->setVisible(shown == Style::Timeline && !isAroundSelection);
        depth->setVisible(shown != Style::Streams && isAroundSelection);
        const QSignalBlocker blocker(depth);
        depth->setValue(view.options.arrowDepth);
        more->setVisible(shown != Style::Timeline);
        for (QAction* action : streamActions)
            action->setVisible(shown == Style::Streams);
        for (QAction* action : dataflowActions)
            action->setVisible(shown == Style::Dataflow);
    });
}

} // namespace npuscope
