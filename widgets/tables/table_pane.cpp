#include "widgets/tables/table_pane.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "widgets/state/navigation.h"
#include "widgets/state/task_text.h"
#include "widgets/tables/table_picture.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>

namespace npuscope {
namespace {

Table markerTable(const View& view) {
    const Clock clock = view.trace().clock();
    const Ticks origin = view.trace().origin();
    return makeTable<Marker>(view.markers.size(), [markers = view.markers](std::size_t row) { return markers[row]; },
                             {{{"name", Tr::translate("Name")}, [](const Marker& marker) { return Cell(marker.name); }},
                              {{"start_ns", Tr::translate("Start"), ColumnType::Time},
                               [=](const Marker& marker) { return ticksCell(clock, marker.range.start - origin); }},
                              {{"duration_ns", Tr::translate("Length"), ColumnType::Time}, [=](const Marker& marker) {
                                   return marker.range.length() > 0 ? ticksCell(clock, marker.range.length()) : Cell();
                               }}});
}

} // namespace

TablePane::TablePane(ViewState& state, QString title, QWidget* parent)
    : Pane(parent),
      m_state(state),
      m_title(std::move(title)),
      m_caption(makeCaption(this)),
      m_table(new TableView(state, this)) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_caption);
    column->addWidget(m_table, 1);
    m_table->setAccessibleName(m_title);
    setFocusProxy(m_table);
}

void TablePane::setContent(Table table, const QString& caption) {
    const bool isCut = table.rowCount > TableModel::mostShownRows;
    m_caption->setText(isCut ? tr("%1 The first million rows are listed; sorting and exporting cover all.").arg(caption)
                             : caption);
    m_table->setTable(table.rowCount > 0 ? std::move(table) : Table());
}

QString TablePane::caption() const {
    return m_caption->text();
}

void TablePane::addControls(std::initializer_list<QWidget*> controls) {
    auto* row = new QHBoxLayout;
    row->setContentsMargins(4, 2, 2, 0);
    row->setSpacing(4);
    for (QWidget* control : controls)
        row->addWidget(control);
    row->addStretch();
    static_cast<QVBoxLayout*>(layout())->insertLayout(0, row);
}

Picture TablePane::picture() {
    const Table table = m_table->tableModel().shownTable();
    return table.rowCount > 0 ? tablePicture(table, m_state.view().format(), m_caption->text().toStdString())
                              : Pane::picture();
}

std::vector<Pane::NamedTable> TablePane::tables() const {
    if (m_table->tableModel().table().rowCount == 0)
        return {};
    return {{m_title, m_table->tableModel().shownTable()}};
}

Pane* makeSearchPane(ViewState& state) {
    auto* pane = new TablePane(state, TablePane::tr("Search Results"));
    const auto shown = std::make_shared<std::optional<std::shared_ptr<const TaskSet>>>();
    state.watch(pane, Change::Search, [pane, &state, shown] {
        const View& view = state.view();
        const auto matches = view.matches;
        if (std::exchange(*shown, matches) == matches)
            return;
        if (!matches)
            return pane->setContent(
                {}, TablePane::tr("Type in the search box to list the tasks whose name or attributes match."));
        pane->setContent(
            taskTable(view.document, matches->size(), [matches](std::size_t row) { return matches->at(row); }),
            qText(Tr::translatePlural("{} matching task", matches->size())) + Tr::tr("."));
    });
    state.watch(pane, Change::Selection, [pane, &state] {
        const View& view = state.view();
        const bool isListed = view.matches && view.selection && view.matches->contains(*view.selection);
        pane->tableView().showRow(isListed ? std::optional<std::size_t>(view.matches->countBefore(*view.selection))
                                           : std::nullopt);
    });
    return pane;
}

Pane* makeMarkerPane(ViewState& state) {
    auto* pane = new TablePane(state, TablePane::tr("Markers"));
    TableView& table = pane->tableView();
    table.tableModel().setEditor({{0}, [&state](std::size_t row, int, const QString& name) {
                                      // Renaming replaces the table, so it waits until the editor has closed.
                                      QMetaObject::invokeMethod(
                                          &state,
                                          [&state, row, name] {
                                              state.editMarkers([&](std::vector<Marker>& markers) {
                                                  if (!name.isEmpty() && row < markers.size())
                                                      markers[row].name = name.toStdString();
                                              });
                                          },
                                          Qt::QueuedConnection);
                                      return true;
                                  }});
    QAction* remove = table.addAction(TablePane::tr("Delete Marker"), QKeySequence::Delete, [&state, &table] {
        if (const auto row = table.currentRow())
            state.editMarkers([&](std::vector<Marker>& markers) {
                markers.erase(markers.begin() + static_cast<std::ptrdiff_t>(*row));
            });
    });
    remove->setShortcutContext(Qt::WidgetShortcut);
    table.setContextMenuPolicy(Qt::ActionsContextMenu);
    QObject::connect(&table, &TableView::rowPicked, pane,
                     [&state](std::size_t row) { navigation::zoomTo(state, state.view().markers[row].range); });
    state.watch(pane, Change::Markers, [pane, &state] {
        if (state.view().markers.empty())
            pane->setContent({},
                             TablePane::tr("Press M to mark the selection, or double-click the ruler to mark a time."));
        else
            pane->setContent(markerTable(state.view()),
                             TablePane::tr("Click to go there, double-click a name to change it, or press Delete."));
    });
    return pane;
}

Pane* makeNoticePane(ViewState& state) {
    auto* pane = new TablePane(state, TablePane::tr("Notices"));
    state.watch(pane, Change::Document, [pane, &state] {
        const Table table = state.isOpen() ? diagnosticTable(state.view().document) : Table();
        pane->setContent(table, table.rowCount > 0
                                    ? TablePane::tr("What was skipped, repaired or assumed while reading.")
                                    : TablePane::tr("Nothing was skipped, repaired or assumed."));
    });
    return pane;
}

} // namespace npuscope
