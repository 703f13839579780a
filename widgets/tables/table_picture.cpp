#include "widgets/tables/table_picture.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/export/table_export.h"

namespace npuscope {
namespace {

constexpr std::size_t mostRows = 300;
constexpr qreal padding = 8;

class TablePainter {
public:
    TablePainter(Table table, TimeFormat format, std::string caption, QImage plot)
        : m_table(std::move(table)), m_format(format), m_caption(std::move(caption)), m_plot(std::move(plot)) {}

    QSize naturalSize(const Theme& theme, std::optional<int> width) const {
        const qreal wanted = std::max({std::ranges::fold_left(widthsIn(theme), 0.0, std::plus{}),
                                       textWidth(theme, m_caption) + 2 * padding, plotSize().width(), 400.0});
        const auto lines =
            static_cast<qreal>(std::min(m_table.rowCount, mostRows) + (m_table.rowCount > mostRows ? 3 : 2));
        return {width.value_or(qCeil(wanted)), std::max(100, qCeil(lines * rowHeightIn(theme) + plotSize().height()))};
    }

    void paint(Canvas& canvas, QSize size) const {
        const Theme& theme = canvas.theme();
        const std::vector<qreal> widths = fitted(widthsIn(theme), size.width());
        QRectF line(0, 0, size.width(), rowHeightIn(theme));
        const auto nextLine = [&] { return std::exchange(line, line.translated(0, line.height())); };
        canvas.text(nextLine().adjusted(padding, 0, -padding, 0), m_caption, theme.text.rgb());
        canvas.fill(line, theme.line);
        paintRow(canvas, nextLine(), widths, std::nullopt);

        const bool showsPlot = !m_plot.isNull() && size.height() > plotSize().height() + 4 * line.height();
        const auto room = static_cast<std::size_t>(
            std::max(1.0, (size.height() - (showsPlot ? plotSize().height() : 0)) / line.height() - 2));
        const std::size_t shown = m_table.rowCount <= room ? m_table.rowCount : room - 1;
        for (std::size_t row = 0; row < shown; ++row) {
            canvas.fill(line, row % 2 == 1 ? theme.panel : theme.background);
            paintRow(canvas, nextLine(), widths, row);
        }
        if (shown < m_table.rowCount)
            canvas.text(nextLine().adjusted(padding, 0, 0, 0),
                        Tr::tr("%1 more rows; the CSV has them all").arg(m_table.rowCount - shown).toStdString(),
                        theme.faintText.rgb());
        if (showsPlot)
            canvas.painter().drawImage(line.topLeft(), m_plot);
    }

private:
    static qreal rowHeightIn(const Theme& theme) { return theme.lineHeight() + 6; }
    QSizeF plotSize() const { return m_plot.deviceIndependentSize(); }

    std::vector<qreal> widthsIn(const Theme& theme) const {
        std::vector<qreal> widths;
        for (const auto [index, column] : std::views::enumerate(m_table.columns)) {
            qreal width = column.quantity == ColumnType::Share ? 9 * theme.font.pixelSize()
                                                               : 1.15 * textWidth(theme, column.title);
            for (std::size_t row = 0; row < std::min(m_table.rowCount, mostRows); ++row)
                width =
                    std::max(width, textWidth(theme, displayText(m_table.cell(row, index), column.quantity, m_format)));
            widths.push_back(std::min(width, 50.0 * theme.font.pixelSize()) + 2 * padding);
        }
        return widths;
    }

    /// Room to spare goes to the widest column, and is taken from it first.
    static std::vector<qreal> fitted(std::vector<qreal> widths, qreal total) {
        const auto sum = [&] { return std::ranges::fold_left(widths, 0.0, std::plus{}); };
        qreal& widest = *std::ranges::max_element(widths);
        widest = std::max(widest + total - sum(), widest / 3);
        std::ranges::for_each(widths, [factor = total / sum()](qreal& width) { width *= factor; });
        return widths;
    }

    /// The header, if there is no `row`.
    void paintRow(Canvas& canvas, QRectF box, std::span<const qreal> widths, std::optional<std::size_t> row) const {
        const Theme& theme = canvas.theme();
        box.setWidth(0);
        for (const auto [index, column] : std::views::enumerate(m_table.columns)) {
            box = {box.right(), box.top(), widths[index], box.height()};
            const QRectF inner = box.adjusted(padding, 0, -padding, 0);
            const Cell cell = row ? m_table.cell(*row, index) : Cell(column.title);
            if (const auto* share = std::get_if<double>(&cell); share && column.quantity == ColumnType::Share)
                canvas.fill(
                    {inner.left(), inner.top() + 3, inner.width() * std::clamp(*share, 0.0, 1.0), inner.height() - 6},
                    mixed(theme.background.rgb(), theme.accent.rgb(), 80));
            canvas.text(inner, displayText(cell, column.quantity, m_format), theme.text.rgb(),
                        column.quantity == ColumnType::Text ? Qt::AlignLeft : Qt::AlignRight,
                        row ? Canvas::Weight::Normal : Canvas::Weight::Bold);
        }
    }

    Table m_table;
    TimeFormat m_format;
    std::string m_caption;
    QImage m_plot;
};

} // namespace

Picture tablePicture(const Table& table, const TimeFormat& format, std::string caption, QImage plot) {
    const auto painter = std::make_shared<const TablePainter>(table, format, std::move(caption), std::move(plot));
    return {std::bind_front(&TablePainter::naturalSize, painter), std::bind_front(&TablePainter::paint, painter)};
}

} // namespace npuscope
