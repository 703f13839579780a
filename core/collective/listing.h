#pragma once

#include "core/collective/collective.h"
#include "core/collective/microcode.h"

#include <map>

namespace npuscope::hccl {

/// What HCCL's own checker said.
struct CheckerVerdict {
    /// Empty if it said nothing.
    std::optional<bool> passed;
    /// Why it failed, in its own words or ours.
    std::string reason;
};

/// One graph as a file gives it, with all that the file says about it.
struct Listing {
    /// Unique in its file.
    std::string name;
    TaskGraph graph;
    /// A dump has the graph after `parallelise`, with its pairs. A log has the queues, and no pairs.
    bool isDump = false;
    Collective stated;
    /// By rank and buffer.
    std::map<std::pair<std::uint32_t, Buffer>, std::uint64_t> bufferSizes;
    /// By CCU task.
    std::map<NodeId, std::vector<Launch>> launches;
    /// What is missing from it, as sentences. With any of these it cannot pass.
    std::vector<std::string> gaps;
    CheckerVerdict checker;
};

/// A test or an operation. One that lists several graphs has an entry for each.
struct Case {
    std::string name;
    std::optional<std::uint64_t> line;
    /// GoogleTest's "OK" or "FAILED", which is not the checker's verdict: a test may expect an error.
    std::string testResult;
    CheckerVerdict checker;
    std::optional<std::size_t> listing;
};

/// All that a file of the checker holds.
struct CheckerOutput {
    std::vector<Case> cases;
    std::vector<Listing> listings;
    std::vector<Microcode> microcode;
};

} // namespace npuscope::hccl
