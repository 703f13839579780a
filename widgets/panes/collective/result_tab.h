#pragma once

#include "core/collective/checked_log.h"
#include "widgets/tables/table_pane.h"

class QComboBox;
class QLineEdit;
class QSpinBox;

namespace npuscope::hccl {

/// What each range of the result holds and should hold, and for any bytes the steps that brought them there.
class ResultTab : public Pane {
    Q_OBJECT

public:
    explicit ResultTab(ViewState& state);

    Picture picture() override { return m_hops->tables().empty() ? m_ranges->picture() : m_hops->picture(); }
    std::vector<NamedTable> tables() const override;

Q_SIGNALS:
    void collectiveChosen(const QString& text);
    /// It now traces the bytes of a finding that the user picked.
    void findingShown();

private:
    QLayout* makeControls();
    void showDocument();
    void showBytes(const Slice& bytes);
    /// Those that the controls name.
    void traceBytes();

    ViewState& m_state;
    std::shared_ptr<const CheckedLog> m_log;
    QComboBox* m_collective;
    QSpinBox* m_rank;
    QLineEdit* m_from;
    QLineEdit* m_to;
    TablePane* m_ranges;
    TablePane* m_hops;
    LatestJob m_job;
};

} // namespace npuscope::hccl
