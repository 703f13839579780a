#include "widgets/panes/analysis/compare_window.h"

#include "widgets/state/task_text.h"

#include <QComboBox>
#include <QPushButton>

namespace npuscope {

using namespace analysis;

CompareWindow::CompareWindow(const View& view, const std::vector<std::filesystem::path>& other, QWidget* parent)
    : ComparisonWindow(tr("Comparison"), parent),
      m_step(addBox("compareStep", tr("What to compare"))),
      m_grouping(addBox("compareGrouping", tr("What makes a row"))) {
    m_grouping->addItems({tr("By name"), tr("By type"), tr("By shape")});
    addButton(tr("Swap A and B"), [this] {
        std::ranges::reverse(*m_runs);
        for (auto& [before, after] : m_byHand)
            before.swap(after);
        measure();
    });
    m_kernels = {addBox("kernelInA", tr("Kernel in A")), addBox("kernelInB", tr("Kernel in B"))};
    for (QComboBox* box : m_kernels)
        box->setMinimumContentsLength(22);
    addButton(tr("Pair"), [this] { pairByHand(std::array{chosenPair()}); });
    addButton(tr("Keep Apart"),
              [this] { pairByHand(std::array{HandPair(chosenPair().first, ""), HandPair("", chosenPair().second)}); });
    const auto startAfresh = [this](void (CompareWindow::*update)()) {
        m_byHand.clear();
        if (m_comparison)
            (this->*update)();
    };
    connect(m_step, &QComboBox::activated, this, [=] { startAfresh(&CompareWindow::measure); });
    connect(m_grouping, &QComboBox::activated, this, [=] { startAfresh(&CompareWindow::match); });
    connect(&tableView(), &TableView::rowPicked, this, &CompareWindow::showPair);

    const Settings& own = view.document->settings;
    const LoadRequest request{other,
                              {.clockHertz = own.clockHertz,
                               .modelFile = own.modelFile,
                               .chip = own.chip,
                               .l2HitRatio = own.l2HitRatio,
                               .encoding = own.encoding}};
    const auto read = [open = view.document, request](const JobContext& job) {
        return loadDocument(request, job).transform([&](Document loaded) {
            const auto runOf = [&](const DocumentPtr& document) {
                return Run{View::prepare(document, {}, job), findSteps(document)};
            };
            return std::array{runOf(open), runOf(std::make_shared<const Document>(std::move(loaded)))};
        });
    };
    tell(tr("Reading…"));
    m_job.start(
        read,
        [this](Result<std::array<Run, 2>> runs) {
            if (!runs)
                return tell(qText(runs.error().text()));
            m_runs = std::move(*runs);
            listSteps();
            measure();
        },
        [this](double share) { tell(tr("Reading… %1%").arg(qRound(100 * share))); });
}

QComboBox* CompareWindow::addBox(const char* name, const QString& description) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(description);
    box->setToolTip(description);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(11);
    addControl(box);
    return box;
}

void CompareWindow::addButton(const QString& title, const std::function<void()>& act) {
    auto* button = new QPushButton(title);
    connect(button, &QPushButton::clicked, this, [this, act] { m_comparison ? act() : void(); });
    addControl(button);
}

void CompareWindow::listSteps() {
    constexpr std::size_t mostSteps = 2000;
    m_step->addItem(tr("Whole runs"));
    for (const Step& step : (*m_runs)[0].steps | std::views::take(mostSteps))
        if (std::ranges::contains((*m_runs)[1].steps, step.name, &Step::name))
            m_step->addItem(qText(step.name), qText(step.name));
}

void CompareWindow::measure() {
    using Both = std::array<ComparedRunPtr, 2>;
    tell(tr("Comparing…"));
    m_matchJob.cancel();
    m_comparison.reset();
    const auto work = [runs = *m_runs,
                       step = m_step->currentData().toString().toStdString()](const JobContext& job) -> Result<Both> {
        Both both;
        for (const std::size_t index : {0, 1}) {
            const auto& [view, steps] = runs[index];
            const auto compared = ComparedRun::of(
                step.empty() ? Scope(view.document) : scopeOf(view.document, *stepNamed(steps, step)), job);
            RETURN_IF_FAILED(compared);
            both[index] = *compared;
        }
        return both;
    };
    m_job.start(work, [this](const Result<Both>& both) {
        if (!both)
            return tell(qText(both.error().text()));
        m_compared = *both;
        const auto sideOf = [this](std::size_t index, const QString& pattern) {
            return Side{pattern.arg(qText(m_compared[index]->scope.fullTitle())), (*m_runs)[index].view,
                        m_compared[index]->work};
        };
        showSides({sideOf(0, tr("A: %1")), sideOf(1, tr("B: %1"))});
        match();
    });
}

void CompareWindow::match() {
    m_matchJob.start([runs = m_compared, grouping = KernelGrouping{m_grouping->currentIndex()},
                      byHand = m_byHand](const JobContext&) { return compareRuns(runs[0], runs[1], grouping, byHand); },
                     [this](const Result<std::shared_ptr<const Comparison>>& comparison) {
                         comparison ? showComparison(*comparison) : tell(qText(comparison.error().text()));
                     });
}

void CompareWindow::showComparison(std::shared_ptr<const Comparison> comparison) {
    m_comparison = std::move(comparison);
    QStringList sentences{qText(m_comparison->describe())};
    for (const std::string& limitation : m_comparison->describeLimitations())
        sentences << qText(limitation);
    tell(sentences.join(' '));
    tableView().setTable(comparisonTable(m_comparison));
    for (const std::size_t index : {0, 1}) {
        QStringList titles;
        for (const KernelPair& pair : m_comparison->pairs)
            if (const auto& group = index == 0 ? pair.before : pair.after)
                titles << qText(group->title(m_comparison->grouping));
        const QString chosen = m_kernels[index]->currentText();
        m_kernels[index]->clear();
        m_kernels[index]->addItems(titles);
        m_kernels[index]->setCurrentText(chosen);
    }
}

/// Its kernels stand out in both timelines, and are the ones that the buttons pair.
void CompareWindow::showPair(std::size_t row) {
    if (!m_comparison)
        return;
    const std::array groups{m_comparison->pairs[row].before, m_comparison->pairs[row].after};
    for (const std::size_t index : {0, 1})
        if (groups[index])
            m_kernels[index]->setCurrentText(qText(groups[index]->title(m_comparison->grouping)));
    using Tasks = std::array<std::vector<TaskId>, 2>;
    m_spotlightJob.start(
        [groups, runs = m_compared, grouping = m_comparison->grouping](const JobContext&) {
            Tasks tasks;
            for (const std::size_t index : {0, 1})
                if (groups[index])
                    tasks[index] = runs[index]->kernels.tasksOf(*groups[index], grouping);
            return tasks;
        },
        [this, runs = m_compared](const Tasks& tasks) {
            for (const std::size_t index : {0, 1})
                if (runs == m_compared)
                    side(index).spotlight(tasks[index]);
        });
}

void CompareWindow::pairByHand(std::span<const HandPair> pairs) {
    for (const auto& [before, after] : pairs) {
        std::erase_if(m_byHand, [&](const HandPair& earlier) {
            return (!before.empty() && earlier.first == before) || (!after.empty() && earlier.second == after);
        });
        if (!before.empty() || !after.empty())
            m_byHand.emplace_back(before, after);
    }
    match();
}

HandPair CompareWindow::chosenPair() const {
    return {m_kernels[0]->currentText().toStdString(), m_kernels[1]->currentText().toStdString()};
}

} // namespace npuscope
