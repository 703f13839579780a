#include "widgets/panes/analysis/analysis_state.h"

#include "widgets/state/discard.h"
#include "widgets/state/navigation.h"
#include "widgets/state/task_text.h"

#include <QComboBox>

#include <thread>

namespace npuscope {
namespace {

using namespace analysis;

/// Past this many tasks, a selection that is still being dragged is not worth starting on.
constexpr std::size_t manyTasks = 200'000;
constexpr std::chrono::milliseconds dragPause(150);
constexpr std::size_t mostListedSteps = 2000;

struct Request {
    DocumentPtr document;
    std::optional<TimeSelection> area;
    std::optional<Step> step;
    /// Null until it is known.
    RunAnalysisPtr wholeRun;
    std::vector<Step> steps;
    TimeFormat format;
};

struct Answer {
    std::shared_ptr<const AnalysisState::Results> results;
    std::vector<Step> steps;
};

Answer answer(const Request& request, const JobContext& job) {
    if (request.area && request.document->trace->taskCount() > manyTasks)
        std::this_thread::sleep_for(dragPause);
    if (job.isCancelled())
        return {};
    std::vector<Step> steps = request.wholeRun ? request.steps : findSteps(request.document);
    RunAnalysisPtr run = request.wholeRun;
    if (request.area)
        run = analyseRun(Scope(request.document, request.area), {}, job);
    else if (request.step)
        run = analyseRun(scopeOf(request.document, *request.step), {}, job);
    else if (!run)
        run = analyseRun(Scope(request.document), steps, job);
    if (!run)
        return {};
    AnalysisState::Results results{run, summariseRun(run, request.format)};
    for (const SectionKind& kind : sectionKinds())
        results.sections.push_back(makeSection(kind, run, request.format));
    return {std::make_shared<const AnalysisState::Results>(std::move(results)), std::move(steps)};
}

} // namespace

AnalysisState::AnalysisState(ViewState& state, QObject* parent) : QObject(parent), m_state(state) {
    connect(&state, &ViewState::changed, this, [this](Changes changes) {
        if (changes.testFlag(Change::Document)) {
            discard(std::exchange(m_wholeRun, {}));
            m_steps.clear();
            m_step.reset();
        }
        if (changes.testFlag(Change::Selection))
            m_spotlightJob.cancel();
        if (changes.testFlag(Change::TimeSelection) || m_state.view().options.unit != m_unit)
            analyse();
    });
}

QString AnalysisState::status() const {
    if (!m_state.isOpen())
        return tr("Open a run to see where its time went and what to try first.");
    return m_progress > 0 ? tr("Analysing… %1%").arg(qRound(100 * m_progress)) : tr("Analysing…");
}

void AnalysisState::chooseStep(std::optional<std::size_t> step) {
    m_step = step;
    if (m_state.view().area)
        m_state.setArea({});
    else
        analyse();
    if (m_state.isOpen())
        navigation::zoomTo(m_state, step ? m_steps[*step].range : m_state.view().trace().focus());
}

void AnalysisState::setOverlays(bool shadesIdle, PathShown path) {
    const bool isNewPath = std::exchange(m_pathShown, path) != path;
    if (std::exchange(m_shadesIdle, shadesIdle) == shadesIdle && !isNewPath)
        return;
    annotate();
    if (isNewPath && path == PathShown::None) {
        m_spotlightJob.cancel();
        m_state.spotlight(std::span<const TaskId>());
    }
    if (isNewPath)
        spotlightPath();
    Q_EMIT overlaysChanged();
}

void AnalysisState::spotlightPath() {
    if (m_results && m_pathShown != PathShown::None)
        spotlight([overlay = AnalysisOverlay{m_results->run, false, m_pathShown}] { return tasksOn(*overlay.path()); });
}

void AnalysisState::spotlight(std::function<std::vector<TaskId>()> find) {
    m_spotlightJob.start([find = std::move(find)](const JobContext&) { return find(); },
                         [this](const std::vector<TaskId>& tasks) { m_state.spotlight(tasks); });
}

void AnalysisState::showEvidence(const Advice& advice) {
    Q_EMIT topicRequested(advice.topic);
    if (advice.task)
        m_state.reveal(*advice.task);
    if (advice.range)
        m_state.setViewport(Viewport::around(*advice.range, 0.5), ViewState::Move::Jump);
    if (advice.tasks)
        spotlight(advice.tasks);
}

void AnalysisState::analyse() {
    const View& view = m_state.view();
    m_unit = view.options.unit;
    m_progress = 0;
    m_job.cancel();
    m_spotlightJob.cancel();
    show(nullptr);
    if (!view.document)
        return;
    const auto step = m_step.transform([this](std::size_t index) { return m_steps[index]; });
    m_job.start(
        std::bind_front(answer, Request{view.document, view.area, step, m_wholeRun, m_steps, view.format()}),
        [this](Answer found) {
            m_steps = std::move(found.steps);
            if (found.results->run->scope.isWhole())
                m_wholeRun = found.results->run;
            show(std::move(found.results));
            spotlightPath();
        },
        [this](double share) {
            m_progress = share;
            Q_EMIT statusChanged();
        });
}

void AnalysisState::show(std::shared_ptr<const Results> results) {
    auto before = std::exchange(m_results, std::move(results));
    annotate();
    Q_EMIT resultsChanged();
    if (before)
        discard(std::move(before));
}

void AnalysisState::annotate() {
    if (m_results)
        m_state.annotate(std::make_shared<const AnalysisOverlay>(m_results->run, m_shadesIdle, m_pathShown));
    else if (m_state.view().annexes.find<AnalysisOverlay>())
        m_state.annotate(std::shared_ptr<const AnalysisOverlay>());
}

QWidget* makeScopeBox(AnalysisState& state) {
    auto* box = new QComboBox;
    box->setAccessibleName(AnalysisState::tr("What to analyse"));
    box->setToolTip(AnalysisState::tr("What to analyse. Drag along the ruler to analyse a range."));
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(12);
    const auto fill = [box, &state] {
        box->clear();
        box->addItem(AnalysisState::tr("Whole run"));
        for (const Step& step : state.steps() | std::views::take(mostListedSteps))
            box->addItem(qText(step.name));
        box->setCurrentIndex(state.step() ? static_cast<int>(*state.step()) + 1 : 0);
        if (state.viewState().view().area) {
            box->addItem(AnalysisState::tr("Selection"), true);
            box->setCurrentIndex(box->count() - 1);
        }
        box->setEnabled(state.viewState().isOpen());
    };
    fill();
    QObject::connect(&state, &AnalysisState::resultsChanged, box, fill);
    QObject::connect(box, &QComboBox::activated, &state, [box, &state](int index) {
        if (!box->itemData(index).toBool())
            state.chooseStep(index == 0 ? std::nullopt : std::optional<std::size_t>(index - 1));
    });
    return box;
}

} // namespace npuscope
