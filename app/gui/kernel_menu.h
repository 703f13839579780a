#pragma once

class QMenu;

namespace npuscope {

class MainWindow;

/// Which model prices, and for which chip.
void addChipModelMenu(MainWindow& window, QMenu& parent);

/// Asks for a name if the kernel's file cannot be replaced or `asNew` is set. False if nothing was saved.
bool saveKernelOf(MainWindow& window, bool asNew);

} // namespace npuscope
