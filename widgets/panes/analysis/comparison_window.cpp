#include "widgets/panes/analysis/comparison_window.h"

#include "widgets/panes/gantt/gantt_pane.h"
#include "widgets/state/navigation.h"
#include "widgets/state/viewport_bounds.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QSplitter>

namespace npuscope {
namespace {

QWidget* stack(std::initializer_list<QWidget*> widgets) {
    auto* holder = new QWidget;
    auto* column = new QVBoxLayout(holder);
    column->setContentsMargins({});
    column->setSpacing(0);
    for (QWidget* widget : widgets)
        column->addWidget(widget);
    return holder;
}

} // namespace

ComparisonWindow::ComparisonWindow(const QString& title, QWidget* parent)
    : QWidget(parent, Qt::Window), m_sentence(makeCaption(this)), m_table(new TableView(m_tableState)) {
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    resize(parent->size() * 0.9);
    m_sentence->setObjectName("twinSentence");
    m_sentence->setMargin(6);
    m_table->setObjectName("twinTable");
    m_table->setAccessibleName(title);

    auto* splitter = new QSplitter(Qt::Vertical);
    for (const std::size_t index : {0, 1}) {
        m_titles[index] = makeCaption(this);
        QFont bold = font();
        bold.setBold(true);
        m_titles[index]->setFont(bold);
        splitter->addWidget(stack({m_titles[index], new GanttPane(m_states[index])}));
        m_states[index].watch(this, Change::Viewport, [this, index] { follow(index); });
    }
    auto* controls = new QWidget;
    m_controls = new QHBoxLayout(controls);
    m_controls->setContentsMargins(6, 0, 6, 4);
    m_controls->addStretch();
    auto* save = new QPushButton(tr("Export Table…"));
    m_controls->addWidget(save);
    splitter->addWidget(stack({m_sentence, controls, m_table}));
    splitter->setSizes({1000, 1000, 1000});
    setLayout(new QVBoxLayout);
    layout()->setContentsMargins({});
    layout()->addWidget(splitter);

    connect(save, &QPushButton::clicked, this, [this] {
        std::vector<std::filesystem::path> inputs;
        for (const ViewState& state : m_states)
            if (state.isOpen())
                inputs.append_range(state.view().document->filesRead());
        if (m_table->tableModel().table().rowCount > 0)
            Q_EMIT exportRequested(windowTitle(), m_table->tableModel().shownTable(), inputs);
    });
    const auto addKeys = [this](const char* keys, const std::function<void(ViewState&)>& act) {
        auto* action = new QAction(this);
        action->setShortcuts(QKeySequence::listFromString(keys));
        connect(action, &QAction::triggered, this, [this, act] { m_states[0].isOpen() ? act(m_states[0]) : void(); });
        addAction(action);
    };
    addKeys("W; +; =", [](ViewState& state) { navigation::zoom(state, 1 / 1.4); });
    addKeys("S; -", [](ViewState& state) { navigation::zoom(state, 1.4); });
    addKeys("A", [](ViewState& state) { navigation::pan(state, -0.12); });
    addKeys("D", [](ViewState& state) { navigation::pan(state, 0.12); });
    addKeys("Ctrl+0; Home",
            [](ViewState& state) { navigation::zoomTo(state, state.view().annexes.find<ViewportBounds>()->range); });
}

// The panes refer to the states, which are members, and so would go before the base class deletes them.
ComparisonWindow::~ComparisonWindow() {
    delete findChild<QSplitter*>();
}

void ComparisonWindow::showSides(std::array<Side, 2> sides, bool keepsZoom) {
    // In nanoseconds from each side's own origin.
    TimeRange bounds;
    std::int64_t focusLength = 0;
    std::size_t longestLaneName = 0;
    for (const auto& [title, view, focus] : sides) {
        const Clock& clock = view.trace().clock();
        const TimeRange extent = view.trace().extent();
        bounds = bounds.unitedWith(
            {clock.toNanoseconds(extent.start - focus.start), clock.toNanoseconds(extent.end - focus.start)});
        focusLength = std::max(focusLength, clock.toNanoseconds(focus.length()));
        longestLaneName = std::max(longestLaneName, view.longestLaneName);
    }
    {
        const QScopedValueRollback quiet(m_isFollowing, true);
        for (const std::size_t index : {0, 1}) {
            auto& [title, view, focus] = sides[index];
            const auto timeAt = [&](std::int64_t ns) { return focus.start + view.trace().clock().fromNanoseconds(ns); };
            const auto ownBounds =
                std::make_shared<const ViewportBounds>(TimeRange{timeAt(bounds.start), timeAt(bounds.end)});
            m_origins[index] = focus.start;
            m_titles[index]->setText(title);
            view.viewport = Viewport::around({focus.start, timeAt(focusLength)}, 0.01);
            view.options.showsLegend = false;
            // Equal headers leave the two rulers equally long.
            view.longestLaneName = longestLaneName;
            if (keepsZoom)
                view.scroll = m_states[index].view().scroll;
            if (!keepsZoom || index == 1)
                m_states[index].show(std::move(view));
            m_states[index].annotate(ownBounds);
        }
    }
    follow(0);
}

void ComparisonWindow::tell(const QString& text) {
    m_sentence->setText(text);
}

void ComparisonWindow::addControl(QWidget* control) {
    m_controls->insertWidget(m_controls->count() - 2, control);
}

void ComparisonWindow::follow(std::size_t leader) {
    ViewState& follower = m_states[1 - leader];
    if (m_isFollowing || !follower.isOpen() || !m_states[leader].isOpen())
        return;
    const QScopedValueRollback following(m_isFollowing, true);
    const View& view = m_states[leader].view();
    const double scale =
        static_cast<double>(follower.view().trace().clock().hertz) / static_cast<double>(view.trace().clock().hertz);
    const double start = static_cast<double>(view.viewport.anchor() - m_origins[leader]) + view.viewport.offset();
    follower.setViewport({m_origins[1 - leader], start * scale, view.viewport.length() * scale},
                         ViewState::Move::Gradual);
}

} // namespace npuscope
