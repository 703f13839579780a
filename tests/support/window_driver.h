#pragma once

#include "app/gui/main_window.h"
#include "widgets/panes/gantt/gantt_view.h"

namespace npuscope::test {

/// The real window, worked as a user would: by drops, clicks, keys and menus.
class WindowDriver {
public:
    WindowDriver();

    MainWindow window;

    const View& view() { return window.state().view(); }
    const Trace& trace() { return view().trace(); }
    /// Throws if there is none.
    template <class Widget>
    Widget& find(const QString& name = {}) const {
        auto* found = window.findChild<Widget*>(name);
        if (!found)
            throw std::runtime_error("no such widget: " + name.toStdString());
        return *found;
    }
    GanttView& gantt() const { return find<GanttView>(); }
    std::string details() const;

    /// Waits until nothing is left to load, lay out or paint. Each action below ends with this.
    void waitUntilIdle();
    void drop(const std::filesystem::path& path);
    void wheel(QWidget& widget, QPointF point, int notches, Qt::KeyboardModifiers modifiers = {});
    void hover(QWidget& widget, QPointF point);
    void click(QWidget& widget, QPointF point, Qt::KeyboardModifiers modifiers = {});
    void drag(QWidget& widget, QPointF from, QPointF to, Qt::KeyboardModifiers modifiers = {});
    void press(const QString& keys);
    void choose(const QString& comboBox, const QString& text);
    /// "File/Export/CSV of/All Tasks…". Each dialog that opens gets the next answer: text for a file or input dialog,
    /// or a button's title.
    void trigger(const QString& menuPath, const QStringList& answers = {});
    /// Types into the command palette, takes what it offers, and returns that.
    QString command(const QString& words);
    /// The same answers for the dialogs that `act` opens. Throws if any is left over.
    void answering(QStringList answers, const std::function<void()>& act);

    QPointF centreOf(TaskId task) const;
    QPointF headerOf(const std::string& name);
};

} // namespace npuscope::test
