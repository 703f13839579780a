#pragma once

#include "core/layout/lane_graph.h"
#include "widgets/state/pane.h"
#include "widgets/state/view_state.h"

#include <QTimer>

namespace npuscope {

class GraphView;
struct FusionPick;
namespace analysis {
struct Path;
}

/// The graph of the Gantt's visible range, or a compiled graph's streams or dataflow, laid out in the background.
class GraphPane : public Pane {
    Q_OBJECT

public:
    explicit GraphPane(ViewState& state, QWidget* parent = nullptr);

    Picture picture() override;
    std::vector<NamedTable> tables() const override;
    /// Whether a layout is still to come.
    bool isBusy() const { return m_pause.isActive() || m_job.isRunning(); }

private:
    LaneGraph::Style shownStyle() const;
    bool isAroundSelection() const;
    bool dependsOnSelection() const;
    void requestLayout(int delay, bool movesCamera);
    void layOut();

    ViewState& m_state;
    QLabel* m_caption;
    GraphView* m_view;
    QTimer m_pause;
    LatestJob m_job;
    bool m_keepsCamera = false;
    /// What the latest layout was asked for with.
    ViewOptions m_options;
    std::shared_ptr<const FusionPick> m_preview;
    /// Only ever compared.
    const analysis::Path* m_path = nullptr;
};

} // namespace npuscope
