#include "core/analysis/run/summary.h"

#include "core/analysis/operator_profile/profile_summary.h"
#include "core/analysis/statistics/pipe_load.h"
#include "core/analysis/statistics/trace_summary.h"
#include "core/base/function_name.h"
#include "core/base/shown_name.h"
#include "core/base/translation.h"
#include "core/model/trace_metadata.h"

#include <cmath>
#include <format>

namespace npuscope::analysis {
namespace {

constexpr std::size_t maxFindingCount = 6;
constexpr std::size_t mostKernelsNamed = 2;
constexpr std::size_t mostBreakdowns = 8;
constexpr std::size_t maxNameLength = 60;
/// What is under this share of the time is not worth a sentence.
constexpr double minFraction = 0.01;
constexpr double poorBalance = 0.8;
/// A pipe that is busy for this fraction of a kernel's time limits it.
constexpr double minLimitingPipeFraction = 0.7;
constexpr std::size_t maxNamedPipeCount = 3;
constexpr std::size_t maxNamedStragglerCount = 4;

/// A long name keeps its end, where the operator is, but a C++ kernel first loses its template arguments and
/// parameters.
std::string shortened(std::string_view name) {
    if (const std::string_view function = stripSignature(name);
        name.size() > maxNameLength && function != name && !function.contains(".py"))
        return shortened(function) + "…";
    if (name.size() <= maxNameLength)
        return std::string(name);
    name.remove_prefix(name.size() - maxNameLength);
    while (!name.empty() && (name.front() & 0xc0) == 0x80)
        name.remove_prefix(1);
    return std::string("…").append(name);
}

class Summariser {
public:
    Summariser(RunAnalysisPtr run, const TimeFormat& format)
        : m_owner(std::move(run)), m_run(*m_owner), m_scope(m_run.scope), m_trace(m_run.trace()), m_format(format) {
        for (const Overlap& overlap : m_run.overlap)
            if (overlap.step.empty())
                m_devices.push_back(overlap);
        m_whole = m_devices.empty() ? m_run.span() : mean([](const Overlap& each) { return each.window.length(); });
    }

    Summary summarise() && {
        if (m_scope.isEmpty())
            return {Tr::translate("There are no tasks in {}.", m_scope.title())};
        if (isOperatorProfile(*m_scope.document()))
            return summarizeOperatorProfile(m_scope, m_format);
        if (!m_scope.isTimed())
            return {Tr::translate("This input has an order and no times. Its longest chain has {}.",
                                  Tr::translatePlural("{} task", m_run.longestChain.tasks)),
                    Tr::translate("Open a measured or simulated run to see where the time goes.")};
        if (!m_scope.hasStartTimes()) {
            describeKernelTotals();
            adviseOnKernels();
        } else if (const std::vector<PipeLoad> pipes = measurePipeLoads(m_scope);
                   !pipes.empty() && m_run.cores.empty()) {
            describePath();
            describePipes(pipes);
            adviseOnPath();
        } else if (m_devices.empty()) {
            describePath();
            adviseOnPath();
            adviseOnCores();
        } else {
            describeDevices();
            describeUncountedTasks();
            adviseOnFreeTime();
            adviseOnCommunication();
            adviseOnStragglers();
            adviseOnKernels();
        }
        adviseOnFlags();
        std::ranges::stable_sort(m_summary.advice, std::greater{}, &Advice::impact);
        m_summary.advice.resize(std::min(m_summary.advice.size(), maxFindingCount));
        return std::move(m_summary);
    }

private:
    std::string brief(Ticks length) const { return m_format.brief(length); }
    /// "1.2 ms (42%)"
    std::string withShare(Ticks length) const {
        return std::format("{} ({})", brief(length), percentOf(length, m_whole));
    }
    std::string nameOf(TaskId task) const { return shortened(m_trace.nameOf(task)); }
    const std::string& deviceName(std::uint32_t device) const { return m_scope.devices()[device].name; }
    Ticks perDevice(Ticks total) const { return total / std::max<Ticks>(1, std::ssize(m_devices)); }
    std::string_view perDeviceNote() const { return m_devices.size() > 1 ? Tr::translate(" per device") : ""; }

    Ticks mean(auto partOf) const {
        Ticks sum = 0;
        for (const Overlap& each : m_devices)
            sum = addSaturated(sum, std::invoke(partOf, each));
        return perDevice(sum);
    }

    /// What kernels of this total time cost one device or core, and the same in words.
    std::pair<Ticks, std::string> costOf(Ticks total, bool communicates = false) const {
        std::size_t cores = 0;
        for (const CoreUse& use : m_run.cores)
            cores += use.cores;
        if (cores > 0)
            return {total / static_cast<Ticks>(cores),
                    withShare(total / static_cast<Ticks>(cores)) + Tr::translate(" per core")};
        const Ticks own = perDevice(total);
        if (const Ticks computing = mean(&Overlap::computing) + (communicates ? mean(&Overlap::exposed) : 0);
            !m_devices.empty() && own > computing)
            return {computing, Tr::translate("{}{} on streams that run side by side", brief(own), perDeviceNote())};
        return {own, withShare(own).append(perDeviceNote())};
    }

    void add(Advice advice) {
        if (advice.impact > 0 && static_cast<double>(advice.impact) >= minFraction * static_cast<double>(m_whole))
            m_summary.advice.push_back(std::move(advice));
    }

    std::string opening() const {
        std::string title = m_scope.title();
        if (m_scope.isWhole())
            title = Tr::translate("The run");
        else if (title == Tr::translate("the selection"))
            title = Tr::translate("The selection");
        const TimeKind kind = m_trace.clock().kind;
        return Tr::translate("{} takes {}{}{}.", title,
                             isLowerBound(*m_scope.document()) ? Tr::translate("at least ") : "", brief(m_run.span()),
                             kind == TimeKind::Measured ? "" : Tr::translate(", as {}", shownName(kind)));
    }

    std::string gainOf(std::string_view name) const {
        const auto gain =
            std::ranges::find(m_run.gains, name, [&](const PredictedSaving& each) { return m_trace.text(each.name); });
        if (gain == m_run.gains.end() || !gain->saving)
            return {};
        // Threads that no edge joins are replayed apart, and each holds the span where it is.
        if (!m_scope.hasDeviceWork() && m_scope.lanes().size() > 1)
            return {};
        if (*gain->saving == 0 && m_run.observed.unexplainedWait > m_run.span() / 10)
            return Tr::translate(
                " What making it faster would save cannot be told, because the host blocks on work that is "
                "not in {}.",
                m_scope.title());
        if (*gain->saving == 0 && !m_devices.empty() && m_run.observed.hostTime() > m_run.span() / 2)
            return Tr::translate(
                " A replay predicts that making it 10% faster saves nothing, since the run is host-bound.");
        return *gain->saving > 0
                   ? Tr::translate(" A replay predicts that making it 10% faster saves {}.", brief(*gain->saving))
                   : Tr::translate(" A replay predicts that making it 10% faster saves nothing.");
    }

    void describeKernelTotals() {
        m_whole = 0;
        std::uint64_t count = 0;
        for (const KernelGroup& group : m_run.kernelsBy(KernelGrouping::Name)) {
            m_whole = addSaturated(m_whole, group.total);
            count += group.count;
        }
        m_summary.headline = Tr::translate(
            "The durations of {} sum to {}.",
            Tr::translatePlural("{} kernel or collective", count, "{} kernels and collectives"), brief(m_whole));
        m_summary.caveat =
            Tr::translate("The span, the overlap and the critical path cannot be told, because the start times "
                          "have lost their digits. Open the file as the profiler wrote it.");
    }

    void describePipes(std::span<const PipeLoad> pipes) {
        const auto describe = [&](const PipeLoad& pipe) {
            return std::format("{} {}", m_trace.lane(pipe.lane).name, percentOf(pipe.busy, m_whole));
        };
        const auto list = pipes | std::views::take(maxNamedPipeCount) | std::views::transform(describe) |
                          std::views::join_with(std::string_view(", ")) | std::ranges::to<std::string>();
        m_summary.headline = opening() + Tr::translate(" The busiest pipes are: {}.", list);
        const auto listTasks = [run = m_owner](LaneId lane) {
            return [run, lane] { return tasksIn(run->trace(), {run->scope.range(), {lane}}); };
        };
        const auto isLimiting = [&](const PipeLoad& pipe) {
            return static_cast<double>(pipe.busy) >= minLimitingPipeFraction * static_cast<double>(m_whole);
        };
        for (const PipeLoad& pipe : pipes | std::views::take_while(isLimiting))
            add({Tr::translate("The {} pipe is the limit", m_trace.lane(pipe.lane).name),
                 Tr::translate(
                     "{} is busy for {}, so the kernel cannot be faster than that until this pipe has less to do.",
                     m_trace.pathOf(pipe.lane), withShare(pipe.busy)),
                 pipe.busy,
                 Topic::CriticalPath,
                 {},
                 m_scope.span(),
                 listTasks(pipe.lane)});
        if (isLimiting(pipes.front()))
            return;
        // Two pipes of one core that take turns limit the kernel together.
        const LaneId first = pipes.front().lane;
        const auto getCore = [this](const PipeLoad& pipe) { return m_trace.lane(pipe.lane).group; };
        const auto others = pipes.subspan(1);
        const auto partner = std::ranges::find(others, getCore(pipes.front()), getCore);
        const auto measure = [this](std::initializer_list<LaneId> lanes, bool includesWaits) {
            return m_scope
                .timeOf(lanes, [=](LaneKind, const Task& task) { return includesWaits || isBusy(task.category); })
                .length();
        };
        if (const Ticks together = partner == others.end() ? 0 : measure({first, partner->lane}, false);
            isLimiting({first, together}))
            add({Tr::translate("The {} and {} pipes are the limit", m_trace.lane(first).name,
                               m_trace.lane(partner->lane).name),
                 Tr::translate(
                     "They are busy for {} and {} of the time ({} and {} with their waits for flags), and mostly take "
                     "turns: one of them is busy for {}. Overlap them more, as with double buffering.",
                     percentOf(pipes.front().busy, m_whole), percentOf(partner->busy, m_whole),
                     percentOf(measure({first}, true), m_whole), percentOf(measure({partner->lane}, true), m_whole),
                     withShare(together)),
                 together,
                 Topic::CriticalPath,
                 {},
                 m_scope.span(),
                 listTasks(first)});
        else
            add({Tr::translate("No pipe is saturated"),
                 Tr::translate(
                     "Even the busiest pipe, {}, is idle for {}. The pipes wait for each other, so overlap them "
                     "more, as with double buffering.",
                     m_trace.pathOf(first), withShare(m_whole - pipes.front().busy)),
                 m_whole - pipes.front().busy,
                 Topic::Idle,
                 {},
                 m_scope.span(),
                 listTasks(first)});
    }

    void describePath() {
        const Path& path = m_run.observed;
        m_summary.headline = opening();
        for (const CoreUse& use : m_run.cores)
            if (use.utilisation)
                m_summary.headline += use.cores == 1 ? Tr::translate(" 1 {} core is busy {:.0f}% of it.",
                                                                     coreWord(use.kind), 100 * *use.utilisation)
                                                     : Tr::translate(" {} {} cores are busy {:.0f}% of it.", use.cores,
                                                                     coreWord(use.kind), 100 * *use.utilisation);
        if (m_run.span() > 0)
            m_summary.headline +=
                Tr::translate(" The critical path has {} and computes for {} of its length.",
                              Tr::translatePlural("{} task", path.tasks), percentOf(path.compute, m_run.span()));
        if (!m_run.hasEdges)
            m_summary.caveat =
                Tr::translate(
                    "With no dependencies, the causes of idle time are unknown and the path keeps to one lane. ") +
                m_trace.conventions().edgeAdvice;
        using enum Breakdown::Kind;
        m_summary.chart.push_back(
            {Tr::translate("Critical path"),
             {{Tr::translate("Computing"), Work, path.compute},
              {Tr::translate("Data wait"), DataWait, path.dataWait},
              {m_run.cores.empty() ? Tr::translate("Lane wait") : Tr::translate("Core wait"), LaneWait, path.coreWait},
              {Tr::translate("Front gap"), Free, path.frontGap}}});
    }

    void adviseOnPath() {
        for (const Path::Name& name : m_run.observed.names | std::views::take(mostKernelsNamed)) {
            const std::string_view text = m_trace.text(name.name);
            add({shortened(text),
                 Tr::translate("It makes up {} of the critical path, in {}.{}", withShare(name.time),
                               Tr::translatePlural("{} task", name.tasks), gainOf(text)),
                 name.time,
                 Topic::CriticalPath,
                 name.longest,
                 {},
                 [run = m_owner, id = name.name] {
                     std::vector<TaskId> tasks = tasksOn(run->observed);
                     std::erase_if(tasks, [&](TaskId task) { return run->trace().task(task).name != id; });
                     return tasks;
                 }});
        }
    }

    void adviseOnCores() {
        const Path& path = m_run.observed;
        const auto isLaunchStart = [&](const PathStep& step) { return !step.reason && &step != path.steps.begin(); };
        if (const auto* start = std::ranges::find_if(path.steps, isLaunchStart); start != path.steps.end())
            add({Tr::translate("Time between launches"),
                 Tr::translate(
                     "No task runs for {} between launches of the program. The host decides that time, and not the "
                     "scheduler on the device.",
                     withShare(path.betweenLaunches)),
                 path.betweenLaunches, Topic::Idle, start->task,
                 TimeRange{start->range.start - start->stall, start->range.start}});
        if (!m_run.hasEdges || !m_scope.hasDeviceWork() || path.steps.empty()) {
            // A worker thread that has nothing to do costs no time.
            const auto costsTime = [&](const Gap& gap) {
                return m_scope.hasDeviceWork() ||
                       (!path.steps.empty() && m_trace.laneOf(gap.next) == m_trace.laneOf(path.steps.back().task));
            };
            if (const auto found = std::ranges::find_if(m_run.idle.longestGaps, costsTime);
                found != m_run.idle.longestGaps.end() && path.betweenLaunches == 0) {
                const Gap& gap = *found;
                add({Tr::translate("Longest gap"),
                     Tr::translate("{} is idle for {} before {}.", m_trace.lane(*m_trace.laneOf(gap.next)).name,
                                   withShare(gap.range.length()), nameOf(gap.next)),
                     gap.range.length(), Topic::Idle, gap.next, gap.range});
            }
        } else {
            const auto* const worst = std::ranges::max_element(
                path.steps, {}, [&](const PathStep& step) { return isLaunchStart(step) ? 0 : step.stall; });
            const Ticks delay = m_run.span() - m_run.spanWithoutDelay;
            add({Tr::translate("Scheduling delay"),
                 Tr::translate("Tasks start some time after they are ready. A replay without that delay predicts a run "
                               "shorter by {}. The longest stall on the path is {}, before {}.",
                               withShare(delay), brief(worst->stall), nameOf(worst->task)),
                 delay, Topic::Idle, worst->task, TimeRange{worst->range.start - worst->stall, worst->range.start}});
        }
        if (m_run.hasEdges && !m_run.cores.empty()) {
            const Ticks queueing = m_run.spanWithoutDelay - path.frontGap - m_run.longestChain.length();
            add({Tr::translate("Tasks queue for cores"),
                 Tr::translate(
                     "The dependencies alone would allow {}. Waiting for a busy core adds {}, so spread the work "
                     "over more cores or start the critical tasks first.",
                     brief(m_run.longestChain.length()), withShare(queueing)),
                 queueing,
                 Topic::CriticalPath,
                 {},
                 m_scope.span(),
                 [run = m_owner] { return tasksOn(run->observed); }});
        }
        for (const CoreUse& use : m_run.cores) {
            if (use.balance.value_or(1) >= poorBalance)
                continue;
            const Ticks excess = use.busiest - use.busy / static_cast<Ticks>(use.cores);
            add({Tr::translate("Uneven load on the {} cores", coreWord(use.kind)),
                 Tr::translate("{} works {} longer than the mean, and their balance is {:.0f}%.",
                               m_trace.lane(use.busiestCore).name, withShare(excess), 100 * *use.balance),
                 excess,
                 Topic::Cores,
                 {},
                 m_scope.span(),
                 [run = m_owner, core = use.busiestCore] {
                     return tasksIn(run->trace(), {run->scope.range(), {core}});
                 }});
        }
    }

    /// Free time in which tasks ran that may have computed.
    void describeUncountedTasks() {
        Ticks unknownTime = 0;
        for (const Overlap& overlap : m_devices) {
            const DeviceLanes& device = m_scope.devices()[overlap.device];
            const auto isUnknown = [](LaneKind, const Task& task) { return task.category == TaskCategory::Unknown; };
            if (const TimeSet unknown = m_scope.timeOf(device.streams, isUnknown); !unknown.empty())
                unknownTime += unknown.without(m_scope.timeOf(device.collectives, Scope::isCollective))
                                   .without(m_scope.timeOf(device.streams, std::bind_front(&Scope::isKernel, &m_scope)))
                                   .lengthWithin(overlap.window);
        }
        if (static_cast<double>(unknownTime) >= minFraction * static_cast<double>(mean(&Overlap::computing)) &&
            unknownTime > 0)
            m_summary.caveat +=
                Tr::translate(" Device tasks with no operator record run for {}{}, and do not count as computing.",
                              brief(perDevice(unknownTime)), perDeviceNote());

        std::uint64_t replayCount = 0;
        std::optional<TaskId> firstWait;
        for (const RecordId record : m_trace.metadata().uncapturedGraphWaits) {
            const TaskId wait = *m_trace.taskOf(record);
            const Ticks duration = m_trace.task(wait).range().clippedTo(m_scope.range()).length();
            if (duration == 0 || !m_scope.findDevice(*m_trace.laneOf(wait)))
                continue;
            ++replayCount;
            m_uncapturedTime = addSaturated(m_uncapturedTime, duration);
            firstWait = firstWait.value_or(wait);
        }
        if (!firstWait)
            return;
        m_uncapturedTime = std::min(perDevice(m_uncapturedTime), m_whole);
        m_summary.headline +=
            Tr::translate(" A graph ran whose kernels were not captured, so the free time is overstated.");
        add({Tr::translate("Graph kernels were not captured"),
             Tr::translate(
                 "The device ran {} for {}{}, and the capture has none of their kernels. Profile in eager mode to "
                 "see them.",
                 Tr::translatePlural("{} graph replay", replayCount), brief(m_uncapturedTime), perDeviceNote()),
             m_uncapturedTime, Topic::Kernels, firstWait});
    }

    void describeDevices() {
        m_summary.headline =
            Tr::translate("{} Of {} {}{}, {} is computing, {} exposed communication and {} free.", opening(),
                          m_devices.size() == 1 ? Tr::translate("the device's") : Tr::translate("an average device's"),
                          brief(m_whole), m_scope.isWhole() ? Tr::translate(" from its first kernel to its last") : "",
                          percentOf(mean(&Overlap::computing), m_whole), percentOf(mean(&Overlap::exposed), m_whole),
                          percentOf(mean(&Overlap::free), m_whole));
        if (m_whole < m_run.span() / 2)
            m_summary.headline += Tr::translate(" The other {} lie before and after.", brief(m_run.span() - m_whole));
        if (m_trace.edges().count(EdgeKind::Launch) == 0)
            m_summary.caveat =
                Tr::translate("With no launches, it is unknown whether the host kept the device waiting. ") +
                m_trace.conventions().edgeAdvice;
        if (m_devices.size() > mostBreakdowns) {
            std::ranges::stable_sort(m_devices, std::greater{},
                                     [](const Overlap& each) { return each.exposed + each.free; });
            m_summary.caveat += Tr::translate(" The chart shows the {} devices that compute least.", mostBreakdowns);
        }
        using enum Breakdown::Kind;
        for (const Overlap& each : m_devices | std::views::take(mostBreakdowns))
            m_summary.chart.push_back({deviceName(each.device),
                                       {{Tr::translate("Computing"), Work, each.computing},
                                        {Tr::translate("Exposed communication"), Communication, each.exposed},
                                        {Tr::translate("Free"), Free, each.free}}});
    }

    void adviseOnFreeTime() {
        const Idle& idle = m_run.idle;
        const auto gap =
            std::ranges::find_if(idle.longestGaps, [](const Gap& each) { return each.device.has_value(); });
        if (gap == idle.longestGaps.end())
            return;
        const Ticks free = mean(&Overlap::free) - m_uncapturedTime;
        if (m_uncapturedTime > 0) {
            add({Tr::translate("Idle device"),
                 Tr::translate("Outside those graphs, nothing computes or communicates for {}{}.", withShare(free),
                               perDeviceNote()),
                 free,
                 Topic::Idle,
                 {},
                 m_scope.span()});
            return;
        }
        std::string text = Tr::translate("Nothing computes or communicates for {}{}", withShare(free), perDeviceNote());
        if (idle.sum.predecessor > 0 && m_trace.edges().count(EdgeKind::Launch) > 0)
            text += Tr::translate(", and for {} of that the next kernel had not been launched or released",
                                  percentOf(idle.sum.predecessor, idle.sum.total));
        text += Tr::translate(". The longest of {} is {}", Tr::translatePlural("{} gap", idle.gapCount),
                              brief(gap->range.length()));
        if (gap->hostCall &&
            m_trace.task(*gap->hostCall).range().clippedTo(gap->range).length() >= gap->range.length() / 2)
            text += Tr::translate(", while the host was in {}", nameOf(*gap->hostCall));
        add({Tr::translate("Idle device"), text + Tr::translate("."), free, Topic::Idle,
             gap->next == noId<TaskId> ? gap->hostCall : std::optional(gap->next), gap->range});
    }

    void adviseOnCommunication() {
        if (m_run.collectives.empty())
            return;
        const CollectiveCost& worst = m_run.collectives.front();
        const Ticks exposed = mean(&Overlap::exposed);
        std::string text = Tr::translate("Collectives run with nothing to hide them for {}{}. The worst is {}, with {}",
                                         withShare(exposed), perDeviceNote(), nameOf(worst.task), brief(worst.exposed));
        if (worst.waiting && worst.range.length() > 0)
            text += Tr::translate("; it waits for {} of its time", percentOf(*worst.waiting, worst.range.length()));
        add({Tr::translate("Exposed communication"), text + Tr::translate("."), exposed, Topic::Overlap, worst.task,
             worst.range});
    }

    /// Those that others wait for at least half as long as for the worst are named together.
    void adviseOnStragglers() {
        if (m_run.stragglers.empty())
            return;
        const Straggler& worst = m_run.stragglers.front();
        std::vector<std::uint32_t> late;
        for (const Straggler& straggler : m_run.stragglers)
            if (straggler.delay >= worst.delay / 2)
                late.push_back(straggler.device);
        // Where most are late in turn, none is the cause.
        if (late.size() > m_scope.devices().size() / 2 && 2 * m_run.stragglers[late.size() - 1].delay > worst.delay &&
            late.size() > 1)
            return;
        std::ranges::sort(late);
        std::array<std::pair<Ticks, Ticks>, 2> computing{};
        for (const Overlap& device : m_devices) {
            auto& [sum, count] = computing[std::ranges::binary_search(late, device.device) ? 1 : 0];
            sum = addSaturated(sum, device.computing);
            ++count;
        }
        const auto getMean = [&](std::size_t index) {
            return computing[index].first / std::max<Ticks>(1, computing[index].second);
        };
        const auto names = late | std::views::take(maxNamedStragglerCount) |
                           std::views::transform([this](std::uint32_t device) { return deviceName(device); }) |
                           std::views::join_with(std::string_view(", ")) | std::ranges::to<std::string>();
        const Ticks delay = std::min(worst.delay, m_whole);
        std::string text =
            Tr::translate("The others wait {} for {} in collectives, of which {} in {}.", withShare(delay),
                          deviceName(worst.device), brief(worst.worstWait.length()), nameOf(worst.worstTask));
        text += getMean(1) - getMean(0) >= delay / 4
                    ? Tr::translate(" A late rank computes for {}, and the others for {}.", brief(getMean(1)),
                                    brief(getMean(0)))
                    : Tr::translate(" Compare what it does just before with another rank.");
        add({late.size() == 1 ? Tr::translate("{} is late", names)
                              : Tr::translate("{}{} are late", names, late.size() > maxNamedStragglerCount ? "…" : ""),
             text, delay, Topic::Overlap, worst.worstTask,
             TimeRange{worst.worstWait.start, m_trace.task(worst.worstTask).end}});
    }

    void adviseOnKernels() {
        std::size_t named = 0;
        for (const KernelGroup& group : m_run.kernelsBy(KernelGrouping::Name)) {
            if (group.isCollective || group.isScheduler)
                continue;
            if (named++ == mostKernelsNamed)
                break;
            const auto [stake, cost] = costOf(group.total);
            std::string text =
                Tr::translate("It takes {}, over {}{}", cost, Tr::translatePlural("{} call", group.count),
                              m_devices.size() > 1 ? Tr::translate(" in all") : "");
            if (group.bound && *group.bound > 0)
                text += Tr::translate(", against a lower bound of {}", brief(perDevice(*group.bound)));
            if (!group.busiestPipe.empty())
                text += Tr::translate("; its busiest pipe is {}, at {:.0f}%", group.busiestPipe, 100 * group.pipeShare);
            add({shortened(group.name),
                 text + Tr::translate(".") + gainOf(group.name),
                 stake,
                 Topic::Kernels,
                 group.longest,
                 {},
                 [run = m_owner, group] { return run->kernelIndex->tasksOf(group, KernelGrouping::Name); }});
        }
    }

    void adviseOnFlags() {
        struct Wording {
            std::string_view title;
            std::string_view remedy;
        };
        const std::array<Wording, allKernelFlags.size()> wordings{{
            {Tr::translate("AI CPU operators"),
             Tr::translate("Look for a data type or a form that runs on the AI Cores.")},
            {Tr::translate("Casts"), Tr::translate("Keep one data type from one operator to the next.")},
            {Tr::translate("Layout changes"), Tr::translate("Keep one format from one operator to the next.")},
            {Tr::translate("Kernels with few blocks"),
             Tr::translate("Each leaves most cores idle, so batch or fuse them.")},
            {Tr::translate("Fused communication operators"),
             Tr::translate("Their time includes waiting for other ranks, so they have no lower bound.")},
        }};
        const auto& groups = m_run.kernelsBy(KernelGrouping::Name);
        for (const KernelFlag flag : allKernelFlags) {
            const auto timeOf = [flag](const KernelGroup& group) { return group.flagged[std::to_underlying(flag)]; };
            Ticks total = 0;
            for (const KernelGroup& group : groups)
                total = addSaturated(total, timeOf(group));
            if (total == 0)
                continue;
            const auto [stake, cost] = costOf(total, flag == KernelFlag::FusedCommunication);
            const KernelGroup& worst = *std::ranges::max_element(groups, {}, timeOf);
            const auto [title, remedy] = wordings[std::to_underlying(flag)];
            add({std::string(title),
                 Tr::translate("They take {}, led by {}. {}", cost, shortened(worst.name), remedy),
                 stake,
                 Topic::Kernels,
                 worst.longest,
                 {},
                 [run = m_owner, flag] { return run->kernelIndex->tasksWith(flag); }});
        }
    }

    RunAnalysisPtr m_owner;
    const RunAnalysis& m_run;
    const Scope& m_scope;
    const Trace& m_trace;
    const TimeFormat& m_format;
    std::vector<Overlap> m_devices;
    /// What shares are of: the mean window of the devices, or the span.
    Ticks m_whole = 0;
    /// For one device: the replays of graphs whose kernels are missing.
    Ticks m_uncapturedTime = 0;
    Summary m_summary;
};

} // namespace

Summary summariseRun(const RunAnalysisPtr& run, const TimeFormat& format) {
    return Summariser(run, format).summarise();
}

std::string describePrediction(const Scope& scope, const WhatIf& changes, Ticks predictedSpan,
                               const TimeFormat& format) {
    const Ticks span = scope.span().length();
    const std::string opening = Tr::translate("Prediction, not a measurement: with {}, {} would take {}",
                                              changes.describe(), scope.title(), format.exact(predictedSpan));
    if (predictedSpan == span || span == 0)
        return opening + (predictedSpan == span ? Tr::translate(", as it does now.") : Tr::translate("."));
    const Ticks change = std::abs(predictedSpan - span);
    return Tr::translate("{} in place of {}, which is {} ({}) {}.", opening, format.exact(span), format.brief(change),
                         percentOf(change, span), predictedSpan < span ? Tr::translate("less") : Tr::translate("more"));
}

std::string percentOf(Ticks part, Ticks whole) {
    if (whole == 0)
        return {};
    const double percent = 100 * static_cast<double>(part) / static_cast<double>(whole);
    return std::format("{:.{}f}%", percent, part != 0 && std::abs(percent) < 9.95 ? 1 : 0);
}

std::string_view coreWord(LaneKind kind) {
    const std::string_view name = nameOf(kind);
    return name.substr(0, name.find(' '));
}

std::vector<TaskId> tasksOn(const Path& path) {
    std::vector<TaskId> tasks;
    tasks.reserve(path.steps.size());
    for (const PathStep& step : path.steps)
        tasks.push_back(step.task);
    return tasks;
}

} // namespace npuscope::analysis
