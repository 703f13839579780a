#pragma once

#include "core/model/diagnostics.h"
#include "core/model/edges.h"
#include "core/model/lane.h"
#include "core/model/record_batch.h"

namespace npuscope::pypto {

/// What a dependency file says of tasks, which it knows by batch and id. Every such file is read into one of these.
class TaskGraph {
    static constexpr std::uint32_t noDetail = UINT32_MAX;

public:
    struct Key {
        std::int64_t batch = 0;
        std::int64_t id = 0;
        auto operator<=>(const Key&) const = default;
    };
    struct Node {
        Key key;
        StringId name{};
        /// For the vector cores' part of a task that also runs on a cube core.
        StringId vectorName{};
        /// The kind of core that runs it; `Derived` for a node that only joins edges.
        LaneKind core = LaneKind::Other;
        /// The name is only a number, and gives way to any that the timeline has.
        bool isNameWeak = false;
        std::uint32_t lastDetail = noDetail;
    };
    /// No edge crosses a batch.
    struct Dependency {
        Key from;
        std::int64_t to;
        StringId label{};
    };
    /// A dependency between places in `nodes`.
    struct Link {
        std::uint32_t from;
        std::uint32_t to;
        StringId label;
    };

    StringPool strings;
    PodVector<Node> nodes;
    PodVector<Dependency> dependencies;
    /// If not, the graph describes one batch, and holds again for each that ran.
    bool hasBatches = false;
    Certainty certainty = Certainty::Stated;

    /// Gives `node` an attribute, which each of its tasks gets. Empty text is left out.
    void setDetail(Node& node, std::string_view key, const Value& value);
    /// The same for a key and a text that are among `strings`.
    void setDetail(Node& node, StringId key, StringId text);
    void setDetail(Node& node, StringId key, std::int64_t number);
    std::optional<Value> detailOf(const Node& node, std::string_view key) const;
    /// "task" for a node with no name.
    std::string_view nameOf(const Node& node) const { return node.name == StringId{} ? "task" : strings[node.name]; }

    void append(const TaskGraph& other);
    void clear();
    /// Keeps the first node of each key, in key order, and returns how many it dropped.
    std::size_t sortNodes();
    /// Leaves one node for each key, edge ends included, in key order. Returns a link for each dependency.
    PodVector<Link> takeLinks(Diagnostics& diagnostics);

private:
    friend class DetailCopier;

    /// A node's details form a chain, so that a second file can add to them, and nodes that are alike can share one.
    struct Detail {
        std::int64_t bits;
        StringId key : 31;
        std::uint32_t isText : 1;
        std::uint32_t previous;
        bool operator==(const Detail&) const = default;
    };

    Value valueOf(const Detail& detail) const;
    std::uint32_t placeOf(const Detail& detail);

    PodVector<Detail> m_details;
    /// By hash, a place where an equal detail may be.
    std::vector<std::uint32_t> m_recentDetails = std::vector<std::uint32_t>(4096);
};

/// Each pair of nodes once, by source.
PodVector<TaskGraph::Link> distinctLinks(std::span<const TaskGraph::Link> links, std::size_t nodeCount,
                                         Diagnostics& diagnostics);

/// Sets nodes' details on the records of one batch. It lasts until the batch is cleared.
class DetailCopier {
public:
    DetailCopier(const TaskGraph& graph, RecordBatch& records) : m_graph(graph), m_records(records) {}

    /// Sets them on the open record. Returns whether there were any.
    bool copy(const TaskGraph::Node& node);
    void forget() { m_texts = {}; }

private:
    const TaskGraph& m_graph;
    RecordBatch& m_records;
    /// A cache of the graph's strings, with their ids in the batch.
    std::array<std::pair<StringId, StringId>, 512> m_texts{};
};

/// Finds nodes in key order. Ids come in runs, so the distance from the last one found mostly leads straight there.
class NodeFinder {
public:
    explicit NodeFinder(std::span<const TaskGraph::Node> nodes) : m_nodes(nodes) {}

    /// `absent` if there is no such node.
    std::uint32_t find(TaskGraph::Key key) {
        const std::size_t guess = m_shift + static_cast<std::size_t>(key.id);
        return guess < m_nodes.size() && m_nodes[guess].key == key ? static_cast<std::uint32_t>(guess) : search(key);
    }

    /// In place of `std::optional`, which GCC copies through memory, and that stalls.
    static constexpr std::uint32_t absent = UINT32_MAX;

private:
    std::uint32_t search(TaskGraph::Key key);

    std::span<const TaskGraph::Node> m_nodes;
    std::size_t m_shift = 0;
};

} // namespace npuscope::pypto
