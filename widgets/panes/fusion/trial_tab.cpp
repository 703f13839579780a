#include "widgets/panes/fusion/trial_tab.h"

#include "core/compute_graph/fusion/fusion_request.h"
#include "core/compute_graph/fusion/fusion_tables.h"
#include "core/compute_graph/open_graph.h"
#include "widgets/state/fusion_pick.h"
#include "widgets/state/task_text.h"

#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPlainTextEdit>
#include <QPushButton>

namespace npuscope {
namespace {

std::vector<std::string> linesOf(const QString& text) {
    std::vector<std::string> lines;
    for (const QString& line : text.split('\n'))
        if (!line.trimmed().isEmpty())
            lines.push_back(line.trimmed().toStdString());
    return lines;
}

} // namespace

TrialTab::TrialTab(ViewState& state) : TablePane(state, tr("Fusion Trial")), m_state(state) {
    auto* add = new QPushButton(tr("Add Selection"));
    add->setObjectName("addToFusion");
    add->setToolTip(tr("Add the selected node or range, or take it out again"));
    auto* clear = new QPushButton(tr("Clear"));
    auto* boundary = new QPushButton(tr("Boundary…"));
    boundary->setToolTip(tr("Give the region by its inputs and outputs, and have them validated"));
    auto* preview = new QCheckBox(tr("Preview"));
    preview->setObjectName("previewFusion");
    preview->setToolTip(tr("Draw the dataflow as it would be after this fusion"));
    addControls({add, clear, boundary, preview});

    connect(add, &QPushButton::clicked, this, &TrialTab::addSelection);
    connect(clear, &QPushButton::clicked, this, [this] { pickFusion(m_state, Fusion()); });
    connect(boundary, &QPushButton::clicked, this, &TrialTab::askForBoundary);
    connect(preview, &QCheckBox::clicked, this, [this](bool isOn) { setPreviewed(m_state, isOn); });
    state.watch(this, Change::Selection | Change::TimeSelection,
                [this, add] { add->setEnabled(m_state.view().selection || m_state.view().area); });
    state.watch(this, Change::Annexes, [this, clear, preview] {
        const auto pick = m_state.view().annexes.find<FusionPick>();
        clear->setEnabled(pick != nullptr);
        preview->setEnabled(pick && pick->fusion);
        preview->setChecked(pick && pick->isPreviewed);
        followPick();
    });
    state.watch(this, Change::Document, [this] { m_job.cancel(); });
}

void TrialTab::addSelection() {
    const View& view = m_state.view();
    togglePicked(m_state, view.area ? tasksIn(view.trace(), *view.area) : std::vector{*view.selection});
}

void TrialTab::askForBoundary() {
    QDialog dialog(this);
    dialog.setWindowTitle(tr("Fusion Boundary"));
    auto* form = new QFormLayout(&dialog);
    form->setRowWrapPolicy(QFormLayout::WrapAllRows);
    const auto addText = [&](const QString& label, const QString& text) {
        auto* edit = new QPlainTextEdit(text);
        edit->setTabChangesFocus(true);
        form->addRow(label, edit);
        return edit;
    };
    const QPlainTextEdit* inputs =
        addText(tr("&Inputs: a line for each tensor, with the ports that read it, as in add:0, mul:1"), m_typedInputs);
    const QPlainTextEdit* outputs = addText(tr("&Outputs: a line for each, as in relu:0"), m_typedOutputs);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    if (dialog.exec() != QDialog::Accepted)
        return;
    m_typedInputs = inputs->toPlainText();
    m_typedOutputs = outputs->toPlainText();
    const View& view = m_state.view();
    const auto open = view.document ? view.document->annexes.find<OpenGraph>() : nullptr;
    if (!open)
        return;
    const auto work =
        [open, typed = FusionRequest{.inputs = linesOf(m_typedInputs), .outputs = linesOf(m_typedOutputs)},
         node = view.selection ? open->nodeOf(view.trace(), *view.selection) : std::nullopt](const JobContext&) {
            auto fusion = answer(open->graph, typed);
            // Where several subgraphs have these names, the selection's is meant.
            if (node && !fusion) {
                FusionRequest request = typed;
                request.subgraph = open->graph.graphs[open->graph[*node].graph].name;
                if (auto within = answer(open->graph, request))
                    fusion = std::move(within);
            }
            return fusion;
        };
    setContent({}, tr("Checking…"));
    m_job.start(work, [this](Result<Fusion> fusion) { pickFusion(m_state, std::move(fusion)); });
}

void TrialTab::followPick() {
    const auto pick = m_state.view().annexes.find<FusionPick>();
    if (std::exchange(m_pick, pick) != pick) {
        m_job.cancel();
        if (pick && pick->isPending)
            m_job.start([open = m_state.view().document->annexes.find<OpenGraph>(),
                         pick](const JobContext&) { return fuseNodes(open->graph, pick->nodes); },
                        [this](Result<Fusion> fusion) { settlePick(m_state, std::move(fusion)); });
    }
    showPick();
}

void TrialTab::showPick() {
    const View& view = m_state.view();
    const auto pick = view.annexes.find<FusionPick>();
    if (!pick)
        return setContent({}, tr("Ctrl+click nodes in the graph to see whether they can be fused."));
    if (pick->isPending)
        return setContent({}, tr("Checking…"));
    if (!pick->fusion)
        return setContent({}, tr("Cannot tell: %1.").arg(qText(pick->fusion.error().message)));
    const Fusion& fusion = *pick->fusion;
    constexpr qsizetype longestVerdict = 300;
    const QString verdict = qText(verdictOn(view.document->annexes.find<OpenGraph>()->graph, fusion));
    setContent(fusionTable(view.document, fusion),
               (verdict.size() > longestVerdict ? verdict.left(longestVerdict) + "…" : verdict) + '\n' +
                   tr("Inputs: %1. Boundary inputs: %2. Outputs: %3.")
                       .arg(fusion.inputs.size())
                       .arg(fusion.boundaryInputCount())
                       .arg(fusion.outputs.size()));
}

} // namespace npuscope
