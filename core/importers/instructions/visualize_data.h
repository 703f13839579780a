#pragma once

#include "core/io/input_file.h"
#include "core/kernel/board_profile.h"
#include "core/model/device.h"
#include "core/model/diagnostics.h"

namespace npuscope::instructions {

/// What the files of one launch say together.
struct BoardFacts {
    /// All but its blocks.
    BoardProfile::Launch launch;
    /// Where OpBasicInfo.csv has more than one row.
    std::vector<BoardProfile::Launch> furtherLaunches;
    ChipInfo chip;
    std::map<std::pair<std::int64_t, std::string>, BoardProfile::Block> blocks;
    /// A simulator's visualize_data.bin holds these in place of counters: one for all cores, or one for each.
    std::vector<std::string> traces;

    BoardProfile::Block& getBlock(std::int64_t index, const std::string& name) {
        return blocks.try_emplace({index, name}, index, name).first->second;
    }
};

/// From "cube", "vector" or "mix".
CoreType parseOperatorCoreType(std::string_view text);

/// Whether a visualize_data.bin that starts with `head` starts with a block that only a board writes.
bool startsWithBoardBlock(std::string_view head);
bool isVisualizeData(std::string_view head);

/// Gives its figures the names that they have in the tables.
Result<> readVisualizeData(const InputFile& file, BoardFacts& facts, Diagnostics& diagnostics);

} // namespace npuscope::instructions
