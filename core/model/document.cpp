#include "core/model/document.h"

#include <QDateTime>
#include <QFileInfo>

namespace npuscope {

std::optional<FileStamp> FileStamp::of(const std::filesystem::path& path) {
    const QFileInfo info(path);
    if (!info.exists())
        return std::nullopt;
    return FileStamp{static_cast<std::uint64_t>(info.size()), info.lastModified().toMSecsSinceEpoch()};
}

std::vector<std::filesystem::path> Document::filesRead() const {
    auto files = sources | std::views::transform(&Source::path) | std::ranges::to<std::vector>();
    files.append_range(paths);
    if (!settings.modelFile.empty())
        files.push_back(settings.modelFile);
    return files;
}

} // namespace npuscope
