#include "widgets/panes/analysis/prediction_window.h"

#include "core/analysis/run/summary.h"
#include "core/analysis/run/table_builder.h"
#include "core/base/shown_name.h"
#include "core/base/translation.h"
#include "widgets/state/task_text.h"

#include <QCheckBox>
#include <QLabel>

namespace npuscope {
namespace {

using namespace analysis;

constexpr int factorColumn = 0;

struct Predicted {
    std::shared_ptr<const Schedule> schedule;
    View view;
    Ticks span;
};

/// A first view, in the user's unit and colours.
PersistentViewState plainView(const Trace& trace, const ViewOptions& options) {
    PersistentViewState view = PersistentViewState::initialFor(trace);
    view.options.unit = options.unit;
    view.options.colours = options.colours;
    return view;
}

} // namespace

PredictionWindow::PredictionWindow(View view, RunAnalysisPtr run, QWidget* parent)
    : ComparisonWindow(tr("What If"), parent), m_measured(std::move(view)), m_run(std::move(run)) {
    m_measured.annexes = {};
    m_measured.area.reset();
    m_measured.spotlight.reset();
    auto* noDelay = new QCheckBox(tr("Remove scheduling delay"));
    addControl(noDelay);
    addControl(new QLabel(tr("Double-click a factor to change it: 0.5 halves that kernel's time.")));
    connect(noDelay, &QCheckBox::toggled, this, [this](bool isOn) {
        m_changes.removesDelay = isOn;
        predict();
    });
    TableModel& model = tableView().tableModel();
    model.setFormat(m_measured.format());
    model.setEditor(
        {{factorColumn}, [this](std::size_t row, int, const QString& text) { return setFactor(row, text); }});
    tableView().setTable(factorTable());
    connect(&tableView(), &TableView::rowPicked, this, [this](std::size_t row) {
        // The prediction numbers its names as the run does.
        for (const std::size_t index : {0, 1})
            if (side(index).isOpen())
                side(index).spotlight(m_run->gains[row].name);
    });
    predict();
}

Table PredictionWindow::factorTable() const {
    const Trace* trace = &m_run->trace();
    return TableBuilder(m_run, m_run->gains, trace->clock())
        .column("factor", Tr::translate("Factor"), ColumnType::Number,
                [trace, factors = m_changes.factors](const PredictedSaving& gain) {
                    const auto factor = factors.find(std::string(trace->text(gain.name)));
                    return Cell(factor == factors.end() ? 1.0 : factor->second);
                })
        .length("total_ns", Tr::translate("Total"), &PredictedSaving::total)
        .length("predicted_saving_ns", Tr::translate("Predicted saving at 0.9"), &PredictedSaving::saving)
        .text("name", Tr::translate("Kernel"), [trace](const PredictedSaving& gain) { return trace->text(gain.name); })
        .finish();
}

bool PredictionWindow::setFactor(std::size_t row, const QString& text) {
    const std::string name(m_run->trace().text(m_run->gains[row].name));
    if (!m_changes.addFactor(name + "=" + QString(text).replace(',', '.').toStdString())) {
        tell(tr("A factor is a number from 0 to %1, such as 0.5.").arg(WhatIf::largestFactor));
        return false;
    }
    if (m_changes.factors[name] == 1)
        m_changes.factors.erase(name);
    tableView().tableModel().updateCells(factorTable());
    predict();
    return true;
}

void PredictionWindow::predict() {
    tell(tr("Replaying…"));
    const auto work = [run = m_run, known = m_schedule, changes = m_changes,
                       options = m_measured.options](const JobContext& job) -> Result<Predicted> {
        const auto schedule = known ? known : std::make_shared<const Schedule>(buildSchedule(run->scope, job));
        if (job.isCancelled())
            return cancelled();
        return replay(run->scope, *schedule, changes).transform([&](const Replay& replayed) {
            const DocumentPtr document = predictedDocument(run->scope, replayed);
            return Predicted{schedule, View::prepare(document, plainView(*document->trace, options), job),
                             replayed.span};
        });
    };
    m_job.start(work, [this](Result<Predicted> predicted) {
        if (!predicted)
            return tell(qText(predicted.error().message));
        const bool isFirst = !std::exchange(m_schedule, predicted->schedule);
        const TimeFormat format = m_measured.format();
        const TimeRange span = m_run->scope.span();
        const QString asRun =
            tr("As %1: %2").arg(qText(shownName(format.clock().kind)), qText(format.exact(span.length())));
        showSides({Side{asRun, m_measured, span}, Side{tr("Prediction: %1").arg(qText(format.exact(predicted->span))),
                                                       std::move(predicted->view),
                                                       {span.start, span.start + predicted->span}}},
                  !isFirst && predicted->span <= span.length());
        tell(qText(describePrediction(m_run->scope, m_changes, predicted->span, format)));
    });
}

} // namespace npuscope
