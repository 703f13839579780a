#include "widgets/state/analysis_overlay.h"

#include "core/analysis/run/run_analysis.h"
#include "core/base/translation.h"
#include "widgets/state/task_text.h"

namespace npuscope {

const analysis::Path* AnalysisOverlay::path() const {
    if (pathShown == PathShown::None)
        return nullptr;
    return pathShown == PathShown::Observed ? &run->observed : &run->longestChain;
}

QString slackRow(const View& view, TaskId task) {
    const auto overlay = view.annexes.find<AnalysisOverlay>();
    if (!overlay || !overlay->run->hasEdges || overlay->run->slack.empty())
        return {};
    const Ticks slack = overlay->run->slack[indexOf(task)];
    if (slack == analysis::noSlack)
        return {};
    return fieldRow(Tr::tr("Slack"), slack == 0 ? Tr::tr("none: it is critical") : qText(view.format().exact(slack)));
}

} // namespace npuscope
