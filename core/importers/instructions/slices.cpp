#include "core/importers/instructions/slices.h"

#include "core/base/translation.h"
#include "core/cost_model/instruction.h"
#include "core/importers/chrome/event_parser.h"
#include "core/importers/chrome/pairs.h"
#include "core/importers/pypto/batch_reader.h"

namespace npuscope::instructions {

Result<Trace> readSlices(const InputFile& file, const ImportContext& import, const JobContext& job,
                         Diagnostics& diagnostics) {
    TraceBuilder builder;
    builder.clock.hertz = picosecondsPerSecond;
    chrome::Tracks tracks(builder, std::nullopt);
    const auto parse = [clock = builder.clock](JsonWindow& window, chrome::EventBatch& batch) {
        chrome::parseEvents(window, clock, batch);
    };
    const auto commit = [&](chrome::EventBatch& batch) { return tracks.add(batch); };
    RETURN_IF_FAILED(pypto::readBatches<chrome::EventBatch>(file, {"{[", {"traceEvents"}, {"ph"}, true}, parse, commit,
                                                            diagnostics, job, import.jsonOptions));
    chrome::closePairs(tracks, builder, diagnostics);
    tracks.applyMetadata();
    return std::move(builder).finish();
}

std::string_view textOf(const Trace& slices, TaskId slice, std::string_view key) {
    const auto value = slices.attributeOf(slice, key);
    const auto* text = value ? std::get_if<std::string_view>(&*value) : nullptr;
    return text ? *text : std::string_view();
}

LaneId PipeLanes::of(const std::string& core, const std::string& pipe, const std::string& title) {
    constexpr std::int64_t afterKnownPipes = 100;
    TraceBuilder& builder = m_import.builder;
    const auto [lane, isNew] = m_lanes.try_emplace({core, pipe});
    if (!isNew)
        return lane->second;
    if (!m_groups.contains(core))
        m_groups[core] = builder.addGroup({.name = core.empty() ? "Core" : core, .parent = m_import.parentGroup});
    const auto known = parsePipe(pipe);
    return lane->second = builder.addLane(
               {title, LaneKind::Pipe, m_groups[core], known ? std::to_underlying(*known) : afterKnownPipes});
}

void FlagPairing::add(const std::string& scope, const std::string& label, bool waits, Ticks time, RecordId record) {
    m_flags[{scope, label}][waits ? 1 : 0].emplace_back(time, record);
}

void FlagPairing::link(TraceBuilder& builder, Diagnostics& diagnostics) {
    for (auto& [flag, uses] : m_flags) {
        auto& [sets, waits] = uses;
        std::ranges::sort(sets);
        std::ranges::sort(waits);
        for (const auto& [set, wait] : std::views::zip(sets, waits))
            builder.edges().push_back({set.second, wait.second, builder.intern(flag.second), EdgeKind::Sync});
        const std::size_t pairs = std::min(sets.size(), waits.size());
        diagnostics.notice(Tr::translate("a flag is set, and nothing waits for it"), {}, sets.size() - pairs);
        diagnostics.warn(Tr::translate("a wait has no set of its flag"), {}, waits.size() - pairs);
    }
}

} // namespace npuscope::instructions
