#include "core/importers/operator_profile/launch_timeline.h"

#include "core/base/text.h"
#include "core/base/translation.h"

#include <cmath>

namespace npuscope::instructions {
namespace {

using Block = BoardProfile::Block;
using Launch = BoardProfile::Launch;

bool isUsableTime(std::optional<double> microseconds) {
    constexpr double maxMicroseconds = 1e12;
    return microseconds && *microseconds >= 0 && *microseconds <= maxMicroseconds;
}

Ticks toNanoseconds(double microseconds) {
    return std::llround(microseconds * 1000);
}

class TimelineWriter {
public:
    explicit TimelineWriter(ImportContext& import)
        : m_builder(import.builder),
          m_launchLane(m_builder.addLane(
              {"Launches", LaneKind::Other, m_builder.addGroup({"Operator", "end to end", import.parentGroup, 0})})),
          m_blockGroups{m_builder.addGroup({"Cube blocks", "no start times", import.parentGroup, 1}),
                        m_builder.addGroup({"Vector blocks", "no start times", import.parentGroup, 2})} {}

    void addLaunch(Launch& launch, std::size_t number) {
        const StringId name = m_builder.intern(launch.operatorName);
        double slowestMicroseconds = 0;
        for (Block& block : launch.blocks) {
            slowestMicroseconds = std::max(slowestMicroseconds, block.microseconds());
            m_records.setInteger("Launch", static_cast<std::int64_t>(number));
            for (const auto& [key, value] : block.figures)
                value == std::trunc(value) ? m_records.setInteger(key, std::llround(value))
                                           : m_records.setReal(key, value);
            block.record = finishRecord();
            m_builder.tasks(getBlockLane(block))
                .push_back(
                    Task{m_end, m_end + toNanoseconds(block.microseconds()), name, TaskKind::Invented, block.record});
        }
        m_records.setInteger("Launch", static_cast<std::int64_t>(number));
        if (launch.blockCount)
            m_records.setInteger("Block Dim", *launch.blockCount);
        launch.record = finishRecord();
        const Ticks start = m_end;
        m_end =
            std::min(start + toNanoseconds(launch.microseconds.value_or(slowestMicroseconds)), largestScaledDecimal);
        m_builder.tasks(m_launchLane)
            .push_back(Task{start, m_end, name, TaskKind::Work, launch.record, TaskCategory::Kernel});
        m_builder.addRecords(m_records);
    }

private:
    RecordId finishRecord() { return idAt<RecordId>(m_builder.recordCount() + indexOf(m_records.finishRecord())); }

    LaneId getBlockLane(const Block& block) {
        const auto [lane, isNew] = m_blockLanes.try_emplace(block.title());
        if (isNew)
            lane->second = m_builder.addLane({lane->first, LaneKind::Derived, m_blockGroups[block.isCube() ? 0 : 1]});
        return lane->second;
    }

    TraceBuilder& m_builder;
    LaneId m_launchLane;
    std::array<GroupId, 2> m_blockGroups;
    std::map<std::string, LaneId> m_blockLanes;
    RecordBatch m_records;
    Ticks m_end = 0;
};

/// Drops unusable times, and takes what the launch's own row lacks from its blocks.
void completeLaunch(Launch& launch, Diagnostics& diagnostics) {
    const auto hasNoTime = [](const Block& block) { return !isUsableTime(block.own("time(us)")); };
    diagnostics.warn(Tr::translate("a block with no usable time was left out"), {},
                     std::erase_if(launch.blocks, hasNoTime));
    if (!isUsableTime(launch.microseconds))
        launch.microseconds.reset();
    if (launch.operatorName.empty())
        launch.operatorName = "operator";
    if (launch.blocks.empty())
        return;
    if (!launch.blockCount)
        launch.blockCount = std::ranges::distance(launch.blocks | std::views::transform(&Block::index) |
                                                  std::views::chunk_by(std::equal_to()));
    if (launch.coreType == CoreType::Unknown)
        launch.coreType = std::ranges::any_of(launch.blocks, &Block::isCube) ? CoreType::Cube : CoreType::Vector;
    if (!launch.microseconds)
        diagnostics.reportDataLoss(
            Tr::translate("the duration of a launch is not known, since its OpBasicInfo.csv is "
                          "missing or unusable; the time of its slowest block is a lower bound"));
}

} // namespace

Result<> addLaunchTimeline(BoardProfile profile, ImportContext& import, Diagnostics& diagnostics) {
    for (Launch& launch : profile.launches)
        completeLaunch(launch, diagnostics);
    const std::size_t emptyCount = std::erase_if(
        profile.launches, [](const Launch& launch) { return !launch.microseconds && launch.blocks.empty(); });
    if (profile.launches.empty())
        return nothingToShow(Tr::translate("the file gives no time of a launch or a block; open its directory, with "
                                           "OpBasicInfo.csv and PipeUtilization.csv"),
                             diagnostics);
    diagnostics.reportDataLoss(Tr::translate("a launch with no usable time was left out"), {}, emptyCount);
    TimelineWriter writer(import);
    for (std::size_t number = 0; Launch& launch : profile.launches) {
        writer.addLaunch(launch, ++number);
        RETURN_IF_FAILED(import.builder.checkLimits());
    }
    import.builder.conventions = {
        .edgeAdvice =
            Tr::translate("A board profile has counters and no instructions. Run msprof op simulator for flags.")};
    import.annexes.put(std::make_shared<BoardProfile>(std::move(profile)));
    diagnostics.notice(
        Tr::translate("an operator profile has durations and no start times, so launches are drawn end to "
                      "end, and blocks from the start of their launch"));
    return {};
}

} // namespace npuscope::instructions
