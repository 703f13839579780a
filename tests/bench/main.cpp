#include "app/cli/command_line.h"
#include "tests/bench/benchmarks.h"

namespace npuscope::bench {
namespace {

std::vector<Command>& benchmarks() {
    static std::vector<Command> all;
    return all;
}

} // namespace

bool registerBenchmark(Command (*make)()) {
    benchmarks().push_back(make());
    return true;
}

} // namespace npuscope::bench

int main(int argc, char** argv) {
    using namespace npuscope;
    return runCommandLine(argc, argv, {"npuscope-bench", "Benchmarks of npuscope, as ratios taken in one run"},
                          bench::benchmarks());
}
