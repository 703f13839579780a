#pragma once

#include "core/model/kernel_table.h"

#include <array>
#include <map>

namespace npuscope {

/// An annex: the counters that `msprof op` took on a board. Each launch was measured alone, and no start is known.
struct BoardProfile {
    /// The cube part or one vector part of a block. A core runs many blocks in turn if there are more than cores.
    struct Block {
        std::int64_t index = 0;
        /// "cube0", "vector1"
        std::string name;
        /// By the column names of the profiler's tables: "aiv_mte2_time(us)".
        std::map<std::string, double, std::less<>> figures;
        RecordId record{};

        bool isCube() const { return name.starts_with("cube"); }
        std::string title() const { return "Block " + std::to_string(index) + ' ' + name; }
        std::optional<double> figure(std::string_view key) const {
            const auto found = figures.find(key);
            return found == figures.end() ? std::nullopt : std::optional(found->second);
        }
        /// "aic_" or "aiv_" before `suffix`.
        std::string ownKey(std::string_view suffix) const { return (isCube() ? "aic_" : "aiv_") + std::string(suffix); }
        std::optional<double> own(std::string_view suffix) const { return figure(ownKey(suffix)); }
        double microseconds() const { return own("time(us)").value_or(0); }
        std::optional<double> pipeMicroseconds(std::string_view pipe) const {
            return own(std::string(pipe) + "_time(us)");
        }
    };

    struct Launch {
        std::string operatorName;
        /// Empty if the files do not state it. Its task then has the time of the slowest block.
        std::optional<double> microseconds;
        std::optional<std::int64_t> blockCount;
        CoreType coreType = CoreType::Unknown;
        std::vector<Block> blocks;
        RecordId record{};
    };

    struct Pipe {
        /// As in the column names.
        std::string_view key;
        std::string_view title;
    };
    static constexpr auto pipes = std::to_array<Pipe>({{"cube", "M"},
                                                       {"vec", "V"},
                                                       {"mte2", "MTE2"},
                                                       {"mte1", "MTE1"},
                                                       {"mte3", "MTE3"},
                                                       {"fixpipe", "FIX"},
                                                       {"scalar", "Scalar"}});

    std::vector<Launch> launches;
};

} // namespace npuscope
