#include "app/gui/session.h"

#include "core/importers/kernel_importer.h"
#include "core/io/atomic_write.h"
#include "core/kernel/kernel.h"
#include "widgets/state/job_failure.h"
#include "widgets/state/task_text.h"

#include <set>

namespace npuscope {
namespace {

namespace fs = std::filesystem;

/// The settings that are about the chip, not about one input, and so pass from one file to the next.
Settings lastingPartOf(const Settings& settings) {
    return {.modelFile = settings.modelFile, .chip = settings.chip, .l2HitRatio = settings.l2HitRatio};
}

bool needsReading(const Document& document, const Settings& after) {
    const Settings& before = document.settings;
    Settings unread = after;
    if (!document.hasClockBuiltIn)
        unread.clockHertz = before.clockHertz;
    unread.modelFile = before.modelFile;
    unread.chip = before.chip;
    unread.l2HitRatio = before.l2HitRatio;
    unread.offsetsNs = before.offsetsNs;
    unread.kernelParameters = before.kernelParameters;
    return unread != before;
}

QString titleOf(const fs::path& path) {
    return qText((path.has_filename() ? path : path.parent_path()).filename().string());
}

} // namespace

Session::Session(ViewState& state, QObject* parent) : QObject(parent), m_state(state) {
    addJobFailureHandler(this, std::bind_front(&Session::handleJobFailure, this));
    m_settling.setSingleShot(true);
    m_settling.setInterval(300);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_settling, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_settling, qOverload<>(&QTimer::start));
    connect(&m_settling, &QTimer::timeout, this, &Session::checkInputs);
    connect(&state, &ViewState::changed, this, [this](Changes changes) {
        if (changes.testFlag(Change::Document)) {
            const auto& priced = m_state.view().document->kernel;
            if (const auto shown = priced ? priced->kernel : nullptr; shown != m_kernel) {
                m_kernel = m_savedKernel = shown;
                m_savedSource.reset();
            }
            watchInputs();
        } else if (changes.testFlag(Change::Markers)) {
            m_hasUnsavedMarkers = !m_state.view().markers.empty() || !m_workspacePath.empty();
            Q_EMIT workspaceChanged();
        }
    });
}

void Session::open(const Paths& inputs, const std::function<Result<Settings>(Settings)>& adjust) {
    Paths paths;
    for (const fs::path& path : inputs)
        if (std::error_code error; !path.empty())
            paths.push_back(fs::absolute(path, error));
    if (paths.empty() || !mayReplaceKernel())
        return;
    m_refusedPaths = paths;
    m_refusedAdjustment = adjust;
    const auto workspace = std::make_shared<fs::path>();
    const auto work = [paths, adjust, workspace,
                       settings = lastingPartOf(getRequestedSettings())](const JobContext& job) -> Result<Loaded> {
        if (paths.size() == 1 && isWorkspace(paths.front())) {
            *workspace = paths.front();
            return openWorkspace(*workspace, job, adjust).transform([&](OpenedWorkspace opened) {
                return Loaded{View::prepare(std::make_shared<Document>(std::move(opened.document)), opened.view, job),
                              opened.inputChanges};
            });
        }
        return (adjust ? adjust(settings) : settings)
            .and_then([&](const Settings& chosen) { return loadDocument({paths, chosen}, job); })
            .transform([&](Document document) {
                return Loaded{View::prepare(std::make_shared<Document>(std::move(document)), {}, job)};
            });
    };
    load(tr("Opening %1").arg(titleOf(paths.front())), getRequestedSettings(), work,
         [this, paths, workspace, markers = m_state.view().markers](View view) {
             // The user agreed to lose only the markers that there were when the load began.
             if (m_hasUnsavedMarkers && m_state.view().markers != markers) {
                 Q_EMIT failed(tr("%1 was not opened, since markers were changed while it loaded. Open it again.")
                                   .arg(titleOf(paths.front())));
                 return;
             }
             m_refusedPaths.clear();
             m_workspacePath = *workspace;
             m_hasUnsavedMarkers = false;
             m_state.show(std::move(view));
             Q_EMIT workspaceChanged();
             Q_EMIT opened(paths);
         });
}

void Session::add(const Paths& paths) {
    if (!m_state.isOpen())
        return open(paths);
    if (!mayReplaceKernel())
        return;
    LoadRequest request = requestToReread(getRequestedSettings());
    for (const fs::path& path : paths)
        if (!std::ranges::contains(request.paths, path))
            request.paths.push_back(path);
    replaceDocument(tr("Adding %1").arg(titleOf(paths.front())), request.settings,
                    [request](const JobContext& job) { return loadDocument(request, job); });
}

void Session::reload() {
    if (m_state.isOpen())
        reread(getRequestedSettings());
}

void Session::reread(const Settings& settings) {
    if (mayReplaceKernel())
        replaceDocument(tr("Reloading"), settings, [request = requestToReread(settings)](const JobContext& job) {
            return loadDocument(request, job);
        });
}

LoadRequest Session::requestToReread(const Settings& settings) const {
    return {m_savedSource ? Paths{m_savedSource->path} : m_state.view().document->paths, settings};
}

Settings Session::getRequestedSettings() const {
    Settings settings = m_loadJob.isRunning() ? m_loadingSettings : m_state.settings();
    for (const SettingsEdit& edit : m_queuedEdits)
        edit(settings);
    return settings;
}

void Session::applyQueuedEdits() {
    if (!m_queuedEdits.empty() && !m_loadJob.isRunning())
        changeSettings([edits = std::exchange(m_queuedEdits, {})](Settings& settings) {
            for (const SettingsEdit& edit : edits)
                edit(settings);
        });
}

/// The failed job may be any pane's. Those of this session that no longer run are forgotten, and the rest go on.
void Session::handleJobFailure(const QString& message) {
    m_otherJobs.remove_if([](const auto& entry) { return !entry.second.isRunning(); });
    announceActivity();
    Q_EMIT failed(message);
    applyQueuedEdits();
}

void Session::changeSettings(const SettingsEdit& edit) {
    if (m_loadJob.isRunning())
        return m_queuedEdits.push_back(edit);
    Settings settings = m_state.settings();
    edit(settings);
    const DocumentPtr document = m_state.view().document;
    if (settings == m_state.settings())
        return;
    if (!document)
        m_state.setIdleSettings(settings);
    else if (needsReading(*document, settings))
        reread(settings);
    else if (m_kernel)
        showKernel(settings);
    else
        replaceDocument(tr("Applying the settings"), settings,
                        [document, settings](const JobContext&) { return withSettings(*document, settings); });
}

void Session::setEncoding(const std::string& encoding) {
    if (m_refusedPaths.empty())
        return changeSettings([encoding](Settings& settings) { settings.encoding = encoding; });
    open(Paths(m_refusedPaths), [encoding, adjust = m_refusedAdjustment](const Settings& base) {
        return (adjust ? adjust(base) : base).transform([&](Settings settings) {
            settings.encoding = encoding;
            return settings;
        });
    });
}

Session::Handover Session::handOver() const {
    const Settings settings = getRequestedSettings();
    return {m_state.isOpen() ? requestToReread(settings) : LoadRequest{{}, settings}, m_state.view(), m_workspacePath,
            m_hasUnsavedMarkers};
}

void Session::takeOver(const Handover& handover) {
    if (handover.request.paths.empty())
        return m_state.setIdleSettings(handover.request.settings);
    const auto work = [handover](const JobContext& job) {
        return loadDocument(handover.request, job).transform([&](Document document) {
            const PersistentViewState kept = carryOver(handover.view, handover.view.trace(), *document.trace);
            return Loaded{View::prepare(std::make_shared<Document>(std::move(document)), kept, job)};
        });
    };
    load(tr("Reloading"), handover.request.settings, work,
         [this, paths = handover.request.paths, workspace = handover.workspacePath,
          hasUnsavedMarkers = handover.hasUnsavedMarkers](View view) {
             m_workspacePath = workspace;
             m_hasUnsavedMarkers = hasUnsavedMarkers;
             m_state.show(std::move(view));
             Q_EMIT workspaceChanged();
             Q_EMIT opened(workspace.empty() ? paths : Paths{workspace});
         });
}

void Session::restore(const RecoveryEntry& entry) {
    if (!mayReplaceKernel())
        return;
    const auto kernel = std::make_shared<std::shared_ptr<const Kernel>>();
    const auto work = [entry, kernel](const JobContext& job) -> Result<Loaded> {
        auto opened = openWorkspace(entry.getWorkspaceFile(), job);
        RETURN_IF_FAILED(opened);
        if (entry.hasKernelEdits && opened->document.kernel)
            RETURN_IF_FAILED(entry.readKernel(opened->document.settings).transform([&](auto edited) {
                *kernel = std::move(edited);
            }));
        return Loaded{View::prepare(std::make_shared<Document>(std::move(opened->document)), opened->view, job),
                      opened->inputChanges};
    };
    load(tr("Recovering unsaved work"), getRequestedSettings(), work, [this, entry, kernel](View view) {
        m_refusedPaths.clear();
        m_workspacePath = entry.workspacePath;
        m_hasUnsavedMarkers = entry.hasMarkerEdits;
        m_state.show(std::move(view));
        if (*kernel)
            editKernel(*kernel);
        Q_EMIT workspaceChanged();
        Q_EMIT restored(entry);
    });
}

QString Session::getBackgroundActivity() const {
    return m_otherJobs.empty() ? QString() : m_otherJobs.back().first;
}

void Session::runInBackground(const QString& activity, std::function<Result<>(const JobContext&)> work,
                              std::function<void()> onSuccess) {
    m_otherJobs.emplace_back().first = activity;
    const auto entry = std::prev(m_otherJobs.end());
    entry->second.start(
        std::move(work),
        [this, entry, onSuccess = std::move(onSuccess)](const Result<>& outcome) {
            m_otherJobs.erase(entry);
            announceActivity();
            if (outcome)
                onSuccess();
            else
                Q_EMIT failed(qText(outcome.error().text()));
        },
        std::bind_front(&Session::progressed, this));
    announceActivity();
}

void Session::cancel() {
    m_loadJob.cancel();
    m_queuedEdits.clear();
    m_earlierFailure.clear();
    m_otherJobs.clear();
    announceActivity();
}

Result<> Session::saveWorkspaceAs(const fs::path& path) {
    RETURN_IF_FAILED(saveWorkspace(path, *m_state.view().document, m_state.view()));
    m_workspacePath = path;
    m_hasUnsavedMarkers = false;
    Q_EMIT workspaceChanged();
    return {};
}

void Session::editKernel(std::shared_ptr<const Kernel> kernel) {
    m_kernel = std::move(kernel);
    showKernel(getRequestedSettings());
    Q_EMIT workspaceChanged();
}

Result<> Session::saveKernelAs(const fs::path& path) {
    RETURN_IF_FAILED(
        formatKernel(*m_kernel).and_then([&](const std::string& bytes) { return writeAtomically(path, bytes); }));
    m_savedKernel = m_kernel;
    m_savedSource = {path.string(), path, m_state.view().document->sources.front().format,
                     FileStamp::of(path).value_or({})};
    showKernel(getRequestedSettings());
    Q_EMIT workspaceChanged();
    return {};
}

void Session::showKernel(const Settings& settings) {
    Document document = *m_state.view().document;
    document.settings = settings;
    if (m_savedSource) {
        document.paths = {m_savedSource->path};
        document.sources = {*m_savedSource};
    }
    replaceDocument(tr("Scheduling"), settings,
                    [document, kernel = m_kernel](const JobContext&) { return withKernel(document, kernel); });
}

void Session::load(const QString& activity, const Settings& settings,
                   std::function<Result<Loaded>(const JobContext&)> work, std::function<void(View)> show) {
    m_loadActivity = activity;
    m_loadingSettings = settings;
    m_queuedEdits.clear();
    m_loadJob.start(
        std::move(work),
        [this, show = std::move(show), earlierFailure = std::exchange(m_earlierFailure, {})](Result<Loaded> loaded) {
            announceActivity();
            if (!loaded) {
                m_earlierFailure = qText(loaded.error().text());
                Q_EMIT failed(m_earlierFailure);
                applyQueuedEdits();
                m_earlierFailure.clear();
                return;
            }
            show(std::move(loaded->view));
            if (const auto& warnings = loaded->warnings.entries(); !warnings.empty())
                Q_EMIT warned(qText(warnings.front().text()));
            if (!earlierFailure.isEmpty())
                Q_EMIT failed(earlierFailure);
            applyQueuedEdits();
        },
        std::bind_front(&Session::progressed, this));
    announceActivity();
}

void Session::replaceDocument(const QString& activity, const Settings& settings,
                              std::function<Result<Document>(const JobContext&)> make) {
    const auto work = [make = std::move(make), before = m_state.view()](const JobContext& job) {
        return make(job).transform([&](Document document) {
            const PersistentViewState kept = carryOver(before, before.trace(), *document.trace);
            return Loaded{View::prepare(std::make_shared<Document>(std::move(document)), kept, job)};
        });
    };
    load(activity, settings, work, [this](View view) {
        // The user may have moved on, or set markers, in the meantime.
        const View& now = m_state.view();
        const PersistentViewState latest = carryOver(
            {.viewport = now.viewport, .scroll = now.scroll, .markers = now.markers}, now.trace(), view.trace());
        view.viewport = latest.viewport;
        view.scroll = latest.scroll;
        view.markers = latest.markers;
        m_refusedPaths.clear();
        m_state.show(std::move(view));
    });
}

void Session::announceActivity() {
    Q_EMIT activityChanged(m_loadJob.isRunning() ? m_loadActivity : getBackgroundActivity());
}

/// Folders are watched too, since a file that is replaced takes its watch with it.
void Session::watchInputs() {
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    std::set<QString> paths;
    for (const Source& source : m_state.view().document->sources)
        paths.insert({qText(source.path.string()), qText(source.path.parent_path().string())});
    m_watcher.addPaths({paths.begin(), paths.end()});
    m_settling.start();
}

void Session::checkInputs() {
    for (const Source& source : m_state.view().document->sources) {
        if (const auto stamp = FileStamp::of(source.path); stamp && stamp != source.stamp) {
            Q_EMIT inputChanged(titleOf(source.path));
            return;
        }
    }
}

} // namespace npuscope
