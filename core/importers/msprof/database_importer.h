#pragma once

#include "core/importers/common/rank_info.h"
#include "core/importers/importer.h"

namespace npuscope::msprof {

constexpr std::string_view databaseFormat = "msprof-db";

/// The SQLite databases of msprof and torch_npu. It claims every SQLite file, since tables do not show in a file's
/// head.
Importer databaseImporter();

struct DatabaseTraits {
    bool hasPython = false;
    RankInfo rankInfo;
};

/// Empty for a database with no timeline, such as analysis.db.
std::optional<DatabaseTraits> inspectDatabase(const InputFile& file);

} // namespace npuscope::msprof
