#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace npuscope {

/// An attribute's value. Text is a view into the trace's strings.
using Value = std::variant<std::int64_t, double, std::string_view>;

struct Attribute {
    std::string_view key;
    Value value;
    bool operator==(const Attribute&) const = default;
};

/// Numbers in their shortest exact form.
std::string toText(const Value& value);

/// The value as a whole number, whether it was written as one or as text.
std::optional<std::int64_t> toInteger(const Value& value);
std::optional<double> toReal(const Value& value);

} // namespace npuscope
