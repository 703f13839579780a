#pragma once

#include "tests/support/program.h"

#include <filesystem>

namespace npuscope::test {

/// The rows of `npuscope analyze --table`.
inline Json analyzeTable(const std::filesystem::path& input, const std::string& table) {
    return runNpuscope({"analyze", input, "--json", "--table", table}).json().at("tables").at(table);
}

/// The first row of the kernel table whose name contains `namePart`. Throws if there is none.
inline Json findKernelRow(const std::filesystem::path& input, std::string_view namePart) {
    for (const Json& row : analyzeTable(input, "kernels"))
        if (row.at("name").get<std::string>().contains(namePart))
            return row;
    throw std::runtime_error("no kernel has \"" + std::string(namePart) + "\" in its name");
}

} // namespace npuscope::test
