#include "tests/bench/measure.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <ranges>

namespace npuscope::bench {
namespace {

double megabytesOf(const rusage& usage) {
    return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
}

} // namespace

// QProcess cannot report a child's peak memory.
ProcessCost runProcess(std::vector<std::string> command) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& word : command)
        arguments.push_back(word.data());
    arguments.push_back(nullptr);
    std::array<int, 2> output{};
    if (pipe2(output.data(), O_CLOEXEC) != 0)
        return {};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);

    ProcessCost cost;
    rusage usage{};
    int status = -1;
    cost.seconds = millisecondsOf([&] {
                       pid_t child = 0;
                       const bool started =
                           posix_spawnp(&child, arguments.front(), &actions, nullptr, arguments.data(), environ) == 0;
                       close(output[1]);
                       std::array<char, 4096> buffer{};
                       for (ssize_t got = 0; (got = read(output[0], buffer.data(), buffer.size())) > 0;)
                           cost.output.append(buffer.data(), got);
                       if (started)
                           wait4(child, &status, 0, &usage);
                   }) /
                   1000;
    close(output[0]);
    posix_spawn_file_actions_destroy(&actions);
    cost.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    cost.cpuSeconds = static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                      static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
    cost.peakMegabytes = megabytesOf(usage);
    return cost;
}

Result<std::vector<ProcessCost>> compareProcesses(const std::vector<std::vector<std::string>>& commands, int rounds) {
    std::vector<std::vector<ProcessCost>> runs(commands.size());
    for (int round = 0; round < rounds; ++round) {
        for (const auto& [command, costs] : std::views::zip(commands, runs)) {
            costs.push_back(runProcess(command));
            if (costs.back().status != 0)
                return fail("it failed", command.front());
        }
    }
    std::vector<ProcessCost> medians;
    for (auto& costs : runs) {
        std::ranges::sort(costs, {}, &ProcessCost::seconds);
        medians.push_back(costs[costs.size() / 2]);
    }
    return medians;
}

std::string siblingProgram(std::string_view name) {
    return std::filesystem::read_symlink("/proc/self/exe").replace_filename(name);
}

Timing timingOf(const std::function<void()>& work) {
    const std::clock_t start = std::clock();
    const double wall = millisecondsOf(std::cref(work));
    return {wall, 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC};
}

double peakMegabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return megabytesOf(usage);
}

double percentile(std::vector<double> values, double share) {
    std::ranges::sort(values);
    return values[static_cast<std::size_t>(std::ceil(share * static_cast<double>(values.size()))) - 1];
}

} // namespace npuscope::bench
