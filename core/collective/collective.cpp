#include "core/collective/collective.h"

#include "core/base/text.h"
#include "core/base/translation.h"

namespace npuscope::hccl {
namespace {

constexpr auto kindNames =
    std::to_array<std::string_view>({"AllReduce", "ReduceScatter", "AllGather", "AllToAll", "Reduce", "SendRecv",
                                     "Broadcast", "Scatter", "ReduceScatterV", "AllGatherV", "AllToAllV"});

/// False if it is no such field.
bool setField(Collective& collective, std::string_view field) {
    const std::size_t equals = std::min(field.find('='), field.size());
    const std::string_view key = trimmed(field.substr(0, equals));
    const std::string_view value = trimmed(field.substr(std::min(equals + 1, field.size())));
    if (key == "root") {
        collective.root = parseNumber<std::uint32_t>(value);
        return collective.root.has_value();
    }
    if (key == "bytes") {
        collective.bytes = parseNumber<std::uint64_t>(value);
        return collective.bytes > 0U && collective.bytes <= largestAddress / mostRanks;
    }
    collective.reduction = parseReduceOp(value);
    return key == "op" && collective.reduction != ReduceOp::Unstated;
}

} // namespace

std::string_view nameOf(CollectiveKind kind) {
    return kindNames[std::to_underlying(kind)];
}

std::optional<CollectiveKind> parseCollectiveKind(std::string_view name) {
    std::string word = upperCased(name);
    std::erase_if(word, [](char c) { return c == '_' || c == '-' || c == '/' || isSpace(c); });
    if (word == "SEND" || word == "RECEIVE" || word == "RECV")
        return CollectiveKind::SendRecv;
    if (word == "ALLTOALLVC")
        return CollectiveKind::AllToAllV;
    const auto* const found = std::ranges::find(kindNames, word, upperCased);
    return found == kindNames.end() ? std::nullopt
                                    : std::optional(static_cast<CollectiveKind>(found - kindNames.begin()));
}

Result<Collective> Collective::parse(std::string_view text) {
    Collective collective;
    for (const auto part : text | std::views::split(',')) {
        const std::string_view field(part);
        if (collective.kind && !setField(collective, field))
            return fail(
                Tr::translate(R"(a collective takes root=RANK, bytes=COUNT and op=sum|prod|max|min, not "{}")", field));
        if (collective.kind)
            continue;
        collective.kind = parseCollectiveKind(field);
        if (!collective.kind)
            return fail(Tr::translate(R"(there is no collective "{}"; there are: {})", field,
                                      std::string(std::from_range, kindNames | std::views::join_with(' '))));
    }
    return collective;
}

} // namespace npuscope::hccl
