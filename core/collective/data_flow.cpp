#include "core/collective/data_flow.h"

#include <map>

namespace npuscope::hccl {
namespace {

/// Disjoint ranges of all buffers, each with a value.
template <class Value>
class RangeMap {
public:
    using Entry = std::pair<Slice, Value>;

    /// The parts of the ranges that lie in `bytes`, in order.
    std::vector<Entry> within(const Slice& bytes) const {
        std::vector<Entry> parts;
        if (const auto space = m_spaces.find(keyOf(bytes)); space != m_spaces.end())
            for (auto at = space->second.upper_bound(bytes.offset); at != space->second.end(); ++at) {
                const auto part = bytes.overlapWith(at->second.first);
                if (!part)
                    break;
                parts.emplace_back(*part, at->second.second);
            }
        return parts;
    }

    void erase(const Slice& bytes) {
        Space& space = m_spaces[keyOf(bytes)];
        auto at = space.upper_bound(bytes.offset);
        while (at != space.end() && at->second.first.offset < bytes.end()) {
            auto& [range, value] = at->second;
            if (range.offset < bytes.offset)
                space.emplace_hint(at, bytes.offset, Entry(between(range, range.offset, bytes.offset), value));
            if (range.end() > bytes.end()) {
                range = between(range, bytes.end(), range.end());
                return;
            }
            at = space.erase(at);
        }
    }

    /// The bytes must be free.
    void insert(const Slice& bytes, Value value) {
        m_spaces[keyOf(bytes)].emplace(bytes.end(), Entry(bytes, std::move(value)));
    }

    std::vector<Slice> ranges() const {
        std::vector<Slice> all;
        for (const auto& [key, space] : m_spaces)
            for (const auto& [end, entry] : space)
                all.push_back(entry.first);
        return all;
    }

    static Slice between(Slice slice, std::uint64_t first, std::uint64_t last) {
        slice.offset = first;
        slice.size = last - first;
        return slice;
    }

private:
    /// By the end of the range.
    using Space = std::map<std::uint64_t, Entry>;

    static auto keyOf(const Slice& slice) { return std::tuple(slice.rank, slice.buffer, slice.iteration); }

    std::map<std::tuple<std::uint32_t, Buffer, std::uint32_t>, Space> m_spaces;
};

/// Cut to the bytes that both ends have. Empty if it moves none.
std::optional<Move> effectOf(Move move) {
    move.source.size = move.target.size = std::min(move.source.size, move.target.size);
    return move.isAddressable() && move.source.size > 0 ? std::optional(move) : std::nullopt;
}

/// The bytes of `to` that lie where `part` does in `from`.
Slice counterpartOf(const Slice& part, const Slice& from, Slice to) {
    to.offset += part.offset - from.offset;
    to.size = part.size;
    return to;
}

Slice wholeBuffer(std::uint32_t rank, Buffer buffer) {
    return {.rank = rank, .buffer = buffer, .size = 2 * largestAddress};
}

class Replay {
public:
    explicit Replay(const TaskGraph& graph) : m_graph(graph) {
        m_flow.inputsRead.resize(graph.rankCount);
        for (std::uint32_t rank = 0; rank < graph.rankCount; ++rank)
            m_memory.insert(wholeBuffer(rank, Buffer::Input), {{.runs = {{.firstRank = rank}}}});
    }

    std::optional<DataFlow> run(const JobContext& job) && {
        const std::size_t mostWork = 5'000'000 + 32 * m_graph.moves.size();
        for (const NodeId node : m_graph.runningOrder()) {
            if (m_graph.nodes[node].role != Role::Transfer)
                continue;
            for (const Move& listed : m_graph.movesOf(m_graph.nodes[node])) {
                if (m_work > mostWork || job.isCancelled())
                    return std::nullopt;
                if (const auto move = effectOf(listed))
                    apply(node, *move);
            }
        }
        for (std::uint32_t rank = 0; rank < m_graph.rankCount; ++rank) {
            m_flow.outputs.push_back(writtenTo(wholeBuffer(rank, Buffer::Output)));
            m_flow.inputs.push_back(writtenTo(wholeBuffer(rank, Buffer::Input)));
        }
        return std::move(m_flow);
    }

private:
    struct Content {
        /// No runs and no flaw: nothing was written.
        Origins origins;
        NodeId writer = none;
    };
    using Memory = RangeMap<Content>;

    /// All of `bytes`, with the gaps as entries too.
    std::vector<Memory::Entry> read(const Slice& bytes) {
        std::vector<Memory::Entry> parts;
        std::uint64_t reached = bytes.offset;
        const auto fillTo = [&](std::uint64_t offset) {
            if (reached < offset)
                parts.emplace_back(Memory::between(bytes, reached, offset), Content());
        };
        for (Memory::Entry& part : m_memory.within(bytes)) {
            fillTo(part.first.offset);
            reached = part.first.end();
            m_work += 1 + part.second.origins.runs.size() / 8;
            if (part.second.writer == none)
                m_flow.inputsRead[bytes.rank] = std::max(m_flow.inputsRead[bytes.rank], reached);
            parts.push_back(std::move(part));
        }
        fillTo(bytes.end());
        return parts;
    }

    void apply(NodeId node, const Move& move) {
        const auto distance = static_cast<std::int64_t>(move.target.offset - move.source.offset);
        std::vector<Memory::Entry> written;
        for (const auto& [part, content] : read(move.source)) {
            const Slice target = counterpartOf(part, move.source, move.target);
            if (move.reduction) {
                reduce(node, move, target, content.origins.movedBy(distance), written);
                continue;
            }
            // The target is kept even so: without it, what is left may look like a sound, smaller collective.
            written.emplace_back(target, Content{content.origins.movedBy(distance), node});
            if (content.origins == Origins())
                addFault({node, part, Origins::ReductionError::None});
        }
        m_memory.erase(move.target);
        for (auto& [bytes, content] : written)
            m_memory.insert(bytes, std::move(content));
    }

    void reduce(NodeId node, const Move& move, const Slice& target, const Origins& added,
                std::vector<Memory::Entry>& written) {
        m_flow.reduction = m_flow.reduction.value_or(*move.reduction);
        for (const auto& [part, held] : read(target)) {
            // A CCU reduces whole slots, however little of them is filled.
            if (part.buffer == Buffer::Ms && held.origins == Origins() && added == Origins())
                continue;
            Origins united = held.origins.reducedWith(added, *move.reduction);
            m_work += united.runs.size() / 8;
            if (united.flaw != held.origins.flaw && united.flaw != added.flaw)
                addFault(
                    {node, added.runs.empty() ? counterpartOf(part, move.target, move.source) : part, united.flaw});
            written.emplace_back(part, Content{std::move(united), node});
        }
    }

    void addFault(const DataFlow::Fault& fault) {
        if (m_flow.faults.empty() || m_flow.faults.back().node != fault.node)
            m_flow.faults.push_back(fault);
    }

    std::vector<Piece> writtenTo(const Slice& buffer) const {
        std::vector<Piece> pieces;
        for (auto& [bytes, content] : m_memory.within(buffer)) {
            if (content.writer == none)
                continue;
            if (!pieces.empty() && pieces.back().bytes.end() == bytes.offset &&
                pieces.back().origins == content.origins)
                pieces.back().bytes.size += bytes.size;
            else
                pieces.push_back({bytes, std::move(content.origins), content.writer});
        }
        return pieces;
    }

    const TaskGraph& m_graph;
    Memory m_memory;
    DataFlow m_flow;
    std::size_t m_work = 0;
};

} // namespace

std::optional<DataFlow> replay(const TaskGraph& graph, const JobContext& job) {
    return Replay(graph).run(job);
}

Provenance provenanceOf(const TaskGraph& graph, const Slice& bytes, const JobContext& job) {
    Provenance provenance;
    RangeMap<bool> wanted;
    if (bytes.size > 0 && bytes.isAddressable())
        wanted.insert(bytes, true);
    for (const NodeId node : graph.runningOrder() | std::views::reverse) {
        if (graph.nodes[node].role != Role::Transfer || job.isCancelled())
            continue;
        for (const Move& listed : graph.movesOf(graph.nodes[node]) | std::views::reverse) {
            const auto move = effectOf(listed);
            if (!move)
                continue;
            const auto parts = wanted.within(move->target);
            if (!parts.empty() && !move->reduction)
                wanted.erase(move->target);
            for (const Slice& part : parts | std::views::reverse | std::views::keys) {
                const Slice source = counterpartOf(part, move->target, move->source);
                wanted.erase(source);
                wanted.insert(source, true);
                provenance.hops.push_back({node, {source, part, move->reduction}});
            }
        }
    }
    std::ranges::reverse(provenance.hops);
    provenance.sources = wanted.ranges();
    return provenance;
}

} // namespace npuscope::hccl
