#include "widgets/panes/fusion/stages_tab.h"

#include "core/compute_graph/fusion/fusion_tables.h"
#include "core/compute_graph/open_graph.h"
#include "widgets/state/task_text.h"

#include <QComboBox>
#include <QLabel>

namespace npuscope {

StagesTab::StagesTab(ViewState& state) : TablePane(state, tr("Stage Changes")), m_state(state), m_other(new QComboBox) {
    m_other->setObjectName("otherStage");
    m_other->setAccessibleName(tr("Compare with"));
    m_other->setPlaceholderText(tr("another stage"));
    m_other->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_other->setMinimumContentsLength(24);
    addControls({new QLabel(tr("Compare with")), m_other});
    connect(m_other, &QComboBox::activated, this, &StagesTab::compare);
    state.watch(this, Change::Document, [this] {
        m_job.cancel();
        m_other->clear();
        if (const auto open = m_state.isOpen() ? m_state.view().document->annexes.find<OpenGraph>() : nullptr)
            for (const auto& [index, stage] : std::views::enumerate(open->stages))
                if (std::cmp_not_equal(index, open->shownStage))
                    m_other->addItem(qText(stage.name), static_cast<int>(index));
        m_other->setEnabled(m_other->count() > 0);
        setContent({}, m_other->count() > 0 ? tr("Choose a stage to see what was fused, added and removed in between.")
                                            : tr("Open a dump's folder, or two of its files, to compare stages."));
    });
}

void StagesTab::compare() {
    const DocumentPtr document = m_state.view().document;
    const auto open = document->annexes.find<OpenGraph>();
    const std::size_t other = m_other->currentData().toUInt();
    const bool isLaterShown = open->shownStage > other;
    setContent({}, tr("Reading %1…").arg(m_other->currentText()));
    const auto work = [=](const JobContext& job) {
        return open->stages[other].read(job).transform([&](const CompiledGraph& graph) {
            return isLaterShown ? compareStages(graph, open->graph) : compareStages(open->graph, graph);
        });
    };
    m_job.start(work, [=, this](Result<std::vector<StageChange>> changes) {
        if (!changes)
            return setContent({}, qText(changes.error().text()));
        const auto [earlier, later] = std::minmax(other, open->shownStage);
        const QString caption =
            tr("From %1 to %2: %3.")
                .arg(qText(open->stages[earlier].name), qText(open->stages[later].name), qText(summarise(*changes)));
        setContent(stageChangeTable(document, std::move(*changes), isLaterShown), caption);
    });
}

} // namespace npuscope
