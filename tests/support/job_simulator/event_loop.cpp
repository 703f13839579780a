#include "tests/support/job_simulator/event_loop.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace npuscope::simulator {

EventLoop::~EventLoop() {
    for (const std::coroutine_handle<> process : m_processes)
        process.destroy();
}

void EventLoop::spawn(Process process) {
    m_processes.push_back(process.handle);
    scheduleAt(m_now, process.handle);
}

void EventLoop::run() {
    while (!m_queue.empty()) {
        const auto event = m_queue.extract(m_queue.begin());
        m_now = event.key();
        event.mapped().resume();
    }
    if (!std::ranges::all_of(m_processes, [](std::coroutine_handle<> process) { return process.done(); }))
        throw std::logic_error("The simulated job deadlocks: a process waits for a signal that is never set.");
}

EventLoop::Awaiter EventLoop::sleepFor(Nanoseconds duration) {
    return {{}, [this, duration](std::coroutine_handle<> handle) { scheduleAt(m_now + duration, handle); }};
}

EventLoop::Awaiter EventLoop::waitFor(Signal& signal, Nanoseconds latency) {
    return {{}, [this, &signal, latency](std::coroutine_handle<> handle) {
                if (signal.time)
                    scheduleAt(*signal.time + latency, handle);
                else
                    signal.waiters.push_back({handle, latency});
            }};
}

void EventLoop::setSignal(Signal& signal) {
    signal.time = m_now;
    for (const auto& [handle, latency] : std::exchange(signal.waiters, {}))
        scheduleAt(m_now + latency, handle);
}

void EventLoop::scheduleAt(Nanoseconds time, std::coroutine_handle<> handle) {
    m_queue.emplace(std::max(time, m_now), handle);
}

} // namespace npuscope::simulator
