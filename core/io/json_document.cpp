#include "core/io/json_document.h"

#include "core/base/translation.h"
#include "core/io/json_events.h"
#include "core/io/json_tree.h"

namespace npuscope {

Result<> readStoredJson(std::string_view text, StoredFormat format, const std::function<Result<>(const Json&)>& read) {
    const auto tree = parseJsonTree(text);
    RETURN_IF_FAILED(tree);
    try {
        const Json& json = *tree;
        if (!json.is_object() || json.value("format", Json()) != format.name)
            return fail(Tr::translate(R"(it does not say "format": "{}")", format.name));
        if (const int version = wholeOf<int>(json.at("version")); version > format.version)
            return fail(Tr::translate(
                "it has format version {}, and needs a newer npuscope than this one, which reads up to {}", version,
                format.version));
        return read(json);

    } catch (const Json::exception& error) {
        return fail(jsonReasonOf(error));
    }
}

std::string formatJson(const Json& json, int indent) {
    std::string text = json.dump(indent, ' ', false, Json::error_handler_t::replace);
    // A terminal may obey the controls U+0080 to U+009F, which JSON lets stand.
    const auto isControl = [](char first, char second) { return first == '\xc2' && (second & 0xe0) == 0x80; };
    return std::ranges::adjacent_find(text, isControl) == text.end()
               ? text
               : json.dump(indent, ' ', true, Json::error_handler_t::replace);
}

} // namespace npuscope
