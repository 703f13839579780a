#include "app/gui/recovery_menu.h"

#include "app/gui/banner.h"
#include "app/gui/main_window.h"
#include "core/base/translation.h"
#include "widgets/state/task_text.h"

#include <QMenu>
#include <QMessageBox>

namespace npuscope {
namespace {

QString getInputName(const RecoveryEntry& entry) {
    return QFileInfo(QDir::cleanPath(qText(entry.inputs.front().string()))).fileName();
}

void restoreEntry(MainWindow& window, const RecoveryEntry& entry) {
    if (window.mayReplaceDocument())
        window.session().restore(entry);
}

void offerEntry(MainWindow& window, const RecoveryEntry& entry) {
    window.banner().showMessage(Banner::Tone::Attention,
                                Tr::tr("npuscope ended without saving the changes to %1.").arg(getInputName(entry)),
                                Tr::tr("Recover"), [&window, entry] { restoreEntry(window, entry); });
}

void offerEntryFor(MainWindow& window, const Session::Paths& opened) {
    const auto isSameFile = [](const std::filesystem::path& left, const std::filesystem::path& right) {
        std::error_code error;
        return std::filesystem::equivalent(left, right, error);
    };
    for (const RecoveryEntry& entry : findRecoveryEntries())
        if (isSameFile(entry.inputs.front(), opened.front()) || isSameFile(entry.workspacePath, opened.front()))
            return offerEntry(window, entry);
}

void listEntries(MainWindow& window, QMenu& menu) {
    menu.clear();
    const std::vector<RecoveryEntry> entries = findRecoveryEntries();
    for (const RecoveryEntry& entry : entries)
        menu.addAction(getInputName(entry).replace('&', "&&") + " — " +
                           QLocale().toString(entry.modified, QLocale::ShortFormat),
                       [&window, entry] { restoreEntry(window, entry); });
    menu.addSeparator();
    const auto discardAll = [&window, entries] {
        if (QMessageBox::warning(&window, Tr::tr("Discard Unsaved Work"), Tr::tr("Delete all of this unsaved work?"),
                                 QMessageBox::Discard | QMessageBox::Cancel,
                                 QMessageBox::Cancel) == QMessageBox::Discard)
            std::ranges::for_each(entries, &RecoveryEntry::remove);
    };
    menu.addAction(Tr::tr("Discard All…"), discardAll)->setEnabled(!entries.empty());
}

} // namespace

void enableRecovery(MainWindow& window) {
    Session& session = window.session();
    auto* store = new RecoveryStore(&window);
    const auto backUp = [&window, &session, store] {
        if (!session.hasUnsavedMarkers() && !session.hasUnsavedKernel())
            return store->clear();
        store->save({window.state().view(), session.workspacePath(), session.hasUnsavedMarkers(),
                     session.hasUnsavedKernel() ? session.kernel() : nullptr});
    };
    QObject::connect(&session, &Session::workspaceChanged, store, backUp);
    window.state().watch(store, Change::Document, backUp);
    QObject::connect(&session, &Session::restored, store, [store, backUp](const RecoveryEntry& entry) {
        store->supersede(entry);
        backUp();
    });
    QObject::connect(store, &RecoveryStore::failed, &session, &Session::warned);
    QObject::connect(&session, &Session::opened, store,
                     [&window](const Session::Paths& paths) { offerEntryFor(window, paths); });
    if (const auto entries = findRecoveryEntries(); !entries.empty())
        offerEntry(window, entries.front());
}

void addRecoveryMenu(MainWindow& window, QMenu& fileMenu) {
    QMenu* menu = fileMenu.addMenu(Tr::tr("Reco&ver Unsaved Work"));
    QObject::connect(menu, &QMenu::aboutToShow, menu, [&window, menu] { listEntries(window, *menu); });
}

} // namespace npuscope
