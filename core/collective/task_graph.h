#pragma once

#include "core/algorithms/dependency_depth.h"

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>

/// The task graphs of HCCL's checker: what each rank would issue for one collective, in order and with no time.
namespace npuscope::hccl {

/// A node's place in its graph. Rewrites only append nodes, so it names the same task in every form of the graph.
using NodeId = std::uint32_t;

/// No node, rank or number. The checker writes the same value.
constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

/// Past these a listing is refused. docs/collectives.md states them to users.
constexpr std::uint32_t mostRanks = 65'536;
constexpr std::size_t mostNodes = 20'000'000;

/// Each is an address space of its own on each rank.
enum class Buffer : std::uint8_t {
    Input,
    Output,
    InputCcl,
    OutputCcl,
    Ccl,
    TemporaryDirectory,
    InputAiv,
    OutputAiv,
    AivCommInfo,
    UserBufferAiv,
    AivUb,
    AivComm,
    /// The on-chip slots of a CCU.
    Ms,
};

std::string_view nameOf(Buffer buffer);
std::optional<Buffer> parseBuffer(std::string_view name);

enum class ReduceOp : std::uint8_t { Sum, Product, Max, Min, Unstated };

std::string_view nameOf(ReduceOp op);
/// From the checker's number or word.
ReduceOp parseReduceOp(std::string_view text);

/// No buffer is this large, and sums of such numbers cannot overflow.
constexpr std::uint64_t largestAddress = std::uint64_t{1} << 60;

struct Slice {
    std::uint32_t rank = 0;
    Buffer buffer = Buffer::Input;
    /// A merged loop uses one MS slot for each of its iterations in turn, and this tells them apart.
    std::uint32_t iteration = 0;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;

    std::uint64_t end() const { return offset + size; }
    bool isAddressable() const { return offset <= largestAddress && size <= largestAddress; }
    bool sharesBufferWith(const Slice& other) const { return rank == other.rank && buffer == other.buffer; }
    /// The bytes that both hold, if there are any.
    std::optional<Slice> overlapWith(const Slice& other) const;
    /// "rank 1 OUTPUT [0, 1024)"
    std::string text() const;
    bool operator==(const Slice&) const = default;
};

/// One copy, or one reduction into the target.
struct Move {
    Slice source;
    Slice target;
    std::optional<ReduceOp> reduction;

    bool isAddressable() const { return source.isAddressable() && target.isAddressable(); }
};

/// What a post and its wait must agree on.
struct Signal {
    enum class Kind : std::uint8_t {
        Topic,
        Notify,
        /// Bits of the CKE register `id`.
        Mask,
        /// Bits of a register that the listing does not name.
        BareMask,
    };

    Kind kind = Kind::Topic;
    std::uint16_t mask = 0;
    /// Ranks. A wait for a mask that other ranks set has no `from`.
    std::uint32_t from = none;
    std::uint32_t to = none;
    std::uint32_t id = none;
    std::uint32_t die = none;
    /// Texts of the graph, where they are part of the key.
    std::uint32_t type = 0;
    std::uint32_t link = 0;

    bool isRemote() const { return from != to; }
    bool isMask() const { return kind >= Kind::Mask; }
    auto operator<=>(const Signal&) const = default;
};

enum class Role : std::uint8_t {
    Transfer,
    Post,
    Wait,
    CcuTask,
    CcuStart,
    CcuEnd,
    LoopStart,
    LoopEnd,
    /// A task whose effect the listing does not give.
    Opaque,
    /// A transfer as its peer sees it.
    Mirror,
};

enum class NodeOrigin : std::uint8_t { Listing, Reader, Fork, Shadow };

struct Node {
    Role role = Role::Opaque;
    NodeOrigin maker = NodeOrigin::Listing;
    /// A batch of which the listing gives only the first slices.
    bool isPartial = false;
    /// False behind a wait that never ends.
    bool runs = true;
    std::uint32_t queue = 0;
    /// Where the listing has it, which is how messages name it in every form of the graph.
    std::uint32_t listedQueue = 0;
    std::uint32_t index = none;
    std::uint32_t line = none;
    /// The checker's own id.
    std::uint32_t number = none;

    Signal signal;
    std::uint32_t firstMove = 0;
    std::uint32_t moveCount = 0;
    /// Texts of the graph. The remark is a tag, or all that is known of an opaque task.
    std::uint32_t protocol = 0;
    std::uint32_t dataType = 0;
    std::uint32_t remark = 0;

    /// The CCU task that it is a part of.
    NodeId ccuTask = none;
    std::uint32_t mission = none;
    std::uint32_t instruction = none;
    std::uint32_t loopGroup = none;
    /// The transfer that a mirror stands for.
    NodeId mirrored = none;

    bool isSync() const { return role == Role::Post || role == Role::Wait; }
};

struct Queue {
    /// `Virtual` has served several of the other uses.
    enum class Use : std::uint8_t { Listed, Loop, Transfer, Mirror, Virtual };

    std::uint32_t rank = 0;
    std::uint32_t stream = 0;
    /// The queue within the stream's CCU tasks. The stream's own tasks share 0 with the first of these.
    std::uint32_t ccuQueue = 0;
    Use use = Use::Listed;
    /// The rank that a queue of mirrors is for.
    std::uint32_t peer = none;
};

/// Which of HCCL's checkers wrote the listing. They differ in words, and in how they parallelise.
enum class Dialect : std::uint8_t { Legacy, V3 };

/// Sorts the items, and drops repeats.
template <class T>
void sortUniquely(std::vector<T>& items) {
    std::ranges::sort(items);
    items.erase(std::ranges::unique(items).begin(), items.end());
}
void sortUniquely(std::vector<Arc>& arcs);

struct TaskGraph {
    Dialect dialect = Dialect::Legacy;
    std::uint32_t rankCount = 0;
    std::vector<Queue> queues;
    std::vector<Node> nodes;
    std::vector<Move> moves;
    std::vector<std::string> texts{""};
    /// The order of the program. After a rewrite, neighbours in a queue need not be joined.
    std::vector<Arc> order;
    /// From each post to each wait that it feeds.
    std::vector<Arc> pairs;

    std::uint32_t rankOf(NodeId node) const { return queues[nodes[node].queue].rank; }
    std::span<const Move> movesOf(const Node& node) const {
        return std::span(moves).subspan(node.firstMove, node.moveCount);
    }
    /// The other rank of a remote transfer, post or wait; `none` if there is none, or no single one.
    std::uint32_t peerOf(NodeId node) const;
    /// `order` and `pairs`, each arc once, sorted.
    std::vector<Arc> allArcs() const;
    /// The longest path to each node.
    std::vector<std::uint32_t> steps() const;
    /// The nodes that run, by step.
    std::vector<NodeId> runningOrder() const;
};

} // namespace npuscope::hccl
