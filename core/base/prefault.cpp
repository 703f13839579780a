#include "core/base/prefault.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>

namespace npuscope {

void prefault(const void* block, std::size_t bytes) {
    // Other threads cannot map or unmap during a call, so each is kept short.
    constexpr std::size_t stride = 4 << 20;
    const std::size_t offset = reinterpret_cast<std::uintptr_t>(block) % static_cast<std::size_t>(getpagesize());
    char* const start = const_cast<char*>(static_cast<const char*>(block)) - offset;
    for (std::size_t done = 0; bytes >= stride && done < bytes; done += stride)
        madvise(start + done, std::min(stride, bytes - done), MADV_POPULATE_WRITE);
}

} // namespace npuscope
