#pragma once

#include "core/importers/importer.h"

namespace npuscope::pypto {

/// A file that describes another's tasks.
struct Companion {
    InputFile file;
    std::string_view format;
    /// The user named it, so it must be sound. One that only lies nearby is passed over with a warning.
    bool isNamed;

    /// Lists it among the sources and runs `read`. False if it was passed over.
    Result<bool> use(ImportContext& import, const std::function<Result<>(Diagnostics&)>& read) const;
    /// The same judgement, for a use of it that comes after the reading.
    Result<bool> judge(const Result<>& outcome, ImportContext& import) const;
};

/// The file of `kind` that the user named, else one beside `timeline` that has `word` (in upper case) in its name.
/// Among several, the one whose path starts most like the timeline's: "run2.topo.json" for "run2.swim.json".
std::optional<Companion> findCompanion(const InputFile& timeline, const Importer& kind, std::string_view word,
                                       const ImportContext& import);

} // namespace npuscope::pypto
