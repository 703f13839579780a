#include "app/gui/gui_application.h"
#include "app/gui/main_window.h"
#include "core/io/json_document.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/measure.h"
#include "widgets/panes/gantt/gantt_view.h"
#include "widgets/panes/graph/graph_pane.h"
#include "widgets/panes/graph/graph_view.h"
#include "widgets/render/custom_plot.h"
#include "widgets/state/resting_tooltip.h"

#include <QTemporaryDir>

#include <unistd.h>

#include <print>
#include <random>
#include <thread>

namespace npuscope::bench {
namespace {

constexpr QSize screen(1920, 1080);

/// From an input event to the end of the paint that it causes.
double frameAfter(QWidget& widget, QEvent&& event) {
    return millisecondsOf([&] {
        QApplication::sendEvent(&widget, &event);
        QApplication::sendPostedEvents();
    });
}

double wheelFrame(QWidget& widget, QPointF point, int notches, Qt::KeyboardModifiers modifiers = {}) {
    return frameAfter(widget,
                      QWheelEvent(point, point, {}, {0, 120 * notches}, {}, modifiers, Qt::NoScrollPhase, false));
}

double mouseFrame(QWidget& widget, QEvent::Type type, QPointF point, Qt::MouseButtons buttons) {
    return frameAfter(widget, QMouseEvent(type, point, point, type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                                          buttons, {}));
}

/// Drags there and back, in four frames.
void addDragFrames(QWidget& widget, QPointF from, std::vector<double>& frames) {
    mouseFrame(widget, QEvent::MouseButtonPress, from, Qt::LeftButton);
    for (const int distance : {40, 80, 40, 0})
        frames.push_back(mouseFrame(widget, QEvent::MouseMove, from + QPointF(distance, 0), Qt::LeftButton));
    mouseFrame(widget, QEvent::MouseButtonRelease, from, {});
}

void waitUntilIdle(const std::function<bool()>& isBusy) {
    do
        QApplication::processEvents(QEventLoop::AllEvents, 1);
    while (isBusy() && (std::this_thread::sleep_for(std::chrono::microseconds(500)), true));
    QApplication::processEvents();
}

void showFullScreen(QWidget& widget) {
    widget.resize(screen);
    widget.show();
    waitUntilIdle(LatestJob::anyIsRunning);
}

/// The median frame of QCustomPlot's own items.
double stockFrame() {
    constexpr int items = 50'000;
    constexpr int lanes = 72;
    QCustomPlot plot;
    for (int index = 0; index < items; ++index) {
        auto* bar = new QCPItemRect(&plot);
        const int place = index / lanes;
        bar->topLeft->setCoords(place, index % lanes + 0.9);
        bar->bottomRight->setCoords(place + 0.8, index % lanes + 0.1);
        bar->setPen(Qt::NoPen);
        bar->setBrush(QColor::fromHsv(index * 37 % 360, 110, 220));
    }
    plot.xAxis->setRange(-10, 1.0 * items / lanes + 10);
    plot.yAxis->setRange(0, lanes);
    showFullScreen(plot);
    std::vector<double> frames(11);
    std::ranges::generate(frames,
                          [&] { return millisecondsOf([&] { plot.replot(QCustomPlot::rpImmediateRefresh); }); });
    return percentile(frames, 0.5);
}

/// Zooms in on the middle task of the fullest lane until it is a tenth of the view, dragging at each step.
void measureGantt(ViewState& state, Json& result) {
    const Trace& trace = state.view().trace();
    GanttView gantt(state);
    showFullScreen(gantt);
    const LaneId lane =
        std::ranges::max(trace.laneIds(), {}, [&](LaneId id) { return trace.content(id).tasks.size(); });
    const Task target = trace.content(lane).tasks[trace.content(lane).tasks.size() / 2];
    std::vector<double> frames;
    std::vector<double> hovers;
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): runs must be alike.
    do {
        const QPointF point(std::clamp(gantt.places().xOf(target.start), 400.0, 1800.0), screen.height() / 2.0);
        frames.push_back(wheelFrame(gantt, point, 1));
        addDragFrames(gantt, point, frames);
        if (gantt.places().largestScroll() > 0)
            frames.push_back(wheelFrame(gantt, point, -5, Qt::ShiftModifier));
        for (int move = 0; move < 4; ++move)
            hovers.push_back(
                mouseFrame(gantt, QEvent::MouseMove, QPointF(QPoint(400 + random() % 1400, 60 + random() % 900)), {}));
        hideTooltip();
    } while (state.view().viewport.length() > std::max(20.0, 10.0 * static_cast<double>(target.duration())));
    result.update({{"frames", frames.size()},
                   {"p50_ms", percentile(frames, 0.5)},
                   {"p95_ms", percentile(frames, 0.95)},
                   {"max_ms", percentile(frames, 1)},
                   {"hover_p50_ms", percentile(hovers, 0.5)},
                   {"hover_p95_ms", percentile(hovers, 0.95)}});
    state.setViewport(PersistentViewState::initialFor(trace).viewport, ViewState::Move::Jump);
}

void measureGraph(ViewState& state, Json& result) {
    GraphPane pane(state);
    result["graph_layout_ms"] = millisecondsOf([&] {
        showFullScreen(pane);
        waitUntilIdle([&] { return pane.isBusy(); });
    });
    GraphView& graph = *pane.findChild<GraphView*>();
    std::vector<double> frames;
    for (int step = 0; step < 16; ++step) {
        frames.push_back(wheelFrame(graph, graph.rect().center(), step < 8 ? -1 : 1));
        addDragFrames(graph, graph.rect().center(), frames);
    }
    result["graph_p95_ms"] = percentile(frames, 0.95);
}

/// The slowest of a name, a whole word, a regular expression and a number.
double slowestSearch(const Trace& trace) {
    const std::string name(trace.nameOf(TaskId{0}));
    return std::ranges::max(
        std::vector<SearchQuery>{
            {name.substr(0, 3)}, {name, false, true}, {"[a-z].*[17]$", false, false, true}, {"17"}} |
        std::views::transform([&](const SearchQuery& query) {
            return millisecondsOf([&] { std::ignore = searchTasks(trace, query); });
        }));
}

void print(const Json& result, bool asJson) {
    if (asJson)
        return std::println("{}", formatJson(result));
    for (const auto& [key, value] : result.items())
        std::println("{:<18}{:.6g}", key, value.get<double>());
}

struct Options {
    std::filesystem::path file;
    bool asJson = false;
};

Result<ExitStatus> runFrames(const Options& options) {
    const GuiApplication application(GuiApplication::Display::NotUsed);
    auto document = loadDocument({{options.file}});
    RETURN_IF_FAILED(document);
    if (document->trace->timedTaskCount() == 0)
        return fail("it has no tasks to draw", options.file.string());
    ViewState state;
    state.show(View::prepare(std::make_shared<Document>(std::move(*document))));
    Json result{{"tasks", state.view().trace().timedTaskCount()}};
    measureGantt(state, result);
    result["stock_ms"] = stockFrame();
    measureGraph(state, result);
    result["search_ms"] = slowestSearch(state.view().trace());
    print(result, options.asJson);
    return ExitStatus::Done;
}

/// The time since this process began, to the kernel's hundredth of a second.
double processAgeMilliseconds() {
    constexpr int startFieldAfterName = 19;
    QFile status("/proc/self/stat");
    status.open(QIODevice::ReadOnly);
    const double startTicks =
        QString(status.readAll()).section(") ", -1).section(' ', startFieldAfterName, startFieldAfterName).toDouble();
    timespec now{};
    clock_gettime(CLOCK_BOOTTIME, &now);
    return 1e3 * static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e6 -
           1e3 * startTicks / static_cast<double>(sysconf(_SC_CLK_TCK));
}

/// The whole window, on the display if there is one: first as at start-up, and then as for a drop.
Result<ExitStatus> runOpen(const Options& options) {
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.path().toLocal8Bit());
    const GuiApplication application(GuiApplication::hasDisplay() ? GuiApplication::Display::Needed
                                                                  : GuiApplication::Display::NotUsed);
    MainWindow window;
    QString failure;
    QObject::connect(&window.session(), &Session::failed, [&](const QString& message) { failure = message; });
    const auto openAndPaint = [&] {
        window.open({options.file});
        window.show();
        waitUntilIdle([&] { return window.session().isBusy() || !window.windowHandle()->isExposed(); });
        window.repaint();
    };
    openAndPaint();
    Json result{{"start_to_paint_ms", processAgeMilliseconds()}};
    if (!failure.isEmpty())
        return fail(failure.toStdString());
    waitUntilIdle(LatestJob::anyIsRunning);
    result["drop_to_paint_ms"] = millisecondsOf(openAndPaint);
    print(result, options.asJson);
    return ExitStatus::Done;
}

Command commandOf(std::string name, std::string description, Result<ExitStatus> (*run)(const Options&)) {
    const auto options = std::make_shared<Options>();
    return {std::move(name),
            std::move(description),
            {{"FILE", &options->file, "A trace", true}, {"--json", &options->asJson, "Print JSON"}},
            [options, run] { return run(*options); }};
}

const bool isRegistered =
    registerBenchmark([] {
        return commandOf("frames", "Time the Gantt's frames against stock items, and hover, graph and search",
                         runFrames);
    }) &&
    registerBenchmark([] {
        return commandOf("open", "Time the window from its start, and from a drop, to the first paint", runOpen);
    });

} // namespace
} // namespace npuscope::bench
