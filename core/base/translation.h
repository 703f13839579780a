#pragma once

#include <cstdint>
#include <format>
#include <string>

class QString;

namespace npuscope {

/// Words for people, in the language of the window; outside a `QObject`, all such text goes through here. Subcommands
/// install no translator, so what scripts read stays English. `lupdate` finds a text by the call that it is written in.
struct Tr {
    static QString tr(const char* english);

    /// The answer lasts as long as the program, like the literal that it replaces.
    static const char* translate(const char* english);

    /// As `std::format`. A translation may number its fields, to take them in another order.
    template <class... Values>
        requires(sizeof...(Values) > 0)
    static std::string translate(std::format_string<const Values&...> english, const Values&... values) {
        return std::vformat(translate(std::string(english.get()).c_str()), std::make_format_args(values...));
    }

    /// Marks a text in a constant, which `translate` translates where it is shown.
    static constexpr const char* markForTranslation(const char* english) { return english; }

    /// "1 task" or "2,000 tasks", from "{} task". `plural` is for English that does not just add an "s".
    static std::string translatePlural(const char* english, std::uint64_t count, const char* plural = nullptr);
};

} // namespace npuscope
