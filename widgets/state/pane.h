#pragma once

#include "core/model/table.h"
#include "widgets/render/picture.h"

#include <QWidget>

class QLabel;
class QWheelEvent;

namespace npuscope {

/// A part of the window that can be exported.
class Pane : public QWidget {
public:
    using QWidget::QWidget;

    /// By default, its pixels.
    virtual Picture picture() { return pictureOf(grab().toImage()); }

    struct NamedTable {
        QString title;
        Table table;
    };
    /// The tables that it shows now, as they are sorted.
    virtual std::vector<NamedTable> tables() const { return {}; }
};

/// A wrapping line of dim plain text, for what a pane shows or lacks.
QLabel* makeCaption(QWidget* parent);

/// What a turn of the wheel or a swipe on a touchpad asks for.
struct WheelIntent {
    /// Above 1 to zoom out.
    double zoom = 1;
    /// In pixels; positive to move the content right and down.
    QPointF pan;

    /// The plain wheel zooms and a swipe scrolls; with Ctrl both zoom, and with Shift the wheel scrolls.
    static WheelIntent of(const QWheelEvent& event, bool prefersScrolling = false);
};

} // namespace npuscope
