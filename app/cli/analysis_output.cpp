#include "app/cli/analysis_output.h"

#include "core/base/translation.h"
#include "core/export/table_export.h"
#include "core/export/table_json.h"
#include "core/model/limitations.h"

#include <print>

namespace npuscope {

std::vector<Option> AnalysisOptions::options() {
    std::vector<Option> all{
        {"--json", &asJson, "Print JSON"},
        {"--top", &top, "How many rows of each table to print; 0 for all"},
        {"--step", &step, "Keep to one step, by its name or number"},
    };
    for (const Option& option : shown.options())
        if (option.names == "--from" || option.names == "--to" || option.names.starts_with("--lane"))
            all.push_back(option);
    return all;
}

Result<analysis::Scope> AnalysisOptions::scopeIn(const DocumentPtr& document) const {
    if (top.value_or(0) < 0)
        return fail("--top must be 0 or more");
    PersistentViewState view = PersistentViewState::initialFor(*document->trace);
    RETURN_IF_FAILED(shown.applyTo(view, *document));
    const bool hasRange = !shown.from.empty() || !shown.to.empty();
    if (step.empty()) {
        if (view.area && !hasRange)
            view.area->range = document->trace->focus();
        return analysis::Scope(document, view.area);
    }
    if (hasRange)
        return fail("give either --step, or --from and --to");
    const auto chosen = analysis::stepNamed(analysis::findSteps(document), step);
    if (!chosen)
        return fail(chosen.error().message, document->paths.front().string());
    return analysis::Scope(
        document, TimeSelection{chosen->range, view.area.value_or(TimeSelection::wholeOf(*document->trace)).lanes},
        chosen->name);
}

Table AnalysisOptions::shortened(Table table, std::size_t usualRows) const {
    if (const std::size_t rows = top.value_or(usualRows); rows > 0)
        table.rowCount = std::min(table.rowCount, rows);
    return table;
}

void AnalysisOptions::print(const Table& table, const TimeFormat& format, std::size_t usualRows) const {
    const Table first = shortened(table, usualRows);
    if (first.rowCount > 0)
        std::print("{}", formatTable(first, format));
    if (first.rowCount < table.rowCount)
        std::println("and {}; --top 0 prints all", Tr::translatePlural("{} more row", table.rowCount - first.rowCount));
}

void printWrapped(std::string_view text, std::size_t indent) {
    constexpr std::size_t width = 116;
    const std::string safe = printable(trimmed(text));
    for (std::string_view rest = safe; !rest.empty();) {
        const std::size_t space = std::min(rest.rfind(' ', width - indent), rest.find(' ', width - indent));
        const std::size_t end = rest.size() <= width - indent ? rest.size() : std::min(space, rest.size());
        std::println("{}{}", std::string(rest.size() == safe.size() ? 0 : indent, ' '), rest.substr(0, end));
        rest.remove_prefix(std::min(end + 1, rest.size()));
    }
}

void addLimitations(Json& json, const Document& document) {
    json["complete"] = document.diagnostics.isComplete();
    json["limitations"] = describeLimitations(document);
    json["missing_ranks"] = document.missingRanks;
}

Json jsonOf(const Table& table) {
    return Json::parse(formatTableAsJson(table));
}

} // namespace npuscope
