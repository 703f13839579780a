#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace npuscope::test {

/// One operator of a ge_proto dump. `more` is further fields, as text.
std::string opText(const std::string& name, const std::string& type, int stream,
                   const std::vector<std::string>& inputs = {}, const std::string& more = {});
/// `value` is a field of the attribute's value: "i: 3".
std::string attributeText(const std::string& key, const std::string& value);
std::string sendText(int event, int stream, const std::string& more = {});
std::string recvText(int event, int stream, const std::string& more = {});
std::string graphText(const std::vector<std::string>& ops, const std::string& name = "g");

/// Protobuf's wire format.
std::string wireNumber(int field, std::uint64_t number);
std::string wireBytes(int field, const std::string& bytes);

using Partitions = std::vector<std::pair<std::uint32_t, std::string>>;

/// An .om with a table of partitions for each model.
std::string omBytes(const std::vector<Partitions>& models, bool isWide, std::uint8_t type = 1);

} // namespace npuscope::test
