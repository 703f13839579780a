#include "widgets/panes/cost/kernel_table_view.h"

#include "core/kernel/kernel_edits.h"
#include "widgets/state/task_text.h"

#include <QCompleter>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QStyledItemDelegate>

namespace npuscope {
namespace {

class CompletingDelegate final : public QStyledItemDelegate {
public:
    CompletingDelegate(KernelTableView& view, const KernelModel& model)
        : QStyledItemDelegate(&view), m_view(view), m_model(model) {}

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem&, const QModelIndex& index) const override {
        auto* editor = new QLineEdit(parent);
        editor->setFrame(false);
        QStringList words;
        for (const std::string& word :
             completionsFor(*m_model.kernel(), index.row(), *m_model.kernelColumnOf(index), *m_view.chip))
            words << qText(word);
        if (!words.isEmpty()) {
            auto* completer = new QCompleter(words, editor);
            completer->setCaseSensitivity(Qt::CaseInsensitive);
            editor->setCompleter(completer);
        }
        return editor;
    }

    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option, const QModelIndex&) const override {
        editor->setGeometry(QRect(option.rect.topLeft(),
                                  option.rect.size().expandedTo({20 * option.fontMetrics.averageCharWidth(), 0})));
    }

private:
    const KernelTableView& m_view;
    const KernelModel& m_model;
};

} // namespace

KernelTableView::KernelTableView(KernelModel& model, QWidget* parent) : QTableView(parent), m_model(model) {
    setModel(&model);
    setItemDelegate(new CompletingDelegate(*this, model));
    setHorizontalScrollMode(ScrollPerPixel);
    setWordWrap(false);
    setFrameShape(NoFrame);
    setCornerButtonEnabled(false);
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    horizontalHeader()->setStretchLastSection(true);
}

void KernelTableView::layOut() {
    constexpr int measuredRows = 300;
    constexpr int spannedRows = 3000;
    const int nameColumn = static_cast<int>(*m_model.kernel()->find(KernelColumn::Name)) + KernelModel::firstColumn;
    const int lastColumn = m_model.columnCount() - 2;
    const auto isAlone = [&](int row) {
        return m_model.isDirectiveRow(row) && std::ranges::all_of(m_model.kernel()->cellsOf(row).subspan(nameColumn),
                                                                  [](StringId id) { return id == StringId{}; });
    };
    clearSpans();
    for (int row = 0; row < std::min(m_model.rowCount(), spannedRows) && nameColumn < lastColumn; ++row)
        if (isAlone(row))
            setSpan(row, nameColumn, 1, lastColumn - nameColumn + 1);

    const auto widthOf = [this](const QVariant& text) {
        return fontMetrics().horizontalAdvance(text.toString().left(60)) + 12;
    };
    for (int column = 0; column < m_model.columnCount(); ++column) {
        int width = widthOf(column == 0 ? "00 × 0,000" : m_model.headerData(column, Qt::Horizontal, Qt::DisplayRole));
        for (int row = 0; row < std::min(m_model.rowCount(), measuredRows); ++row)
            if (columnSpan(row, column) == 1)
                width = std::max(width, widthOf(m_model.index(row, column).data()));
        setColumnWidth(column, width);
    }
}

void KernelTableView::finishTyping() {
    if (QWidget* editor = indexWidget(currentIndex())) {
        commitData(editor);
        closeEditor(editor, QAbstractItemDelegate::NoHint);
    }
}

std::vector<std::size_t> KernelTableView::selectedRows() const {
    std::vector<std::size_t> rows;
    for (const QItemSelectionRange& range : selectionModel()->selection())
        rows.append_range(std::views::iota(range.top(), range.bottom() + 1));
    std::ranges::sort(rows);
    rows.erase(std::ranges::unique(rows).begin(), rows.end());
    return rows;
}

QRect KernelTableView::selectedCells() const {
    QRect cells;
    for (const QItemSelectionRange& range : selectionModel()->selection())
        cells |= QRect(range.left(), range.top(), range.width(), range.height());
    return cells.translated(-KernelModel::firstColumn, 0) & QRect(0, 0, m_model.columnCount() - 2, m_model.rowCount());
}

bool KernelTableView::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        const bool isPlain = !(key->modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier));
        if ((isPlain && ((!key->text().isEmpty() && key->text().front().isPrint()) || key->key() == Qt::Key_Home ||
                         key->key() == Qt::Key_Backspace || key->key() == Qt::Key_F2)) ||
            key->matches(QKeySequence::SelectAll)) {
            event->accept();
            return true;
        }
    }
    return QTableView::event(event);
}

} // namespace npuscope
