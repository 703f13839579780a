#pragma once

#include "core/compute_graph/fusion/fusion_tables.h"
#include "widgets/tables/table_pane.h"

class QComboBox;
class QPushButton;

namespace npuscope {

/// What each pass matched and did, and what the switch file requests of it. The user can change the requests.
class PassesTab : public TablePane {
    Q_OBJECT

public:
    explicit PassesTab(ViewState& state);

    /// Null while no switch file is open and none was begun.
    const std::shared_ptr<const FusionSwitches>& switches() const { return m_switches; }
    bool hasUnsavedSwitches() const { return m_isUnsaved; }
    /// They were saved, or the user has let them go.
    void markSettled();

Q_SIGNALS:
    void saveRequested();

private:
    void followDocument();
    void toggle();
    void showRows();

    ViewState& m_state;
    QComboBox* m_breakdown;
    QPushButton* m_toggle;
    QPushButton* m_save;
    std::vector<PassRow> m_rows;
    std::shared_ptr<const FusionSwitches> m_switches;
    std::vector<std::filesystem::path> m_paths;
    bool m_isUnsaved = false;
};

} // namespace npuscope
