#include "core/model/task_category.h"

#include "core/base/translation.h"

#include <algorithm>
#include <array>
#include <utility>

namespace npuscope {
namespace {

constexpr auto categoryNames = std::to_array<std::string_view>(
    {Tr::markForTranslation("unknown"), Tr::markForTranslation("kernel"), Tr::markForTranslation("communication"),
     Tr::markForTranslation("copy"), Tr::markForTranslation("wait"), Tr::markForTranslation("signal"),
     Tr::markForTranslation("control"), Tr::markForTranslation("instruction"), Tr::markForTranslation("api"),
     Tr::markForTranslation("operator"), Tr::markForTranslation("python"), Tr::markForTranslation("module"),
     Tr::markForTranslation("annotation")});
static_assert(categoryNames.size() == std::to_underlying(TaskCategory::Annotation) + 1);

} // namespace

std::string_view nameOf(TaskCategory category) {
    return categoryNames[std::to_underlying(category)];
}

std::optional<TaskCategory> parseTaskCategory(std::string_view name) {
    const auto* found = std::ranges::find(categoryNames, name);
    if (found == categoryNames.end())
        return std::nullopt;
    return static_cast<TaskCategory>(found - categoryNames.begin());
}

} // namespace npuscope
