#include "core/importers/instructions/mskpp_importer.h"

#include "core/base/translation.h"
#include "core/cost_model/instruction.h"
#include "core/cost_model/instruction_category.h"
#include "core/importers/instructions/slices.h"

#include <cmath>

namespace npuscope::instructions {
namespace {

constexpr std::int64_t usualHertz = 1'850'000'000;

bool recognises(const FileHead& head) {
    const std::string_view text = head.bytes;
    return head.json.has("{", "traceEvents") && text.contains("\"PIPE-") && !text.contains("npuscope_clock") &&
           (text.contains("\"Cycle\"") || text.contains("\"RVECLD\""));
}

bool isFlag(std::string_view name) {
    return name == "SET_FLAG" || name == "WAIT_FLAG";
}

/// From the longest instruction, which states both its time and its cycles.
std::int64_t clockOf(const Trace& slices) {
    Ticks longest = 0;
    double megahertz = 0;
    slices.attributes().forEach("Cycle", slices.strings(), [&](RecordId record, const Value& cycles) {
        const auto slice = slices.taskOf(record);
        if (!slice || isFlag(slices.nameOf(*slice)) || slices.task(*slice).duration() <= longest)
            return;
        longest = slices.task(*slice).duration();
        megahertz = 1e6 * toReal(cycles).value_or(0) / static_cast<double>(longest);
    });
    // A few cycles are too short to tell one megahertz from the next.
    const bool isTelling = megahertz >= 100 && megahertz <= 1e5 && std::abs(megahertz - 1850) > 2;
    return isTelling ? std::llround(megahertz) * 1'000'000 : usualHertz;
}

/// From "aic0:PIPE:MTE2,TRIGGERPIPE:V,FLAGID:2", or "PIPE:aic0_FIX,TRIGGERPIPE:aiv0_MTE2,FLAGID:1" across cores.
void addFlag(std::string_view detail, const std::string& core, const Task& task, bool waits, FlagPairing& flags) {
    const auto valueAfter = [&](std::string_view key) {
        const std::size_t at = detail.find(key);
        const std::string_view rest = at == std::string_view::npos ? "" : detail.substr(at + key.size());
        return rest.substr(0, rest.find(','));
    };
    const auto coreAndPipe = [&](std::string_view end) {
        const std::size_t joint = end.rfind('_');
        return std::pair(joint == std::string_view::npos ? std::string_view(core) : end.substr(0, joint),
                         end.substr(joint + 1));
    };
    const auto [fromCore, fromPipe] = coreAndPipe(valueAfter("PIPE:"));
    const auto [toCore, toPipe] = coreAndPipe(valueAfter("TRIGGERPIPE:"));
    flags.add(std::string(fromCore), flagTitle(fromCore, fromPipe, toCore, toPipe, valueAfter("FLAGID:")), waits,
              task.start, task.record);
}

/// A wait that stalled for one cycle looks like one that did not stall. Only its set tells them apart.
void delayBrieflyStalledWaits(const BuilderMark& mark, TraceBuilder& builder) {
    std::vector<Task*> tasks(builder.recordCount() - mark.records);
    for (const LaneId lane : builder.lanesSince(mark))
        for (Task& task : builder.tasks(lane))
            tasks[indexOf(task.record) - mark.records] = &task;
    for (const RecordEdge& edge : std::span(builder.edges()).subspan(mark.edges))
        if (Task& wait = *tasks[indexOf(edge.to) - mark.records];
            tasks[indexOf(edge.from) - mark.records]->end == wait.end)
            wait.start = wait.end++;
}

Result<> readMskppTrace(const InputFile& file, ImportContext& import, Diagnostics& diagnostics) {
    const auto slices = readSlices(file, import, import.job, diagnostics);
    RETURN_IF_FAILED(slices);
    if (slices->timedTaskCount() == 0)
        return nothingToShow(Tr::translate("it holds no instruction"), diagnostics);
    TraceBuilder& builder = import.builder;
    builder.clock = {TimeKind::Modelled, clockOf(*slices)};
    builder.conventions = {
        .edgeAdvice = Tr::translate("This kernel has no flags, and msKPP's trace does not hold its tensors."),
        .priceAdvice =
            Tr::translate("These are msKPP's prices. Its trace names no dtypes, so they cannot be priced again.")};

    std::vector<TaskId> inFileOrder(std::from_range, idsBelow<TaskId>(slices->timedTaskCount()));
    std::ranges::sort(inFileOrder, {}, [&](TaskId slice) { return slices->task(slice).record; });
    PipeLanes lanes(import);
    FlagPairing flags;
    RecordBatch records;
    std::uint64_t stretched = 0;
    const BuilderMark mark = builder.mark();
    for (const TaskId slice : inFileOrder) {
        const Lane& lane = slices->lane(*slices->laneOf(slice));
        const std::string& process = slices->group(lane.group).name;
        const std::string core = process == "kernel perf prediction" ? "" : process;
        const std::string_view name = slices->nameOf(slice);
        for (const auto& [key, value] : slices->attributesOf(slice))
            records.set(key, value);
        Task task = slices->task(slice);
        task.start = scaleRounded(task.start, builder.clock.hertz, picosecondsPerSecond);
        task.end = scaleRounded(task.end, builder.clock.hertz, picosecondsPerSecond);
        task.name = builder.intern(name);
        task.category = classifyInstruction(name);
        task.record = idAt<RecordId>(builder.recordCount() + indexOf(records.finishRecord()));
        if (isFlag(name)) {
            // A stalled wait is drawn from the end of what came before it, and any other flag a cycle too long.
            if (name == "WAIT_FLAG" && task.duration() > 2)
                task.start = task.end - 1;
            stretched += slices->task(slice).duration() > 3 * picosecondsPerSecond / builder.clock.hertz / 2;
            task.end = task.start + 1;
            addFlag(textOf(*slices, slice, "Detail"), core, task, name == "WAIT_FLAG", flags);
        }
        builder.tasks(lanes.of(core, lane.name, pipeTitle(core, lane.name))).push_back(task);
    }
    builder.addRecords(records);
    flags.link(builder, diagnostics);
    delayBrieflyStalledWaits(mark, builder);
    diagnostics.notice(Tr::translate("a flag that msKPP stretched for display was given its one cycle"), {}, stretched);
    return {};
}

} // namespace

Importer mskppImporter() {
    return {"mskpp-trace", Tr::markForTranslation("msKPP's trace.json"), recognises, readMskppTrace};
}

} // namespace npuscope::instructions
