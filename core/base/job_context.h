#pragma once

#include <functional>
#include <stop_token>

namespace npuscope {

/// How long work hears of cancellation and reports progress. The default does neither.
struct JobContext {
    std::stop_token stop;
    /// Takes the share done, 0 to 1. Called from worker threads, one call at a time.
    std::function<void(double)> onProgress;

    bool isCancelled() const { return stop.stop_requested(); }
    void report(double share) const {
        if (onProgress)
            onProgress(share);
    }
};

} // namespace npuscope
