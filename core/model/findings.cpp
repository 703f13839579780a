#include "core/model/findings.h"

#include "core/base/text.h"
#include "core/base/translation.h"

#include <format>

namespace npuscope {

std::string_view nameOf(Verdict verdict) {
    return std::array{Tr::translate("pass"), Tr::translate("fail"),
                      Tr::translate("incomplete")}[std::to_underlying(verdict)];
}

Verdict CheckedRun::verdict() const {
    if (std::ranges::contains(findings, Severity::Error, &Finding::severity))
        return Verdict::Fail;
    return gaps.empty() ? Verdict::Pass : Verdict::Incomplete;
}

std::string CheckedRun::outcome() const {
    std::string text(nameOf(verdict()));
    std::string_view separator = Tr::translate(": ");
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Notice})
        if (const auto count = std::ranges::count(findings, severity, &Finding::severity); count > 0)
            text += std::format("{}{}", std::exchange(separator, Tr::translate(", ")), countOf(severity, count));
    return text;
}

std::vector<ListedFinding> listFindings(std::vector<CheckedRun> runs) {
    std::vector<ListedFinding> listed;
    for (CheckedRun& run : runs) {
        const auto shared = std::make_shared<const CheckedRun>(std::move(run));
        for (const Finding& finding : shared->findings)
            listed.push_back({shared, &finding});
    }
    return listed;
}

Table findingTable(std::vector<ListedFinding> findings) {
    std::vector<Field<ListedFinding>> fields{
        {{"severity", Tr::translate("Severity")},
         [](const ListedFinding& row) { return cellOf(nameOf(row.finding->severity)); }},
        {{"kind", Tr::translate("Kind")}, [](const ListedFinding& row) { return Cell(row.finding->kind); }},
        {{"message", Tr::translate("Message")}, [](const ListedFinding& row) { return Cell(row.finding->message); }},
    };
    if (!findings.empty() && findings.front().run != findings.back().run)
        fields.push_back({{"run", Tr::translate("Run")}, [](const ListedFinding& row) { return Cell(row.run->name); }});
    const auto rows = std::make_shared<const std::vector<ListedFinding>>(std::move(findings));
    return makeTable(rows->size(), [rows](std::size_t row) { return (*rows)[row]; }, std::move(fields));
}

} // namespace npuscope
