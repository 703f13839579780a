#include "core/analysis/run/sections.h"
#include "core/analysis/statistics/trace_summary.h"
#include "core/model/table_kind.h"

namespace npuscope {
namespace {

analysis::RunAnalysisPtr analyse(const DocumentPtr& document, const TimeSelection& area) {
    using namespace analysis;
    return area == TimeSelection::wholeOf(*document->trace) ? analyseRun(Scope(document), findSteps(document))
                                                            : analyseRun(Scope(document, area));
}

} // namespace

std::vector<TableKind> analysisTables() {
    std::vector<TableKind> tables{{"summary", [](const DocumentPtr& document, const TimeSelection& area) {
                                       return adviceTable(analyse(document, area),
                                                          timeFormatOf(*document, TimeUnit::Time));
                                   }}};
    for (const analysis::SectionKind& kind : analysis::sectionKinds())
        tables.push_back(
            {std::string(kind.key), [kind](const DocumentPtr& document, const TimeSelection& area) -> Result<Table> {
                 const analysis::Section section =
                     makeSection(kind, analyse(document, area), timeFormatOf(*document, TimeUnit::Time));
                 if (section.table.columns.empty())
                     return fail(section.caption);
                 return section.table;
             }});
    return tables;
}

} // namespace npuscope
