#pragma once

#include "widgets/state/pane.h"
#include "widgets/tables/table_view.h"

namespace npuscope {

/// A pane that is one table under a caption.
class TablePane : public Pane {
    Q_OBJECT

public:
    TablePane(ViewState& state, QString title, QWidget* parent = nullptr);

    /// With no rows, only the caption is shown.
    void setContent(Table table, const QString& caption);
    QString caption() const;
    /// Puts a row of these above the caption.
    void addControls(std::initializer_list<QWidget*> controls);
    TableView& tableView() const { return *m_table; }

    Picture picture() override;
    std::vector<NamedTable> tables() const override;

private:
    ViewState& m_state;
    QString m_title;
    QLabel* m_caption;
    TableView* m_table;
};

/// The tasks that match the search.
Pane* makeSearchPane(ViewState& state);
/// Markers and ranges, to jump to, rename and delete.
Pane* makeMarkerPane(ViewState& state);
/// What was skipped, repaired or assumed.
Pane* makeNoticePane(ViewState& state);

} // namespace npuscope
