#pragma once

#include "core/base/job_context.h"

#include <memory>
#include <optional>

namespace npuscope {

/// Runs work off the GUI thread. Starting new work cancels the old, whose answer is then dropped, as it is when the
/// owner is destroyed.
class LatestJob {
public:
    LatestJob() = default;
    LatestJob(const LatestJob&) = delete;
    LatestJob& operator=(const LatestJob&) = delete;
    ~LatestJob() { cancel(); }

    /// `work(const JobContext&)` must own what it reads. `finish(result)` and `onProgress` run on the GUI thread.
    template <class Work, class Finish>
    void start(Work work, Finish finish, const std::function<void(double)>& onProgress = {}) {
        using Answer = std::invoke_result_t<Work, const JobContext&>;
        const auto answer = std::make_shared<std::optional<Answer>>();
        launch([work = std::move(work), answer](const JobContext& job) { answer->emplace(work(job)); },
               [finish = std::move(finish), answer] { finish(std::move(**answer)); }, onProgress);
    }

    void cancel();
    bool isRunning() const { return m_isRunning; }

    /// Whether any job is still to deliver its answer.
    static bool anyIsRunning();

private:
    void launch(std::function<void(const JobContext&)> work, std::function<void()> finish,
                const std::function<void(double)>& onProgress);
    void setRunning(bool isRunning);

    std::stop_source m_stop;
    bool m_isRunning = false;
};

} // namespace npuscope
