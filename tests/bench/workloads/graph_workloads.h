#pragma once

#include <cstdint>
#include <filesystem>

namespace npuscope::bench {

/// A sound ge_proto dump, in which each third operator also reads, through an event, the latest one of a random stream.
void writeGraphDump(const std::filesystem::path& path, std::int64_t nodes, std::int64_t streams);

} // namespace npuscope::bench
