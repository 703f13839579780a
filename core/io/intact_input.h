#pragma once

#include "core/base/result.h"

#include <filesystem>
#include <functional>

namespace npuscope {

/// Runs `read`, and fails if the file has shrunk or gone meanwhile. SQLite and libarchive would take that for a file
/// that was always short, and so would a reader that opens it a second time.
Result<> readWhileIntact(const std::filesystem::path& path, const std::function<Result<>()>& read);

} // namespace npuscope
