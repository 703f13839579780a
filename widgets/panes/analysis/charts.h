#pragma once

#include "core/analysis/run/summary.h"
#include "widgets/render/picture.h"

#include <QWidget>

namespace npuscope {

/// A bar for each breakdown, all to one scale, and a key.
Picture breakdownChart(std::vector<analysis::Breakdown> bars, const TimeFormat& format);

/// The tasks that are ready and have not started, over time, for each kind of core. The run must know them.
Picture readyChart(const analysis::RunAnalysisPtr& run, const TimeFormat& format);

/// Shows a picture at its natural height for the width that it gets, or hides while it has none.
class PictureView : public QWidget {
public:
    explicit PictureView(QWidget* parent = nullptr);

    void setPicture(std::optional<Picture> picture);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitHeight();

    std::optional<Picture> m_picture;
};

} // namespace npuscope
