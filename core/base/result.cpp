#include "core/base/result.h"

#include "core/base/translation.h"

#include <format>

namespace npuscope {

std::string Error::text() const {
    const std::string place = describePlace(file, position);
    return place.empty() ? message : Tr::translate("{}: {}", place, message);
}

std::unexpected<Error> fail(std::string message, std::string file, Position position) {
    return std::unexpected(Error{std::move(message), std::move(file), position});
}

std::unexpected<Error> cancelled() {
    return std::unexpected(Error{.message = Tr::translate("cancelled"), .cancelled = true});
}

std::string describePlace(const std::string& file, const Position& position) {
    const std::string_view separator = file.empty() ? "" : Tr::translate(", ");
    if (position.line)
        return Tr::translate("{}{}line {}", file, separator, *position.line);
    if (position.offset)
        return Tr::translate("{}{}byte {}", file, separator, *position.offset);
    return file;
}

} // namespace npuscope
