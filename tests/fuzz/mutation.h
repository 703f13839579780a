#pragma once

#include <random>
#include <span>
#include <string>

namespace npuscope::fuzz {

/// Changes one number, word, value, element or line, which leaves more inputs readable than changing bytes does.
/// `words` are those that the parser knows.
void mutateTokens(std::string& text, std::span<const std::string> words, std::minstd_rand& random);

} // namespace npuscope::fuzz
