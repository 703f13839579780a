#include "widgets/panes/graph/graph_pane.h"

#include "core/compute_graph/graph_tables.h"
#include "core/layout/document_graph.h"
#include "widgets/panes/graph/graph_controls.h"
#include "widgets/panes/graph/graph_view.h"
#include "widgets/state/analysis_overlay.h"
#include "widgets/state/fusion_pick.h"
#include "widgets/state/task_text.h"

#include <QBoxLayout>
#include <QLabel>

#include <future>

namespace npuscope {
namespace {

using Style = LaneGraph::Style;

/// Laying out waits for the timeline to rest this long, and so leaves it the processor while it moves.
constexpr int restMilliseconds = 120;

const analysis::Path* pathShownIn(const View& view) {
    const auto overlay = view.annexes.find<AnalysisOverlay>();
    return overlay ? overlay->path() : nullptr;
}

std::shared_ptr<const GraphScene> sceneOf(const View& view, const Theme& theme, const JobContext& job = {}) {
    auto scene = std::make_shared<GraphScene>(graphOf(view, job), view.format(), theme);
    if (const analysis::Path* path = pathShownIn(view))
        scene->markPath(view.trace(), *path, view.viewport.range());
    return scene;
}

} // namespace

GraphPane::GraphPane(ViewState& state, QWidget* parent)
    : Pane(parent), m_state(state), m_caption(makeCaption(this)), m_view(new GraphView(state, this)) {
    auto* controls = new GraphControls(state, this);
    setFocusProxy(m_view);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(controls);
    column->addWidget(m_view, 1);
    column->addWidget(m_caption);

    m_pause.setSingleShot(true);
    connect(&m_pause, &QTimer::timeout, this, &GraphPane::layOut);
    connect(controls, &GraphControls::fitRequested, m_view, [this] { m_view->fit(true); });

    state.watch(this, Change::Viewport, [this] {
        if (shownStyle() == Style::Timeline)
            requestLayout(restMilliseconds, !isAroundSelection());
    });
    state.watch(this, Change::Lanes, [this] { requestLayout(restMilliseconds, !isAroundSelection()); });
    state.watch(this, Change::Selection, [this] {
        if (isAroundSelection() || dependsOnSelection())
            requestLayout(0, isAroundSelection());
    });
    state.watch(this, Change::Options, [this] {
        ViewOptions options = m_state.view().options;
        options.openNodes = m_options.openNodes;
        requestLayout(0, options != std::exchange(m_options, m_state.view().options));
    });
    state.watch(this, Change::Annexes, [this] {
        const auto pick = previewedFusion(m_state.view()) ? m_state.view().annexes.find<FusionPick>() : nullptr;
        const analysis::Path* path = pathShownIn(m_state.view());
        const bool isNewPath = std::exchange(m_path, path) != path;
        if (std::exchange(m_preview, pick) != pick || isNewPath)
            requestLayout(0, false);
    });
    state.watch(this, Change::Document, [this] {
        m_view->setScene(nullptr, false);
        requestLayout(0, true);
        m_caption->setText(m_state.isOpen() ? tr("Laying out…")
                                            : tr("A compiled graph, a core list with its topo.json, a timeline with "
                                                 "flows, or a kernel with flags would fill this pane."));
    });
}

Picture GraphPane::picture() {
    const View& view = m_state.view();
    if (m_view->scene() && !isBusy())
        return graphPicture(view, m_view->scene());
    // Whichever thread first needs the picture lays it out.
    const std::shared_future<Picture> later =
        std::async(std::launch::deferred,
                   [view, theme = Theme::of(palette(), font())] { return graphPicture(view, sceneOf(view, theme)); });
    return {[later](const Theme& theme, std::optional<int> width) { return later.get().naturalSize(theme, width); },
            [later](Canvas& canvas, QSize size) { later.get().paint(canvas, size); }};
}

std::vector<Pane::NamedTable> GraphPane::tables() const {
    const DocumentPtr& document = m_state.view().document;
    const auto open = document ? document->annexes.find<OpenGraph>() : nullptr;
    if (!open)
        return {};
    return {{tr("Graph Nodes"), nodeTable(document, {std::from_range, open->graph.nodeIds()}, NodeColumns::All)},
            {tr("Graph Events"), linkTable(document)}};
}

Style GraphPane::shownStyle() const {
    return m_state.isOpen() ? graphStyleOf(*m_state.view().document, m_state.view().options) : Style::Timeline;
}

bool GraphPane::isAroundSelection() const {
    return m_state.view().options.graphScope == GraphScope::Neighbours;
}

/// A timeline's graph draws the selection's launches. The others change only to bring it out of a fold.
bool GraphPane::dependsOnSelection() const {
    const auto& scene = m_view->scene();
    if (!scene || isBusy())
        return true;
    if (scene->graph().style == Style::Timeline)
        return scene->graph().grouping == GraphGrouping::Tasks;
    const View& view = m_state.view();
    const auto open = view.document->annexes.find<OpenGraph>();
    if (!view.selection || (open && !open->nodeOf(view.trace(), *view.selection)))
        return false;
    const auto index = m_view->selectedNode();
    if (!index)
        return scene->graph().style == Style::Dataflow;
    const LaneGraph::Node& node = scene->graph().nodes[*index];
    return (node.kind == LaneGraph::Node::Kind::CollapsedTasks || node.kind == LaneGraph::Node::Kind::Subgraph) &&
           node.task != view.selection;
}

void GraphPane::requestLayout(int delay, bool movesCamera) {
    m_job.cancel();
    m_keepsCamera &= !movesCamera;
    if (m_state.isOpen())
        m_pause.start(delay);
}

void GraphPane::layOut() {
    m_job.start([view = m_state.view(),
                 theme = Theme::of(palette(), font())](const JobContext& job) { return sceneOf(view, theme, job); },
                [this](std::shared_ptr<const GraphScene> scene) {
                    m_caption->setText(qText(scene->graph().caption));
                    m_view->setScene(std::move(scene), std::exchange(m_keepsCamera, true));
                });
}

} // namespace npuscope
