#include "app/gui/gui_application.h"
#include "app/gui/main_window.h"
#include "core/model/trace_builder.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/measure.h"
#include "tests/bench/workloads/workload.h"
#include "widgets/panes/analysis/analysis_state.h"
#include "widgets/panes/gantt/gantt_view.h"

#include <QTemporaryDir>
#include <QWheelEvent>

#include <print>
#include <random>
#include <thread>

namespace npuscope::bench {
namespace {

using namespace analysis;

constexpr std::uint32_t kernelNames = 40;

struct Options {
    std::filesystem::path file;
    std::string shape = "cores";
    std::optional<std::int64_t> tasks;
    bool asJson = false;
};

/// Makes a run in memory, with a task id on each task.
class RunWriter {
public:
    RunWriter() { // NOLINT(bugprone-random-generator-seed): each run measures the same trace.
        builder.conventions.taskIdKey = "taskId";
        for (std::uint32_t name = 0; name < kernelNames; ++name)
            m_names.push_back(builder.intern(std::format("kernel_{}", name)));
    }

    Task add(LaneId lane, Ticks start, Ticks length, std::string_view name = {}) {
        constexpr std::size_t batchSize = 8192;
        m_records.setInteger("taskId", count);
        m_records.finishRecord();
        const Task task{start, start + length, name.empty() ? m_names[dice() % kernelNames] : builder.intern(name),
                        TaskKind::Work, idAt<RecordId>(count++)};
        builder.tasks(lane).push_back(task);
        if (m_records.size() == batchSize)
            builder.addRecords(m_records);
        return task;
    }
    void link(const Task& from, const Task& to, EdgeKind kind) {
        builder.edges().push_back({from.record, to.record, {}, kind});
    }
    Ticks below(Ticks limit) { return static_cast<Ticks>(dice()) % limit; }
    Trace finish() && {
        builder.addRecords(m_records);
        return std::move(builder).finish();
    }

    TraceBuilder builder;
    std::minstd_rand dice;
    std::int64_t count = 0;

private:
    RecordBatch m_records;
    std::vector<StringId> m_names;
};

/// 72 cores, whose tasks each depend on two recent ones.
Trace coreRun(std::int64_t tasks) {
    RunWriter run;
    const GroupId group = run.builder.addGroup({"Cores"});
    std::array<Ticks, 72> free{};
    for (std::size_t core = 0; core < free.size(); ++core)
        run.builder.addLane({std::format("Core {}", core), core < 24 ? LaneKind::Cube : LaneKind::Vector, group});
    std::array<Task, 512> recent{};
    while (run.count < tasks) {
        const Ticks core = run.below(std::ssize(free));
        const bool hasInputs = run.count >= std::ssize(recent);
        const std::array inputs{recent[run.below(std::ssize(recent))], recent[run.below(std::ssize(recent))]};
        const Ticks ready = hasInputs ? std::max(inputs[0].end, inputs[1].end) : 0;
        const Task task =
            run.add(idAt<LaneId>(core), std::max(free[core], ready) + run.below(50), 200 + run.below(3000));
        if (hasInputs)
            for (const Task& input : inputs)
                run.link(input, task, EdgeKind::Dependency);
        free[core] = task.end;
        recent[run.count % std::ssize(recent)] = task;
    }
    return std::move(run).finish();
}

/// A thread whose operators launch onto eight streams, which hand over by events and are synchronised now and then.
Trace streamRun(std::int64_t tasks) {
    RunWriter run;
    const GroupId device = run.builder.addGroup({"Ascend Hardware", "NPU"});
    std::array<Ticks, 8> free{};
    for (std::size_t stream = 0; stream < free.size(); ++stream)
        run.builder.addLane({std::format("Stream {}", stream), LaneKind::Stream, device});
    const LaneId python = run.builder.addLane({"Thread 1", LaneKind::Host, run.builder.addGroup({"Python"})});
    const LaneId cann = run.builder.addLane({"Thread 1", LaneKind::Host, run.builder.addGroup({"CANN"})});
    for (Ticks host = 0; run.count < tasks; host += 12'000) {
        const Ticks stream = run.below(std::ssize(free));
        const Task call = run.add(python, host, 10'000, "aten::op");
        const Task launch = run.add(cann, host + 2000, 6000, "Node@launch");
        const Task kernel =
            run.add(idAt<LaneId>(stream), std::max(free[stream] + 500, host + 7000), 2000 + run.below(40'000));
        run.link(call, kernel, EdgeKind::Launch);
        run.link(launch, kernel, EdgeKind::Launch);
        free[stream] = kernel.end;
        if (const Ticks other = run.below(40); other < std::ssize(free) && free[other] < kernel.end) {
            const Task record = run.add(idAt<LaneId>(stream), kernel.end, 20, "EVENT_RECORD");
            const Task wait = run.add(idAt<LaneId>(other), free[other], record.end + 700 - free[other], "EVENT_WAIT");
            run.link(record, wait, EdgeKind::Sync);
            free[stream] = record.end;
            free[other] = wait.end;
        }
        if (run.below(1000) == 0)
            host =
                run.add(python, call.end, std::max(call.end, std::ranges::max(free)) + 3000 - call.end, "synchronize")
                    .end;
    }
    return std::move(run).finish();
}

Result<DocumentPtr> documentOf(const Options& options) {
    const QTemporaryDir folder;
    if (options.file.empty() && options.shape.starts_with("simulated-"))
        return loadDocument(
                   {{writeWorkload(options.shape, folder.path().toStdString(), options.tasks.value_or(200'000))}})
            .transform([](Document document) { return std::make_shared<const Document>(std::move(document)); });
    // A sample supplies the rest of a made-up document.
    const QString sample = folder.filePath("sample.json");
    QFile::copy(":/samples/synthetic_72_cores/tilefwk_prof_data.json", sample);
    return loadDocument({{options.file.empty() ? std::filesystem::path(sample.toStdString()) : options.file}})
        .transform([&](Document document) {
            if (options.file.empty())
                document.trace = std::make_shared<Trace>((options.shape == "cores" ? coreRun : streamRun)(
                    std::max<std::int64_t>(1, options.tasks.value_or(10'000'000))));
            return std::make_shared<const Document>(std::move(document));
        });
}

using Figures = std::vector<std::pair<std::string, double>>;

/// All that the window works out on opening a run. Each figure is the median of three.
void measureAnalyses(const DocumentPtr& document, Figures& figures) {
    std::vector<double> walls;
    std::vector<double> processors;
    for (int round = 0; round < 3; ++round) {
        const Timing timing = timingOf([&] {
            const RunAnalysisPtr run = analyseRun(Scope(document), findSteps(document));
            summariseRun(run, {});
            for (const SectionKind& kind : sectionKinds())
                makeSection(kind, run, {});
        });
        walls.push_back(timing.wallMs);
        processors.push_back(timing.cpuMs / 1000);
    }
    figures.append_range(Figures{{"analyses_s", percentile(walls, 0.5) / 1000},
                                 {"analyses_cpu_s", percentile(processors, 0.5)},
                                 {"peak_mb", peakMegabytes()}});
}

/// Zooms the real window in and out for as long as it analyses, and then with both overlays drawn.
void measureWindow(const DocumentPtr& document, Figures& figures) {
    MainWindow window;
    window.resize(1920, 1080);
    window.show();
    View view = View::prepare(document);
    window.state().show(std::move(view));
    auto& gantt = *window.findChild<GanttView*>();
    auto& state = *window.findChild<AnalysisState*>();
    const auto frame = [&gantt](std::size_t number) {
        const QPointF point = gantt.rect().center();
        QWheelEvent wheel(point, point, {}, {0, number / 40 % 2 == 0 ? 120 : -120}, {}, {}, Qt::NoScrollPhase, false);
        std::this_thread::sleep_for(std::chrono::milliseconds(30));
        return millisecondsOf([&] {
            QApplication::sendEvent(&gantt, &wheel);
            QApplication::processEvents();
        });
    };
    QApplication::processEvents();
    std::vector<double> meanwhile;
    do
        meanwhile.push_back(frame(meanwhile.size()));
    while (!state.results());
    state.setOverlays(true, AnalysisState::PathShown::Observed);
    std::vector<double> overlaid;
    while (overlaid.size() < 80)
        overlaid.push_back(frame(overlaid.size()));
    figures.append_range(Figures{{"frame_meanwhile_p50_ms", percentile(meanwhile, 0.5)},
                                 {"frame_meanwhile_max_ms", std::ranges::max(meanwhile)},
                                 {"frame_overlaid_p50_ms", percentile(overlaid, 0.5)},
                                 {"frame_overlaid_p95_ms", percentile(overlaid, 0.95)}});
}

Result<ExitStatus> run(const Options& options) {
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.path().toLocal8Bit());
    const GuiApplication application(GuiApplication::Display::NotUsed);
    const auto document = documentOf(options);
    RETURN_IF_FAILED(document);
    const Trace& trace = *(*document)->trace;
    Figures figures{
        {"tasks", trace.timedTaskCount()}, {"edges", trace.edges().all().size()}, {"loaded_peak_mb", peakMegabytes()}};
    measureAnalyses(*document, figures);
    measureWindow(*document, figures);
    for (const auto& [index, figure] : std::views::enumerate(figures)) {
        const std::string value = std::format("{:.10g}", std::round(figure.second * 100) / 100);
        if (options.asJson)
            std::print("{}\"{}\": {}{}", index == 0 ? "{" : ", ", figure.first, value,
                       index + 1 == std::ssize(figures) ? "}\n" : "");
        else
            std::println("{:<26}{}", figure.first, value);
    }
    return ExitStatus::Done;
}

const bool isRegistered = registerBenchmark([] {
    const auto options = std::make_shared<Options>();
    return Command{"analysis",
                   "Time all analyses of a run, and the window's frames meanwhile",
                   {{"FILE", &options->file, "A trace (default: one made in memory)"},
                    {"--shape",
                     &options->shape,
                     "Of the one that is made",
                     false,
                     {"cores", "streams", "simulated-ascend", "simulated-cuda"}},
                    {"--tasks", &options->tasks,
                     "How many tasks it has (default: 10 million), or operations if simulated (default: 200,000)"},
                    {"--json", &options->asJson, "Print JSON"}},
                   [options] { return run(*options); }};
});

} // namespace
} // namespace npuscope::bench
