#pragma once

#include <QString>

#include <filesystem>
#include <vector>

namespace npuscope {

/// Something that can be opened with one click.
struct Openable {
    QString title;
    QString detail;
    std::vector<std::filesystem::path> paths;
};

/// The latest first.
std::vector<Openable> recentInputs();
void rememberRecent(const std::vector<std::filesystem::path>& paths);
void clearRecent();

/// The synthetic samples. They are built in, and written to the user's cache when they are first opened.
std::vector<Openable> samples();
/// Does nothing for other inputs.
void unpackIfSample(const std::vector<std::filesystem::path>& paths);

} // namespace npuscope
