#pragma once

#include "core/base/text.h"
#include "widgets/render/custom_plot.h"
#include "widgets/render/theme.h"

/// The look that all plots share. It brings in QCustomPlot, so no other header includes it.
namespace npuscope {

/// Labels a few marks of an axis, evenly or at powers of a base.
class Ticker final : public QCPAxisTicker {
public:
    Ticker(std::function<std::string(double)> label, bool isLogarithmic)
        : m_label(std::move(label)), m_isLogarithmic(isLogarithmic) {
        setTickCount(3);
    }

protected:
    QString getTickLabel(double tick, const QLocale&, QChar, int) override {
        return QString::fromStdString(m_label(tick));
    }
    int getSubTickCount(double) override { return 0; }
    double getTickStep(const QCPRange& range) override {
        return std::max(1.0, std::round(QCPAxisTicker::getTickStep(range)));
    }
    QVector<double> createTickVector(double step, const QCPRange& range) override {
        if (!m_isLogarithmic)
            return QCPAxisTicker::createTickVector(step, range);
        const int stride = qCeil(std::log2(range.upper / range.lower) / 4);
        QVector<double> ticks;
        for (int power = 0; std::exp2(power) <= range.upper; power += stride)
            ticks << std::exp2(power);
        return ticks;
    }

private:
    std::function<std::string(double)> m_label;
    bool m_isLogarithmic;
};

inline std::string wholeLabel(double value) {
    return withThousands(std::llround(value));
}

/// "16 Ki" for 16384.
inline std::string binaryLabel(double value) {
    const int thousands = std::clamp(static_cast<int>(std::log2(value) / 10), 0, 3);
    return wholeLabel(value / std::exp2(10 * thousands)) + std::array{"", " Ki", " Mi", " Gi"}[thousands];
}

inline void styleAxes(QCustomPlot& plot, const Theme& theme) {
    plot.setBackground(theme.background);
    for (QCPAxis* axis : {plot.xAxis, plot.yAxis}) {
        axis->setBasePen(theme.gap);
        axis->setTickPen(theme.gap);
        axis->setTickLabelColor(theme.faintText);
        axis->setTickLabelFont(theme.font);
        axis->setLabelColor(theme.text);
        axis->setLabelFont(theme.font);
        axis->setLabelPadding(2);
        axis->setPadding(3);
        axis->grid()->setPen(theme.panel);
        axis->grid()->setZeroLinePen(Qt::NoPen);
    }
}

/// Null for no plot.
inline QImage imageOf(QCustomPlot* plot, QSize size) {
    constexpr double sharpness = 2;
    QImage image = plot ? plot->toPixmap(size.width(), size.height(), sharpness).toImage() : QImage();
    image.setDevicePixelRatio(sharpness);
    return image;
}

} // namespace npuscope
