#include "app/gui/recovery_store.h"

#include "core/importers/importer.h"
#include "core/io/atomic_write.h"
#include "core/io/json_document.h"
#include "core/kernel/kernel.h"
#include "widgets/state/task_text.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace npuscope {
namespace {

namespace fs = std::filesystem;

constexpr StoredFormat manifestFormat{"npuscope-recovery", 1};
constexpr const char* manifestName = "manifest.json";
constexpr const char* workspaceName = "workspace.npuscope";
constexpr const char* kernelName = "kernel.csv";

fs::path getRecoveryRoot() {
    return fs::path(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation).toStdString()) /
           "npuscope/recovery";
}

QString getLockPath(const fs::path& directory) {
    return qText((directory / "lock").string());
}

bool isInUse(const fs::path& directory) {
    QLockFile lock(getLockPath(directory));
    lock.setStaleLockTime(0);
    return !lock.tryLock();
}

Result<> readManifest(RecoveryEntry& entry) {
    return InputFile(entry.directory / manifestName).readAll().and_then([&](const std::string& text) {
        return readStoredJson(text, manifestFormat, [&](const Json& json) -> Result<> {
            for (const Json& input : json.at("inputs"))
                entry.inputs.emplace_back(input.get<std::string>());
            entry.workspacePath = json.at("workspace").get<std::string>();
            json.at("markers").get_to(entry.hasMarkerEdits);
            json.at("kernel").get_to(entry.hasKernelEdits);
            return {};
        });
    });
}

} // namespace

fs::path RecoveryEntry::getWorkspaceFile() const {
    return directory / workspaceName;
}

/// The importer alone, since a kernel in mid-edit may not schedule.
Result<std::shared_ptr<const Kernel>> RecoveryEntry::readKernel(const Settings& settings) const {
    const InputFile file(directory / kernelName);
    const auto importer = std::ranges::find(importers(), "kernel-csv", &Importer::format);
    ImportContext import{settings};
    return importer->read(file, import, import.diagnostics).transform([&] { return import.kernel; });
}

void RecoveryEntry::remove() const {
    std::error_code error;
    fs::remove_all(directory, error);
}

std::vector<RecoveryEntry> findRecoveryEntries() {
    std::vector<RecoveryEntry> entries;
    const QDir root(getRecoveryRoot());
    for (const QFileInfo& directory : root.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        RecoveryEntry entry{.directory = directory.filesystemFilePath()};
        entry.modified = QFileInfo(entry.directory / manifestName).lastModified();
        if (readManifest(entry) && !entry.inputs.empty() && !isInUse(entry.directory))
            entries.push_back(std::move(entry));
    }
    std::ranges::sort(entries, std::greater{}, &RecoveryEntry::modified);
    return entries;
}

RecoveryStore::RecoveryStore(QObject* parent)
    : QObject(parent),
      m_directory(getRecoveryRoot() / QUuid::createUuid().toString(QUuid::WithoutBraces).toStdString()),
      m_lock(getLockPath(m_directory)) {
    m_writer.setMaxThreadCount(1);
}

RecoveryStore::~RecoveryStore() {
    clear();
    m_writer.waitForDone();
}

void RecoveryStore::save(Snapshot snapshot) {
    m_writer.start([this, snapshot = std::move(snapshot), generation = ++m_generation] {
        if (generation != m_generation)
            return;
        Result<> written;
        try {
            written = writeSnapshot(snapshot);
        } catch (const std::exception& error) {
            written = fail(error.what());
        }
        if (!std::exchange(m_hasFailed, !written) && !written)
            Q_EMIT failed(tr("Unsaved work cannot be backed up: %1").arg(qText(written.error().text())));
        if (written && m_superseded)
            std::exchange(m_superseded, {})->remove();
    });
}

void RecoveryStore::clear() {
    ++m_generation;
    m_writer.start([this] {
        m_lock.unlock();
        std::error_code error;
        fs::remove_all(m_directory, error);
        if (m_superseded)
            std::exchange(m_superseded, {})->remove();
    });
}

void RecoveryStore::supersede(const RecoveryEntry& entry) {
    m_writer.start([this, entry] { m_superseded = entry; });
}

/// The manifest comes last, so that it never names a file that is not there.
Result<> RecoveryStore::writeSnapshot(const Snapshot& snapshot) {
    fs::create_directories(m_directory);
    fs::permissions(m_directory, fs::perms::owner_all);
    if (!m_lock.isLocked())
        m_lock.tryLock();
    const Document& document = *snapshot.view.document;
    if (snapshot.editedKernel)
        RETURN_IF_FAILED(formatKernel(*snapshot.editedKernel).and_then([&](const std::string& bytes) {
            return writeAtomically(m_directory / kernelName, bytes);
        }));
    RETURN_IF_FAILED(saveWorkspace(m_directory / workspaceName, document, snapshot.view));
    Json manifest = manifestFormat.header();
    for (const fs::path& input : document.paths)
        manifest["inputs"].push_back(input.string());
    manifest["workspace"] = snapshot.workspacePath.string();
    manifest["markers"] = snapshot.hasMarkerEdits;
    manifest["kernel"] = snapshot.editedKernel != nullptr;
    return writeAtomically(m_directory / manifestName, formatJson(manifest));
}

} // namespace npuscope
