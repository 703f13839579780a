#include "widgets/panes/cost/kernel_editor.h"

#include "core/export/table_export.h"
#include "core/io/csv_cell.h"
#include "core/kernel/kernel_edits.h"
#include "widgets/state/mnemonics.h"
#include "widgets/state/task_text.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QLabel>
#include <QMenu>
#include <QScopedValueRollback>
#include <QToolBar>
#include <QToolButton>

namespace npuscope {
namespace {

/// Each version is a whole table, so a long kernel has fewer steps to undo.
constexpr std::size_t mostHistoryCells = 60'000'000;
constexpr std::size_t mostVersions = 1000;

} // namespace

KernelEditor::KernelEditor(ViewState& state, QWidget* parent)
    : CostTab(parent),
      m_state(state),
      m_model(new KernelModel(this)),
      m_view(new KernelTableView(*m_model)),
      m_caption(makeCaption(this)) {
    m_view->setObjectName("kernelRows");
    m_view->setAccessibleName(tr("Kernel"));
    m_view->setContextMenuPolicy(Qt::ActionsContextMenu);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(makeActions());
    column->addWidget(m_view, 1);
    column->addWidget(m_caption);
    setFocusProxy(m_view);

    connect(m_model, &KernelModel::cellTyped, this,
            [this](std::size_t row, std::size_t typedColumn, const QString& text) {
                apply(withCells(kernel(), row, typedColumn, {{text.toStdString()}}),
                      QRect(static_cast<int>(typedColumn), static_cast<int>(row), 1, 1));
            });
    connect(m_view->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &KernelEditor::revealCurrentRow);
    state.watch(this, Change::Document, [this] { followDocument(); });
    connect(&state, &ViewState::changed, this, [this](Changes changes) {
        if (changes == Change::Selection)
            followSelection();
    });
}

bool KernelEditor::appliesTo(const Document* document) const {
    return document && document->kernel && document->kernel->kernel->rowCount() <= mostEditedRows;
}

std::optional<Price> KernelEditor::currentPrice() const {
    const Document* document = m_state.view().document.get();
    if (!appliesTo(document) || document->kernel->kernel != m_model->kernel())
        return std::nullopt;
    return m_model->firstInstructionOf(m_view->currentIndex().row()).transform([&](std::size_t row) {
        return document->kernel->prices[row];
    });
}

void KernelEditor::setParameters(const ParameterValues& values) {
    if (m_model->kernel())
        apply(withParameters(kernel(), values), m_view->selectedCells());
}

QWidget* KernelEditor::makeActions() {
    auto* bar = new QToolBar;
    const auto add = [&](const QString& title, const QString& brief, const QString& keys,
                         const std::function<void()>& act) {
        auto* action = new QAction(title, this);
        action->setShortcuts(QKeySequence::listFromString(keys));
        action->setShortcutContext(Qt::WidgetShortcut);
        action->setIconText(brief);
        action->setToolTip(
            tr("%1 (%2)").arg(withoutMnemonic(title), action->shortcut().toString(QKeySequence::NativeText)));
        connect(action, &QAction::triggered, this, [this, act] {
            finishTyping();
            act();
        });
        m_view->addAction(action);
        if (!brief.isEmpty())
            bar->addAction(action);
        return action;
    };
    const auto separate = [&] { m_view->addAction(bar->addSeparator()); };
    m_undo = add(tr("&Undo"), tr("Undo"), "Ctrl+Z", [this] {
        if (m_version > 0)
            goTo(m_version - 1, m_history[m_version].cells);
    });
    m_redo = add(tr("&Redo"), tr("Redo"), "Ctrl+Shift+Z; Ctrl+Y", [this] {
        if (m_version + 1 < m_history.size())
            goTo(m_version + 1, m_history[m_version + 1].cells);
    });
    m_undo->setShortcutContext(Qt::WindowShortcut);
    m_redo->setShortcutContext(Qt::WindowShortcut);
    separate();
    add(tr("Cu&t"), {}, "Ctrl+X", [this] {
        copy();
        clearCells();
    });
    add(tr("C&opy"), {}, "Ctrl+C", [this] { copy(); });
    add(tr("&Paste"), {}, "Ctrl+V", [this] { paste(); });
    add(tr("C&lear Cells"), {}, "Del", [this] { clearCells(); });
    add(tr("&Add Row"), tr("Add"), "Ctrl+Return; Ins", [this] { insertRows(false); });
    add(tr("&Duplicate Rows"), tr("Duplicate"), "Ctrl+D", [this] { insertRows(true); });
    add(tr("Re&move Rows"), tr("Remove"), "Ctrl+Del", [this] { removeRows(); });
    add(tr("Move Rows Up"), tr("Up"), "Alt+Up", [this] { moveRows(true); });
    add(tr("Move Rows Down"), tr("Down"), "Alt+Down", [this] { moveRows(false); });
    separate();

    auto* columns = new QMenu(tr("Add Column"), this);
    connect(columns, &QMenu::aboutToShow, this, [this, columns] {
        columns->clear();
        for (const std::string_view name : kernelColumnNames)
            if (!kernel().header.find(name))
                columns->addAction(qText(name), this, [this, name] {
                    apply(withColumn(kernel(), name), QRect(static_cast<int>(kernel().columnCount()),
                                                            std::max(0, m_view->currentIndex().row()), 1, 1));
                });
    });
    m_view->addAction(columns->menuAction());
    bar->addAction(columns->menuAction());
    qobject_cast<QToolButton*>(bar->widgetForAction(columns->menuAction()))->setPopupMode(QToolButton::InstantPopup);
    return bar;
}

void KernelEditor::followDocument() {
    const QScopedValueRollback following(m_isFollowing, true);
    const DocumentPtr document = appliesTo(m_state.view().document.get()) ? m_state.view().document : nullptr;
    const auto shown = document ? document->kernel->kernel : nullptr;
    const bool isAnother = shown != m_model->kernel();
    if (isAnother) {
        m_history = {{shown}};
        m_version = 0;
        m_model->setKernel(shown);
    }
    m_model->setDocument(document);
    updateActions();
    m_captionJob.cancel();
    if (!document)
        return;
    m_view->chip = document->chip;
    m_view->layOut();
    m_captionJob.start([document](const JobContext&) { return costViewOf(document).caption; },
                       [this](const std::string& caption) { m_caption->setText(qText(caption)); });
    Q_EMIT priceChanged();
}

void KernelEditor::followSelection() {
    const View& view = m_state.view();
    if (m_isFollowing || !view.selection || !appliesTo(view.document.get()) ||
        view.document->kernel->kernel != m_model->kernel())
        return;
    const QScopedValueRollback following(m_isFollowing, true);
    select(wholeRows(view.document->kernel->unrolled.originOf(indexOf(view.trace().task(*view.selection).record)), 1));
}

void KernelEditor::revealCurrentRow() {
    Q_EMIT priceChanged();
    if (m_isFollowing)
        return;
    const QScopedValueRollback following(m_isFollowing, true);
    if (const auto row = m_model->firstInstructionOf(m_view->currentIndex().row()))
        m_state.reveal(*m_state.view().trace().taskOf(idAt<RecordId>(*row)), ViewState::Zoom::Keep);
}

void KernelEditor::apply(Result<Kernel> edit, const QRect& cells) {
    if (!edit) {
        Q_EMIT refused(tr("The kernel was not changed: %1.").arg(qText(edit.error().message)));
        return;
    }
    m_history.resize(m_version + 1);
    m_history.push_back({std::make_shared<const Kernel>(std::move(*edit)), cells});
    while (m_history.size() >
           std::clamp<std::size_t>(mostHistoryCells / (kernel().cells.size() + kernel().strings.size() * 8), 2,
                                   mostVersions))
        m_history.pop_front();
    goTo(m_history.size() - 1, cells);
}

void KernelEditor::goTo(std::size_t version, const QRect& cells) {
    const QScopedValueRollback following(m_isFollowing, true);
    m_version = version;
    const bool wasReset = m_model->setKernel(m_history[version].kernel);
    m_view->layOut();
    if (wasReset || cells != m_view->selectedCells())
        select(cells);
    updateActions();
    Q_EMIT edited(m_model->kernel());
}

void KernelEditor::select(const QRect& cells) {
    if (cells.isEmpty() || m_model->rowCount() == 0)
        return;
    const auto indexAt = [this](QPoint cell) {
        return m_model->index(std::min(cell.y(), m_model->rowCount() - 1),
                              std::min(cell.x() + KernelModel::firstColumn, m_model->columnCount() - 2));
    };
    m_view->selectionModel()->setCurrentIndex(indexAt(cells.topLeft()), QItemSelectionModel::NoUpdate);
    m_view->selectionModel()->select({indexAt(cells.topLeft()), indexAt(cells.bottomRight())},
                                     QItemSelectionModel::ClearAndSelect);
    m_view->scrollTo(m_view->currentIndex());
}

void KernelEditor::updateActions() {
    for (QAction* action : m_view->actions())
        action->setEnabled(m_model->kernel() != nullptr);
    m_undo->setEnabled(m_version > 0);
    m_redo->setEnabled(m_version + 1 < m_history.size());
}

std::vector<std::size_t> KernelEditor::allRows() const {
    return {std::from_range, std::views::iota(std::size_t{0}, kernel().rowCount())};
}

QRect KernelEditor::wholeRows(std::size_t first, std::size_t count) const {
    return {0, static_cast<int>(first), static_cast<int>(kernel().columnCount()), static_cast<int>(count)};
}

void KernelEditor::insertRows(bool copiesSelection) {
    const std::vector<std::size_t> selected = m_view->selectedRows();
    const std::vector<std::size_t> added = copiesSelection ? selected : std::vector{kernel().rowCount()};
    const std::size_t place = selected.empty() ? kernel().rowCount() : selected.back() + 1;
    if (added.empty())
        return;
    std::vector<std::size_t> rows = allRows();
    rows.insert_range(rows.begin() + static_cast<std::ptrdiff_t>(place), added);
    const QRect nameCell(static_cast<int>(*kernel().find(KernelColumn::Name)), static_cast<int>(place), 1, 1);
    apply(checkRowCount(rows.size()).transform([&] { return withRowOrder(kernel(), rows); }),
          copiesSelection ? wholeRows(place, added.size()) : nameCell);
    m_view->setFocus();
}

void KernelEditor::removeRows() {
    const std::vector<std::size_t> selected = m_view->selectedRows();
    std::vector<std::size_t> rows;
    std::ranges::set_difference(allRows(), selected, std::back_inserter(rows));
    if (!selected.empty())
        apply(withRowOrder(kernel(), rows), wholeRows(selected.front(), 1));
}

/// Rows between the selected ones move with them.
void KernelEditor::moveRows(bool isUp) {
    const std::vector<std::size_t> selected = m_view->selectedRows();
    if (selected.empty() || (isUp ? selected.front() == 0 : selected.back() + 1 == kernel().rowCount()))
        return;
    std::vector<std::size_t> rows = allRows();
    const auto first = rows.begin() + static_cast<std::ptrdiff_t>(selected.front());
    const auto end = rows.begin() + static_cast<std::ptrdiff_t>(selected.back()) + 1;
    isUp ? std::rotate(first - 1, first, end) : std::rotate(first, end, end + 1);
    apply(withRowOrder(kernel(), rows), wholeRows(isUp ? selected.front() - 1 : selected.front() + 1, end - first));
}

void KernelEditor::copy() {
    const QRect cells = m_view->selectedCells();
    std::string text;
    for (int row = cells.top(); row <= cells.bottom(); ++row) {
        for (int column = cells.left(); column <= cells.right(); ++column) {
            appendCsvCell(text, kernel().cell(row, column), '\t');
            text += column < cells.right() ? '\t' : '\n';
        }
    }
    if (!text.empty())
        QApplication::clipboard()->setText(qText(text));
}

/// One cell fills the whole selection, as in a spreadsheet.
void KernelEditor::paste() {
    TextRows block = splitPastedText(QApplication::clipboard()->text().toStdString());
    if (block.empty())
        return;
    QRect cells = m_view->selectedCells();
    if (cells.isEmpty())
        cells = wholeRows(kernel().rowCount(), 1);
    else if (block.size() == 1 && block.front().size() == 1 &&
             m_view->columnSpan(cells.top(), cells.left() + KernelModel::firstColumn) == 1)
        block = TextRows(cells.height(), std::vector(cells.width(), block.front().front()));
    apply(withPasted(kernel(), cells.top(), cells.left(), block),
          {cells.topLeft(), QSize(static_cast<int>(block.front().size()), static_cast<int>(block.size()))});
}

void KernelEditor::clearCells() {
    const QRect cells = m_view->selectedCells();
    if (cells.isEmpty())
        return;
    TextRows block(cells.height(), std::vector<std::string>(cells.width()));
    // A selection made with Ctrl has holes, whose cells stay.
    for (int down = 0; down < cells.height() && m_view->selectionModel()->selection().size() > 1; ++down)
        for (int across = 0; across < cells.width(); ++across)
            if (!m_view->selectionModel()->isSelected(
                    m_model->index(cells.top() + down, cells.left() + across + KernelModel::firstColumn)))
                block[down][across] = kernel().cell(cells.top() + down, cells.left() + across);
    apply(withCells(kernel(), cells.top(), cells.left(), block), cells);
}

} // namespace npuscope
