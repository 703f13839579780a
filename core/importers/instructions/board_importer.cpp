#include "core/importers/instructions/board_importer.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/importers/candidate.h"
#include "core/importers/instructions/simulator_importer.h"
#include "core/importers/instructions/visualize_data.h"
#include "core/importers/operator_profile/launch_timeline.h"
#include "core/io/csv_numbers.h"
#include "core/io/csv_reader.h"
#include "core/model/trace_metadata.h"

#include <QTemporaryFile>

#include <cmath>
#include <set>

namespace npuscope::instructions {
namespace {

constexpr std::string_view boardTableFormat = "msprof-op-csv";
constexpr std::string_view binaryFormat = "msprof-op-bin";
constexpr std::size_t maxBlockCount = 200'000;
constexpr std::string_view basicInfoPrefix = "OpBasicInfo";

bool isHeader(const CsvHeader& header) {
    return (header.find("block_id") && header.find("sub_block_id")) ||
           (header.find("Op Name") && header.find("Rated Freq")) ||
           (header.find("Op Name") && header.find("Pid") && header.find("Task Duration(us)"));
}

bool isBoardTable(const FileHead& head) {
    return head.hasCsvHeader(isHeader);
}

bool recognisesBinary(const FileHead& head) {
    return isVisualizeData(head.bytes);
}

/// The figures that are looked up get one spelling, whatever the table's.
std::vector<std::string> keysOf(const CsvHeader& header) {
    std::vector<std::string> keys = header.names();
    std::vector<std::string> known{"GM_to_UB_datas(KB)", "UB_to_GM_datas(KB)", "GM_to_L1_datas(KB)",
                                   "L0C_to_GM_datas(KB)"};
    for (const std::string core : {"aic_", "aiv_"}) {
        known.append_range(std::array{core + "time(us)", core + "total_cycles"});
        for (const char* pipe : {"cube", "vec", "mte1", "mte2", "mte3", "fixpipe", "scalar"})
            known.append_range(std::array{core + pipe + "_time(us)", core + pipe + "_instructions"});
    }
    for (const std::string& key : known)
        if (const auto column = header.find(key))
            keys[*column] = key;
    for (const char* id : {"block_id", "sub_block_id"})
        if (const auto column = header.find(id))
            keys[*column].clear();
    return keys;
}

void readBasicInfoRow(const CsvHeader& header, const CsvRow& row, BoardProfile::Launch& launch, ChipInfo& chip) {
    const auto readNumber = [&](std::string_view column) {
        const auto number = parseRealCell(row[header.find(column)], header.separator());
        return number && std::abs(*number) < 1e12 ? std::optional(*number) : std::nullopt;
    };
    launch.operatorName = row[header.find("Op Name")];
    launch.coreType = parseOperatorCoreType(row[header.find("Op Type")]);
    if (const auto microseconds = readNumber("Task Duration(us)"))
        launch.microseconds = microseconds;
    for (const char* column : {"Block Dim", "Block Num"})
        if (const auto blockCount = readNumber(column); blockCount >= 1)
            launch.blockCount = std::llround(*blockCount);
    for (const char* column : {"Rated Freq", "Current Freq"})
        if (const auto megahertz = readNumber(column); megahertz >= 100 && megahertz <= 10'000)
            chip.coreHertz = std::llround(*megahertz) * 1'000'000;
}

Result<> readTable(const InputFile& file, const ImportContext& import, BoardFacts& facts, Diagnostics& diagnostics) {
    CsvHeader header;
    std::vector<std::string> keys;
    std::size_t launchCount = 0;
    const auto onHeader = [&](const CsvHeader& found) -> Result<> {
        keys = keysOf(header = found);
        return {};
    };
    const auto onRow = [&](const CsvRow& row) -> Result<> {
        if (!header.find("block_id")) {
            if (launchCount > 0 && parseOperatorCoreType(row[header.find("Op Type")]) == CoreType::Unknown) {
                diagnostics.warn(Tr::translate("a row that names no kernel, such as a row of totals, was skipped"),
                                 {.line = row.line});
                return {};
            }
            readBasicInfoRow(header, row, launchCount++ == 0 ? facts.launch : facts.furtherLaunches.emplace_back(),
                             facts.chip);
            return {};
        }
        const auto block = parseWholeCell(row[header.find("block_id")], header.separator());
        const std::string name = QString::fromUtf8(row[header.find("sub_block_id")]).toLower().toStdString();
        if (!block || name.empty() || (row.cells.size() > keys.size() && !row.cells.back().empty())) {
            diagnostics.reportDataLoss(
                Tr::translate("a row with no usable block_id or sub_block_id, or with too many cells, was skipped"),
                {.line = row.line});
            return {};
        }
        if (facts.blocks.size() >= maxBlockCount)
            return fail(
                Tr::translate("it has more than the limit of {}", Tr::translatePlural("{} block", maxBlockCount)));
        auto& figures = facts.getBlock(*block, name).figures;
        for (const auto& [key, cell] : std::views::zip(keys, row.cells)) {
            if (key.empty() || isMissing(cell))
                continue;
            if (const auto value = parseRealCell(cell, header.separator()); value && std::abs(*value) < 1e18)
                figures[key] = *value;
            else
                diagnostics.warn(Tr::translate("a cell that is not a number was left out"), {.line = row.line});
        }
        return {};
    };
    return readCsv(file, {.isHeader = isHeader, .onHeader = onHeader, .onRow = onRow, .toleratesCut = true},
                   diagnostics, import.settings.encoding, {import.job.stop});
}

struct ProfileFile {
    InputFile file;
    bool isBinary;
};

/// The files of each launch, in the order of the launches. visualize_data.bin comes first, so that the tables
/// overwrite its values.
std::vector<std::vector<ProfileFile>> groupFilesByLaunch(const InputFile& first, const ImportContext& import) {
    std::map<std::filesystem::path, std::vector<ProfileFile>> byDirectory;
    std::set<std::filesystem::path> locations;
    std::vector<InputFile> files = first.siblings();
    files.insert(files.begin(), first);
    files.append_range(import.continuations);
    for (const InputFile& file : files) {
        const std::filesystem::path location = absoluteOf(file.location());
        if (!locations.insert(location).second)
            continue;
        if (const auto head = FileHead::of(file); head && (recognisesBinary(*head) || isBoardTable(*head)))
            byDirectory[location.parent_path()].push_back({file, recognisesBinary(*head)});
    }
    // A directory that holds several launches tells them apart by the time that ends each name.
    const auto compareNaturally = [](const std::string& left, const std::string& right) {
        return naturalLess(left, right) || (!naturalLess(right, left) && left < right);
    };
    std::map<std::string, std::vector<ProfileFile>, decltype(compareNaturally)> byLaunch;
    for (auto& [directory, entries] : byDirectory) {
        std::ranges::stable_partition(entries, &ProfileFile::isBinary);
        const bool hasSeveralLaunches = std::ranges::count_if(entries, [](const ProfileFile& entry) {
                                            return entry.file.fileName().starts_with(basicInfoPrefix);
                                        }) > 1;
        for (const ProfileFile& entry : entries) {
            const std::string stem = entry.file.location().stem();
            const std::string time = stem.substr(stem.find_last_not_of("0123456789") + 1);
            byLaunch[(directory / (hasSeveralLaunches ? time : "")).string()].push_back(entry);
        }
    }
    return {std::from_range, byLaunch | std::views::values | std::views::as_rvalue};
}

/// `diagnostics` are those of `first`, the only file whose failure fails the load.
Result<> readLaunch(std::span<const ProfileFile> files, const InputFile& first, ImportContext& import,
                    BoardFacts& facts, Diagnostics& diagnostics) {
    for (const auto& [file, isBinary] : files) {
        const auto readFile = [&](Diagnostics& own) {
            return isBinary ? readVisualizeData(file, facts, own) : readTable(file, import, facts, own);
        };
        if (file.location() == first.location()) {
            RETURN_IF_FAILED(readFile(diagnostics));
        } else if (const Result<> readBoardProfile =
                       import.readSource(file, isBinary ? binaryFormat : boardTableFormat, readFile);
                   !readBoardProfile) {
            if (readBoardProfile.error().cancelled)
                return readBoardProfile;
            import.diagnostics.add({Severity::Warning,
                                    Tr::translate("not used in full: ") + readBoardProfile.error().message, 1,
                                    file.displayName(), readBoardProfile.error().position, Impact::DataLoss});
        }
    }
    return {};
}

Result<> readTraceBlocks(std::span<const std::string> traces, ImportContext& import, Diagnostics& diagnostics) {
    std::vector<QTemporaryFile> temporaryFiles(traces.size());
    std::vector<InputFile> files;
    for (auto&& [json, file] : std::views::zip(traces, temporaryFiles)) {
        if (!file.open() || file.write(json.data(), std::ssize(json)) != std::ssize(json) || !file.flush())
            return fail(Tr::translate("its trace cannot be unpacked into the temporary folder"));
        files.emplace_back(file.fileName().toStdString());
        file.close();
    }
    return readSimulatorTraces(files, import, diagnostics).transform_error([](const Error& error) {
        return Error{Tr::translate("in its trace: ") + error.message, {}, {}, error.cancelled};
    });
}

Result<> readBoardProfile(const InputFile& file, ImportContext& import, Diagnostics& diagnostics) {
    BoardProfile profile;
    ChipInfo chip;
    for (const std::vector<ProfileFile>& files : groupFilesByLaunch(file, import)) {
        BoardFacts facts;
        RETURN_IF_FAILED(readLaunch(files, file, import, facts, diagnostics));
        if (!facts.traces.empty() && import.continuations.empty())
            return readTraceBlocks(facts.traces, import, diagnostics);
        facts.launch.blocks.assign_range(facts.blocks | std::views::values | std::views::as_rvalue);
        profile.launches.push_back(std::move(facts.launch));
        profile.launches.append_range(facts.furtherLaunches);
        chip.name = chip.name.empty() ? facts.chip.name : chip.name;
        chip.coreHertz = std::max(chip.coreHertz, facts.chip.coreHertz);
    }
    import.builder.metadata().devices.push_back({.chip = chip});
    return addLaunchTimeline(std::move(profile), import, diagnostics);
}

} // namespace

std::vector<Importer> boardImporters() {
    return {{boardTableFormat, Tr::markForTranslation("the CSVs of msprof op"), isBoardTable, readBoardProfile},
            {binaryFormat, Tr::markForTranslation("its visualize_data.bin"), recognisesBinary, readBoardProfile}};
}

bool isBoardProfileFile(const InputFile& file, const Importer& importer) {
    if (importer.format != binaryFormat)
        return importer.format == boardTableFormat;
    constexpr std::size_t headBytes = 64;
    return startsWithBoardBlock(file.head(headBytes).value_or("")) ||
           std::ranges::any_of(file.siblings(), [](const InputFile& sibling) {
               return sibling.fileName().starts_with(basicInfoPrefix);
           });
}

} // namespace npuscope::instructions
