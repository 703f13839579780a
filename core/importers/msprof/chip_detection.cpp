#include "core/importers/msprof/chip_detection.h"

#include "core/cost_model/chip_inference.h"
#include "core/importers/candidate.h"
#include "core/importers/msprof/device_lanes.h"
#include "core/model/trace_metadata.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <cmath>
#include <format>

namespace npuscope::msprof {
namespace {

namespace fs = std::filesystem;

std::optional<std::int64_t> toCoreHertz(double megahertz) {
    return megahertz >= 100 && megahertz <= 10'000 ? std::optional(std::llround(megahertz) * 1'000'000) : std::nullopt;
}

/// The directories that may hold the info.json of a device, relative to that of `timeline`.
std::vector<fs::path> listDeviceDirectories(const InputFile& timeline, std::int64_t deviceNumber) {
    const std::string name = std::format("device_{}", deviceNumber);
    std::vector<fs::path> directories{name, fs::path("..") / name, fs::path("../..") / name};
    const fs::path directory = absoluteOf(timeline.location()).parent_path();
    std::error_code error;
    if (directory.filename() == "ASCEND_PROFILER_OUTPUT")
        for (fs::directory_iterator entry(directory.parent_path(), error), end; entry != end; entry.increment(error))
            if (entry->path().filename().string().starts_with("PROF_"))
                directories.push_back(".." / entry->path().filename() / name);
    return directories;
}

/// False if `file` describes no device.
bool readDeviceInfo(const InputFile& file, ChipInfo& chip) {
    const QByteArray bytes = QByteArray::fromStdString(file.readAll().value_or(""));
    const QJsonValue info = QJsonDocument::fromJson(bytes).object().value("DeviceInfo")[0];
    // Numbers are written as numbers or as strings.
    const auto readCount = [&](const char* key) {
        const int count = info[key].toVariant().toInt();
        return count > 0 ? std::optional<std::int64_t>(count) : std::nullopt;
    };
    chip.coreHertz = toCoreHertz(info["aic_frequency"].toVariant().toDouble());
    chip.cubeCoreCount = readCount("ai_core_num");
    // Where there are no more vector cores than AI cores, vector operators run on the AI cores.
    chip.vectorCoreCount = chip.cubeCoreCount ? std::max(chip.cubeCoreCount, readCount("aiv_num")) : std::nullopt;
    return info.isObject();
}

void readDeviceInfoNear(const InputFile& timeline, Device& device, ImportContext& import) {
    for (const fs::path& directory : listDeviceDirectories(timeline, *device.number)) {
        for (const InputFile& file : timeline.neighboursIn(directory)) {
            if (file.fileName() == std::format("info.json.{}", *device.number) && readDeviceInfo(file, device.chip)) {
                std::ignore = import.readSource(file, "msprof-device-info", [](Diagnostics&) { return Result<>(); });
                return;
            }
        }
    }
}

/// The highest sample, since the chip lowers its clock while it is idle.
std::optional<std::int64_t> findCounterClock(std::span<const LaneId> lanes, const Device& device, bool isOnlyDevice,
                                             TraceBuilder& builder) {
    double megahertz = 0;
    for (const LaneId lane : lanes)
        if (const Group& group = builder.group(builder.lane(lane).group);
            group.name == coreFrequencyGroupName && (isOnlyDevice || group.badge == device.label))
            for (const CounterSample& sample : builder.samples(lane))
                megahertz = std::max(megahertz, sample.value);
    return toCoreHertz(megahertz);
}

/// The median of cycles over blocks and time. The profiler sums the cycles of all blocks.
std::optional<std::int64_t> measureClock(const TraceBuilder& builder, const BuilderMark& mark,
                                         std::string_view cyclesKey, std::string_view timeKey) {
    constexpr std::size_t maxSampleCount = 5000;
    // With more blocks than cores the quotient is at most half of the clock, and no chip counts twice this.
    constexpr double minMegahertz = 950;
    std::vector<double> samples;
    builder.forEachValueSince(mark, cyclesKey, [&](RecordId record, const Value& cycles) {
        if (samples.size() >= maxSampleCount || !(toReal(cycles) > 0))
            return;
        const auto readNumber = [&](std::string_view key) {
            return builder.valueOf(record, key).and_then(toReal).value_or(0);
        };
        const double blockTime = readNumber(timeKey) * std::max(readNumber("Block Num"), readNumber("Block Dim"));
        if (blockTime > 0 && *toReal(cycles) / blockTime >= minMegahertz)
            samples.push_back(*toReal(cycles) / blockTime);
    });
    if (samples.empty())
        return std::nullopt;
    const auto median = samples.begin() + std::ssize(samples) / 2;
    std::ranges::nth_element(samples, median);
    return toCoreHertz(*median);
}

std::optional<std::int64_t> measureClock(const TraceBuilder& builder, const BuilderMark& mark) {
    for (const auto& [cyclesKey, timeKey] : {std::pair("aic_total_cycles", "aicore_time(us)"),
                                             {"aiv_total_cycles", "aiv_time(us)"},
                                             {"total_cycles", "aicore_time(us)"}})
        if (const auto hertz = measureClock(builder, mark, cyclesKey, timeKey))
            return hertz;
    return std::nullopt;
}

KernelEvidence collectKernelEvidence(std::span<const LaneId> lanes, DeviceId device, TraceBuilder& builder) {
    const KernelTable& kernels = builder.metadata().kernels;
    // Only a chip with separate cores has counters for each kind of core.
    KernelEvidence evidence{.hasUnifiedCores =
                                builder.strings().find("total_cycles") && !builder.strings().find("aiv_total_cycles")};
    // One tiling that a replayed graph runs a thousand times must not outvote all the others.
    constexpr std::size_t maxLaunchesPerSignature = 3;
    std::map<const KernelSignature*, std::size_t> launchCounts;
    for (const LaneId lane : lanes) {
        if (builder.lane(lane).device != device)
            continue;
        constexpr std::size_t maxTasksPerLane = 20'000;
        for (const Task& task : std::span(builder.tasks(lane)) | std::views::take(maxTasksPerLane)) {
            const KernelSignature* signature =
                task.category == TaskCategory::Kernel ? kernels.findSignature(task.record) : nullptr;
            if (!signature || !signature->blockCount || ++launchCounts[signature] > maxLaunchesPerSignature)
                continue;
            if (signature->coreType == CoreType::Cube || signature->coreType == CoreType::MixedCube)
                ++evidence.cubeKernelCounts[*signature->blockCount];
            else if (signature->coreType == CoreType::Vector || signature->coreType == CoreType::MixedVector)
                ++evidence.vectorKernelCounts[*signature->blockCount];
        }
    }
    return evidence;
}

} // namespace

void completeDevices(const InputFile& timeline, const BuilderMark& mark, std::size_t firstDevice, std::uint32_t part,
                     ImportContext& import) {
    TraceBuilder& builder = import.builder;
    const std::vector<LaneId> lanes = builder.lanesSince(mark);
    const std::span<Device> devices = std::span(builder.metadata().devices).subspan(firstDevice);
    // A damaged file may name any number of devices, and each costs a search.
    constexpr std::size_t maxDeviceCount = 64;
    for (auto&& [index, device] : std::views::enumerate(devices)) {
        device.part = part;
        if (std::cmp_greater_equal(index, maxDeviceCount))
            continue;
        if (device.number && device.label.starts_with("NPU"))
            readDeviceInfoNear(timeline, device, import);
        ChipInfo& chip = device.chip;
        if (const auto hertz = findCounterClock(lanes, device, devices.size() == 1, builder))
            chip.coreHertz = hertz;
        if (!chip.coreHertz)
            chip.coreHertz = measureClock(builder, mark);
        inferChip(collectKernelEvidence(lanes, idAt<DeviceId>(firstDevice + index), builder), chip);
    }
}

} // namespace npuscope::msprof
