#pragma once

#include "core/base/result.h"

#include <filesystem>
#include <memory>
#include <span>

namespace npuscope {

/// An input's bytes, read once from the start. Its errors name no file: the caller knows which it is.
class ByteSource {
public:
    virtual ~ByteSource() = default;

    /// Fills the buffer, unless the input ends first.
    virtual Result<std::size_t> read(std::span<char> buffer) = 0;
    /// The share read so far, 0 to 1.
    virtual double progress() const = 0;
    /// Whether compressed data stopped short of its end. All that came before has been read.
    virtual bool wasCutShort() const { return false; }
};

/// Opens a regular file, read-only.
Result<std::unique_ptr<ByteSource>> openFile(const std::filesystem::path& path);

class Descriptor;

/// Room for an archive's members: a file with no name in the temporary folder, which goes when its last reader does.
class Spool {
public:
    static Result<Spool> create();

    std::uint64_t size() const { return m_size; }
    Result<> append(std::string_view bytes);
    std::unique_ptr<ByteSource> open(std::uint64_t offset, std::uint64_t size) const;

private:
    explicit Spool(std::shared_ptr<const Descriptor> descriptor) : m_descriptor(std::move(descriptor)) {}

    std::shared_ptr<const Descriptor> m_descriptor;
    std::uint64_t m_size = 0;
};

} // namespace npuscope
