#include "core/base/translation.h"

#include "core/base/text.h"

#include <QCoreApplication>

#include <mutex>
#include <set>

namespace npuscope {

QString Tr::tr(const char* english) {
    // As a literal argument, lupdate would take the context for a text.
    constexpr const char* context = "npuscope::Tr";
    return QCoreApplication::translate(context, english);
}

const char* Tr::translate(const char* english) {
    if (!QCoreApplication::instance())
        return english;
    std::string translated = tr(english).toStdString();
    if (translated == english)
        return english;
    static std::mutex mutex;
    static std::set<std::string> kept;
    const std::scoped_lock lock(mutex);
    return kept.insert(std::move(translated)).first->c_str();
}

std::string Tr::translatePlural(const char* english, std::uint64_t count, const char* plural) {
    std::string pattern = translate(english);
    if (count != 1 && pattern == english)
        pattern = plural ? plural : pattern + 's';
    const std::string number = withThousands(static_cast<std::int64_t>(count));
    return std::vformat(pattern, std::make_format_args(number));
}

} // namespace npuscope
