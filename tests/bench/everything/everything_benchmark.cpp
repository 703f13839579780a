#include "app/gui/gui_application.h"
#include "core/importers/importer.h"
#include "core/importers/loader.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/everything/steps.h"
#include "tests/bench/workloads/workload.h"

#include <QTemporaryDir>

#include <print>
#include <set>

namespace npuscope::bench {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t factor = 10;
/// Sorting and the caches of the processor may add this much to linear growth.
constexpr double mostGrowth = 2 * factor;
/// Below this, noise decides the growth.
constexpr double leastJudgedMilliseconds = 200;
constexpr double longestStallMilliseconds = 100;

struct Options {
    std::vector<std::string> workloads;
    std::string through;
    std::filesystem::path keep;
    double scale = 1;
    bool listsAll = false;
};

class Survey {
public:
    explicit Survey(const Options& options) : m_options(options) {}

    Result<> add(const Workload& workload) {
        const auto size =
            std::max<std::int64_t>(1, std::llround(static_cast<double>(workload.usualSize) * m_options.scale));
        const auto usual = stepsOf(workload, size);
        RETURN_IF_FAILED(usual);
        const auto large = stepsOf(workload, factor * size);
        RETURN_IF_FAILED(large);
        std::println("{}: {} and {}", workload.name, size, factor * size);
        const double slowest = std::ranges::max(*large, {}, &Step::milliseconds).milliseconds;
        for (const Step& step : *large)
            if (const auto before = std::ranges::find(*usual, step.name, &Step::name); before != usual->end())
                judge(*before, step, step.milliseconds == slowest || &step == &large->front());
        std::fflush(stdout);
        return {};
    }

    ExitStatus finish() const {
        for (const Importer& importer : importers())
            if (m_options.workloads.empty() && !m_formats.contains(std::string(importer.format)))
                std::println("No workload is read as {}.", importer.format);
        std::println("{} steps: {} grow more than {} times, and {} stall the window for more than {} ms.", m_steps,
                     m_steepSteps, mostGrowth, m_stalls, longestStallMilliseconds);
        return m_steepSteps + m_stalls == 0 ? ExitStatus::Done : ExitStatus::Finding;
    }

private:
    Result<std::vector<Step>> stepsOf(const Workload& workload, std::int64_t size) {
        const QTemporaryDir temporary;
        const fs::path scratch = temporary.path().toStdString();
        const fs::path folder =
            (m_options.keep.empty() ? scratch : m_options.keep) / std::format("{}-{}", workload.name, size);
        const fs::path input = workload.write(folder, size);
        const auto wants = [this](std::string_view way) {
            return m_options.through.empty() || m_options.through == way;
        };
        std::vector<Step> steps = wants("subcommands") ? timeSubcommands(input, scratch) : std::vector<Step>();
        RETURN_IF_FAILED(loadDocument({{input}}).transform([&](Document document) {
            m_formats.insert_range(document.sources | std::views::transform(&Source::format));
            if (wants("tables"))
                steps.append_range(timeTables(std::make_shared<const Document>(std::move(document)), scratch));
        }));
        if (wants("window"))
            steps.append_range(timeWindow(input));
        return steps;
    }

    void judge(const Step& usual, const Step& large, bool isOfNote) {
        const double growth = large.cpuMilliseconds / std::max(usual.cpuMilliseconds, 1.0);
        const bool isSteep = growth > mostGrowth && large.cpuMilliseconds > leastJudgedMilliseconds;
        const double stall = std::max(usual.stallMilliseconds, large.stallMilliseconds);
        const bool stalls = stall > longestStallMilliseconds;
        ++m_steps;
        m_steepSteps += isSteep ? 1 : 0;
        m_stalls += stalls ? 1 : 0;
        if (m_options.listsAll || isOfNote || isSteep || stalls)
            std::println("  {:<56.56}{:7.0f} ms{:8.0f} ms  CPU {:6.0f} ms x{:<6.1f}{}{}{}", large.name,
                         usual.milliseconds, large.milliseconds, large.cpuMilliseconds, growth,
                         stall > 0 ? std::format("stall {:.0f} ms", stall) : "", stalls ? " STALLS" : "",
                         isSteep ? " STEEP" : "");
    }

    const Options& m_options;
    std::set<std::string> m_formats;
    std::size_t m_steps = 0;
    std::size_t m_steepSteps = 0;
    std::size_t m_stalls = 0;
};

Result<ExitStatus> run(const Options& options) {
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_CACHE_HOME"})
        qputenv(variable, home.path().toLocal8Bit());
    const GuiApplication application(GuiApplication::Display::NotUsed);
    Survey survey(options);
    for (const Workload& workload : workloads())
        if (options.workloads.empty() || std::ranges::contains(options.workloads, workload.name))
            RETURN_IF_FAILED(survey.add(workload));
    return survey.finish();
}

const bool isRegistered = registerBenchmark([] {
    const auto options = std::make_shared<Options>();
    return Command{
        "everything",
        "Time each subcommand, table, pane and action on each kind of input, at a usual size and at ten times that",
        {{"WORKLOAD",
          &options->workloads,
          "The kinds of input (default: all)",
          false,
          {std::from_range, workloads() | std::views::transform(&Workload::name)}},
         {"--through", &options->through, "Only one way in", false, {"subcommands", "tables", "window"}},
         {"--scale", &options->scale, "Multiplies both sizes (default: 1)"},
         {"--keep", &options->keep, "Write the inputs to this folder, and leave them there"},
         {"--all", &options->listsAll, "List each step, not just the first, the slowest and the faulty"}},
        [options] { return run(*options); }};
});

} // namespace
} // namespace npuscope::bench
