#include "tests/support/files.h"

#include "core/io/csv_reader.h"

#include <fstream>
#include <ranges>
#include <sstream>

namespace npuscope::test {

std::filesystem::path TemporaryDirectory::path(const std::string& name) const {
    return std::filesystem::path(m_folder.path().toStdString()) / name;
}

std::filesystem::path TemporaryDirectory::write(const std::string& name, std::string_view bytes) const {
    std::filesystem::create_directories(path(name).parent_path());
    std::ofstream(path(name), std::ios::binary) << bytes;
    return path(name);
}

std::string readFile(const std::filesystem::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

std::filesystem::path fixture(const std::string& name) {
    return std::filesystem::absolute("tests/fixtures") / name;
}

std::filesystem::path sample(const std::string& name) {
    return std::filesystem::absolute("resources/samples") / name;
}

std::filesystem::path corpus(const std::string& name) {
    return std::filesystem::absolute(qEnvironmentVariable("NPUSCOPE_CORPUS", "../shared/corpus").toStdString()) / name;
}

std::vector<TableRow> readTable(const std::filesystem::path& path) {
    std::vector<std::string> names;
    std::vector<TableRow> rows;
    const CsvHandler handler{
        [](const CsvHeader&) { return true; },
        [&](const CsvHeader& header) -> Result<> {
            names = header.names();
            return {};
        },
        [&](const CsvRow& row) -> Result<> {
            rows.emplace_back();
            for (std::size_t column = 0; column < names.size(); ++column)
                rows.back()[names[column]] = row[column];
            return {};
        },
    };
    Diagnostics diagnostics;
    if (const auto read = readCsv(InputFile(path), handler, diagnostics); !read)
        throw std::runtime_error(read.error().text());
    return rows;
}

std::vector<TableRow> parseTable(std::string_view text) {
    return readTable(TemporaryDirectory().write("table.csv", text));
}

} // namespace npuscope::test
