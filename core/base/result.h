#pragma once

#include <cstdint>
#include <expected>
#include <optional>
#include <string>

namespace npuscope {

/// A place in an input: a byte offset for JSON, a line (from 1) for tables.
struct Position {
    std::optional<std::uint64_t> offset;
    std::optional<std::uint64_t> line;
};

/// Why something could not be done, in words for the user.
struct Error {
    std::string message;
    std::string file;
    Position position;
    bool cancelled = false;

    /// "run.json, byte 120: message"
    std::string text() const;
};

template <class T = void>
using Result = std::expected<T, Error>;

std::unexpected<Error> fail(std::string message, std::string file = {}, Position position = {});
std::unexpected<Error> cancelled();

/// "run.json, byte 120", or as much of that as is known.
std::string describePlace(const std::string& file, const Position& position);

} // namespace npuscope

/// Returns early with the error of a failed `Result`.
#define RETURN_IF_FAILED(result)                                                                                       \
    if (const auto& checked = (result); !checked)                                                                      \
    return std::unexpected(checked.error())
