#include "core/kernel/buffer_use.h"

#include <numeric>

namespace npuscope {
namespace {

struct Lifetime {
    std::optional<Footprint> room;
    std::uint32_t firstWriter = 0;
    TimeRange time;
};

std::vector<Lifetime> lifetimesOf(const KernelProgram& program) {
    std::vector<Lifetime> lifetimes(program.keyLabels.size());
    std::vector<std::uint32_t> owners(lifetimes.size());
    std::ranges::iota(owners, 0U);
    std::optional<KernelProgram::Access> accumulator;
    for (const auto [row, key, writes] : program.accesses) {
        const auto time = program.execution.times[row];
        if (!time)
            continue;
        const Instruction& instruction = program.priced.instructionOf(row);
        // An MMAD that reads L0C adds to it in place, whatever its result is called.
        if (writes && instruction.isMatmul() && accumulator && accumulator->row == row && !lifetimes[key].room)
            owners[key] = owners[accumulator->key];
        Lifetime& lifetime = lifetimes[owners[key]];
        if (!writes && lifetime.room && lifetime.room->memory == "L0C")
            accumulator = {row, key, false};
        const auto output = writes ? outputOf(instruction) : std::nullopt;
        if (lifetime.room) {
            lifetime.time = lifetime.time.unitedWith(*time);
            lifetime.room->bytes = std::max(lifetime.room->bytes, output ? output->bytes : 0);
        } else if (output) {
            lifetime = {output, row, *time};
        }
    }
    return lifetimes;
}

} // namespace

std::vector<BufferUse> bufferUseOf(const KernelProgram& program) {
    struct Change {
        Ticks time;
        std::int64_t bytes;
        std::uint32_t row;
        auto operator<=>(const Change&) const = default;
    };
    std::map<std::pair<StringId, std::string_view>, std::vector<Change>> changes;
    for (const auto& [room, row, time] : lifetimesOf(program))
        if (room && room->memory != "GM" && !room->memory.empty())
            changes[{program.priced.rows[row].core, room->memory}].append_range(std::array{
                Change{time.start, room->bytes, row}, Change{std::max(time.end, time.start + 1), -room->bytes, row}});

    std::vector<BufferUse> uses;
    for (auto& [place, steps] : changes) {
        std::ranges::sort(steps);
        BufferUse& use =
            uses.emplace_back(place.first, place.second, 0, program.priced.model->capacityOf(place.second));
        std::int64_t held = 0;
        std::size_t tensors = 0;
        for (const auto [time, bytes, row] : steps) {
            held += bytes;
            tensors = bytes > 0 ? tensors + 1 : tensors - 1;
            if (held > use.peakBytes)
                std::tie(use.peakBytes, use.row, use.tensors) = std::tuple(held, row, tensors);
        }
    }
    return uses;
}

} // namespace npuscope
