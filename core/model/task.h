#pragma once

#include "core/model/ids.h"
#include "core/model/task_category.h"
#include "core/model/time.h"

#include <string_view>

namespace npuscope {

enum class TaskKind : std::uint32_t {
    Work,
    /// Its length was missing or absurd, and reads as zero.
    BadDuration,
    /// An instruction that the chip model cannot price. It takes its place, with no length.
    Unpriced,
    /// It began and never ended. Drawn to the end of the run.
    OpenEnded,
    Instant,
    /// A bar that the writer made up, or that repeats one in another lane.
    Invented,
    /// Known from a dependency or a program, with no lane and no time.
    Untimed,
};

/// What a user must know about a task of this kind; empty for plain work.
std::string_view caveatOf(TaskKind kind);

struct Task {
    Ticks start = 0;
    Ticks end = 0;
    StringId name : 28 {};
    TaskKind kind : 4 = TaskKind::Work;
    RecordId record : 28 {};
    TaskCategory category : 4 = TaskCategory::Unknown;

    TimeRange range() const { return {start, end}; }
    Ticks duration() const { return end - start; }
    /// Whether it belongs in counts and totals.
    bool counts() const { return kind <= TaskKind::Unpriced; }
};
static_assert(sizeof(Task) == 24);

/// By start, with a container before what it contains, then in input order.
struct StartsFirst {
    bool operator()(const Task& left, const Task& right) const {
        if (left.start != right.start)
            return left.start < right.start;
        return left.end != right.end ? left.end > right.end : left.record < right.record;
    }
};

} // namespace npuscope
