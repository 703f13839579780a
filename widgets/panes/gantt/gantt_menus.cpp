#include "widgets/panes/gantt/gantt_menus.h"

#include "core/base/translation.h"
#include "widgets/panes/gantt/gantt_plot.h"
#include "widgets/panes/gantt/gantt_tooltip.h"
#include "widgets/state/navigation.h"
#include "widgets/state/task_text.h"

#include <QApplication>
#include <QClipboard>
#include <QColorDialog>
#include <QInputDialog>
#include <QMenu>

namespace npuscope {
namespace {

void askForColour(ViewState& state, QWidget& parent, const Colouring::Entry& entry) {
    if (const QColor colour = QColorDialog::getColor(entry.colour, &parent, qText(entry.label)); colour.isValid())
        state.editOptions([&](ViewOptions& options) { options.colours[entry.key] = colour.rgb() & RGB_MASK; });
}

void addTaskActions(QMenu& menu, ViewState& state, TaskId task) {
    const View& view = state.view();
    const TimeRange range = view.trace().task(task).range();
    menu.addAction(Tr::tr("Zoom to Task"), [&state, range] { navigation::zoomTo(state, range); });
    menu.addAction(Tr::tr("Mark Task"), [&state, range] { navigation::addMarker(state, range); });
    menu.addAction(Tr::tr("Measure from the Selected Task"), [&state, task] { state.measureTo(task); })
        ->setEnabled(view.selection && view.selection != task);
    menu.addAction(Tr::tr("Copy Name"),
                   [name = qText(view.trace().nameOf(task))] { QApplication::clipboard()->setText(name); });
    menu.addSeparator();
}

/// The strip that a move by one place would swap with.
std::optional<Strip> siblingOf(const LaneLayout& layout, const Strip& strip, int direction) {
    const auto strips = layout.strips();
    for (auto index = &strip - strips.data() + direction; index >= 0 && index < std::ssize(strips);
         index += direction) {
        const Strip& other = strips[index];
        if (other.depth < strip.depth || other.isPinned != strip.isPinned)
            break;
        if (other.depth == strip.depth && other.lane.has_value() == strip.lane.has_value())
            return other;
    }
    return std::nullopt;
}

void addLaneActions(QMenu& menu, ViewState& state, const Strip& strip) {
    const View& view = state.view();
    const std::vector lanes(std::from_range, view.layout->lanesOf(strip));
    const auto add = [&](const QString& title, const std::function<void(LaneArrangement&)>& edit) {
        return menu.addAction(title, [&state, edit] { state.arrangeLanes(edit); });
    };
    if (strip.isPinned)
        add(Tr::tr("Unpin Lane"), [lanes](LaneArrangement& tree) { std::erase(tree.pinned, lanes.front()); });
    else
        add(strip.lane ? Tr::tr("Pin Lane") : Tr::tr("Pin Group"),
            [lanes](LaneArrangement& tree) { tree.pinned.append_range(lanes); });
    add(strip.lane ? Tr::tr("Hide Lane") : Tr::tr("Hide Group"),
        [lanes](LaneArrangement& tree) { tree.hidden.insert_range(lanes); });
    for (const int direction : {-1, 1}) {
        const auto sibling = siblingOf(*view.layout, strip, direction);
        add(direction < 0 ? Tr::tr("Move Up") : Tr::tr("Move Down"), [&state, strip, sibling](LaneArrangement& tree) {
            moveStrip(state.view().trace(), strip, *sibling, tree);
        })->setEnabled(sibling.has_value());
    }
}

} // namespace

void showGanttMenu(ViewState& state, QWidget& gantt, QPoint point) {
    const View& view = state.view();
    const GanttGeometry geometry = geometryIn(gantt, view);
    auto* menu = new QMenu(&gantt);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    // Its actions hold ids of this document.
    QObject::connect(&state, &ViewState::changed, menu,
                     [menu](Changes changes) { changes.testFlag(Change::Document) && menu->close(); });

    if (const auto marker = markerAt(gantt, view, point)) {
        menu->addAction(Tr::tr("Rename Marker…"), [&state, &gantt, marker] { renameMarker(state, *marker, &gantt); });
        menu->addAction(Tr::tr("Delete Marker"), [&state, marker] {
            state.editMarkers([&](std::vector<Marker>& markers) {
                markers.erase(markers.begin() + static_cast<std::ptrdiff_t>(*marker));
            });
        });
    } else if (point.x() >= geometry.bars.left()) {
        if (const auto task = geometry.taskAt(point))
            addTaskActions(*menu, state, *task);
        menu->addAction(Tr::tr("Add Marker Here"),
                        [&state, time = geometry.timeAt(point.x())] { navigation::addMarker(state, {time, time}); });
    }
    menu->addSeparator();
    if (const auto hit = geometry.hitAt(point.y()))
        addLaneActions(*menu, state, *hit->strip);
    if (!view.lanes.hidden.empty())
        menu->addAction(Tr::tr("Show Hidden Lanes"),
                        [&state] { state.arrangeLanes([](LaneArrangement& tree) { tree.hidden.clear(); }); });
    if (menu->isEmpty())
        menu->deleteLater();
    else
        menu->popup(gantt.mapToGlobal(point));
}

void addSelectionActions(QMenu& menu, ViewState& state, QWidget& gantt) {
    const View& view = state.view();
    const auto lane = view.selection.and_then([&](TaskId task) { return view.trace().laneOf(task); });
    if (!lane)
        return;
    addTaskActions(menu, state, *view.selection);
    if (const Strip* strip = view.layout->stripOf(*lane))
        addLaneActions(menu, state, *strip);
    menu.addAction(Tr::tr("Collapse or Expand Group"),
                   [&state, group = view.trace().lane(*lane).group] { toggleCollapsed(state, group); });
    if (view.options.colourBasis.kind == ColourBasis::Kind::Name)
        menu.addAction(Tr::tr("Change Colour…"),
                       [&state, &gantt,
                        entry = Colouring::Entry{std::string(view.trace().nameOf(*view.selection)),
                                                 view.colouring->of(view.trace(), *view.selection)}] {
                           askForColour(state, gantt, entry);
                       });
}

void toggleCollapsed(ViewState& state, GroupId group) {
    state.arrangeLanes([group](LaneArrangement& tree) {
        if (tree.collapsed.erase(group) == 0)
            tree.collapsed.insert(group);
    });
}

void renameMarker(ViewState& state, std::size_t index, QWidget* parent) {
    const Marker marker = state.view().markers[index];
    const QString name =
        QInputDialog::getText(parent, Tr::tr("Rename Marker"), Tr::tr("Name:"), QLineEdit::Normal, qText(marker.name))
            .trimmed();
    state.editMarkers([&](std::vector<Marker>& markers) {
        if (!name.isEmpty() && index < markers.size() && markers[index] == marker)
            markers[index].name = name.toStdString();
    });
}

void chooseLegendColour(ViewState& state, QWidget& gantt, QPointF point) {
    if (const Colouring::Entry* found = legendEntryAt(gantt, state.view(), point))
        askForColour(state, gantt, Colouring::Entry(*found));
}

} // namespace npuscope
