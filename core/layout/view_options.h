#pragma once

#include "core/model/edges.h"
#include "core/model/time_format.h"

#include <map>
#include <optional>
#include <set>

namespace npuscope {

/// What decides a bar's colour.
struct ColourBasis {
    enum class Kind { Name, LaneKind, Batch, Duration, Attribute };

    Kind kind = Kind::Name;
    std::string attribute;

    /// "name", "core-type", "batch", "duration", or else an attribute's key, which "args." may precede.
    static ColourBasis parse(std::string_view text);
    std::string text() const;
    bool operator==(const ColourBasis&) const = default;
};

enum class LabelBasis { Name, TaskId, Subgraph };
enum class GraphStyle { Streams, Dataflow };
enum class GraphScope { VisibleRange, Neighbours };
enum class GraphGrouping { Automatic, Tasks, Names, Lanes };

/// The words for an option's values, in their order, as workspaces and the command line spell them.
template <class Enum>
std::span<const std::string_view> wordsFor();

template <class Enum>
std::string_view wordOf(Enum value) {
    return wordsFor<Enum>()[std::to_underlying(value)];
}

template <class Enum>
std::optional<Enum> parseWord(std::string_view word) {
    const auto words = wordsFor<Enum>();
    const auto found = std::ranges::find(words, word);
    return found == words.end() ? std::nullopt : std::optional(static_cast<Enum>(found - words.begin()));
}

template <>
std::span<const std::string_view> wordsFor<TimeUnit>();
template <>
std::span<const std::string_view> wordsFor<LabelBasis>();
template <>
std::span<const std::string_view> wordsFor<GraphStyle>();
template <>
std::span<const std::string_view> wordsFor<GraphScope>();
template <>
std::span<const std::string_view> wordsFor<GraphGrouping>();
template <>
std::span<const std::string_view> wordsFor<EdgeKind>();

/// How the panes draw a trace.
struct ViewOptions {
    static constexpr int deepestArrows = 99;

    TimeUnit unit = TimeUnit::Time;
    ColourBasis colourBasis;
    /// The user's own colours, as 0xRRGGBB, by name or legend label.
    std::map<std::string, std::uint32_t> colours;
    LabelBasis labelBasis = LabelBasis::Name;
    bool showsGaps = false;
    bool showsLegend = true;
    /// How many edges away from the selection arrows are drawn.
    int arrowDepth = 1;
    /// A kind of edge to draw for every task.
    std::optional<EdgeKind> allArrows;
    GraphScope graphScope = GraphScope::VisibleRange;
    GraphGrouping graphGrouping = GraphGrouping::Automatic;
    /// These are for graphs that have order and no time.
    GraphStyle graphStyle = GraphStyle::Streams;
    bool showsSyncNodes = false;
    bool foldsQuietRuns = false;
    bool shortensArrows = true;
    /// The names of the nodes whose inner graphs are unfolded.
    std::set<std::string> openNodes;

    bool operator==(const ViewOptions&) const = default;
};

/// A named time, or with a length a named range.
struct Marker {
    std::string name;
    TimeRange range;

    bool operator==(const Marker&) const = default;
};

} // namespace npuscope
