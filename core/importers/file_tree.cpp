#include "core/importers/file_tree.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/importers/msprof/capture_layout.h"
#include "core/model/limits.h"

#include <algorithm>
#include <deque>
#include <ranges>

namespace npuscope {
namespace {

namespace fs = std::filesystem;

bool isHidden(const fs::path& name) {
    return name.native().starts_with('.') || name == "__MACOSX";
}

class FolderWalk {
public:
    FolderWalk(Diagnostics& diagnostics, const JobContext& job) : m_diagnostics(diagnostics), m_job(job) {}

    /// Breadth first and links last, so that a folder is known by its most direct name.
    Result<FileTree> run(const fs::path& top) && {
        m_pending.emplace_back(top, 0);
        while (!m_pending.empty() || !m_pendingLinks.empty()) {
            auto& queue = m_pending.empty() ? m_pendingLinks : m_pending;
            const auto [folder, depth] = std::move(queue.front());
            queue.pop_front();
            if (m_job.isCancelled())
                return cancelled();
            if (!enter(folder, depth))
                return fail(Tr::translate("it holds more than the limit of {}; open a folder further down",
                                          Tr::translatePlural("{} entry", limits::treeEntries, "{} entries")),
                            top.string());
        }
        return std::move(m_tree);
    }

private:
    /// False once there are too many entries.
    bool enter(const fs::path& folder, std::size_t depth) {
        std::error_code error;
        if (!m_entered.insert(fs::weakly_canonical(folder, error)).second)
            return true;
        m_tree.folders.insert(folder);
        if (msprof::rawCaptureOf(folder))
            return true;
        std::vector<fs::directory_entry> entries;
        for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
            if (++m_entryCount > limits::treeEntries)
                return false;
            if (!isHidden(entry->path().filename()))
                entries.push_back(*entry);
        }
        if (error)
            m_diagnostics.add({Severity::Warning, Tr::translate("the folder cannot be read: ") + error.message(), 1,
                               folder.string()});
        std::ranges::sort(entries);
        for (const fs::directory_entry& entry : entries) {
            if (entry.is_regular_file(error))
                m_tree.files.emplace_back(entry.path());
            else if (entry.is_directory(error) && depth < limits::folderDepth)
                (entry.is_symlink(error) ? m_pendingLinks : m_pending).emplace_back(entry.path(), depth + 1);
            else if (entry.is_directory(error))
                m_diagnostics.notice(Tr::translate("a folder more than {} deep was not searched", limits::folderDepth));
        }
        return true;
    }

    Diagnostics& m_diagnostics;
    const JobContext& m_job;
    FileTree m_tree;
    std::deque<std::pair<fs::path, std::size_t>> m_pending;
    std::deque<std::pair<fs::path, std::size_t>> m_pendingLinks;
    std::set<fs::path> m_entered;
    std::size_t m_entryCount = 0;
};

} // namespace

Result<FileTree> listFolder(const fs::path& folder, Diagnostics& diagnostics, const JobContext& job) {
    return FolderWalk(diagnostics, job).run(folder);
}

Result<FileTree> listArchive(const InputFile& file, const std::string& nameEncoding, ExpansionBudget& budget,
                             Diagnostics& diagnostics, const JobContext& job) {
    const auto isWanted = [](const fs::path& folder) {
        return std::ranges::none_of(folder, isHidden) && !msprof::rawCaptureOf(folder);
    };
    const auto archive = readArchive(file, isWanted, nameEncoding, budget, diagnostics, job);
    RETURN_IF_FAILED(archive);
    FileTree tree{.folders = {file.location()}};
    const auto addFolder = [&](fs::path folder) {
        if (std::ranges::any_of(folder, isHidden))
            return;
        while (!folder.empty() && tree.folders.insert(file.location() / folder).second)
            folder = folder.parent_path();
    };
    std::ranges::for_each((*archive)->folders, addFolder);
    for (const auto& [index, member] : std::views::enumerate((*archive)->members)) {
        addFolder(member.folder);
        if (!isHidden(member.name))
            tree.files.emplace_back(*archive, index);
    }
    return tree;
}

} // namespace npuscope
