#include "app/gui/main_window.h"
#include "app/gui/menus.h"
#include "core/base/translation.h"
#include "core/cost_model/chip_model_file.h"
#include "widgets/state/mnemonics.h"
#include "widgets/state/task_text.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QTextBrowser>

namespace npuscope {
namespace {

QString row(const QString& input, const QString& effect) {
    return QStringLiteral("<tr><td style='padding-right:16px'><b>%1</b></td><td>%2</td></tr>")
        .arg(input.toHtmlEscaped(), effect.toHtmlEscaped());
}

QString heading(const QString& title) {
    return QStringLiteral("<tr><td colspan=2 style='padding-top:12px; font-size:large'>%1</td></tr>").arg(title);
}

/// Read from the actions themselves, so that the list cannot fall behind.
QString shortcutRows(const QMenu& menu) {
    QString rows;
    for (const QAction* action : menu.actions()) {
        QStringList keys;
        for (const QKeySequence& key : action->shortcuts())
            keys << key.toString(QKeySequence::NativeText);
        if (const QMenu* submenu = action->menu())
            rows += shortcutRows(*submenu);
        else if (!keys.isEmpty())
            rows += row(keys.join(Tr::tr(" or ")), action->shortcut() == QKeySequence("Ctrl+E")
                                                       ? Tr::tr("Export a picture of the timeline")
                                                       : withoutMnemonic(action->text()));
    }
    return rows;
}

QString gestureRows() {
    return row(Tr::tr("Wheel, Ctrl+wheel, pinch"), Tr::tr("Zoom at the pointer")) +
           row(Tr::tr("Shift+wheel, or wheel over the lane names"), Tr::tr("Scroll the lanes")) +
           row(Tr::tr("Drag, two-finger scroll"), Tr::tr("Pan and scroll")) +
           row(Tr::tr("Left, Right, Up, Down, PgUp, PgDown"), Tr::tr("Pan and scroll")) +
           row(Tr::tr("Ctrl+drag"), Tr::tr("Zoom to a range")) +
           row(Tr::tr("Drag along the ruler"), Tr::tr("Select a range")) +
           row(Tr::tr("Shift+drag"), Tr::tr("Select a box")) +
           row(Tr::tr("Click, double-click"), Tr::tr("Select a task; zoom to it")) +
           row(Tr::tr("Shift+click, Alt+click"), Tr::tr("Measure from the selected task")) +
           row(Tr::tr("Double-click the ruler, or a marker"), Tr::tr("Add a marker; rename it")) +
           row(Tr::tr("Click a group"), Tr::tr("Collapse or expand it")) +
           row(Tr::tr("Drag a lane's name"), Tr::tr("Reorder")) +
           row(Tr::tr("Right-click a lane"), Tr::tr("Pin, hide or move it")) +
           row(Tr::tr("Click a legend entry"), Tr::tr("Change its colour")) +
           row(Tr::tr("Enter, Shift+Enter, Esc in the search box"), Tr::tr("Next match; previous; clear")) +
           row(Tr::tr("Ctrl+click a compiled graph's node"), Tr::tr("Add it to a trial fusion")) +
           row(Tr::tr("Delete in the Markers pane"), Tr::tr("Delete the marker")) +
           row(Tr::tr("Ctrl+C in a table"), Tr::tr("Copy the row")) +
           row(Tr::tr("Shift+drop"), Tr::tr("Add files to the open trace"));
}

void showShortcuts(MainWindow& window) {
    QString rows = heading(Tr::tr("Mouse, touchpad and panes")) + gestureRows();
    for (const QAction* menu : window.menuBar()->actions())
        rows += heading(withoutMnemonic(menu->text())) + shortcutRows(*menu->menu());
    auto* dialog = new QDialog(&window);
    dialog->setObjectName("shortcuts");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(Tr::tr("Shortcuts"));
    auto* text = new QTextBrowser;
    text->setHtml("<table>" + rows + "</table>");
    (new QVBoxLayout(dialog))->addWidget(text);
    dialog->resize(640, 4 * window.height() / 5);
    dialog->show();
}

} // namespace

void addHelpMenu(MainWindow& window) {
    QMenu* menu = window.menuBar()->addMenu(Tr::tr("&Help"));
    menu->addAction(Tr::tr("&Commands…"), [&window] { showCommandPalette(window); })
        ->setShortcuts(QKeySequence::listFromString("Ctrl+Shift+P; Ctrl+K"));
    menu->addAction(Tr::tr("&Shortcuts"), [&window] { showShortcuts(window); })
        ->setShortcuts({Qt::Key_F1, Qt::Key_Question});
    menu->addAction(Tr::tr("&About npuscope"), [&window] {
        QMessageBox::about(
            &window, Tr::tr("About npuscope"),
            Tr::tr("<p><b>npuscope %1</b> is a profiling workbench for Huawei Ascend NPUs, under the GNU "
                   "GPL, version 3 or later.</p><p>The 910B1 model: %2</p>")
                    .arg(QApplication::applicationVersion(), escaped(builtInChip()->credit, 1000)) +
                "<p>" + Tr::tr("The Chinese translation was written by a language model.") + "</p>");
    });
}

} // namespace npuscope
