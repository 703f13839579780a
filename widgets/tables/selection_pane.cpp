#include "widgets/tables/selection_pane.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "widgets/state/task_text.h"
#include "widgets/tables/plot_view.h"

#include <QBoxLayout>
#include <QSplitter>

namespace npuscope {

SelectionPane::SelectionPane(ViewState& state, QWidget* parent)
    : Pane(parent),
      m_state(state),
      m_byName(new TablePane(state, tr("Selection by Name"))),
      m_instances(new TablePane(state, tr("Selected Tasks"))),
      m_histogram(new PlotView) {
    m_byName->tableView().setObjectName("selectionByName");
    m_instances->tableView().setObjectName("selectionInstances");
    auto* lower = new QSplitter(Qt::Horizontal);
    lower->addWidget(m_instances);
    lower->addWidget(m_histogram);
    lower->setStretchFactor(0, 1);
    m_lower = lower;
    auto* whole = new QSplitter(Qt::Vertical);
    whole->addWidget(m_byName);
    whole->addWidget(lower);
    whole->setSizes({1000, 1000});
    setLayout(new QVBoxLayout);
    layout()->setContentsMargins({});
    layout()->addWidget(whole);

    connect(&m_byName->tableView(), &TableView::rowPicked, this,
            [this](std::size_t row) { listInstances(m_names[row]); });
    state.watch(this, Change::TimeSelection, [this] { summarise(); });
}

std::vector<Pane::NamedTable> SelectionPane::tables() const {
    std::vector<NamedTable> all = m_byName->tables();
    all.append_range(m_instances->tables());
    return all;
}

void SelectionPane::summarise() {
    const View& view = m_state.view();
    m_statisticsJob.cancel();
    m_instancesJob.cancel();
    m_names.clear();
    m_instances->setContent({}, {});
    m_byName->setContent(
        {}, view.area ? tr("Adding up…")
                      : tr("Drag along the ruler to select a range, or Shift+drag over the bars to select a box."));
    m_lower->setVisible(view.area.has_value());
    if (!view.area)
        return;
    const TimeSelection area = withoutRepeats(view.trace(), *view.area);
    const bool leavesOutLanes = std::ranges::any_of(view.area->lanes,
                                                    [&](LaneId lane) {
                                                        return !holdsOwnWork(view.trace().lane(lane).kind) &&
                                                               view.trace().content(lane).totals.tasks > 0;
                                                    }) &&
                                area.lanes.size() < view.area->lanes.size();
    m_statisticsJob.start(
        [trace = view.document->trace, area](const JobContext& job) {
            return statisticsByName(*trace, area, Percentiles::Compute, job);
        },
        [this, area, leavesOutLanes](std::vector<NameStatistics> names) {
            const std::uint64_t count = std::ranges::fold_left(names | std::views::transform(&NameStatistics::count),
                                                               std::uint64_t{0}, std::plus{});
            const QString caption = tr("%1 on %2, clipped to the range of %3.")
                                        .arg(qText(Tr::translatePlural("{} task", count)),
                                             qText(Tr::translatePlural("{} lane", area.lanes.size())),
                                             qText(m_state.view().format().exact(area.range.length())));
            m_names = std::move(names);
            m_byName->setContent(statisticsTable(m_state.view().document, m_names),
                                 leavesOutLanes ? tr("%1 Lanes that repeat others are left out.").arg(caption)
                                                : caption);
            listInstances(std::nullopt);
        });
}

void SelectionPane::listInstances(std::optional<NameStatistics> only) {
    constexpr std::size_t bins = 24;
    const View& view = m_state.view();
    TimeSelection area = withoutRepeats(view.trace(), *view.area);
    if (only)
        std::erase_if(area.lanes,
                      [&](LaneId lane) { return isOnDevice(view.trace().lane(lane).kind) != only->onDevice; });
    const auto name = only.transform([](const NameStatistics& row) { return row.name; });
    m_instancesJob.start(
        [document = view.document, area, name](const JobContext&) {
            std::vector<TaskId> tasks = tasksIn(*document->trace, area, name);
            Histogram histogram = histogramOf(*document->trace, tasks, area.range, bins);
            return std::pair(taskTable(document, std::move(tasks)), std::move(histogram));
        },
        [this, name](const std::pair<Table, Histogram>& found) {
            m_instances->setContent(found.first, name ? tr("The tasks of this name, whole.")
                                                      : tr("All the tasks, whole. Pick a name above for its own."));
            m_histogram->showHistogram(found.second, m_state.view().format());
        });
}

} // namespace npuscope
