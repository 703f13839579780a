#include "core/importers/sync/cuda_edges.h"

#include "core/base/translation.h"

namespace npuscope {
namespace {

/// Correlation ids number the host's calls in order, and device tasks carry that of their launch.
struct Launched {
    std::int64_t stream;
    std::int64_t correlation;
    RecordId record;

    auto key() const { return std::pair(stream, correlation); }
};

constexpr std::int64_t onHost = -1;

std::vector<Launched> launchedSince(const BuilderMark& mark, TraceBuilder& builder) {
    std::vector<Launched> launched;
    builder.forEachValueSince(mark, "correlation", [&](RecordId record, const Value& value) {
        if (const auto correlation = toInteger(value);
            correlation && builder.valueOf(record, "cat") != Value("cuda_sync"))
            launched.push_back({builder.integerOf(record, "stream").value_or(onHost), *correlation, record});
    });
    std::ranges::stable_sort(launched, {}, &Launched::key);
    return launched;
}

std::optional<RecordId> sourceOf(std::span<const Launched> launched, std::int64_t stream, std::int64_t recordCall) {
    const auto after = std::ranges::lower_bound(launched, std::pair(stream, recordCall), {}, &Launched::key);
    if (stream != onHost && after != launched.begin() && std::prev(after)->stream == stream)
        return std::prev(after)->record;
    const auto calls = std::ranges::equal_range(launched, std::pair(onHost, recordCall), {}, &Launched::key);
    return calls.empty() ? std::nullopt : std::optional(calls.front().record);
}

} // namespace

void linkCudaSyncs(const BuilderMark& mark, TraceBuilder& builder, Diagnostics& diagnostics) {
    std::vector<std::pair<RecordId, std::int64_t>> waits;
    builder.forEachValueSince(mark, "wait_on_cuda_event_record_corr_id", [&](RecordId record, const Value& value) {
        waits.emplace_back(record, toInteger(value).value_or(-1));
    });
    if (waits.empty())
        return;
    const std::vector<Launched> launched = launchedSince(mark, builder);
    const StringId label = builder.intern("CUDA event");
    for (const auto& [wait, recordCall] : waits) {
        const std::int64_t stream = builder.integerOf(wait, "wait_on_stream").value_or(onHost);
        if (const auto source = recordCall < 0 ? std::nullopt : sourceOf(launched, stream, recordCall))
            builder.edges().push_back({*source, wait, label, EdgeKind::Sync});
        else
            diagnostics.notice(Tr::translate("a wait's record is not in the file"));
    }
}

} // namespace npuscope
