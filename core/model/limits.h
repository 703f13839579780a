#pragma once

#include <cstddef>

/// Past these an input is refused. docs/formats.md states them to users.
namespace npuscope::limits {

constexpr std::size_t records = 250'000'000;
constexpr std::size_t distinctStrings = 125'000'000;
constexpr std::size_t lanes = 1'000'000;
constexpr std::size_t jsonNesting = 1000;
/// One JSON record, or one stretch between arrays of records.
constexpr std::size_t jsonRecordBytes = std::size_t{512} << 20;
/// Inputs that are read whole: kernels, chip models, workspaces.
constexpr std::size_t smallFileBytes = std::size_t{512} << 20;
/// JSON or MessagePack that is held as a tree: chip models, workspaces, switch files, insight dumps.
constexpr std::size_t treeNesting = 32;
constexpr std::size_t treeValues = 10'000'000;
constexpr std::size_t treeObjectKeys = 10'000;
constexpr std::size_t csvRowBytes = std::size_t{64} << 20;
constexpr std::size_t csvColumns = 16'384;
/// A database that is compressed or inside an archive is read into memory.
constexpr std::size_t packedDatabaseBytes = std::size_t{2000} << 20;
/// More rows of per-task metrics than this are read only on request.
constexpr std::size_t eagerMetricRows = 1'000'000;

/// Files and folders below one folder, or in one archive together with the archives inside it.
constexpr std::size_t treeEntries = 200'000;
/// Deeper folders are not searched.
constexpr std::size_t folderDepth = 10;
/// A member with a longer or deeper path is skipped.
constexpr std::size_t memberPathBytes = 4096;
constexpr std::size_t memberDepth = 64;
/// An archive in an archive has depth 2.
constexpr std::size_t archiveDepth = 2;
/// An archive or a compressed file may expand to this many times its size, but always to the least. An archive is
/// copied to the temporary folder, and so never goes past the most.
constexpr std::size_t archiveExpansion = 500;
constexpr std::size_t leastArchiveBytes = std::size_t{1} << 30;
constexpr std::size_t mostArchiveBytes = std::size_t{64} << 30;

} // namespace npuscope::limits
