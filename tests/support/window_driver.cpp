#include "tests/support/window_driver.h"

#include "app/gui/menus.h"
#include "widgets/panes/graph/graph_pane.h"
#include "widgets/state/mnemonics.h"

#include <QTest>
#include <QtWidgets>

namespace npuscope::test {
namespace {

void send(QWidget& widget, QEvent::Type type, QPointF point, Qt::MouseButtons buttons,
          Qt::KeyboardModifiers modifiers) {
    QMouseEvent event(type, point, widget.mapToGlobal(point), type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                      buttons, modifiers);
    QApplication::sendEvent(&widget, &event);
}

void answer(QDialog& dialog, const QString& text) {
    for (QPushButton* button : dialog.findChildren<QPushButton*>())
        if (button->text().remove('&').contains(text))
            return button->click();
    if (auto* input = qobject_cast<QInputDialog*>(&dialog))
        input->setTextValue(text);
    else
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(text);
    dialog.accept();
}

} // namespace

WindowDriver::WindowDriver() {
    QSettings().clear();
    window.resize(1500, 950);
    window.resetLayout();
    window.show();
    window.activateWindow();
    std::ignore = QTest::qWaitForWindowActive(&window);
}

std::string WindowDriver::details() const {
    return find<QDockWidget>("details").findChild<QTextBrowser*>()->toPlainText().toStdString();
}

void WindowDriver::waitUntilIdle() {
    QTest::qWait(1);
    if (!QTest::qWaitFor([this] { return !LatestJob::anyIsRunning() && !find<GraphPane>().isBusy(); }, 60'000))
        throw std::runtime_error("the window stays busy");
    QTest::qWait(1);
}

void WindowDriver::drop(const std::filesystem::path& path) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(path.c_str())});
    QDragEnterEvent enter(window.rect().center(), Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &enter);
    QDropEvent drop(window.rect().center(), Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &drop);
    waitUntilIdle();
}

void WindowDriver::wheel(QWidget& widget, QPointF point, int notches, Qt::KeyboardModifiers modifiers) {
    QWheelEvent event(point, widget.mapToGlobal(point), {}, {0, 120 * notches}, {}, modifiers, Qt::NoScrollPhase,
                      false);
    QApplication::sendEvent(&widget, &event);
    waitUntilIdle();
}

void WindowDriver::hover(QWidget& widget, QPointF point) {
    send(widget, QEvent::MouseMove, point, {}, {});
    std::ignore = QTest::qWaitFor(QToolTip::isVisible);
    waitUntilIdle();
}

void WindowDriver::click(QWidget& widget, QPointF point, Qt::KeyboardModifiers modifiers) {
    QTest::mouseClick(&widget, Qt::LeftButton, modifiers, point.toPoint());
    waitUntilIdle();
}

void WindowDriver::drag(QWidget& widget, QPointF from, QPointF to, Qt::KeyboardModifiers modifiers) {
    send(widget, QEvent::MouseButtonPress, from, Qt::LeftButton, modifiers);
    send(widget, QEvent::MouseMove, to, Qt::LeftButton, modifiers);
    send(widget, QEvent::MouseButtonRelease, to, {}, modifiers);
    waitUntilIdle();
}

void WindowDriver::press(const QString& keys) {
    window.activateWindow();
    std::ignore = QTest::qWaitForWindowActive(&window);
    QTest::keySequence(window.focusWidget(), QKeySequence(keys));
    waitUntilIdle();
}

void WindowDriver::choose(const QString& comboBox, const QString& text) {
    auto& box = find<QComboBox>(comboBox);
    box.setCurrentText(text);
    Q_EMIT box.activated(box.currentIndex());
    waitUntilIdle();
}

void WindowDriver::trigger(const QString& menuPath, const QStringList& answers) {
    QList<QAction*> actions = window.menuBar()->actions();
    QAction* action = nullptr;
    for (const QString& title : menuPath.split('/')) {
        const auto found =
            std::ranges::find(actions, title, [](const QAction* each) { return withoutMnemonic(each->text()); });
        if (found == actions.end())
            throw std::runtime_error("no such menu item: " + title.toStdString());
        action = *found;
        if (QMenu* menu = action->menu()) {
            Q_EMIT menu->aboutToShow();
            actions = menu->actions();
        }
    }
    answering(answers, [action] { action->trigger(); });
}

QString WindowDriver::command(const QString& words) {
    QString taken;
    QTimer::singleShot(0, [&] {
        const auto& palette = find<QDialog>("palette");
        palette.findChild<QLineEdit*>()->setText(words);
        if (const QTreeWidgetItem* item = palette.findChild<QTreeWidget*>()->currentItem())
            taken = item->text(0);
        QTest::keyClick(palette.findChild<QLineEdit*>(), Qt::Key_Return);
    });
    showCommandPalette(window);
    waitUntilIdle();
    return taken;
}

void WindowDriver::answering(QStringList answers, const std::function<void()>& act) {
    QTimer timer;
    QObject::connect(&timer, &QTimer::timeout, [&] {
        if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget()))
            answers.isEmpty() ? dialog->reject() : answer(*dialog, answers.takeFirst());
    });
    timer.start(5);
    act();
    waitUntilIdle();
    if (!answers.isEmpty())
        throw std::runtime_error("no dialog asked for: " + answers.front().toStdString());
}

QPointF WindowDriver::centreOf(TaskId task) const {
    return (gantt().places().boxOf(task).value() & gantt().places().bars).center();
}

QPointF WindowDriver::headerOf(const std::string& name) {
    for (const Strip& strip : view().layout->strips())
        if (name == (strip.lane ? trace().lane(*strip.lane).name : trace().group(strip.group).name))
            return {50, gantt().places().topOf(strip.top) + 4};
    throw std::runtime_error("no such lane or group: " + name);
}

} // namespace npuscope::test
