#include "app/gui/kernel_menu.h"
#include "app/gui/main_window.h"
#include "app/gui/menus.h"
#include "app/gui/recent_files.h"
#include "app/gui/recovery_menu.h"
#include "core/base/translation.h"
#include "core/export/output_guard.h"
#include "widgets/state/task_text.h"

#include <QFileDialog>
#include <QMenuBar>
#include <QRegularExpression>
#include <QSettings>

namespace npuscope {
namespace {

constexpr const char* saveFolderKey = "saveFolder";

QString inputFolder() {
    const std::vector<Openable> recent = recentInputs();
    return recent.empty() ? QString() : recent.front().detail;
}

Session::Paths askForFiles(MainWindow& window, const QString& title) {
    Session::Paths paths;
    for (const QString& name : QFileDialog::getOpenFileNames(&window, title, inputFolder()))
        paths.emplace_back(name.toStdString());
    return paths;
}

void addOpenables(MainWindow& window, QMenu& menu, const std::vector<Openable>& entries, bool showsDetail) {
    for (const Openable& entry : entries)
        menu.addAction(QString(showsDetail ? entry.title + " — " + entry.detail : entry.title).replace('&', "&&"),
                       [&window, paths = entry.paths] { window.open(paths); });
}

void addReadingOptions(MainWindow& window, QMenu& menu) {
    Session& session = window.session();
    window.addTraceAction(&menu, Tr::tr("Ranks and So&urces…"), {}, [&window] { showPartsDialog(window); });
    QAction* metrics = window.addTraceAction(&menu, Tr::tr("Read All Database Metrics"), {}, [&session] {
        session.changeSettings([](Settings& settings) { settings.readsAllMetrics = !settings.readsAllMetrics; });
    });
    metrics->setCheckable(true);
    window.state().watch(metrics, Change::Settings,
                         [&window, metrics] { metrics->setChecked(window.state().settings().readsAllMetrics); });

    QMenu* encodings = menu.addMenu(Tr::tr("Text &Encoding"));
    for (const auto& [title, name] : {std::pair(Tr::tr("UTF-8"), ""),
                                      {Tr::tr("GBK (Simplified Chinese)"), "GB18030"},
                                      {Tr::tr("Big5 (Traditional Chinese)"), "Big5"},
                                      {Tr::tr("Windows-1252 (Western)"), "windows-1252"}})
        encodings->addAction(title, [&session, name] { session.setEncoding(name); });
    addChipModelMenu(window, menu);
}

} // namespace

void addFileMenu(MainWindow& window) {
    QMenu* menu = window.menuBar()->addMenu(Tr::tr("&File"));
    menu->addAction(Tr::tr("&Open…"), QKeySequence::Open, [&window] { browseForFiles(window); });
    menu->addAction(Tr::tr("Open &Folder…"), QKeySequence("Ctrl+Shift+O"), [&window] {
        if (const QString folder =
                QFileDialog::getExistingDirectory(&window, Tr::tr("Open a Capture Folder"), inputFolder());
            !folder.isEmpty())
            window.open({folder.toStdString()});
    });
    QMenu* recent = menu->addMenu(Tr::tr("Open Re&cent"));
    QObject::connect(recent, &QMenu::aboutToShow, recent, [&window, recent] {
        recent->clear();
        addOpenables(window, *recent, recentInputs(), true);
        recent->addSeparator();
        recent->addAction(Tr::tr("Clear This List"), clearRecent);
    });
    addRecoveryMenu(window, *menu);
    addOpenables(window, *menu->addMenu(Tr::tr("Open Sam&ple")), samples(), false);
    window.addTraceAction(menu, Tr::tr("&Add to This Trace…"), {}, [&window] {
        if (const Session::Paths paths = askForFiles(window, Tr::tr("Add to This Trace")); !paths.empty())
            window.session().add(paths);
    });
    window.addTraceAction(menu, Tr::tr("&Reload"), "F5; Ctrl+R", [&window] { window.session().reload(); });
    menu->addSeparator();
    addReadingOptions(window, *menu);
    menu->addSeparator();
    QAction* saveKernel = menu->addAction(Tr::tr("Save &Kernel"), [&window] { saveKernelOf(window, false); });
    QAction* saveKernelAs = menu->addAction(Tr::tr("Save Kerne&l As…"), [&window] { saveKernelOf(window, true); });
    QAction* saveWorkspace =
        window.addTraceAction(menu, Tr::tr("&Save Workspace"), {}, [&window] { saveWorkspaceOf(window, false); });
    window.state().watch(menu, Change::Document, [=, &window] {
        const bool isKernel = window.session().kernel() != nullptr;
        saveKernel->setEnabled(isKernel);
        saveKernelAs->setEnabled(isKernel);
        saveKernel->setShortcut(isKernel ? QKeySequence::Save : QKeySequence());
        saveWorkspace->setShortcut(isKernel ? QKeySequence() : QKeySequence::Save);
    });
    window.addTraceAction(menu, Tr::tr("Save &Workspace As…"), "Ctrl+Shift+S",
                          [&window] { saveWorkspaceOf(window, true); });
    addExportMenu(window, *menu);
    menu->addSeparator();
    menu->addAction(Tr::tr("&Quit"), QKeySequence("Ctrl+Q"), &window, &QWidget::close);
}

void browseForFiles(MainWindow& window) {
    window.open(askForFiles(window, Tr::tr("Open")));
}

bool saveWorkspaceOf(MainWindow& window, bool asNew) {
    // A workspace only names the kernel's file.
    if (window.session().hasUnsavedKernel() && !window.session().mayReplaceKernel())
        return false;
    std::optional path = window.session().workspacePath();
    if (asNew || path->empty())
        path = askWhereToSave(window, Tr::tr("Save Workspace"), "workspace",
                              Tr::tr("npuscope workspace (*%1)").arg(qText(workspaceExtension)));
    if (!path)
        return false;
    const Result<> saved = window.session().saveWorkspaceAs(*path);
    if (saved)
        rememberRecent({*path});
    else
        Q_EMIT window.session().failed(qText(saved.error().text()));
    return saved.has_value();
}

std::optional<std::filesystem::path> askWhereToSave(MainWindow& window, const QString& title, const QString& stem,
                                                    const QString& filters) {
    static const QRegularExpression suffix(QStringLiteral(R"(\*\.(\w+))"));
    QFileDialog dialog(&window, title, QSettings().value(saveFolderKey, QDir::currentPath()).toString(), filters);
    const auto followFilter = [&dialog](const QString& filter) {
        dialog.setDefaultSuffix(suffix.match(filter).captured(1));
    };
    QObject::connect(&dialog, &QFileDialog::filterSelected, followFilter);
    followFilter(filters);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.selectFile(stem + '.' + dialog.defaultSuffix());
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;

    std::filesystem::path path = dialog.selectedFiles().front().toStdString();
    QSettings().setValue(saveFolderKey, qText(path.parent_path().string()));
    const View& view = window.state().view();
    if (const Result<> allowed = view.document ? refuseUnsafeOutput(path, *view.document) : Result<>(); !allowed) {
        Q_EMIT window.session().failed(qText(allowed.error().text()));
        return std::nullopt;
    }
    return path;
}

} // namespace npuscope
