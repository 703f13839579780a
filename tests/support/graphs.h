#pragma once

#include "tests/support/traces.h"

namespace npuscope::test {

/// A dependency file, opened with no timeline. Throws the error's text if that fails.
Document loadGraph(const std::filesystem::path& path);

/// Writes the files, each a name and its bytes, into one folder and opens the first.
DocumentPtr loadBeside(const std::vector<std::pair<std::string, std::string>>& files,
                       const JsonReadOptions& options = {});

} // namespace npuscope::test
