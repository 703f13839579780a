#include "core/analysis/selection/task_search.h"

#include "core/base/parallel.h"

#include <QRegularExpression>

#include <atomic>

namespace npuscope {
namespace {

using Flags = PodVector<std::uint8_t>;

void parallelInChunks(std::size_t count, std::size_t chunk, const JobContext& job,
                      const std::function<void(std::size_t, std::size_t)>& work) {
    parallelFor((count + chunk - 1) / chunk, [&](std::size_t index) {
        if (!job.isCancelled())
            work(index * chunk, std::min(count, (index + 1) * chunk));
    });
}

QRegularExpression patternOf(const SearchQuery& query) {
    QString pattern = QString::fromStdString(query.text);
    if (!query.isRegex)
        pattern = QRegularExpression::escape(pattern);
    // Underscores part the words of kernel names.
    if (query.matchesWholeWord)
        pattern = QStringLiteral(R"((?<![\p{L}\p{N}])(?:%1)(?![\p{L}\p{N}]))").arg(pattern);
    return QRegularExpression(pattern, query.matchesCase ? QRegularExpression::NoPatternOption
                                                         : QRegularExpression::CaseInsensitiveOption);
}

Flags flagByName(const Trace& trace, const Flags& matchingStrings, const JobContext& job) {
    Flags flags(trace.taskCount(), 0);
    if (!std::ranges::contains(matchingStrings, 1))
        return flags;
    parallelInChunks(trace.timedTaskCount(), 1 << 18, job, [&](std::size_t next, std::size_t end) {
        const std::uint8_t* const matching = matchingStrings.data();
        while (next < end) {
            const LaneId lane = *trace.laneOf(idAt<TaskId>(next));
            const auto rest = std::span(trace.content(lane).tasks).subspan(next - indexOf(trace.firstTaskOf(lane)));
            const auto tasks = rest.first(std::min(rest.size(), end - next));
            std::ranges::transform(tasks, &flags[next],
                                   [matching](const Task& task) { return matching[indexOf(task.name)]; });
            next += tasks.size();
        }
    });
    for (std::size_t untimed = trace.timedTaskCount(); untimed < flags.size(); ++untimed)
        flags[untimed] = matchingStrings[indexOf(trace.task(idAt<TaskId>(untimed)).name)];
    return flags;
}

void flagByAttribute(const Trace& trace, std::string_view text, const Flags& matchingStrings, Flags& flags,
                     const JobContext& job) {
    const auto integer = parseNumber<std::int64_t>(trimmed(text));
    const auto realBits =
        parseNumber<double>(trimmed(text)).transform([](double real) { return std::bit_cast<std::int64_t>(real); });
    const auto flagBlock = [&](const AttributeBlock& block) {
        const auto stringMatches = [&](StringId id) { return matchingStrings[indexOf(id)] != 0; };
        const bool hasMatchingString = std::ranges::any_of(block.strings, stringMatches);
        for (const AttributeColumn& column : block.columns) {
            const auto flagWhere = [&](auto matches) {
                for (std::uint32_t index = 0; index < column.size; ++index)
                    if (matches(column.values[index]))
                        if (const auto task = trace.taskOf(block.recordAt(column, index)))
                            std::atomic_ref(flags[indexOf(*task)]).store(1, std::memory_order_relaxed);
            };
            const auto number = column.type == ValueType::Integer ? integer : realBits;
            if (column.type == ValueType::Text && hasMatchingString)
                flagWhere([&](std::int64_t own) { return stringMatches(block.strings[own]); });
            else if (column.type != ValueType::Text && number && column.values.mayHold(*number))
                flagWhere([wanted = *number](std::int64_t bits) { return bits == wanted; });
        }
    };
    const auto blocks = trace.attributes().blocks();
    parallelInChunks(blocks.size(), 64, job, [&](std::size_t begin, std::size_t end) {
        std::ranges::for_each(blocks.subspan(begin, end - begin), flagBlock);
    });
}

using TimeKey = std::pair<Ticks, TaskId>;

/// Untimed tasks come after all others.
TimeKey keyOf(const Trace& trace, TaskId task) {
    return {indexOf(task) < trace.timedTaskCount() ? trace.task(task).start : INT64_MAX - 1, task};
}

/// Calls `visit(rankOfRowStart, rankAtKey, rankOfRowEnd)` for each row, where `key` would be sorted into it.
void splitRowsAt(const Trace& trace, const TaskSet& set, TimeKey key, auto visit) {
    for (const LaneId lane : trace.laneIds()) {
        const LaneContent& content = trace.content(lane);
        for (std::size_t index = 0; index < content.rowCount(); ++index) {
            const auto row = content.row(index);
            const std::uint32_t first = indexOf(trace.idOf(lane, row.front()));
            const auto split = std::ranges::lower_bound(
                row, key, {}, [&](const Task& task) { return TimeKey(task.start, trace.idOf(lane, task)); });
            visit(set.countBefore(TaskId{first}), set.countBefore(idAt<TaskId>(first + (split - row.begin()))),
                  set.countBefore(idAt<TaskId>(first + row.size())));
        }
    }
    const auto untimed = std::views::iota(trace.timedTaskCount(), trace.taskCount());
    const auto split = std::ranges::lower_bound(untimed, key, {},
                                                [&](std::size_t index) { return keyOf(trace, idAt<TaskId>(index)); });
    visit(set.countBefore(idAt<TaskId>(trace.timedTaskCount())),
          set.countBefore(idAt<TaskId>(trace.timedTaskCount() + (split - untimed.begin()))), set.size());
}

std::optional<TaskId> nearestMember(const Trace& trace, const TaskSet& set, TimeKey key, bool backwards) {
    std::optional<TimeKey> best;
    splitRowsAt(trace, set, key, [&](std::uint32_t begin, std::uint32_t split, std::uint32_t end) {
        if (split == (backwards ? begin : end))
            return;
        const TaskId task = set.at(backwards ? split - 1 : split);
        if (const TimeKey candidate = keyOf(trace, task); !best || (candidate < *best) != backwards)
            best = candidate;
    });
    return best.transform([](TimeKey found) { return found.second; });
}

} // namespace

Result<TaskSet> searchTasks(const Trace& trace, const SearchQuery& query, const JobContext& job) {
    const QRegularExpression pattern = patternOf(query);
    if (!pattern.isValid())
        return fail(pattern.errorString().toStdString());
    Flags matchingStrings(trace.strings().size(), 0);
    parallelInChunks(matchingStrings.size(), 4096, job, [&](std::size_t begin, std::size_t end) {
        const QRegularExpression own = patternOf(query);
        for (std::size_t index = std::max<std::size_t>(begin, 1); index < end; ++index)
            matchingStrings[index] = own.match(QString::fromUtf8(trace.text(idAt<StringId>(index)))).hasMatch();
    });
    Flags flags = flagByName(trace, matchingStrings, job);
    flagByAttribute(trace, query.text, matchingStrings, flags, job);
    if (job.isCancelled())
        return cancelled();
    return TaskSet(flags);
}

TaskSet tasksNamed(const Trace& trace, StringId name) {
    Flags matchingStrings(trace.strings().size(), 0);
    matchingStrings[indexOf(name)] = 1;
    return TaskSet(flagByName(trace, matchingStrings, {}));
}

std::optional<TaskId> nextMember(const Trace& trace, const TaskSet& set, std::optional<TaskId> from, Ticks time,
                                 bool backwards) {
    const TimeKey key = from ? TimeKey(keyOf(trace, *from).first, TaskId{indexOf(*from) + (backwards ? 0 : 1)})
                             : TimeKey(time, TaskId{});
    return nearestMember(trace, set, key, backwards).or_else([&] {
        return nearestMember(trace, set, {backwards ? INT64_MAX : INT64_MIN, TaskId{}}, backwards);
    });
}

std::size_t rankInTime(const Trace& trace, const TaskSet& set, TaskId task) {
    std::size_t rank = 0;
    splitRowsAt(trace, set, keyOf(trace, task),
                [&](std::uint32_t begin, std::uint32_t split, std::uint32_t) { rank += split - begin; });
    return rank;
}

} // namespace npuscope
