// The yardstick that load times are measured against: read a file, and have nlohmann::json check that it is JSON.
// It is a program of its own, so that it pays for no library that it does not use.

#include <nlohmann/json.hpp>

#include <filesystem>
#include <fstream>

int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape)
    if (argc != 2)
        return 2;
    std::string text(std::filesystem::file_size(argv[1]), '\0');
    std::ifstream(argv[1], std::ios::binary).read(text.data(), std::ssize(text));
    return nlohmann::json::accept(text) ? 0 : 1;
}
