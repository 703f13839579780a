#pragma once

#include "tests/support/job_simulator/job.h"

#include <coroutine>
#include <functional>
#include <optional>

namespace npuscope::simulator {

/// A coroutine that an `EventLoop` runs in simulated time.
struct Process {
    // NOLINTNEXTLINE(readability-identifier-naming): the language requires this name.
    struct promise_type {
        Process get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
        std::suspend_always initial_suspend() { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() { throw; }
    };

    std::coroutine_handle<> handle;
};

/// A condition that becomes true once.
struct Signal {
    struct Waiter {
        std::coroutine_handle<> handle;
        Nanoseconds latency;
    };

    std::optional<Nanoseconds> time;
    std::vector<Waiter> waiters;
};

class EventLoop {
public:
    struct Awaiter : std::suspend_always {
        std::function<void(std::coroutine_handle<>)> suspend;

        void await_suspend(std::coroutine_handle<> handle) const { suspend(handle); }
    };

    EventLoop() = default;
    EventLoop(const EventLoop&) = delete;
    EventLoop& operator=(const EventLoop&) = delete;
    ~EventLoop();

    Nanoseconds now() const { return m_now; }

    /// Takes ownership of `process`, which starts at the current time.
    void spawn(Process process);
    /// Throws `std::logic_error` if the processes deadlock.
    void run();

    [[nodiscard]] Awaiter sleepFor(Nanoseconds duration);
    /// Resumes `latency` after `signal` was set, or at once if that time has passed.
    [[nodiscard]] Awaiter waitFor(Signal& signal, Nanoseconds latency = 0);
    void setSignal(Signal& signal);

private:
    void scheduleAt(Nanoseconds time, std::coroutine_handle<> handle);

    Nanoseconds m_now = 0;
    std::multimap<Nanoseconds, std::coroutine_handle<>> m_queue;
    std::vector<std::coroutine_handle<>> m_processes;
};

} // namespace npuscope::simulator
