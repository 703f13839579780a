#pragma once

#include <QString>

#include <filesystem>
#include <optional>

class QMenu;

namespace npuscope {

class MainWindow;

void addFileMenu(MainWindow& window);
void addExportMenu(MainWindow& window, QMenu& fileMenu);
void addNavigateMenu(MainWindow& window);
void addViewMenu(MainWindow& window);
void addAnalyzeMenu(MainWindow& window);
void addKernelMenu(MainWindow& window);
void addHelpMenu(MainWindow& window);
void addFusionDock(MainWindow& window);

void showCommandPalette(MainWindow& window);
void browseForFiles(MainWindow& window);
/// Asks for a name if there is none yet or `asNew` is set. False if nothing was saved.
bool saveWorkspaceOf(MainWindow& window, bool asNew);
/// Which file each rank was read from, and the offsets between their clocks.
void showPartsDialog(MainWindow& window);

/// Asks where to write. `filters` are like "PNG (*.png);;SVG (*.svg)", and the chosen one gives the extension.
/// A file that the open document was read from is refused.
std::optional<std::filesystem::path> askWhereToSave(MainWindow& window, const QString& title, const QString& stem,
                                                    const QString& filters);

void announceSaved(MainWindow& window, const std::filesystem::path& path);

/// The remembered choice of the system's, a light or a dark palette.
void applySavedTheme();

} // namespace npuscope
