#include "app/gui/language.h"

#include "app/gui/banner.h"
#include "app/gui/main_window.h"
#include "core/base/translation.h"

#include <QtWidgets>

namespace npuscope {
namespace {

constexpr const char* languageKey = "language";

bool wantsChinese() {
    const QString saved = QSettings().value(languageKey).toString();
    return saved == "zh_CN" || (saved != "en" && prefersChinese(QLocale::system().uiLanguages()));
}

/// Without one, every menu would be a row of boxes, the one that leads back to English too.
bool hasChineseFont() {
    return !QFontDatabase::families(QFontDatabase::SimplifiedChinese).isEmpty();
}

QList<QTranslator*> translators() {
    return qApp->findChildren<QTranslator*>(languageKey, Qt::FindDirectChildrenOnly);
}

void choose(MainWindow& window, const char* language) {
    QSettings().setValue(languageKey, language);
    if (wantsChinese() && !hasChineseFont())
        window.banner().showMessage(Banner::Tone::Error,
                                    Tr::tr("No font here has Chinese. Install one, such as fonts-wqy-microhei, and "
                                           "start npuscope again."));
    else if (wantsChinese() == translators().isEmpty())
        window.banner().showMessage(
            Banner::Tone::Attention,
            Tr::tr("The language changes at the next start. Restarting now opens the same files "
                   "and view again, and asks about unsaved work."),
            Tr::tr("Restart Now"), [&window] { window.closeToRestart(); });
    else
        window.banner().hide();
}

} // namespace

bool prefersChinese(const QStringList& locales) {
    for (const QString& name : locales) {
        const QLocale locale(name);
        if (locale.language() == QLocale::Chinese || locale.language() == QLocale::English)
            return locale.script() == QLocale::SimplifiedHanScript;
    }
    return false;
}

void applySavedLanguage() {
    qDeleteAll(translators());
    if (!wantsChinese() || !hasChineseFont())
        return;
    // Qt's own has the standard buttons and dialogs.
    for (const QString& file : {QLibraryInfo::path(QLibraryInfo::TranslationsPath) + "/qtbase_zh_CN.qm",
                                QStringLiteral(":/translations/npuscope_zh_CN.qm")}) {
        auto* translator = new QTranslator(qApp);
        translator->setObjectName(languageKey);
        if (translator->load(file))
            QCoreApplication::installTranslator(translator);
    }
}

void addLanguageMenu(MainWindow& window, QMenu& parent) {
    QMenu* menu = parent.addMenu(Tr::tr("L&anguage"));
    // A language goes by its own name, for those who cannot read the one that is shown.
    for (const auto& [title, language] : {std::pair(Tr::tr("&System"), "system"),
                                          {QStringLiteral("&English"), "en"},
                                          {QStringLiteral("简体中文(&C)"), "zh_CN"}}) {
        QAction* action = menu->addAction(title, [&window, language] { choose(window, language); });
        action->setCheckable(true);
        QObject::connect(menu, &QMenu::aboutToShow, action, [action, language] {
            action->setChecked(QSettings().value(languageKey, "system") == language);
        });
    }
}

} // namespace npuscope
