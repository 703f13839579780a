#include "core/model/limitations.h"

#include "core/base/translation.h"

#include <algorithm>
#include <format>
#include <ranges>

namespace npuscope {
namespace {

constexpr std::size_t maxListedCount = 8;

/// Joins the first `maxListedCount` of `totalCount` items.
std::string formatList(std::ranges::range auto&& items, std::size_t totalCount) {
    std::string text;
    for (const std::string& item : items | std::views::take(maxListedCount))
        text.append(text.empty() ? "" : ", ").append(item);
    return totalCount > maxListedCount ? Tr::translate("{} and {} more", text, totalCount - maxListedCount) : text;
}

/// Ranks share file names, so the part that read the file is named too.
std::string describeFile(const Document& document, const Diagnostic& diagnostic) {
    std::string name = getRelativeName(document, diagnostic.file);
    const auto readsFile = [&](const Part& part) { return part.chosenFile == name; };
    const auto part = std::ranges::find_if(document.parts, readsFile);
    if (document.parts.size() > 1 && std::ranges::count_if(document.parts, readsFile) == 1 && part->name != name)
        return std::format("{} ({})", part->name, std::filesystem::path(name).filename().string());
    return name;
}

std::string describeGroup(const Document& document, std::span<const Diagnostic* const> group) {
    Diagnostic merged{.message = group.front()->message, .count = 0};
    std::size_t fileCount = 0;
    for (const Diagnostic* diagnostic : group) {
        merged.count += diagnostic->count;
        fileCount += diagnostic->fileCount;
    }
    if (merged.count == fileCount)
        merged.count = 1;
    const auto describe = [&](const Diagnostic* diagnostic) { return describeFile(document, *diagnostic); };
    if (group.front()->fileCount > 1)
        merged.file = Tr::translatePlural("{} file", fileCount);
    else if (!group.front()->file.empty())
        merged.file = formatList(group | std::views::transform(describe), fileCount);
    std::string text = merged.text();
    if (text.ends_with('.'))
        text.pop_back();
    if (group.front()->impact != Impact::Assumption)
        return Tr::translate("Incomplete data: {}.", text);
    if (merged.file.empty() && !text.empty() && text.front() >= 'a' && text.front() <= 'z')
        text.front() -= 'a' - 'A';
    return Tr::translate("{}.", text);
}

std::vector<std::string> describeImpact(const Document& document, Impact impact) {
    std::vector<std::vector<const Diagnostic*>> groups;
    std::map<std::pair<std::string_view, bool>, std::size_t> groupIndexes;
    for (const Diagnostic& diagnostic : document.diagnostics.entries()) {
        if (diagnostic.impact != impact)
            continue;
        const auto [entry, isNew] =
            groupIndexes.try_emplace({diagnostic.message, diagnostic.file.empty()}, groups.size());
        (isNew ? groups.emplace_back() : groups[entry->second]).push_back(&diagnostic);
    }
    std::vector<std::string> sentences;
    for (const auto& group : groups | std::views::take(maxListedCount))
        sentences.push_back(describeGroup(document, group));
    if (groups.size() > maxListedCount)
        sentences.push_back(Tr::translate("The notices list {} of this kind.",
                                          Tr::translatePlural("{} more limitation", groups.size() - maxListedCount)));
    return sentences;
}

} // namespace

std::vector<std::string> describeDataLoss(const Document& document) {
    std::vector<std::string> sentences = describeImpact(document, Impact::UnusableStartTimes);
    sentences.append_range(describeImpact(document, Impact::DataLoss));
    return sentences;
}

std::vector<std::string> describeLimitations(const Document& document) {
    std::vector<std::string> sentences = describeDataLoss(document);
    sentences.append_range(describeImpact(document, Impact::Assumption));
    return sentences;
}

std::string getRelativeName(const Document& document, const std::filesystem::path& file) {
    std::error_code error;
    const auto normalize = [&](const std::filesystem::path& path) {
        return std::filesystem::absolute(path, error).lexically_normal();
    };
    if (file.empty())
        return {};
    const std::filesystem::path absolute = normalize(file);
    for (const std::filesystem::path& opened : document.paths)
        if (const auto relative = absolute.lexically_relative(normalize(opened));
            !relative.empty() && relative != "." && *relative.begin() != "..")
            return relative.string();
    return (absolute.has_filename() ? absolute : absolute.parent_path()).filename().string();
}

std::string formatRankRanges(std::span<const std::int64_t> ranks) {
    std::vector<std::string> ranges;
    for (const auto range :
         ranks | std::views::chunk_by([](std::int64_t rank, std::int64_t next) { return next - 1 == rank; }))
        ranges.push_back(range.size() == 1 ? std::to_string(range.front())
                                           : std::format("{}-{}", range.front(), range.back()));
    return formatList(ranges, ranges.size());
}

} // namespace npuscope
