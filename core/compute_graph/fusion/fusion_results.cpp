#include "core/compute_graph/fusion/fusion_results.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/io/json_events.h"
#include "core/model/time.h"

#include <ranges>
#include <span>
#include <utility>

namespace npuscope {
namespace {

constexpr std::string_view keyPrefix = "session_and_graph_id_";

class ResultReader {
public:
    ResultReader(FusionResults& results, Diagnostics& diagnostics) : m_results(results), m_diagnostics(diagnostics) {}

    void visit(std::span<const std::string> path, const JsonEvent& event) {
        if (path.empty()) {
            m_isInRecord = false;
            return;
        }
        if (path.front().starts_with(keyPrefix)) {
            if (path.size() == 1)
                return m_results.graphs.push_back(path.front().substr(keyPrefix.size()));
            path = path.subspan(1);
        } else if (!std::exchange(m_isInRecord, true)) {
            m_results.graphs.emplace_back();
        }
        std::string& graph = m_results.graphs.back();
        if (path.front() == "session_and_graph_id")
            graph = event.text;
        else if (path.front() == "sessionId")
            graph = graph.empty() ? event.text : event.text + '_' + graph;
        else if (path.front() == "graphId")
            graph = graph.empty() ? event.text : graph + '_' + event.text;
        else if (path.front() == "graph_fusion" || path.front() == "ub_fusion")
            visitPass(path, event);
    }

private:
    void visitPass(std::span<const std::string> path, const JsonEvent& event) {
        if (path.size() == 2)
            m_results.entries.push_back(
                {m_results.graphs.size() - 1, path[0] == "ub_fusion" ? PassGroup::Ub : PassGroup::Graph, path[1]});
        if (path.size() != 3 || !path[2].ends_with("_times"))
            return;
        const auto count = parseNumber<std::int64_t>(trimmed(event.text));
        FusionResults::Entry& entry = m_results.entries.back();
        if (!count || *count < 0)
            m_diagnostics.warn(Tr::translate("a count is no whole number, and was left out"));
        else if (path[2] == "match_times")
            entry.matches = *count;
        else if (path[2] == "effect_times")
            entry.effects = *count;
        else if (path[2] == "repository_hit_times")
            entry.repositoryHits = count;
    }

    FusionResults& m_results;
    Diagnostics& m_diagnostics;
    bool m_isInRecord = false;
};

} // namespace

std::string_view nameOf(PassGroup group) {
    return group == PassGroup::Graph ? "GraphFusion" : "UBFusion";
}

Result<> FusionResults::add(std::string_view text, Diagnostics& diagnostics) {
    ResultReader reader(*this, diagnostics);
    return forEachJsonValue(text, [&](const JsonPath& path, const JsonEvent& event) { reader.visit(path, event); });
}

std::int64_t FusionResults::total(std::int64_t Entry::* count) const {
    return std::ranges::fold_left(entries | std::views::transform(count), 0, addSaturated);
}

} // namespace npuscope
