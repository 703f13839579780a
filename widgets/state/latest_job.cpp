#include "widgets/state/latest_job.h"

#include "core/base/translation.h"
#include "widgets/state/job_failure.h"

#include <QCoreApplication>
#include <QThreadPool>

#include <utility>

namespace npuscope {
namespace {

/// Enough that a long export never keeps a search waiting.
constexpr int leastThreads = 12;

int runningCount = 0;

void postUnlessStopped(const std::stop_token& stop, std::function<void()> call) {
    if (!stop.stop_requested())
        QMetaObject::invokeMethod(
            qApp, [stop, call = std::move(call)] { stop.stop_requested() ? void() : call(); }, Qt::QueuedConnection);
}

} // namespace

void LatestJob::cancel() {
    m_stop.request_stop();
    setRunning(false);
}

bool LatestJob::anyIsRunning() {
    return runningCount > 0;
}

void LatestJob::launch(std::function<void(const JobContext&)> work, std::function<void()> finish,
                       const std::function<void(double)>& onProgress) {
    cancel();
    m_stop = {};
    setRunning(true);
    JobContext job{m_stop.get_token()};
    if (onProgress)
        job.onProgress = [stop = job.stop, onProgress, shown = -1.0](double share) mutable {
            if (std::abs(share - shown) >= 0.01)
                postUnlessStopped(stop, std::bind_front(onProgress, shown = share));
        };
    QThreadPool& pool = *QThreadPool::globalInstance();
    pool.setMaxThreadCount(std::max(pool.maxThreadCount(), leastThreads));
    pool.start([this, job, work = std::move(work), finish = std::move(finish)] {
        std::optional<QString> failure;
        try {
            if (!job.isCancelled())
                work(job);
        } catch (const std::bad_alloc&) {
            failure = Tr::tr("There is not enough memory to finish. Select a smaller range, or close other programs.");
        } catch (const std::exception& error) {
            failure = Tr::tr("An internal error stopped a background task: %1").arg(QString::fromUtf8(error.what()));
        } catch (...) {
            failure = Tr::tr("An internal error stopped a background task.");
        }
        postUnlessStopped(job.stop, [this, failure, finish] {
            setRunning(false);
            failure ? reportJobFailure(*failure) : finish();
        });
    });
}

void LatestJob::setRunning(bool isRunning) {
    runningCount += int{isRunning} - int{std::exchange(m_isRunning, isRunning)};
}

} // namespace npuscope
