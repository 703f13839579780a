#pragma once

#include "core/model/document.h"

namespace npuscope::hccl {

/// One operation as one rank measured it.
struct MeasuredOperation {
    /// As on the timeline: "hcom_allReduce__586_0_1".
    std::string name;
    std::string group;
    std::string step;
    bool isPointToPoint = false;
    std::optional<std::int64_t> startNs;
    std::optional<std::int64_t> elapsedNs;
    /// These cover the master plane only.
    std::optional<std::int64_t> transitNs;
    std::optional<std::int64_t> waitNs;
    std::optional<std::int64_t> idleNs;
    /// Over all transports, each byte once.
    std::optional<double> bytes;
};

/// What a matrix says of one link in one entry. Its ranks are numbered within the group.
struct MeasuredLink {
    enum class Scope {
        /// All calls of one type in the group.
        Total,
        Operation,
        /// One of the calls that a total covers.
        Sample,
    };

    Scope scope = Scope::Operation;
    std::string step;
    std::string group;
    std::string operation;
    std::uint32_t source = 0;
    std::uint32_t target = 0;
    std::string transport;
    double bytes = 0;
    std::int64_t transitNs = 0;
};

/// A communication.json or a communication_matrix.json.
struct CommunicationFile {
    /// Files in one folder are of one rank.
    std::filesystem::path folder;
    std::optional<std::int64_t> rank;
    std::vector<MeasuredOperation> operations;
    std::vector<MeasuredLink> links;
    /// Without the totals over all operations.
    std::size_t collectiveEntries = 0;
    std::size_t pointToPointEntries = 0;
};

/// The annex of a document that read any.
struct CommunicationFiles {
    std::vector<std::shared_ptr<const CommunicationFile>> files;
    /// Set where no timeline was open, so that the operations themselves are the trace's tasks.
    bool drawsOperations = false;
};

/// The files of all ranks, taken together.
struct Communication {
    /// Below this a link's time is latency, and says nothing of its bandwidth.
    static constexpr double leastComparedBytes = 1e6;

    struct Operation {
        MeasuredOperation measured;
        std::int64_t rank = 0;
        /// Set on the last rank to enter a collective: how long the first had been waiting.
        std::optional<std::int64_t> lateNs;
        std::optional<TaskId> task;
    };
    /// All that one rank measured towards another over one transport.
    struct Link {
        std::int64_t source = 0;
        /// Empty for a member of a group whose rank no open file tells.
        std::optional<std::int64_t> target;
        std::string transport;
        double bytes = 0;
        std::int64_t transitNs = 0;
        /// Its bandwidth over the median of its transport's links; empty where too little is moved to compare.
        std::optional<double> shareOfMedian;
        /// The operation that spent longest on it.
        std::optional<TaskId> task;

        /// Empty where no time was measured.
        std::optional<double> gigabytesPerSecond() const;
        bool isSlow() const;
    };
    struct Rank {
        std::int64_t number = 0;
        std::size_t operations = 0;
        std::int64_t elapsedNs = 0;
        std::int64_t transitNs = 0;
        std::int64_t waitNs = 0;
        std::size_t timesLast = 0;
        std::int64_t lateNs = 0;
        /// The operation that it was latest for.
        std::optional<TaskId> task;
    };

    std::vector<Operation> operations;
    /// By source and target.
    std::vector<Link> links;
    /// Those that have files.
    std::vector<Rank> ranks;
    /// The slow link, the slow rank and what was assumed, a sentence each.
    std::vector<std::string> remarks;

    /// The error says which files it needs.
    static Result<Communication> of(const Document& document);
};

} // namespace npuscope::hccl
