#include "tests/support/archives.h"

#include <format>

namespace npuscope::test {
namespace {

constexpr std::size_t blockBytes = 512;

} // namespace

std::string tarHeader(std::string_view name, std::size_t size) {
    std::string header(blockBytes, '\0');
    const auto put = [&](std::size_t offset, std::string_view text) { header.replace(offset, text.size(), text); };
    put(0, name.substr(0, 100));
    put(124, std::format("{:011o}", size));
    put(148, "        0"); // The checksum counts itself as spaces; the type follows it.
    put(257, "ustar");
    put(263, "00");
    unsigned sum = 0;
    for (const unsigned char byte : header)
        sum += byte;
    put(148, std::format("{:06o}", sum));
    return header;
}

std::string tarMember(std::string_view name, std::string_view bytes) {
    return tarHeader(name, bytes.size()).append(bytes).append(-bytes.size() % blockBytes, '\0');
}

} // namespace npuscope::test
