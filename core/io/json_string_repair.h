#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace npuscope {

/// Appends `quoted` to `output` as a valid JSON string, and tells `onRepair` the position and kind of each fault.
/// Bad UTF-8 becomes U+FFFD, a control byte is escaped, and an unknown escape is kept as the text that it spells.
void mendJsonString(std::string_view quoted, std::string& output,
                    const std::function<void(std::size_t, std::string_view)>& onRepair);

} // namespace npuscope
