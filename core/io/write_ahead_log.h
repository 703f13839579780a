#pragma once

#include "core/io/input_file.h"

#include <optional>

namespace npuscope {

/// The `-wal` file of the SQLite database `file`, if it exists and is not empty.
std::optional<InputFile> findWriteAheadLog(const InputFile& file);

/// Whether `log` ends inside its header or a frame. SQLite drops the last transaction of such a log without an error.
bool isTruncatedLog(const InputFile& log);

/// Copies a database and its log into `directory`, and returns the path of the database's copy.
Result<std::filesystem::path> copyDatabaseWithLog(const InputFile& file, const InputFile& log,
                                                  const std::filesystem::path& directory);

} // namespace npuscope
