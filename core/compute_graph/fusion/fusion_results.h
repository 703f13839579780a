#pragma once

#include "core/base/result.h"
#include "core/model/diagnostics.h"

#include <array>

namespace npuscope {

enum class PassGroup { Graph, Ub };

constexpr std::array passGroups{PassGroup::Graph, PassGroup::Ub};

/// As a switch file spells it: "GraphFusion" or "UBFusion".
std::string_view nameOf(PassGroup group);

/// What the compiler's fusion_result.json says of its passes.
struct FusionResults {
    struct Entry {
        /// Its place in `graphs`.
        std::size_t record;
        PassGroup group;
        std::string pass;
        /// Patterns that were found, and those of them that were replaced.
        std::int64_t matches = 0;
        std::int64_t effects = 0;
        std::optional<std::int64_t> repositoryHits;
    };

    /// For each record, its session and graph: "0_1". A graph that was compiled again has another record.
    std::vector<std::string> graphs;
    std::vector<Entry> entries;

    /// Adds a file's records, in any of the five layouts.
    Result<> add(std::string_view text, Diagnostics& diagnostics);
    std::int64_t total(std::int64_t Entry::* count) const;
};

} // namespace npuscope
