#pragma once

#include <QStringList>

class QMenu;

namespace npuscope {

class MainWindow;

/// Whether Simplified Chinese comes before English and Traditional Chinese among these names of locales.
bool prefersChinese(const QStringList& locales);

/// Sets the remembered language, or else the system's, for the windows that are made from now on.
void applySavedLanguage();

void addLanguageMenu(MainWindow& window, QMenu& parent);

} // namespace npuscope
