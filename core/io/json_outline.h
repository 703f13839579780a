#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace npuscope {

/// The keys near the top of a JSON file, from its first bytes alone: enough to tell formats apart, even in a file
/// that is damaged or cut.
class JsonOutline {
public:
    explicit JsonOutline(std::string_view head);

    /// '[' or '{', or zero if this is not JSON.
    char root() const { return m_root; }
    /// Whether `key` occurs inside exactly these containers: `has("[{", "ph")` for an array of events.
    bool has(std::string_view brackets, std::string_view key) const;

private:
    char m_root = 0;
    /// Brackets, then the key; sorted.
    std::vector<std::pair<std::string, std::string>> m_keys;
};

} // namespace npuscope
