#pragma once

#include "core/analysis/statistics/trace_tables.h"
#include "core/kernel/kernel.h"

#include <QAbstractTableModel>

namespace npuscope {

/// A kernel's written rows, between a column of their cycles and one of their status. It changes nothing itself.
class KernelModel : public QAbstractTableModel {
    Q_OBJECT

public:
    /// The model's column of the kernel's first.
    static constexpr int firstColumn = 1;

    using QAbstractTableModel::QAbstractTableModel;

    const std::shared_ptr<const Kernel>& kernel() const { return m_kernel; }
    /// True if its shape has changed, and the model was reset.
    bool setKernel(std::shared_ptr<const Kernel> kernel);
    /// Its prices show for as long as its kernel is the model's.
    void setDocument(DocumentPtr document);

    /// Empty for the two columns of results.
    std::optional<std::size_t> kernelColumnOf(const QModelIndex& index) const;
    /// The first instruction that a written row unrolls to.
    std::optional<std::size_t> firstInstructionOf(int row) const;
    bool isDirectiveRow(int row) const { return isDirective(m_kernel->cell(row, m_nameColumn)); }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

Q_SIGNALS:
    void cellTyped(std::size_t row, std::size_t column, const QString& text);

private:
    struct RowCost {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        /// One with no price if there is any, else the first.
        std::uint32_t telling = 0;
        bool varies = false;
    };

    bool isPriced() const { return m_document && m_document->kernel->kernel == m_kernel; }
    QString cyclesOf(int row) const;
    /// And whether it is a problem.
    std::pair<QString, bool> statusOf(int row) const;

    std::shared_ptr<const Kernel> m_kernel;
    std::optional<std::size_t> m_nameColumn;
    /// For each row, how many blocks it lies in.
    std::vector<std::uint8_t> m_depths;
    DocumentPtr m_document;
    std::vector<RowCost> m_costs;
};

} // namespace npuscope
