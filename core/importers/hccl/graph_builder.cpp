#include "core/importers/hccl/graph_builder.h"

#include "core/base/text.h"
#include "core/base/translation.h"

namespace npuscope::hccl {
namespace {

struct DataType {
    std::string_view name;
    std::uint64_t bytes;
};

/// By the checker's number.
constexpr auto dataTypes = std::to_array<DataType>({{"int8", 1},
                                                    {"int16", 2},
                                                    {"int32", 4},
                                                    {"fp16", 2},
                                                    {"fp32", 4},
                                                    {"int64", 8},
                                                    {"uint64", 8},
                                                    {"uint8", 1},
                                                    {"uint16", 2},
                                                    {"uint32", 4},
                                                    {"fp64", 8},
                                                    {"bf16", 2},
                                                    {"int128", 16},
                                                    {"13", 0},
                                                    {"hif8", 1},
                                                    {"fp8e4m3", 1},
                                                    {"fp8e5m2", 1},
                                                    {"fp8e8m0", 1}});

} // namespace

TaskGraphBuilder::TaskGraphBuilder(Dialect dialect, Diagnostics& diagnostics)
    : m_diagnostics(diagnostics), m_texts{{"", 0}} {
    listing.graph.dialect = dialect;
}

std::uint32_t TaskGraphBuilder::intern(std::string_view text) {
    if (const auto found = m_texts.find(text); found != m_texts.end())
        return found->second;
    listing.graph.texts.emplace_back(text);
    return m_texts.emplace(text, m_texts.size()).first->second;
}

std::uint32_t TaskGraphBuilder::queueAt(std::uint32_t rank, std::uint32_t stream, std::uint32_t ccuQueue) {
    const auto [entry, isNew] = m_queues.try_emplace({rank, stream, ccuQueue}, m_queues.size());
    if (isNew)
        listing.graph.queues.push_back({rank, stream, ccuQueue});
    noteRank(rank);
    return entry->second;
}

void TaskGraphBuilder::noteRank(std::uint32_t rank) {
    m_rankCount = std::max(m_rankCount, std::uint64_t{rank} + 1);
    listing.graph.rankCount = static_cast<std::uint32_t>(std::min<std::uint64_t>(m_rankCount, mostRanks));
}

void TaskGraphBuilder::addMoves(Node& node, std::span<const Slice> sources, const Slice& target,
                                std::optional<ReduceOp> reduction) {
    std::vector<Move>& moves = listing.graph.moves;
    if (node.moveCount == 0)
        node.firstMove = static_cast<std::uint32_t>(moves.size());
    node.role = Role::Transfer;
    noteRank(target.rank);
    for (const Slice& source : sources) {
        noteRank(source.rank);
        if (!reduction || sources.size() == 1 || source != target)
            moves.push_back({source, target, reduction});
    }
    node.moveCount = static_cast<std::uint32_t>(moves.size()) - node.firstMove;
}

bool TaskGraphBuilder::setSignal(Node& node, Role role, const Signal& signal) {
    if (signal.to == none || (signal.from == none && (role == Role::Post || !signal.isMask())))
        return false;
    node.role = role;
    node.signal = signal;
    noteRank(signal.to);
    if (signal.from != none)
        noteRank(signal.from);
    return true;
}

Node TaskGraphBuilder::unreadable(std::string_view text, std::uint32_t line) {
    constexpr std::size_t longestKept = 400;
    addGap(Tr::translate("a task could not be read, and is taken to do nothing"), line);
    return {.line = line, .remark = intern(text.substr(0, longestKept))};
}

void TaskGraphBuilder::addGap(const std::string& reason, std::uint32_t line) {
    m_diagnostics.warn(reason, {.line = line == none ? std::nullopt : std::optional<std::uint64_t>(line)});
    if (!std::ranges::any_of(listing.gaps, [&](const std::string& gap) { return gap.starts_with(reason); }))
        listing.gaps.push_back(line == none ? reason : Tr::translate("{} (first at line {})", reason, line));
}

Result<> TaskGraphBuilder::countTask() {
    if (m_rankCount > mostRanks)
        return fail(Tr::translate("rank {} is past the limit of {}", m_rankCount - 1,
                                  Tr::translatePlural("{} rank", mostRanks)));
    if (++m_taskCount > mostNodes || listing.graph.moves.size() > 4 * mostNodes)
        return fail(Tr::translate("a graph has more than the limit of {}", Tr::translatePlural("{} task", mostNodes)));
    return {};
}

std::uint64_t elementBytes(std::string_view dataType) {
    const std::string name = upperCased(dataTypeName(dataType));
    for (const DataType& type : dataTypes)
        if (upperCased(type.name) == (name == "BFP16" ? "BF16" : name))
            return type.bytes;
    return 0;
}

std::string_view dataTypeName(std::string_view dataType) {
    const std::size_t number = parseNumber<std::size_t>(dataType).value_or(dataTypes.size());
    return number < dataTypes.size() ? dataTypes[number].name : dataType;
}

Collective statedCollective(std::optional<CollectiveKind> kind, std::string_view dataType, std::uint64_t count,
                            ReduceOp reduction, std::uint32_t root) {
    Collective stated{kind};
    if (!kind)
        return stated;
    const std::uint64_t size = elementBytes(dataType);
    if (!isVariable(*kind) && kind != CollectiveKind::AllToAll && size > 0 && count > 0 &&
        count <= largestAddress / mostRanks / size)
        stated.bytes = count * size;
    if (reduction != ReduceOp::Unstated)
        stated.reduction = reduction;
    if (root != none)
        stated.root = root;
    return stated;
}

} // namespace npuscope::hccl
