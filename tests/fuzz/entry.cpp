// What libFuzzer calls. These are ours, and all other options are libFuzzer's own:
//   (none)               lists the targets
//   --list-edges         lists the address of each edge
//   --target=NAME        picks a target
//   --seeds=FOLDER       writes its seeds
//   --parser-edges=FILE  only reads each input, and counts only the edges whose byte in FILE is 255

#include "core/base/parallel.h"
#include "tests/fuzz/mutation.h"
#include "tests/fuzz/targets.h"

#include <sched.h>

#include <filesystem>
#include <fstream>
#include <iomanip>
#include <print>
#include <ranges>

using namespace npuscope;

struct Edge {
    const char* address;
    std::uintptr_t flags;
};

// The linker marks the tables that the compiler fills. The asan preset has none.
// NOLINTBEGIN(modernize-avoid-c-arrays, misc-use-internal-linkage)
[[gnu::weak]] extern char counters[] asm("__start___sancov_cntrs");
[[gnu::weak]] extern const Edge edgesBegin[] asm("__start___sancov_pcs");
[[gnu::weak]] extern const Edge edgesEnd[] asm("__stop___sancov_pcs");
extern const char programStart[] asm("__executable_start");
// NOLINTEND(modernize-avoid-c-arrays, misc-use-internal-linkage)

namespace {

const fuzz::Target* target = nullptr;
fuzz::Depth depth = fuzz::Depth::Product;
std::vector<std::string> words;
/// Left to count, other code would lure the search away from the parser.
std::vector<std::span<char>> ignoredCounters;

void countOnly(const std::filesystem::path& edgeFile) {
    std::ifstream file(edgeFile, std::ios::binary);
    const std::string isCounted(std::istreambuf_iterator<char>(file), {});
    for (const auto run : isCounted | std::views::chunk_by(std::equal_to{}))
        if (run.front() == 0)
            ignoredCounters.emplace_back(counters + (run.begin() - isCounted.begin()), run.size());
}

/// Each line of libFuzzer's dictionary is a word in quotes.
void readWords(const std::filesystem::path& dictionary) {
    std::ifstream file(dictionary);
    for (std::string word; file >> std::quoted(word);)
        words.push_back(word);
}

/// The cores are counted once. With one, no thread is started, and an input always takes the same path.
void keepToOneThread() {
    cpu_set_t all{};
    cpu_set_t one{};
    sched_getaffinity(0, sizeof all, &all);
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
    coreCount();
    sched_setaffinity(0, sizeof all, &all);
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming, misc-use-internal-linkage, readability-non-const-parameter)
extern "C" {

std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t room);

int LLVMFuzzerInitialize(int* argc, char*** argv) {
    std::string_view seedFolder;
    for (const std::string_view argument : std::span(*argv, *argc)) {
        const std::string_view value = argument.substr(argument.find('=') + 1);
        if (argument.starts_with("--target=")) {
            target = fuzz::targetNamed(value);
        } else if (argument.starts_with("--seeds=")) {
            seedFolder = value;
        } else if (argument.starts_with("--parser-edges=")) {
            depth = fuzz::Depth::Parser;
            countOnly(value);
        } else if (argument.starts_with("-dict=")) {
            readWords(value);
        } else if (argument == "--list-edges") {
            for (const Edge& edge : std::span(+edgesBegin, +edgesEnd))
                std::println("{:#x}", edge.address - programStart);
            std::exit(0);
        }
    }
    if (!target) {
        for (const fuzz::Target& known : fuzz::targets())
            std::println("{}", known.name);
        std::exit(*argc == 1 ? 0 : 2);
    }
    if (!seedFolder.empty()) {
        for (int number = 0; const std::string& seed : fuzz::seedsOf(target->name))
            std::ofstream(std::format("{}/seed{}", seedFolder, number++), std::ios::binary) << seed;
        std::exit(0);
    }
    keepToOneThread();
    return 0;
}

int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    target->run({data, size}, depth);
    for (const std::span<char> run : ignoredCounters)
        std::ranges::fill(run, char{});
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t room, unsigned seed) {
    std::minstd_rand random(seed);
    std::string text(data, size);
    if (random() % 6 == 0 || (text.contains('\0') && random() % 8 != 0))
        return LLVMFuzzerMutate(data, size, room);
    fuzz::mutateTokens(text, words, random);
    return text.copy(data, room);
}

} // extern "C"
// NOLINTEND(readability-identifier-naming, misc-use-internal-linkage, readability-non-const-parameter)
