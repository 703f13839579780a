#pragma once

#include "core/model/table.h"

#include <QString>

#include <filesystem>

namespace npuscope {

class MainWindow;

/// Asks where to write the table, as CSV or JSON. It replaces neither the open document's files nor `otherInputs`.
void saveTable(MainWindow& window, const QString& title, const Table& table,
               const std::vector<std::filesystem::path>& otherInputs);

} // namespace npuscope
