#include "core/export/dot_export.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/export/redaction.h"

#include <QString>

#include <format>

namespace npuscope {
namespace {

using Node = LaneGraph::Node;

/// Graphviz fails on a node that is too wide, and on bytes that are not UTF-8. It reads "&" as the start of an entity.
std::string escapedLine(std::string_view text) {
    constexpr qsizetype longest = 400;
    QString shown = QString::fromStdString(printable(redactPrivateText(text)));
    if (shown.size() > longest)
        shown = shown.left(longest - (shown[longest].isLowSurrogate() ? 1 : 0)) + u'…';
    return shown.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").toStdString();
}

std::string quotedLines(std::string_view first, std::string_view more = {}) {
    std::string text = '"' + escapedLine(first);
    for (const auto line : more | std::views::split('\n'))
        text += "\\n" + escapedLine(std::string_view(line));
    return text + '"';
}

std::string_view styleOf(const LaneGraph::Arrow& arrow, LaneGraph::Style style) {
    if (arrow.isFault)
        return ", color=red";
    if (arrow.kind == EdgeKind::Sync)
        return arrow.certainty == Certainty::Stated ? ", style=dashed, color=darkorange"
                                                    : ", style=dotted, color=darkorange";
    if (arrow.kind == EdgeKind::Launch)
        return ", color=blue";
    return arrow.kind == EdgeKind::Dependency && style == LaneGraph::Style::Dataflow ? ", style=dashed" : "";
}

void appendBands(const LaneGraph& graph, std::string& dot) {
    const bool hasChains = graph.grouping == GraphGrouping::Tasks;
    std::vector<std::string> latest;
    for (const auto& [index, band] :
         std::views::enumerate(graph.bands | std::views::take(hasChains ? graph.bands.size() : 0))) {
        latest.push_back(std::format("lane{}", index));
        dot += std::format("  {0} [label={1}, group={0}, style=filled, fillcolor={2}];\n", latest.back(),
                           quotedLines(band.title, band.subtitle), band.isBranch ? "lightblue" : "gray90");
    }
    for (const auto& [index, node] : std::views::enumerate(graph.nodes)) {
        const auto row = static_cast<std::size_t>(node.row);
        const bool isGroup = node.kind == Node::Kind::Name || node.kind == Node::Kind::Lane;
        const std::string id = std::format("n{}", index);
        dot += std::format("  {} [label={}{}{}];\n", id,
                           quotedLines(node.label, isGroup ? Tr::translatePlural("{} task", node.count) : node.detail),
                           row < latest.size() ? std::format(", group=lane{}", row) : "",
                           node.kind == Node::Kind::CollapsedTasks ? ", style=dotted" : "");
        if (row < latest.size())
            dot += std::format("  {} -> {} [weight=10, color=gray50, arrowhead=none];\n",
                               std::exchange(latest[row], id), id);
    }
}

} // namespace

std::string formatDot(const LaneGraph& graph, std::string_view name, std::span<const std::string> notes) {
    std::string dot =
        std::format("digraph {} {{\n  rankdir=LR;\n  node [shape=box, style=rounded, fontname=Helvetica];\n"
                    "  edge [fontname=Helvetica, fontsize=10];\n",
                    quotedLines(name));
    if (!notes.empty())
        dot += std::format("  label={};\n",
                           quotedLines(notes.front(), std::string(std::from_range, notes | std::views::drop(1) |
                                                                                       std::views::join_with('\n'))));
    appendBands(graph, dot);
    for (const LaneGraph::Arrow& arrow : graph.arrows)
        dot += std::format("  n{} -> n{} [label={}{}];\n", arrow.from, arrow.to, quotedLines(arrow.label),
                           styleOf(arrow, graph.style));
    return dot + "}\n";
}

} // namespace npuscope
