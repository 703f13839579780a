#pragma once

#include "core/io/json_reader.h"
#include "core/model/document.h"

namespace npuscope {

struct LoadRequest {
    /// Files, folders or archives.
    std::vector<std::filesystem::path> paths;
    Settings settings;
    JsonReadOptions jsonOptions;
};

/// Reads the inputs and their companions into one document. The window and every subcommand load through this.
Result<Document> loadDocument(const LoadRequest& request, const JobContext& job = {});

/// The same inputs under other settings, without reading them again. The encoding, the chosen files and the reading of
/// metrics are not applied. Only a new clock for parts of differing rates does read them again.
Result<Document> withSettings(const Document& document, const Settings& settings);

} // namespace npuscope
