#include "app/gui/export_menu.h"

#include "app/gui/main_window.h"
#include "app/gui/menus.h"
#include "core/base/translation.h"
#include "core/export/chrome_export.h"
#include "core/export/dot_export.h"
#include "core/export/step_columns.h"
#include "core/export/table_json.h"
#include "core/io/atomic_write.h"
#include "core/model/limitations.h"
#include "widgets/panes/analysis/analysis_state.h"
#include "widgets/panes/analysis/report.h"
#include "widgets/panes/graph/graph_scene.h"
#include "widgets/render/picture_footer.h"
#include "widgets/state/pane.h"
#include "widgets/state/task_text.h"

#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDockWidget>
#include <QFormLayout>
#include <QMenu>
#include <QSpinBox>
#include <QStatusBar>

namespace npuscope {
namespace {

namespace fs = std::filesystem;
using Writer = std::function<Result<>(const fs::path&, const JobContext&)>;

constexpr int messageMilliseconds = 6000;

QString stemOf(const QString& title) {
    return title.toLower().replace(' ', '-');
}

constexpr const char* keepPathsActionName = "keepPrivateText";

PrivateText getPrivateText(const MainWindow& window) {
    return window.findChild<QAction*>(keepPathsActionName)->isChecked() ? PrivateText::Keep : PrivateText::Redact;
}

void save(MainWindow& window, const QString& title, const QString& filters, const Writer& write) {
    const auto path = askWhereToSave(window, Tr::tr("Export %1").arg(title), stemOf(title), filters);
    if (!path)
        return;
    const auto work = [write, path = *path, workspace = window.session().workspacePath()](const JobContext& job) {
        return refuseIfInput(path, {&workspace, 1}).and_then([&] { return write(path, job); });
    };
    window.session().runInBackground(Tr::tr("Exporting %1").arg(title), work,
                                     [&window, path] { announceSaved(window, *path); });
}

std::optional<PictureOptions> askForSize(MainWindow& window, QSize natural) {
    QDialog dialog(&window);
    dialog.setWindowTitle(Tr::tr("Picture Size"));
    auto* form = new QFormLayout(&dialog);
    const auto addSide = [&](const QString& label, int value) {
        auto* side = new QSpinBox;
        side->setRange(100, 2 * longestNaturalSide);
        side->setValue(value);
        side->setSuffix(Tr::tr(" px"));
        form->addRow(label, side);
        return side;
    };
    const QSpinBox* width = addSide(Tr::tr("&Width:"), natural.width());
    const QSpinBox* height = addSide(Tr::tr("&Height:"), natural.height());
    auto* scale = new QDoubleSpinBox;
    scale->setRange(0.25, 16);
    scale->setValue(1);
    form->addRow(Tr::tr("&Scale of a PNG:"), scale);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;
    return PictureOptions{width->value(), height->value(), scale->value()};
}

void askAndSavePicture(MainWindow& window, const QString& title, const Picture& picture, QSize natural) {
    if (const auto options = askForSize(window, natural))
        save(window, title, Tr::tr("PNG (*.png);;SVG (*.svg);;PDF (*.pdf)"),
             [picture, options](const fs::path& path, const JobContext&) -> Result<> {
                 if (!isPicturePath(path))
                     return fail(Tr::translate("a picture's name must end in .png, .svg or .pdf"), path.string());
                 return savePicture(picture, *options, path);
             });
}

Picture getPictureToExport(MainWindow& window, const MainWindow::Dock& dock) {
    return addLimitationFooter(dock.pane->picture(), *window.state().view().document);
}

/// Even a picture's size may take a layout.
void exportPicture(MainWindow& window, const MainWindow::Dock& dock) {
    const Picture picture = getPictureToExport(window, dock);
    const auto natural = std::make_shared<QSize>();
    const auto measure = [picture, natural, theme = Theme::current()](const JobContext&) -> Result<> {
        *natural = picture.naturalSize(theme, std::nullopt).boundedTo({longestNaturalSide, longestNaturalSide});
        return {};
    };
    const QString title = dock.dock->windowTitle();
    window.session().runInBackground(Tr::tr("Exporting %1").arg(title), measure, [&window, title, picture, natural] {
        askAndSavePicture(window, title, picture, *natural);
    });
}

/// Of the pane that has the focus, else of the timeline.
void copyPicture(MainWindow& window) {
    const auto focused = std::ranges::find_if(window.docks(), [](const MainWindow::Dock& dock) {
        return dock.pane->isAncestorOf(QApplication::focusWidget());
    });
    const MainWindow::Dock& dock = focused == window.docks().end() ? window.docks().front() : *focused;
    const auto image = std::make_shared<QImage>();
    const auto render = [picture = getPictureToExport(window, dock),
                         options = PictureOptions{.scale = window.devicePixelRatioF()}, image](const JobContext&) {
        return renderPicture(picture, options).transform([&](const QImage& rendered) { *image = rendered; });
    };
    window.session().runInBackground(Tr::tr("Copying"), render, [&window, image, title = dock.dock->windowTitle()] {
        QApplication::clipboard()->setImage(*image);
        window.statusBar()->showMessage(Tr::tr("Copied a picture of %1").arg(title), messageMilliseconds);
    });
}

void listTables(MainWindow& window, QMenu& menu, const QString& filter) {
    const auto add = [&](const QString& title, const std::function<Table()>& make) {
        menu.addAction(title + "…", [&window, title, make, filter] {
            save(window, title, filter,
                 [make, privateText = getPrivateText(window),
                  clock = window.state().isOpen() ? window.state().view().trace().clock()
                                                  : Clock()](const fs::path& path, const JobContext& job) {
                     return exportTable(withStepsApart(make(), clock), path, job, privateText);
                 });
        });
    };
    menu.clear();
    if (const DocumentPtr document = window.state().view().document) {
        const auto whole = [document] { return TimeSelection::wholeOf(*document->trace); };
        add(Tr::tr("All Tasks"), [=] { return taskTable(document, tasksToList(*document, whole())); });
        add(Tr::tr("All Tasks with Attributes"),
            [=] { return taskTable(document, tasksToList(*document, whole()), AttributeColumns::AllButCallStacks); });
        add(Tr::tr("Lanes"), [=] { return laneTable(document, whole().lanes); });
        add(Tr::tr("Edges"), [=] { return edgeTable(document, whole()); });
        menu.addSeparator();
    }
    for (const MainWindow::Dock& dock : window.docks())
        for (const auto& [title, table] : dock.pane->tables())
            add(title, [table] { return table; });
}

/// Of the selected area, else of what is in view.
void exportCutOut(MainWindow& window, CallStacks callStacks) {
    const View& view = window.state().view();
    save(window, Tr::tr("Cut-out"), Tr::tr("Chrome trace (*.json)"),
         [document = view.document, area = view.area.value_or(view.visibleArea()), callStacks,
          privateText = callStacks == CallStacks::Keep ? PrivateText::Keep : getPrivateText(window)](
             const fs::path& path, const JobContext& job) {
             return exportChromeTrace(*document, area, callStacks, privateText, path, job);
         });
}

void exportDot(MainWindow& window) {
    save(window, Tr::tr("Graph"), Tr::tr("Graphviz (*.dot)"),
         [view = window.state().view()](const fs::path& path, const JobContext& job) {
             const LaneGraph graph = graphOf(view, job);
             return job.isCancelled() ? cancelled()
                                      : writeAtomically(path, formatDot(graph, path.stem().string(),
                                                                        describeLimitations(*view.document)));
         });
}

void saveReport(MainWindow& window) {
    const AnalysisState::Results* results = window.findChild<AnalysisState*>()->results();
    if (!results)
        return Q_EMIT window.session().warned(Tr::tr("The run is still being analysed."));
    save(window, Tr::tr("Report"), Tr::tr("HTML (*.html)"),
         [view = window.state().view(), run = results->run, font = window.font()](
             const fs::path& path, const JobContext& job) { return exportReport(view, run, font, path, job); });
}

} // namespace

void announceSaved(MainWindow& window, const fs::path& path) {
    window.statusBar()->showMessage(Tr::tr("Saved %1").arg(qText(path.string())), messageMilliseconds);
}

void saveTable(MainWindow& window, const QString& title, const Table& table, const std::vector<fs::path>& otherInputs) {
    save(window, title, Tr::tr("CSV (*.csv);;JSON (*.json)"),
         [table, otherInputs, privateText = getPrivateText(window)](const fs::path& path, const JobContext& job) {
             return refuseIfInput(path, otherInputs).and_then([&] {
                 return exportTable(table, path, job, privateText);
             });
         });
}

void addExportMenu(MainWindow& window, QMenu& fileMenu) {
    QMenu* menu = fileMenu.addMenu(Tr::tr("E&xport"));
    QMenu* pictures = menu->addMenu(Tr::tr("&Picture of"));
    // Later menus add docks of their own.
    const auto listNewDocks = [&window, pictures] {
        for (const MainWindow::Dock& dock : window.docks() | std::views::drop(pictures->actions().size()))
            window.addTraceAction(pictures, dock.dock->windowTitle() + "…",
                                  pictures->actions().isEmpty() ? "Ctrl+E" : "",
                                  [&window, dock] { exportPicture(window, dock); });
    };
    listNewDocks();
    QObject::connect(pictures, &QMenu::aboutToShow, pictures, listNewDocks);
    for (const auto& [title, filter] :
         {std::pair(Tr::tr("&CSV of"), Tr::tr("CSV (*.csv)")), {Tr::tr("&JSON of"), Tr::tr("JSON (*.json)")}}) {
        QMenu* tables = menu->addMenu(title);
        QObject::connect(tables, &QMenu::aboutToShow, tables,
                         [&window, tables, filter] { listTables(window, *tables, filter); });
    }
    window.addTraceAction(menu, Tr::tr("&Graph as DOT…"), {}, [&window] { exportDot(window); });
    window.addTraceAction(menu, Tr::tr("&Report…"), {}, [&window] { saveReport(window); });
    QMenu* cutOut = menu->addMenu(Tr::tr("Cut-out of the &Selection or View"));
    window.addTraceAction(cutOut, Tr::tr("Without Call Stacks…"), {},
                          [&window] { exportCutOut(window, CallStacks::Omit); });
    window.addTraceAction(cutOut, Tr::tr("With Call Stacks…"), {},
                          [&window] { exportCutOut(window, CallStacks::Keep); });
    menu->addSeparator();
    QAction* keepPaths = menu->addAction(Tr::tr("&Keep Paths and Addresses in CSV and JSON"));
    keepPaths->setObjectName(keepPathsActionName);
    keepPaths->setCheckable(true);
    window.addTraceAction(&fileMenu, Tr::tr("Cop&y as Picture"), "Ctrl+Shift+C", [&window] { copyPicture(window); });
}

} // namespace npuscope
