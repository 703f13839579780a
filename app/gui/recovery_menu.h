#pragma once

class QMenu;

namespace npuscope {

class MainWindow;

/// Backs up the window's unsaved markers and kernel edits on each change. Offers those that an earlier process left,
/// now and whenever their input is opened.
void enableRecovery(MainWindow& window);

/// Lists the unsaved work that earlier processes left.
void addRecoveryMenu(MainWindow& window, QMenu& fileMenu);

} // namespace npuscope
