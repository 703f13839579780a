#pragma once

#include "app/gui/recovery_store.h"
#include "widgets/state/view_state.h"

#include <QFileSystemWatcher>
#include <QTimer>

#include <list>

namespace npuscope {

struct Kernel;

/// Opens inputs and workspaces into the view state, off the GUI thread. What fails or is cancelled changes nothing.
class Session : public QObject {
    Q_OBJECT

public:
    using Paths = std::vector<std::filesystem::path>;
    using SettingsEdit = std::function<void(Settings&)>;

    explicit Session(ViewState& state, QObject* parent = nullptr);

    /// `inputs` may be one workspace. `adjust` has the last word on the settings.
    void open(const Paths& inputs, const std::function<Result<Settings>(Settings)>& adjust = {});
    /// These keep the view.
    void add(const Paths& paths);
    void reload();
    /// While a load runs, `edit` is queued and applied to its result, so it must own what it reads.
    void changeSettings(const SettingsEdit& edit);
    /// Also opens again a file that was refused for its encoding.
    void setEncoding(const std::string& encoding);

    /// What is open, for another session to read again.
    struct Handover {
        LoadRequest request;
        View view;
        std::filesystem::path workspacePath;
        bool hasUnsavedMarkers = false;
    };
    Handover handOver() const;
    void takeOver(const Handover& handover);

    /// Opens the inputs of a session that ended without saving, with its markers and kernel edits.
    void restore(const RecoveryEntry& entry);

    /// Runs other slow work, such as an export, with the same progress and cancelling.
    void runInBackground(const QString& activity, std::function<Result<>(const JobContext&)> work,
                         std::function<void()> onSuccess);
    bool isBusy() const { return m_loadJob.isRunning() || !m_otherJobs.empty(); }
    /// That of the latest work given to `runInBackground` which still runs; empty if none does.
    QString getBackgroundActivity() const;
    void cancel();

    /// Empty until the view is saved to a workspace, or opened from one.
    const std::filesystem::path& workspacePath() const { return m_workspacePath; }
    Result<> saveWorkspaceAs(const std::filesystem::path& path);
    bool hasUnsavedMarkers() const { return m_hasUnsavedMarkers; }

    /// Shows an edit of the open kernel.
    void editKernel(std::shared_ptr<const Kernel> kernel);
    /// The open kernel with all edits, even those that are not shown yet. Null if none is open.
    const std::shared_ptr<const Kernel>& kernel() const { return m_kernel; }
    bool hasUnsavedKernel() const { return m_kernel != m_savedKernel; }
    /// The file becomes the document's input.
    Result<> saveKernelAs(const std::filesystem::path& path);
    /// Asked before anything is read that would replace the kernel. False stops that.
    std::function<bool()> mayReplaceKernel = [] { return true; };

Q_SIGNALS:
    /// The activity is empty once nothing runs.
    void activityChanged(const QString& activity);
    void progressed(double share);
    void failed(const QString& message);
    void opened(const npuscope::Session::Paths& paths);
    /// Of a workspace's inputs that have moved or changed.
    void warned(const QString& message);
    void inputChanged(const QString& fileName);
    void workspaceChanged();
    void restored(const npuscope::RecoveryEntry& entry);

private:
    struct Loaded {
        View view;
        Diagnostics warnings;
    };

    /// The settings that will hold once the running load and the queued edits are done.
    Settings getRequestedSettings() const;
    void applyQueuedEdits();
    void handleJobFailure(const QString& message);
    /// Supersedes the running load and the queued edits, so `settings` must include those that are to last.
    void load(const QString& activity, const Settings& settings, std::function<Result<Loaded>(const JobContext&)> work,
              std::function<void(View)> show);
    void replaceDocument(const QString& activity, const Settings& settings,
                         std::function<Result<Document>(const JobContext&)> make);
    void reread(const Settings& settings);
    LoadRequest requestToReread(const Settings& settings) const;
    void showKernel(const Settings& settings);
    void announceActivity();
    void watchInputs();
    void checkInputs();

    ViewState& m_state;
    LatestJob m_loadJob;
    QString m_loadActivity;
    std::list<std::pair<QString, LatestJob>> m_otherJobs;
    /// Those that the running load was started with.
    Settings m_loadingSettings;
    std::vector<SettingsEdit> m_queuedEdits;
    /// Of a load that failed before the queued edits were applied. Showing their result hides it, so it is repeated.
    QString m_earlierFailure;
    Paths m_refusedPaths;
    std::function<Result<Settings>(Settings)> m_refusedAdjustment;
    std::filesystem::path m_workspacePath;
    bool m_hasUnsavedMarkers = false;
    std::shared_ptr<const Kernel> m_kernel;
    std::shared_ptr<const Kernel> m_savedKernel;
    /// Where the kernel was last saved, if it has been since it was read.
    std::optional<Source> m_savedSource;
    QFileSystemWatcher m_watcher;
    /// A writer is given a moment to finish.
    QTimer m_settling;
};

} // namespace npuscope
