#pragma once

#include "core/io/byte_source.h"

#include <vector>

namespace npuscope {

struct Archive;

/// A file to be read, on disk or in an archive. It can be opened any number of times, and is decompressed on the way
/// if it needs that.
class InputFile {
public:
    explicit InputFile(std::filesystem::path path) : m_path(path), m_location(std::move(path)) {}
    InputFile(std::shared_ptr<const Archive> archive, std::size_t member);

    /// The file on disk that holds the bytes.
    const std::filesystem::path& path() const { return m_path; }
    /// Its path, with an archive taken as a folder: "run.zip/rank0/trace_view.json".
    const std::filesystem::path& location() const { return m_location; }
    /// How messages name it.
    std::string displayName() const { return m_location.string(); }
    std::string fileName() const { return m_location.filename().string(); }
    /// As stored, so before any decompression; 0 if unknown.
    std::uint64_t size() const;
    /// Whether `path` holds exactly the bytes that `open` gives.
    bool isPlainOnDisk() const;

    Result<std::unique_ptr<ByteSource>> open() const;
    /// Up to `size` bytes from the start.
    Result<std::string> head(std::size_t size) const;
    /// Refuses more than `limits::smallFileBytes`.
    Result<std::string> readAll() const;
    /// The other files in its folder, by name.
    std::vector<InputFile> siblings() const;
    /// The files in a folder named from its own, such as ".." or "../summary", by name. None outside its archive.
    std::vector<InputFile> neighboursIn(const std::filesystem::path& folder) const;

    /// `error`, naming this file unless it names one already.
    std::unexpected<Error> makeError(Error error) const;

private:
    Result<std::unique_ptr<ByteSource>> openStored() const;
    std::string magic() const;

    std::filesystem::path m_path;
    std::filesystem::path m_location;
    std::shared_ptr<const Archive> m_archive;
    std::size_t m_member = 0;
};

/// The regular files directly inside `folder`, by name.
std::vector<InputFile> filesIn(const std::filesystem::path& folder);

} // namespace npuscope
