#include "core/layout/view_options.h"

#include <vector>

namespace npuscope {
namespace {

constexpr auto colourWords = std::to_array<std::string_view>({"name", "core-type", "batch", "duration"});
constexpr std::string_view attributePrefix = "args.";

} // namespace

ColourBasis ColourBasis::parse(std::string_view text) {
    if (const auto* word = std::ranges::find(colourWords, text); word != colourWords.end())
        return {static_cast<Kind>(word - colourWords.begin())};
    return {Kind::Attribute, std::string(text.substr(text.starts_with(attributePrefix) ? attributePrefix.size() : 0))};
}

std::string ColourBasis::text() const {
    return kind == Kind::Attribute ? std::string(attributePrefix) + attribute
                                   : std::string(colourWords[std::to_underlying(kind)]);
}

template <>
std::span<const std::string_view> wordsFor<TimeUnit>() {
    static constexpr auto words = std::to_array<std::string_view>({"time", "cycles", "ticks"});
    return words;
}

template <>
std::span<const std::string_view> wordsFor<LabelBasis>() {
    static constexpr auto words = std::to_array<std::string_view>({"name", "task-id", "subgraph-id"});
    return words;
}

template <>
std::span<const std::string_view> wordsFor<GraphStyle>() {
    static constexpr auto words = std::to_array<std::string_view>({"streams", "dataflow"});
    return words;
}

template <>
std::span<const std::string_view> wordsFor<GraphScope>() {
    static constexpr auto words = std::to_array<std::string_view>({"range", "neighbours"});
    return words;
}

template <>
std::span<const std::string_view> wordsFor<GraphGrouping>() {
    static constexpr auto words = std::to_array<std::string_view>({"auto", "tasks", "names", "lanes"});
    return words;
}

template <>
std::span<const std::string_view> wordsFor<EdgeKind>() {
    static const std::vector words(std::from_range,
                                   allEdgeKinds | std::views::transform([](EdgeKind kind) { return nameOf(kind); }));
    return words;
}

} // namespace npuscope
