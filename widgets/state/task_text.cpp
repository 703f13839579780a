#include "widgets/state/task_text.h"

#include "core/analysis/statistics/trace_summary.h"
#include "core/base/shown_name.h"
#include "core/base/translation.h"
#include "core/layout/task_labels.h"

namespace npuscope {

QString escaped(std::string_view text, qsizetype longest) {
    QString shown = qText(text.substr(0, 4 * (longest + 1)));
    if (shown.size() > longest)
        shown = shown.left(longest) + QChar(u'…');
    return shown.toHtmlEscaped();
}

QString fieldRow(const QString& label, const QString& valueHtml) {
    return QStringLiteral("<tr><td style='color:#858585; padding-right:10px'>%1</td><td>%2</td></tr>")
        .arg(label, valueHtml);
}

QString tooltipOf(std::string_view title, const QString& rows) {
    return QStringLiteral("<nobr><b>%1</b></nobr><table style='white-space:nowrap'>%2</table>")
        .arg(escaped(title, 100), rows);
}

QString timingRows(const View& view, TaskId id) {
    const Trace& trace = view.trace();
    const Task& task = trace.task(id);
    const TimeFormat format = view.format();
    QString rows;
    if (const auto lane = trace.laneOf(id)) {
        rows += fieldRow(Tr::tr("Lane"), escaped(trace.pathOf(*lane)));
        rows += fieldRow(Tr::tr("Start"), qText(format.timeAt(task.start)));
    }
    if (task.kind == TaskKind::Work && trace.clock().kind != TimeKind::Order) {
        const TimeFormat other =
            timeFormatOf(*view.document, format.unit() == TimeUnit::Time ? TimeUnit::Cycles : TimeUnit::Time);
        const bool otherApplies = other.unit() == TimeUnit::Time || isOnDevice(trace.lane(*trace.laneOf(id)).kind);
        rows += fieldRow(Tr::tr("Duration"),
                         qText(format.exact(task.duration())) +
                             (otherApplies ? " (" + qText(other.exact(task.duration())) + ")" : QString()));
    }
    if (task.category != TaskCategory::Unknown || (trace.laneOf(id) && isOnDevice(trace.lane(*trace.laneOf(id)).kind)))
        rows += fieldRow(Tr::tr("Category"), qText(shownName(TaskCategory{task.category})));
    if (const auto text = taskIdText(trace, id); text && trace.conventions().operationIndexBits)
        rows += fieldRow(Tr::tr("Task"), escaped(*text));
    if (task.kind != TaskKind::Work)
        rows += fieldRow(Tr::tr("Note"), escaped(caveatOf(task.kind)));
    return rows;
}

QString taskTooltip(const View& view, TaskId task) {
    constexpr std::size_t mostAttributes = 12;
    constexpr qsizetype longestValue = 70;
    QString rows = timingRows(view, task);
    const std::vector<Attribute> attributes = view.trace().attributesOf(task);
    for (const auto& [key, value] : attributes | std::views::take(mostAttributes))
        rows += fieldRow(escaped(key, longestValue), escaped(toText(value), longestValue));
    if (attributes.size() > mostAttributes)
        rows += fieldRow({}, Tr::tr("%1 more in Details").arg(attributes.size() - mostAttributes));
    return tooltipOf(view.trace().nameOf(task), rows);
}

} // namespace npuscope
