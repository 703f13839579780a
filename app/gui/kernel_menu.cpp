#include "app/gui/kernel_menu.h"

#include "app/gui/banner.h"
#include "app/gui/main_window.h"
#include "app/gui/menus.h"
#include "app/gui/recent_files.h"
#include "core/analysis/costs/mskpp_statistics.h"
#include "core/base/translation.h"
#include "core/cost_model/calibration.h"
#include "core/cost_model/chip_model_file.h"
#include "core/io/atomic_write.h"
#include "core/kernel/kernel.h"
#include "widgets/panes/cost/kernel_editor.h"
#include "widgets/panes/cost/task_tab.h"
#include "widgets/state/task_text.h"

#include <QCloseEvent>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QStatusBar>

namespace npuscope {
namespace {

namespace fs = std::filesystem;

KernelEditor& editorOf(const MainWindow& window) {
    return *window.findChild<KernelEditor*>();
}

bool succeeded(MainWindow& window, const Result<>& outcome) {
    if (!outcome)
        Q_EMIT window.session().failed(qText(outcome.error().text()));
    return outcome.has_value();
}

bool confirms(MainWindow& window, const QString& title, const QString& question) {
    QMessageBox box(QMessageBox::Warning, title, question, QMessageBox::Yes | QMessageBox::Cancel, &window);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(QMessageBox::Cancel);
    return box.exec() == QMessageBox::Yes;
}

std::optional<fs::path> askForKernelFile(MainWindow& window, const QString& title, const QString& stem) {
    return askWhereToSave(window, title, stem, Tr::tr("Kernel description (*.csv)"));
}

void startKernel(MainWindow& window) {
    QFile start(":/samples/synthetic_vector_add/instructions.csv");
    start.open(QIODevice::ReadOnly);
    if (const auto path = askForKernelFile(window, Tr::tr("New Kernel"), "kernel");
        path && succeeded(window, writeAtomically(*path, start.readAll().toStdString())))
        window.open({*path});
}

void saveTaskKernel(MainWindow& window, const DocumentPtr& kernel) {
    const auto path = askForKernelFile(window, Tr::tr("Save the Task's Kernel"),
                                       qText(kernel->sources.front().name).replace('/', '_'));
    const auto write = [&](const std::string& bytes) { return writeAtomically(*path, bytes); };
    if (path && succeeded(window, formatKernel(*kernel->kernel->kernel).and_then(write)))
        window.banner().showMessage(Banner::Tone::Attention, Tr::tr("Saved %1.").arg(qText(path->filename().string())),
                                    Tr::tr("Open and Edit"), [&window, path] { window.open({*path}); });
}

void exportStatistics(MainWindow& window) {
    const fs::path folder =
        QFileDialog::getExistingDirectory(&window, Tr::tr("Folder for msKPP's Statistics")).toStdString();
    const auto exists = [&](std::string_view name) { return FileStamp::of(folder / name).has_value(); };
    if (folder.empty() ||
        (std::ranges::any_of(mskppStatisticFiles, exists) &&
         !confirms(window, Tr::tr("Replace Statistics"), Tr::tr("The folder has statistics already. Replace them?"))))
        return;
    window.session().runInBackground(
        Tr::tr("Exporting statistics"),
        [document = window.state().view().document, folder](const JobContext&) {
            return writeMskppStatistics(document, folder);
        },
        [&window, folder] { announceSaved(window, folder / mskppStatisticFiles.front()); });
}

void useModel(MainWindow& window, const fs::path& file) {
    window.session().changeSettings([file](Settings& settings) {
        settings.modelFile = file;
        settings.chip.clear();
    });
}

void fitModel(MainWindow& window) {
    const fs::path folder = QFileDialog::getExistingDirectory(&window, Tr::tr("Folder of Measurements")).toStdString();
    const auto path =
        folder.empty() ? std::nullopt
                       : askWhereToSave(window, Tr::tr("Save the Chip Model"), "model", Tr::tr("Chip model (*.json)"));
    if (!path)
        return;
    const auto problems = std::make_shared<Diagnostics>();
    const auto work = [folder, path, problems](const JobContext&) {
        return calibrateInto({folder}, *path).transform([&](const Calibration& fit) { *problems = fit.diagnostics; });
    };
    window.session().runInBackground(Tr::tr("Fitting a model"), work, [&window, path, problems] {
        useModel(window, *path);
        announceSaved(window, *path);
        if (problems->has(Severity::Warning))
            window.statusBar()->showMessage(
                qText(std::ranges::max(problems->entries(), {}, &Diagnostic::severity).text()));
    });
}

void listChips(MainWindow& window, QMenu& menu) {
    menu.clear();
    const View& view = window.state().view();
    const ChipModel& model = view.document ? *view.document->chip : *builtInChip();
    const Settings& settings = window.state().settings();
    const auto add = [&](const QString& title, const std::string& chip) {
        QAction* action = menu.addAction(QString(title).replace('&', "&&"), [&window, chip] {
            window.session().changeSettings([chip](Settings& changed) { changed.chip = chip; });
        });
        action->setCheckable(true);
        action->setChecked(chip ==
                           (canonicalChipName(settings.chip) == model.name ? "" : canonicalChipName(settings.chip)));
    };
    add(qText(model.name), {});
    for (const std::string& chip : model.relatedClocks | std::views::keys) {
        const bool hasCurves =
            settings.modelFile.empty() && std::ranges::contains(measuredChips(), chip, &ChipModel::name);
        add((hasCurves ? Tr::tr("%1, with its own curves where it has them") : Tr::tr("%1, its clock only"))
                .arg(qText(chip)),
            chip);
    }
}

} // namespace

bool saveKernelOf(MainWindow& window, bool asNew) {
    editorOf(window).finishTyping();
    const Source source = window.state().view().document->sources.front();
    std::optional path = source.path;
    if (asNew || !InputFile(source.path).isPlainOnDisk() || source.name != source.path.string())
        path = askForKernelFile(window, Tr::tr("Save Kernel"), "kernel");
    else if (const auto stamp = FileStamp::of(source.path);
             stamp && stamp != source.stamp &&
             !confirms(window, Tr::tr("Changed on Disk"),
                       Tr::tr("%1 has changed since it was read. Replace it?").arg(qText(source.name))))
        return false;
    if (!path || !succeeded(window, window.session().saveKernelAs(*path)))
        return false;
    rememberRecent({*path});
    announceSaved(window, *path);
    return true;
}

void addChipModelMenu(MainWindow& window, QMenu& parent) {
    QMenu* models = parent.addMenu(Tr::tr("Chip &Model"));
    window.addTraceAction(models, Tr::tr("Built-in 910B1"), {}, [&window] { useModel(window, {}); });
    window.addTraceAction(models, Tr::tr("From a File…"), {}, [&window] {
        if (const QString file = QFileDialog::getOpenFileName(&window, Tr::tr("Open a Chip Model")); !file.isEmpty())
            useModel(window, file.toStdString());
    });
    window.addTraceAction(models, Tr::tr("Fit to Measurements…"), {}, [&window] { fitModel(window); });
}

void addKernelMenu(MainWindow& window) {
    Session& session = window.session();
    KernelEditor& editor = editorOf(window);
    auto* task = window.findChild<TaskTab*>();
    QObject::connect(&editor, &KernelEditor::edited, &session, &Session::editKernel);
    QObject::connect(&editor, &KernelEditor::refused, &session, &Session::failed);
    QObject::connect(task, &TaskTab::saveRequested, &window,
                     [&window](const DocumentPtr& kernel) { saveTaskKernel(window, kernel); });
    const MainWindow::UnsavedWork edits{.title = Tr::tr("Unsaved Kernel"),
                                        .question = Tr::tr("The kernel has been edited. Save it?"),
                                        .exists =
                                            [&editor, &session] {
                                                editor.finishTyping();
                                                return session.hasUnsavedKernel();
                                            },
                                        .save = [&window] { return saveKernelOf(window, false); },
                                        .isKeptBySession = true};
    window.guard(edits);
    session.mayReplaceKernel = [&window, edits] { return window.mayLose(edits); };

    QMenu* menu = window.menuBar()->addMenu(Tr::tr("&Kernel"));
    menu->addAction(Tr::tr("&New…"), QKeySequence::New, [&window] { startKernel(window); });
    menu->addSeparator();
    menu->addActions(editor.editActions());
    menu->addSeparator();
    menu->addAction(task->saveAction());
    menu->addAction(task->insetAction());
    QAction* statistics = menu->addAction(Tr::tr("Export msKPP &Statistics…"), [&window] { exportStatistics(window); });
    window.state().watch(statistics, Change::Document, [&window, statistics] {
        statistics->setEnabled(window.state().isOpen() && hasMskppStatistics(*window.state().view().document));
    });
    menu->addSeparator();
    QMenu* chips = menu->addMenu(Tr::tr("Price for &Chip"));
    QObject::connect(chips, &QMenu::aboutToShow, chips, [&window, chips] { listChips(window, *chips); });
}

} // namespace npuscope
