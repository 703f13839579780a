#pragma once

#include "widgets/state/view.h"

#include <QString>

namespace npuscope {

inline QString qText(std::string_view text) {
    return QString::fromUtf8(text);
}

/// A user's text as HTML that shows just that text, cut short past `longest` characters.
QString escaped(std::string_view text, qsizetype longest = 300);

/// Table rows of HTML, each a dimmed label and a value.
QString fieldRow(const QString& label, const QString& valueHtml);

/// A bold title above such rows.
QString tooltipOf(std::string_view title, const QString& rows);

/// The rows for a task's lane, start, duration, id and caveat.
QString timingRows(const View& view, TaskId id);

/// Name, start, duration and the first attributes.
QString taskTooltip(const View& view, TaskId task);

} // namespace npuscope
