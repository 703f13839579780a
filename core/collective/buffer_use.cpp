#include "core/collective/buffer_use.h"

namespace npuscope::hccl {
namespace {

std::vector<Slice> rangesOf(const TaskGraph& graph, const Slice& bytes, Slice Move::* side) {
    std::vector<Slice> slices;
    for (const Move& move : graph.moves)
        if (const Slice& slice = move.*side; slice.sharesBufferWith(bytes) && slice.isAddressable() && slice.size > 0)
            slices.push_back(slice);
    std::ranges::sort(slices, {}, &Slice::offset);
    std::vector<Slice> ranges;
    for (const Slice& slice : slices) {
        if (ranges.empty() || ranges.back().end() < slice.offset)
            ranges.push_back(slice);
        else
            ranges.back().size = std::max(ranges.back().size, slice.end() - ranges.back().offset);
    }
    return ranges;
}

} // namespace

BufferUse BufferUse::of(const TaskGraph& graph, const Slice& bytes) {
    BufferUse use{rangesOf(graph, bytes, &Move::source), rangesOf(graph, bytes, &Move::target)};
    use.extent =
        std::max(use.reads.empty() ? 0 : use.reads.back().end(), use.writes.empty() ? 0 : use.writes.back().end());
    return use;
}

std::string textMapOf(const Slice& first, const Slice& second, std::uint64_t extent) {
    constexpr std::uint64_t mostCells = 32;
    const std::uint64_t cellBytes = std::max<std::uint64_t>(1, (extent + mostCells - 1) / mostCells);
    std::string map((extent + cellBytes - 1) / cellBytes, '.');
    const auto mark = [&](const Slice& slice, char sign) {
        for (std::uint64_t cell = slice.offset / cellBytes; cell < map.size() && cell * cellBytes < slice.end(); ++cell)
            map[cell] = sign;
    };
    mark(first, '1');
    mark(second, '2');
    if (const auto overlap = first.overlapWith(second))
        mark(*overlap, 'X');
    return "[" + map + "]";
}

} // namespace npuscope::hccl
