#pragma once

#include "widgets/state/view.h"

#include <QDateTime>
#include <QLockFile>
#include <QThreadPool>

namespace npuscope {

struct Kernel;

/// The unsaved work of a process that ended without closing its window.
struct RecoveryEntry {
    std::filesystem::path directory;
    /// What the process had open: its inputs, and the workspace if there was one.
    std::vector<std::filesystem::path> inputs;
    std::filesystem::path workspacePath;
    bool hasMarkerEdits = false;
    bool hasKernelEdits = false;
    QDateTime modified;

    std::filesystem::path getWorkspaceFile() const;
    Result<std::shared_ptr<const Kernel>> readKernel(const Settings& settings) const;
    void remove() const;
};

/// Newest first. Those of running processes are left out.
std::vector<RecoveryEntry> findRecoveryEntries();

/// Keeps a copy of one window's unsaved work in the user's data directory, until it is cleared or destroyed.
class RecoveryStore : public QObject {
    Q_OBJECT

public:
    struct Snapshot {
        View view;
        std::filesystem::path workspacePath;
        bool hasMarkerEdits = false;
        /// Null if the kernel is as it was saved.
        std::shared_ptr<const Kernel> editedKernel;
    };

    explicit RecoveryStore(QObject* parent = nullptr);
    ~RecoveryStore() override;

    /// These return at once, and take effect in order.
    void save(Snapshot snapshot);
    void clear();
    /// Removes `entry` once the next `save` has succeeded, or on the next `clear`.
    void supersede(const RecoveryEntry& entry);

Q_SIGNALS:
    void failed(const QString& message);

private:
    Result<> writeSnapshot(const Snapshot& snapshot);

    std::filesystem::path m_directory;
    /// Tells other processes that the directory is in use.
    QLockFile m_lock;
    /// Only the latest of the queued snapshots is written.
    std::atomic<std::uint64_t> m_generation = 0;
    /// For the writer's thread alone.
    bool m_hasFailed = false;
    std::optional<RecoveryEntry> m_superseded;
    QThreadPool m_writer;
};

} // namespace npuscope
