#include "core/model/value.h"

#include "core/base/text.h"

#include <cmath>
#include <format>

namespace npuscope {

std::string toText(const Value& value) {
    return std::visit([](const auto& held) { return std::format("{}", held); }, value);
}

std::optional<std::int64_t> toInteger(const Value& value) {
    if (const auto* integer = std::get_if<std::int64_t>(&value))
        return *integer;
    if (const auto* text = std::get_if<std::string_view>(&value))
        return parseNumber<std::int64_t>(*text);
    return std::nullopt;
}

std::optional<double> toReal(const Value& value) {
    if (const auto* integer = std::get_if<std::int64_t>(&value))
        return static_cast<double>(*integer);
    const auto* text = std::get_if<std::string_view>(&value);
    const std::optional<double> real = text ? parseNumber<double>(*text) : std::get<double>(value);
    // NaN and infinity would upset every sort and sum.
    return real && std::isfinite(*real) ? real : std::nullopt;
}

} // namespace npuscope
