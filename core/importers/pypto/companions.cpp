#include "core/importers/pypto/companions.h"

#include "core/base/text.h"
#include "core/base/translation.h"

namespace npuscope::pypto {

Result<bool> Companion::use(ImportContext& import, const std::function<Result<>(Diagnostics&)>& read) const {
    return judge(import.readSource(file, format, read), import);
}

Result<bool> Companion::judge(const Result<>& outcome, ImportContext& import) const {
    if (outcome)
        return true;
    const Error& error = outcome.error();
    if (isNamed || error.cancelled)
        return file.makeError(error);
    import.diagnostics.add(
        {Severity::Warning, Tr::translate("not used: {}", error.message), 1, file.displayName(), error.position});
    return false;
}

std::optional<Companion> findCompanion(const InputFile& timeline, const Importer& kind, std::string_view word,
                                       const ImportContext& import) {
    const auto isOfOtherKind = [&](const InputFile& file) {
        const auto head = FileHead::of(file);
        return !head || !kind.recognises(*head);
    };
    std::vector<InputFile> candidates = import.namedCompanions;
    std::erase_if(candidates, isOfOtherKind);
    const bool isNamed = !candidates.empty();
    if (!isNamed) {
        candidates = timeline.siblings();
        std::erase_if(candidates, [&](const InputFile& file) {
            return !upperCased(file.fileName()).contains(word) || isOfOtherKind(file);
        });
    }
    if (candidates.empty())
        return std::nullopt;
    const auto fit = [name = timeline.displayName()](const InputFile& file) {
        const std::string other = file.displayName();
        return std::pair(std::ranges::mismatch(name, other).in1 - name.begin(), -std::ssize(other));
    };
    return Companion{std::ranges::max(candidates, {}, fit), kind.format, isNamed};
}

} // namespace npuscope::pypto
