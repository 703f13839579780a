#include "core/base/pod_vector.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <new>

namespace npuscope {
namespace {

constexpr std::size_t hugePageBytes = 2 << 20;

// Left alone, glibc raises its mapping threshold as blocks are freed, and then grows columns by copying.
[[maybe_unused]] const int pinnedThreshold = mallopt(M_MMAP_THRESHOLD, 128 << 10);

} // namespace

void* resizeBlock(void* block, std::size_t bytes) {
    auto* resized = static_cast<char*>(std::realloc(block, bytes));
    if (!resized)
        throw std::bad_alloc();
    if (bytes >= 2 * hugePageBytes) {
        // The advice must cover the block's whole mapping: a split mapping can no longer be remapped.
        const std::size_t header = reinterpret_cast<std::uintptr_t>(resized) % static_cast<std::size_t>(getpagesize());
        madvise(resized - header, malloc_usable_size(resized) + header, MADV_HUGEPAGE);
    }
    return resized;
}

} // namespace npuscope
