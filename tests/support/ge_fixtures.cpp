#include "tests/support/ge_fixtures.h"

#include <format>

namespace npuscope::test {
namespace {

std::string varint(std::uint64_t number) {
    std::string bytes;
    for (; number >= 128; number >>= 7)
        bytes += static_cast<char>(number | 128);
    return bytes + static_cast<char>(number);
}

std::string littleEndian(std::uint64_t number, std::size_t width) {
    std::string bytes;
    for (std::size_t index = 0; index < width; ++index)
        bytes += static_cast<char>(number >> (8 * index));
    return bytes;
}

} // namespace

std::string opText(const std::string& name, const std::string& type, int stream, const std::vector<std::string>& inputs,
                   const std::string& more) {
    std::string text = std::format(R"(op {{ name: "{}" type: "{}" stream_id: {})", name, type, stream);
    for (const std::string& input : inputs)
        text += std::format(R"( input: "{}")", input);
    return std::format("{} {} }}\n", text, more);
}

std::string attributeText(const std::string& key, const std::string& value) {
    return std::format(R"(attr {{ key: "{}" value {{ {} }} }} )", key, value);
}

std::string sendText(int event, int stream, const std::string& more) {
    return opText(std::format("send{}{}", event, more), "Send", stream, {},
                  attributeText("event_id", std::format("i: {}", event)));
}

std::string recvText(int event, int stream, const std::string& more) {
    return opText(std::format("recv{}{}", event, more), "Recv", stream, {},
                  attributeText("event_id", std::format("i: {}", event)));
}

std::string graphText(const std::vector<std::string>& ops, const std::string& name) {
    std::string text = std::format("graph {{ name: \"{}\"\n", name);
    for (const std::string& op : ops)
        text += op;
    return text + "}\n";
}

std::string wireNumber(int field, std::uint64_t number) {
    return varint(field * 8ULL) + varint(number);
}

std::string wireBytes(int field, const std::string& bytes) {
    return varint(field * 8ULL + 2) + varint(bytes.size()) + bytes;
}

std::string omBytes(const std::vector<Partitions>& models, bool isWide, std::uint8_t type) {
    const std::size_t width = isWide ? 8 : 4;
    std::string body;
    for (const Partitions& partitions : models) {
        body += littleEndian(partitions.size(), width);
        for (const auto& [kind, bytes] : partitions)
            body += littleEndian(kind, width) + littleEndian(0, width) + littleEndian(bytes.size(), width);
        for (const auto& [kind, bytes] : partitions)
            body += bytes;
    }
    std::string header(256, '\0');
    header.replace(0, 12, "IMOD" + littleEndian(256, 4) + littleEndian(0x20000000, 4));
    header.replace(isWide ? 184 : 76, width, littleEndian(body.size(), width));
    header.replace(156, 4, littleEndian(models.size(), 4));
    header[82] = static_cast<char>(type);
    return header + body;
}

} // namespace npuscope::test
