#include "core/importers/part_clocks.h"

#include "core/base/shown_name.h"
#include "core/base/text.h"
#include "core/base/translation.h"

namespace npuscope {
namespace {

void mapPartTimes(const PartLanes& part, TraceBuilder& builder, auto map) {
    for (const LaneId lane : part.lanes)
        mapTimes(builder.tasks(lane), builder.samples(lane), map);
}

/// Whether the sum is a time that others can still be subtracted from.
bool staysInRange(Ticks time, Ticks shift) {
    const Ticks sum = addSaturated(time, shift);
    return -largestScaledDecimal <= sum && sum <= largestScaledDecimal;
}

bool canMove(const LaneContent& content, Ticks shift) {
    const auto fits = [shift](Ticks time) { return staysInRange(time, shift); };
    for (std::size_t row = 0; row < content.rowCount(); ++row)
        if (!fits(content.row(row).front().start) || !fits(content.row(row).back().end))
            return false;
    return content.samples.empty() || (fits(content.samples[0].time) && fits(content.samples.back().time));
}

GroupId topGroupOf(const Trace& trace, LaneId lane) {
    GroupId group = trace.lane(lane).group;
    while (const auto parent = trace.group(group).parent)
        group = *parent;
    return group;
}

std::string describeKind(TimeKind kind) {
    return kind == TimeKind::Order ? Tr::translate("only an order and no times") : shownName(kind);
}

void reportAssumedOffsets(std::span<const Part> parts, Diagnostics& diagnostics) {
    const auto isAssumed = [](const Part& part) { return part.clockDomain != 0; };
    const auto count = std::ranges::count_if(parts, isAssumed);
    if (count == 0)
        return;
    const std::string& name = std::ranges::find_if(parts, isAssumed)->name;
    diagnostics.reportAssumption(
        count == 1
            ? Tr::translate("The clock offset of {} to {} is assumed, since no notify or collective joins them", name,
                            parts.front().name)
            : Tr::translate(
                  "The clock offsets of {} and {} more to {} are assumed, since no notify or collective joins them",
                  name, count - 1, parts.front().name));
}

bool isRealTime(TimeKind kind) {
    return kind == TimeKind::Measured || kind == TimeKind::Simulated;
}

} // namespace

Result<bool> unifyClocks(std::span<const PartLanes> parts, std::span<const Clock> clocks, ImportContext& import) {
    if (std::ranges::all_of(clocks, [&](const Clock& clock) { return clock == clocks.front(); }))
        return false;
    std::vector<Clock> rates(clocks.begin(), clocks.end());
    std::optional<Clock> inCycles;
    for (auto [part, clock] : std::views::zip(parts, rates)) {
        const TimeKind firstKind = clocks.front().kind;
        if (clock.kind != firstKind && !(isRealTime(clock.kind) && isRealTime(firstKind)))
            return fail(Tr::translate("{} ({}) and {} ({}) cannot share a timeline; open each alone",
                                      parts.front().name, describeKind(firstKind), part.name,
                                      describeKind(clock.kind)));
        if (clock.source == RateSource::Assumed) {
            clock.hertz = import.settings.clockHertz.value_or(clock.hertz);
            if (!import.settings.clockHertz)
                import.diagnostics.notice(Tr::translate("{} does not state its clock; {} is assumed", part.name,
                                                        formatFrequency(clock.hertz)));
        }
        if (clock.countsCoreCycles() && (!inCycles || clock.hertz > inCycles->hertz))
            inCycles = Clock{clock.kind, clock.hertz};
    }
    // Nothing simulated may pass for measured, so a mixture is labelled simulated.
    const Clock common = inCycles.value_or(Clock{clocks.front().kind});
    for (const auto& [part, clock] : std::views::zip(parts, rates)) {
        if (clock.kind != common.kind)
            import.diagnostics.warn(Tr::translate(
                "{} is measured, but shares a timeline with simulated time, and is labelled so", part.name));
        if (clock.hertz != common.hertz)
            mapPartTimes(part, import.builder, [&](Ticks time) {
                return std::clamp(scaleRounded(time, common.hertz, clock.hertz), -largestScaledDecimal,
                                  largestScaledDecimal);
            });
    }
    import.builder.clock = common;
    return std::ranges::contains(clocks, RateSource::Assumed, &Clock::source);
}

void applyAlignments(std::span<const PartLanes> parts, std::span<Alignment> alignments, TraceBuilder& builder) {
    for (auto [part, alignment] : std::views::zip(parts, alignments)) {
        const Ticks shift = alignment.shift;
        if (shift == 0)
            continue;
        bool fits = true;
        mapPartTimes(part, builder, [&](Ticks time) {
            fits = fits && staysInRange(time, shift);
            return time;
        });
        if (fits)
            mapPartTimes(part, builder, [shift](Ticks time) { return time + shift; });
        else
            alignment = {0, Tr::translate("as recorded; its times are too far out to be moved"),
                         static_cast<std::uint32_t>(&part - parts.data())};
    }
}

Result<> applyOffsets(Document& document, Diagnostics& diagnostics) {
    const Trace& trace = *document.trace;
    const auto& offsets = document.settings.offsetsNs;
    for (const std::string& name : offsets | std::views::keys)
        if (!std::ranges::contains(document.parts, name, &Part::name))
            diagnostics.warn(Tr::translate("no part is named \"{}\", so its offset is not used", name));

    std::map<std::optional<GroupId>, Ticks> moves;
    for (Part& part : document.parts) {
        const auto own = offsets.find(part.name);
        const bool isSet = own != offsets.end();
        const Ticks shift = isSet ? trace.clock().fromNanoseconds(own->second) : part.automaticShift;
        if (isSet && !staysInRange(0, shift))
            return fail(Tr::translate("the offset of {} is too large", part.name));
        if (shift != part.shift)
            moves[part.group] = addSaturated(shift, -part.shift);
        part.shift = shift;
        part.offsetNs = isSet ? own->second : trace.clock().toNanoseconds(shift);
        part.alignment = isSet ? Tr::translate("set by the user") : part.automaticAlignment;
        part.clockDomain = isSet ? 0 : part.automaticClockDomain;
    }
    reportAssumedOffsets(document.parts, diagnostics);
    if (moves.empty())
        return {};

    std::vector<Ticks> shifts;
    for (const LaneId lane : trace.laneIds()) {
        shifts.push_back(moves[document.parts.size() > 1 ? std::optional(topGroupOf(trace, lane)) : std::nullopt]);
        if (shifts.back() != 0 && !canMove(trace.content(lane), shifts.back()))
            return fail(Tr::translate("the offset is too large for the times of {}", trace.pathOf(lane)));
    }
    document.trace = std::make_shared<Trace>(trace.withShifts(shifts));
    return {};
}

} // namespace npuscope
