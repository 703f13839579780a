#pragma once

#include "core/base/result.h"

#include <chrono>
#include <filesystem>
#include <functional>
#include <vector>

namespace npuscope::bench {

struct ProcessCost {
    /// Negative if it did not start, or was killed.
    int status = -1;
    double seconds = 0;
    double cpuSeconds = 0;
    double peakMegabytes = 0;
    /// Its standard output.
    std::string output;
};

ProcessCost runProcess(std::vector<std::string> command);

/// Runs each command `rounds` times, taking turns so that drift touches all alike, and gives each one's median.
Result<std::vector<ProcessCost>> compareProcesses(const std::vector<std::vector<std::string>>& commands, int rounds);

/// A program in the same folder as this one.
std::string siblingProgram(std::string_view name);

/// By nearest rank.
double percentile(std::vector<double> values, double share);

double millisecondsOf(auto work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

struct Timing {
    double wallMs;
    /// Of all threads.
    double cpuMs;
};

Timing timingOf(const std::function<void()>& work);

/// Of this process so far.
double peakMegabytes();

} // namespace npuscope::bench
