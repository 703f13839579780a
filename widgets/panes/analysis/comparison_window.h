#pragma once

#include "widgets/state/view_state.h"
#include "widgets/tables/table_view.h"

#include <QWidget>

class QBoxLayout;
class QLabel;

namespace npuscope {

/// A window with two timelines that zoom and pan together, above a sentence, a row of controls and a table.
class ComparisonWindow : public QWidget {
    Q_OBJECT

public:
    struct Side {
        QString title;
        View view;
        /// Its start is lined up with the other side's. The first view shows both whole.
        TimeRange focus;
    };

    ComparisonWindow(const QString& title, QWidget* parent);
    ~ComparisonWindow() override;

    /// 0 is the upper one.
    ViewState& side(std::size_t index) { return m_states[index]; }

Q_SIGNALS:
    /// `inputs` are the files that the export must not replace.
    void exportRequested(const QString& title, const npuscope::Table& table,
                         const std::vector<std::filesystem::path>& inputs);

protected:
    /// With `keepsZoom`, the upper side stays as it is and only the lower one is new.
    void showSides(std::array<Side, 2> sides, bool keepsZoom = false);
    void tell(const QString& text);
    /// Before the export button.
    void addControl(QWidget* control);
    TableView& tableView() const { return *m_table; }

private:
    void follow(std::size_t leader);

    std::array<ViewState, 2> m_states;
    /// Never opened, so that the table keeps its own unit and a picked row is the subclass's to show.
    ViewState m_tableState;
    std::array<Ticks, 2> m_origins{};
    std::array<QLabel*, 2> m_titles{};
    QLabel* m_sentence;
    QBoxLayout* m_controls;
    TableView* m_table;
    bool m_isFollowing = false;
};

} // namespace npuscope
