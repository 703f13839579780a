#pragma once

#include <QTemporaryDir>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace npuscope::test {

/// A folder that is deleted with the test.
class TemporaryDirectory {
public:
    std::filesystem::path path(const std::string& name = {}) const;
    /// Makes the folders on the way, and returns the file's path.
    std::filesystem::path write(const std::string& name, std::string_view bytes) const;

private:
    QTemporaryDir m_folder;
};

std::string readFile(const std::filesystem::path& path);

std::filesystem::path fixture(const std::string& name);
std::filesystem::path sample(const std::string& name);
/// Public files that are kept outside the project, in ../shared/corpus or `NPUSCOPE_CORPUS`.
std::filesystem::path corpus(const std::string& name = {});

using TableRow = std::map<std::string, std::string>;

/// The rows of a CSV or TSV file, by the names in its first line.
std::vector<TableRow> readTable(const std::filesystem::path& path);
std::vector<TableRow> parseTable(std::string_view text);

} // namespace npuscope::test

/// For `initTestCase` of a suite in tests/corpus. ctest looks for these words.
#define SKIP_WITHOUT_CORPUS()                                                                                          \
    if (!std::filesystem::exists(npuscope::test::corpus()))                                                            \
    QSKIP("the corpus is not here")
