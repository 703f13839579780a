#include "tests/support/graphs.h"

#include "core/importers/pypto/pypto_importers.h"
#include "tests/support/files.h"

namespace npuscope::test {

Document loadGraph(const std::filesystem::path& path) {
    const Settings settings;
    ImportContext import{settings};
    const InputFile file(path);
    const Result<> read = import.readSource(
        file, "graph", [&](Diagnostics& diagnostics) { return pypto::readAlone(file, import, diagnostics); });
    if (!read)
        throw std::runtime_error(read.error().text());
    return {.trace = std::make_shared<Trace>(std::move(import.builder).finish()), .diagnostics = import.diagnostics};
}

DocumentPtr loadBeside(const std::vector<std::pair<std::string, std::string>>& files, const JsonReadOptions& options) {
    const TemporaryDirectory folder;
    for (const auto& [name, bytes] : files)
        folder.write(name, bytes);
    return load({{folder.path(files.front().first)}, {}, options});
}

} // namespace npuscope::test
