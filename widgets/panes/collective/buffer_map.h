#pragma once

#include "core/collective/buffer_use.h"
#include "core/collective/review.h"
#include "widgets/state/view_state.h"

#include <QWidget>

namespace npuscope::hccl {

/// A map of the buffer in which the picked finding's two tasks conflict. For any other finding it is hidden.
class BufferMap : public QWidget {
    Q_OBJECT

public:
    explicit BufferMap(ViewState& state);

    /// Where these bytes are drawn in a row. The first two rows are the tasks'.
    QRectF boxOf(const Slice& bytes, int row) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void followFinding();
    int rowHeight() const;
    QRectF rowBox(int row) const;

    ViewState& m_state;
    std::shared_ptr<const Conflict> m_conflict;
    std::array<QString, 2> m_titles;
    BufferUse m_use;
    LatestJob m_job;
};

} // namespace npuscope::hccl
