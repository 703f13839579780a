#include "tests/support/random_trace.h"

#include "core/model/trace_builder.h"

#include <rapidcheck.h>

#include <random>

namespace npuscope::test {

std::shared_ptr<const Trace> randomTrace() {
    std::mt19937 dice(*rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
    const int count = *rc::gen::inRange(1, 400);
    const std::uint32_t longest = *rc::gen::element(3U, 12U, 300U);
    TraceBuilder builder;
    const GroupId group = builder.addGroup({"group"});
    for (const char* name : {"x", "y", "z"})
        builder.addLane({name, LaneKind::Stream, group});
    RecordBatch records;
    for (int index = 0; index < count; ++index) {
        const Ticks start = 1'800'000'000'000'000'000 + static_cast<Ticks>(dice() % 2000);
        const auto length = static_cast<Ticks>(dice() % (dice() % 20 == 0 ? 900 : longest));
        records.setInteger("n", static_cast<std::int64_t>(dice() % 5));
        const StringId name = builder.intern(std::string(1, static_cast<char>('a' + dice() % 4)));
        builder.tasks(idAt<LaneId>(dice() % 3))
            .push_back(Task{start, start + length, name, TaskKind::Work, records.finishRecord()});
    }
    builder.addRecords(records);
    return std::make_shared<const Trace>(std::move(builder).finish());
}

TimeRange randomRangeIn(const Trace& trace) {
    const auto offset = [&] { return *rc::gen::resize(100, rc::gen::inRange<Ticks>(-20, trace.span().length() + 20)); };
    const auto [start, end] = std::ranges::minmax({offset(), offset()});
    return {trace.origin() + start, trace.origin() + end};
}

} // namespace npuscope::test
