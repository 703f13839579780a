#include "core/export/table_json.h"
#include "core/query/tables.h"
#include "tests/bench/everything/steps.h"
#include "tests/bench/measure.h"

#include <format>
#include <ranges>

namespace npuscope::bench {

std::vector<Step> timeSubcommands(const std::filesystem::path& input, const std::filesystem::path& scratch) {
    // IN stands for the input, and @ for the scratch folder.
    constexpr auto commands = std::to_array<std::string_view>({
        "info IN",
        "check IN",
        "analyze IN --no-delay",
        "analyze IN --report @report.html",
        "diff IN IN",
        "stages IN",
        "passes IN",
        "origin IN --rank 0",
        "cost IN",
        "bottleneck IN",
        "workflow IN --output @workflow --op run",
        "export IN -o @gantt.png",
        "export IN -o @gantt.svg",
        "export IN -o @gantt.pdf",
        "export IN --view graph -o @graph.png",
        "export IN --view graph -o @graph.svg",
        "export IN --view cost -o @cost.png",
        "export IN -o @graph.dot",
        "export IN -o @cut.json",
        "export IN --attributes -o @tasks.csv",
    });
    std::vector<Step> steps;
    for (const std::string_view command : commands) {
        std::vector<std::string> words{siblingProgram("npuscope")};
        for (const auto piece : command | std::views::split(' ')) {
            std::string word(std::from_range, piece);
            if (word.starts_with('@'))
                word = scratch / word.substr(1);
            words.push_back(word == "IN" ? input.string() : word);
        }
        const ProcessCost cost = runProcess(words);
        if (cost.status < 0)
            throw std::runtime_error(std::format("npuscope crashed: {}", words));
        if (cost.status <= 1)
            steps.push_back({std::string(command), 1000 * cost.seconds, 1000 * cost.cpuSeconds});
    }
    return steps;
}

std::vector<Step> timeTables(const DocumentPtr& document, const std::filesystem::path& scratch) {
    std::vector<Step> steps;
    for (const TableKind& kind : tableKinds()) {
        Result<> written;
        const auto [wall, cpu] = timingOf([&] {
            written = kind.make(document, TimeSelection::wholeOf(*document->trace)).and_then([&](const Table& table) {
                return exportTable(table, scratch / "table.csv");
            });
        });
        if (written)
            steps.push_back({"table " + kind.name, wall, cpu});
    }
    return steps;
}

} // namespace npuscope::bench
