#include "app/gui/main_window.h"
#include "app/gui/menus.h"
#include "widgets/state/mnemonics.h"

#include <QAbstractButton>
#include <QAbstractSpinBox>
#include <QBoxLayout>
#include <QComboBox>
#include <QCoreApplication>
#include <QDialog>
#include <QDockWidget>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenuBar>
#include <QPointer>
#include <QStackedWidget>
#include <QTabBar>
#include <QTabWidget>
#include <QToolBar>
#include <QToolButton>
#include <QTreeWidget>

namespace npuscope {
namespace {

struct Entry {
    QString path;
    QString keys;
    std::function<void()> act;
};

QString joined(const QString& path, const QString& title) {
    return path.isEmpty() ? title : path + " › " + title;
}

/// Some menus are filled only as they open.
void listActions(const QList<QAction*>& actions, const QString& path, std::vector<Entry>& entries) {
    for (QAction* action : actions) {
        if (action->isSeparator() || !action->isEnabled() || !action->isVisible())
            continue;
        if (QMenu* menu = action->menu()) {
            Q_EMIT menu->aboutToShow();
            listActions(menu->actions(), joined(path, withoutMnemonic(action->text())), entries);
        } else {
            entries.push_back({joined(path, withoutMnemonic(action->text())),
                               action->shortcut().toString(QKeySequence::NativeText), [action = QPointer(action)] {
                                   if (action)
                                       action->trigger();
                               }});
        }
    }
}

QTabWidget* tabsOf(const QWidget& page) {
    return qobject_cast<QStackedWidget*>(page.parent()) ? qobject_cast<QTabWidget*>(page.parent()->parent()) : nullptr;
}

/// Whether it is in sight, or would be with other tabs in front.
bool isReachable(const QWidget& widget) {
    for (const QWidget* each = &widget; !each->isWindow(); each = each->parentWidget())
        if (const QTabWidget* tabs = tabsOf(*each); tabs ? !tabs->isTabVisible(tabs->indexOf(each)) : each->isHidden())
            return false;
    return widget.isEnabled();
}

/// Acts on a control, once the tabs that it lies in are in front.
std::function<void()> inFront(QWidget* control, std::function<void()> act) {
    return [control = QPointer(control), act = std::move(act)] {
        for (QWidget* each = control; each; each = each->parentWidget()) {
            if (QTabWidget* tabs = tabsOf(*each))
                tabs->setCurrentWidget(each);
            else if (qobject_cast<QDockWidget*>(each))
                each->raise();
        }
        if (control)
            act();
    };
}

void listChoices(QComboBox* box, const QString& path, std::vector<Entry>& entries) {
    constexpr int mostChoices = 200;
    for (int index = 0; index < std::min(box->count(), mostChoices); ++index)
        if (!box->itemText(index).isEmpty())
            entries.push_back(
                {joined(box->accessibleName().isEmpty() ? path : box->accessibleName(), box->itemText(index)),
                 {},
                 inFront(box, [box, index] {
                     box->setCurrentIndex(index);
                     Q_EMIT box->activated(index);
                 })});
}

void listTabs(QTabBar* bar, const QString& path, std::vector<Entry>& entries) {
    for (int index = 0; index < bar->count(); ++index)
        if (bar->isTabVisible(index) && bar->isTabEnabled(index))
            entries.push_back({joined(path, withoutMnemonic(bar->tabText(index))), {}, inFront(bar, [bar, index] {
                                   bar->setCurrentIndex(index);
                                   bar->setFocus();
                               })});
}

/// The buttons, choices, tabs and fields of a toolbar or pane.
void listControls(const QWidget& owner, const QString& path, std::vector<Entry>& entries) {
    for (QWidget* control : owner.findChildren<QWidget*>()) {
        if (!isReachable(*control))
            continue;
        const QString name = control->accessibleName();
        if (auto* box = qobject_cast<QComboBox*>(control))
            listChoices(box, path, entries);
        else if (auto* bar = qobject_cast<QTabBar*>(control))
            listTabs(bar, path, entries);
        else if (const auto* tool = qobject_cast<QToolButton*>(control); tool && tool->menu())
            listActions(tool->menu()->actions(), path, entries);
        else if (auto* button = qobject_cast<QAbstractButton*>(control); button && !button->text().isEmpty())
            entries.push_back({joined(path, name.isEmpty() ? withoutMnemonic(button->text()) : name),
                               {},
                               inFront(button, [button] { button->click(); })});
        else if (!name.isEmpty() && (qobject_cast<QLineEdit*>(control) || qobject_cast<QAbstractSpinBox*>(control)))
            entries.push_back(
                {joined(path, name), {}, inFront(control, [control] { control->setFocus(Qt::TabFocusReason); })});
    }
}

/// A pane's own focus may lie on a frame that takes no keys.
void focusWithin(QWidget& pane) {
    const QList<QWidget*> inner = pane.findChildren<QWidget*>();
    const auto first = std::ranges::find_if(inner, [](const QWidget* each) {
        return each->isVisible() && (qobject_cast<const QAbstractScrollArea*>(each) || each->focusProxy());
    });
    (pane.focusProxy() || first == inner.end() ? &pane : *first)->setFocus();
}

std::vector<Entry> listEntries(MainWindow& window) {
    std::vector<Entry> entries;
    listActions(window.menuBar()->actions(), {}, entries);
    for (const QToolBar* bar : window.findChildren<QToolBar*>(Qt::FindDirectChildrenOnly))
        listControls(*bar, {}, entries);
    for (const MainWindow::Dock& each : window.docks()) {
        entries.push_back({joined(MainWindow::tr("Go to"), each.dock->windowTitle()), {}, [dock = each.dock] {
                               dock->show();
                               dock->raise();
                               focusWithin(*dock->widget());
                           }});
        listControls(*each.dock->widget(), each.dock->windowTitle(), entries);
    }
    return entries;
}

class Palette : public QDialog {
public:
    Palette(QWidget& window, std::span<const Entry> entries) : QDialog(&window) {
        setObjectName("palette");
        setWindowTitle(MainWindow::tr("Commands"));
        m_query->setPlaceholderText(MainWindow::tr("Type words of a command, in any order"));
        m_list->setColumnCount(2);
        m_list->setHeaderHidden(true);
        m_list->setRootIsDecorated(false);
        m_list->setFocusPolicy(Qt::NoFocus);
        m_list->header()->setStretchLastSection(false);
        m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        m_list->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
        for (const Entry& entry : entries)
            m_list->addTopLevelItem(new QTreeWidgetItem({entry.path, entry.keys}));
        auto* column = new QVBoxLayout(this);
        column->addWidget(m_query);
        column->addWidget(m_list);
        resize(38 * fontMetrics().height(), 26 * fontMetrics().height());
        connect(m_query, &QLineEdit::textChanged, this, &Palette::filter);
        connect(m_query, &QLineEdit::returnPressed, this, &QDialog::accept);
        connect(m_list, &QTreeWidget::itemClicked, this, &QDialog::accept);
        filter({});
    }

    /// Negative if nothing matches.
    int chosen() const { return m_list->indexOfTopLevelItem(m_list->currentItem()); }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (std::ranges::contains(std::array{Qt::Key_Up, Qt::Key_Down, Qt::Key_PageUp, Qt::Key_PageDown}, event->key()))
            QCoreApplication::sendEvent(m_list, event);
        else
            QDialog::keyPressEvent(event);
    }

private:
    /// Of those that match, the shortest is likeliest to be meant.
    void filter(const QString& query) {
        const QStringList words = query.simplified().split(' ', Qt::SkipEmptyParts);
        QTreeWidgetItem* best = nullptr;
        for (int row = 0; row < m_list->topLevelItemCount(); ++row) {
            QTreeWidgetItem* item = m_list->topLevelItem(row);
            item->setHidden(!std::ranges::all_of(
                words, [&](const QString& word) { return item->text(0).contains(word, Qt::CaseInsensitive); }));
            if (!item->isHidden() && (!best || (!words.isEmpty() && item->text(0).size() < best->text(0).size())))
                best = item;
        }
        m_list->setCurrentItem(best);
    }

    QLineEdit* m_query = new QLineEdit(this);
    QTreeWidget* m_list = new QTreeWidget(this);
};

} // namespace

void showCommandPalette(MainWindow& window) {
    const std::vector entries = listEntries(window);
    if (Palette palette(window, entries); palette.exec() == QDialog::Accepted && palette.chosen() >= 0)
        entries[palette.chosen()].act();
}

} // namespace npuscope
