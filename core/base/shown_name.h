#pragma once

#include "core/base/translation.h"

#include <string>
#include <string_view>

namespace npuscope {

/// A text that `Tr::markForTranslation` marked, in the language of the window.
inline std::string translated(std::string_view english) {
    return Tr::translate(std::string(english).c_str());
}

/// The name of a value for people, where `nameOf` has to stay English since files and options spell it.
std::string shownName(auto value) {
    return translated(nameOf(value));
}

} // namespace npuscope
