#include "core/base/parallel.h"

#include <QThread>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

namespace npuscope {

unsigned coreCount() {
    // Past this, reading the file is the limit and more threads only cost memory.
    constexpr int mostUseful = 16;
    static const auto count = static_cast<unsigned>(std::clamp(QThread::idealThreadCount(), 1, mostUseful));
    return count;
}

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work, unsigned threads) {
    std::atomic<std::size_t> next = 0;
    std::exception_ptr failure;
    std::once_flag failed;
    const auto drain = [&] {
        try {
            for (std::size_t index = next++; index < count; index = next++)
                work(index);
        } catch (...) {
            next = count;
            std::call_once(failed, [&] { failure = std::current_exception(); });
        }
    };
    {
        std::vector<std::jthread> helpers;
        try {
            while (helpers.size() + 1 < std::min<std::size_t>(threads, count))
                helpers.emplace_back(drain);
        } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch): with no room for a stack, fewer threads do
                                             // the work.
        }
        drain();
    }
    if (failure)
        std::rethrow_exception(failure);
}

} // namespace npuscope
