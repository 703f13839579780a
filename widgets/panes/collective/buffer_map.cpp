#include "widgets/panes/collective/buffer_map.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/collective/checked_log.h"
#include "core/collective/node_text.h"
#include "widgets/render/theme.h"
#include "widgets/state/task_text.h"

#include <QMouseEvent>
#include <QPainter>

namespace npuscope::hccl {
namespace {

constexpr int barRows = 4;
constexpr int margin = 4;
constexpr double labelShare = 0.42;

} // namespace

BufferMap::BufferMap(ViewState& state) : m_state(state) {
    setAccessibleName(tr("Map of the buffer"));
    state.watch(this, Change::Annexes, [this] { followFinding(); });
}

QRectF BufferMap::boxOf(const Slice& bytes, int row) const {
    constexpr double leastWidth = 2;
    const QRectF whole = rowBox(row);
    const double scale = whole.width() / static_cast<double>(std::max<std::uint64_t>(m_use.extent, 1));
    return {whole.left() + scale * static_cast<double>(bytes.offset), whole.top(),
            std::max(scale * static_cast<double>(bytes.size), leastWidth), whole.height()};
}

void BufferMap::paintEvent(QPaintEvent*) {
    if (!m_conflict)
        return;
    const Theme theme = Theme::of(palette(), font());
    QPainter painter(this);
    painter.fillRect(rect(), theme.background);
    const auto write = [&](const QRectF& box, const QString& text, const QColor& colour, Qt::Alignment alignment) {
        painter.setPen(colour);
        painter.drawText(box, alignment | Qt::AlignVCenter,
                         fontMetrics().elidedText(text, Qt::ElideMiddle, static_cast<int>(box.width())));
    };
    const auto drawRow = [&](int row, const QString& title, std::span<const Slice> slices, const QColor& colour) {
        const QRectF box = rowBox(row);
        write({margin, box.top(), box.left() - 2 * margin, box.height()}, title, row < 2 ? theme.text : theme.faintText,
              Qt::AlignLeft);
        painter.fillRect(box, theme.panel);
        for (const Slice& slice : slices)
            painter.fillRect(boxOf(slice, row), colour);
    };
    const Slice overlap = m_conflict->overlap();
    drawRow(0, m_titles[0], {&m_conflict->first.bytes, 1}, theme.accent);
    drawRow(1, m_titles[1], {&m_conflict->second.bytes, 1}, theme.accent);
    drawRow(2, tr("Written by any task"), m_use.writes, theme.gap);
    drawRow(3, tr("Read by any task"), m_use.reads, theme.gap);
    painter.fillRect(boxOf(overlap, 0) | boxOf(overlap, 1), theme.alarm);

    const QRectF axis = rowBox(barRows);
    write({margin, axis.top(), axis.left() - 2 * margin, axis.height()},
          tr("Both: [%1, %2)").arg(overlap.offset).arg(overlap.end()), theme.alarm, Qt::AlignLeft);
    write(axis, tr("rank %1 %2").arg(overlap.rank).arg(qText(nameOf(overlap.buffer))), theme.faintText, Qt::AlignLeft);
    write(axis, qText(Tr::translatePlural("{} byte", m_use.extent)), theme.faintText, Qt::AlignRight);
}

void BufferMap::mousePressEvent(QMouseEvent* event) {
    const int row = (event->pos().y() - margin) / rowHeight();
    if (!m_conflict || row > 1)
        return;
    m_state.reveal(*taskOfNode(m_state.view().trace(), row == 0 ? m_conflict->first.node : m_conflict->second.node));
}

void BufferMap::followFinding() {
    const auto finding = m_state.view().annexes.find<Finding>();
    const auto conflict = finding ? finding->evidence.find<Conflict>() : nullptr;
    if (conflict && conflict == m_conflict)
        return;
    m_job.cancel();
    m_conflict.reset();
    setVisible(conflict != nullptr);
    if (!conflict)
        return;
    setFixedHeight((barRows + 1) * rowHeight() + margin);
    const auto log = m_state.view().document->annexes.find<CheckedLog>();
    const auto titleOf = [&](const Conflict::Side& side) {
        const TaskGraph& graph = log->listing().graph;
        return (side.writes ? tr("Rank %1 %2 writes") : tr("Rank %1 %2 reads"))
            .arg(graph.rankOf(side.node))
            .arg(qText(nodeName(graph, side.node)));
    };
    m_titles = {titleOf(conflict->first), titleOf(conflict->second)};
    m_job.start(
        [log, conflict](const JobContext&) { return BufferUse::of(log->listing().graph, conflict->first.bytes); },
        [this, conflict](BufferUse use) {
            m_use = std::move(use);
            m_conflict = conflict;
            update();
        });
}

int BufferMap::rowHeight() const {
    return fontMetrics().height() + 2;
}

QRectF BufferMap::rowBox(int row) const {
    const double left = width() * labelShare;
    return {left, static_cast<double>(margin + row * rowHeight()), width() - left - margin, rowHeight() - 2.0};
}

} // namespace npuscope::hccl
