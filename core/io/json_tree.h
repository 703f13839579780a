#pragma once

#include "core/io/json_document.h"

#include <cmath>
#include <concepts>
#include <utility>

namespace npuscope {

/// Reads JSON or MessagePack whole, within the limits on trees. nlohmann alone would recurse without end, take
/// quadratic time over an object's keys, and abort where memory runs out, since its destructors allocate.
Result<Json> parseJsonTree(std::string_view bytes, Json::input_format_t format = Json::input_format_t::json);

/// As `json.get<Whole>()`, which lets a number that does not fit wrap around. This throws a `Json::exception`.
template <std::integral Whole>
Whole wholeOf(const Json& json) {
    const auto real = json.get<double>();
    if (json.is_number_unsigned() ? std::in_range<Whole>(json.get<std::uint64_t>())
                                  : std::abs(real) < 9e18 && std::in_range<Whole>(json.get<std::int64_t>()))
        return json.get<Whole>();
    throw Json::out_of_range::create(0, "the number " + json.dump() + " is out of range", nullptr);
}

/// The same for each value of an object.
template <class Map>
Map wholesOf(const Json& object) {
    Map map;
    for (const auto& [key, value] : object.get_ref<const Json::object_t&>())
        map[key] = wholeOf<typename Map::mapped_type>(value);
    return map;
}

} // namespace npuscope
