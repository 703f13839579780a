#pragma once

#include "core/model/findings.h"
#include "widgets/tables/table_pane.h"

namespace npuscope {

/// Checks what is open, in the background. A picked finding stands out in every pane, and becomes an annex of the view.
class FindingsPane : public TablePane {
    Q_OBJECT

public:
    explicit FindingsPane(ViewState& state);

Q_SIGNALS:
    void errorsFound(const QString& summary);

private:
    void show(std::vector<CheckedRun> runs);
    void pick(std::size_t row);

    ViewState& m_state;
    std::vector<ListedFinding> m_findings;
    LatestJob m_job;
};

} // namespace npuscope
