#include "core/io/json_outline.h"

#include "core/base/text.h"
#include "core/io/json_shape.h"

#include <algorithm>
#include <set>

namespace npuscope {

JsonOutline::JsonOutline(std::string_view head) {
    constexpr std::size_t deepest = 4;
    head = trimmed(withoutByteOrderMark(head));
    if (!head.starts_with('[') && !head.starts_with('{'))
        return;
    m_root = head.front();

    std::set<std::pair<std::string, std::string_view>> keys;
    std::string open;
    std::string_view lastString;
    for (std::size_t at = 0; at < head.size(); ++at) {
        const char c = head[at];
        if (c == '"') {
            const std::size_t end = endOfJsonString(head, at);
            if (end == std::string_view::npos)
                break;
            lastString = head.substr(at + 1, end - at - 2);
            at = end - 1;
        } else if (c == ':' && open.size() <= deepest) {
            keys.emplace(open, lastString);
        } else if (c == '[' || c == '{') {
            open += c;
        } else if ((c == ']' || c == '}') && !open.empty()) {
            open.pop_back();
        }
    }
    m_keys.assign(keys.begin(), keys.end());
}

bool JsonOutline::has(std::string_view brackets, std::string_view key) const {
    return std::ranges::binary_search(m_keys, std::pair(std::string(brackets), std::string(key)));
}

} // namespace npuscope
