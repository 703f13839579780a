#pragma once

#include "core/analysis/statistics/name_statistics.h"
#include "core/cost_model/pricing.h"
#include "core/model/time_format.h"

#include <QWidget>

class QCustomPlot;

namespace npuscope {

/// A small plot beside a table: a throughput curve with a point marked, or a histogram of durations.
class PlotView : public QWidget {
    Q_OBJECT

public:
    explicit PlotView(QWidget* parent = nullptr);

    /// The price must have a curve.
    void showCurve(const Price& price);
    void showHistogram(const Histogram& histogram, const TimeFormat& format);

    /// Where the curve is marked, if one is shown.
    std::optional<CurvePoint> markedPoint() const { return m_markedPoint; }
    QImage toImage(QSize size);
    QSize sizeHint() const override { return {260, 160}; }

protected:
    void changeEvent(QEvent* event) override;

private:
    void reset();
    void applyTheme();

    /// Made when first needed, which keeps it out of the start-up.
    QCustomPlot* m_plot = nullptr;
    std::optional<CurvePoint> m_markedPoint;
};

} // namespace npuscope
