#pragma once

#include <cstdint>
#include <limits>
#include <ranges>
#include <utility>

namespace npuscope {

/// A task's place in one `Trace`: by lane, then row, then start.
enum class TaskId : std::uint32_t {};
/// A task's place in its input. It carries the attributes, and is the same each time that input is read.
enum class RecordId : std::uint32_t {};
enum class LaneId : std::uint32_t {};
enum class GroupId : std::uint32_t {};
enum class DeviceId : std::uint32_t {};
/// The zero value is the empty string.
enum class StringId : std::uint32_t {};

template <class Id>
    requires std::is_scoped_enum_v<Id>
constexpr std::uint32_t indexOf(Id id) {
    return std::to_underlying(id);
}

template <class Id>
constexpr Id idAt(std::size_t index) {
    return Id{static_cast<std::uint32_t>(index)};
}

/// The ids below `count`.
template <class Id>
constexpr auto idsBelow(std::size_t count) {
    return std::views::iota(std::uint32_t{0}, static_cast<std::uint32_t>(count)) |
           std::views::transform([](std::uint32_t index) { return Id{index}; });
}

/// Stands for "none" inside bulk columns, where `std::optional` would double the size. Interfaces use the latter.
template <class Id>
constexpr Id noId{std::numeric_limits<std::uint32_t>::max()};

} // namespace npuscope
