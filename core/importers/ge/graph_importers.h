#pragma once

#include "core/compute_graph/compiled_graph.h"
#include "core/importers/importer.h"

namespace npuscope::ge {

/// GE's graphs in all their forms, and ACL graph dumps. They must be tried before the Chrome trace.
std::vector<Importer> graphImporters();

/// Reads a file of one of those formats. The nodes' attributes become records of `records`.
Result<CompiledGraph> readGraph(const InputFile& file, std::string_view format, TraceBuilder& records,
                                Diagnostics& diagnostics, const JobContext& job);

/// What the name of a dump's file tells: "ge_proto_00037_graph_0_Build.txt".
struct StageName {
    std::int64_t sequence = 0;
    /// Empty if it has none.
    std::string graph;
    std::string stage;

    static std::optional<StageName> parse(std::string_view fileName);
};

} // namespace npuscope::ge
