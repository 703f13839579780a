#pragma once

#include "widgets/panes/cost/report_tab.h"

class QLineEdit;

namespace npuscope {

/// Whether `text` has each word of `filter`, in any case and with any kind of arrow.
bool passesFilter(const QString& text, QString filter);

/// Every instruction of the chip model, priced at a size and dtype that the user can edit.
class ModelTab : public CostTab {
    Q_OBJECT

public:
    explicit ModelTab(ViewState& state, QWidget* parent = nullptr);

    const ChipModel& chip() const { return *m_chip; }
    TimeFormat format() const { return {{TimeKind::Modelled, m_chip->hertz}, 0, m_chip->hertz, TimeUnit::Time}; }
    QString caption() const;
    std::optional<Price> currentPrice() const override;
    Picture pictureWith(const QImage& plot) override;
    std::vector<NamedTable> tables() const override { return {{tr("Chip Model"), m_table->tableModel().shownTable()}}; }

private:
    void followSettings();
    bool edit(std::size_t row, int column, const QString& text);
    void applyFilter();

    ViewState& m_state;
    QLineEdit* m_filter;
    QLabel* m_caption;
    TableView* m_table;
    std::shared_ptr<const ChipModel> m_chip;
    std::vector<Instruction> m_instructions;
};

} // namespace npuscope
