#include "core/io/byte_source.h"

#include "core/base/translation.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>

namespace npuscope {

/// An open file.
class Descriptor {
public:
    explicit Descriptor(int number) : m_number(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { close(m_number); }

    int number() const { return m_number; }

private:
    int m_number;
};

namespace {

std::string lastSystemError() {
    return std::generic_category().message(errno);
}

// Reads with pread: a mapped file would count as our memory, and kill the process if it shrank.
class FileSource final : public ByteSource {
public:
    FileSource(std::shared_ptr<const Descriptor> descriptor, std::uint64_t first, std::uint64_t size)
        : m_descriptor(std::move(descriptor)), m_first(first), m_size(size) {}

    Result<std::size_t> read(std::span<char> buffer) override {
        const std::size_t wanted = std::min(buffer.size(), m_size - m_offset);
        for (std::size_t filled = 0; filled < wanted;) {
            const ssize_t got =
                pread(m_descriptor->number(), &buffer[filled], wanted - filled, static_cast<off_t>(m_first + m_offset));
            if (got < 0 && errno == EINTR)
                continue;
            if (got <= 0)
                return fail(got == 0 ? Tr::translate("the file shrank while it was being read") : lastSystemError(), {},
                            {m_offset});
            filled += got;
            m_offset += got;
        }
        return wanted;
    }

    double progress() const override {
        return m_size == 0 ? 1 : static_cast<double>(m_offset) / static_cast<double>(m_size);
    }

private:
    std::shared_ptr<const Descriptor> m_descriptor;
    std::uint64_t m_first;
    std::uint64_t m_size;
    std::uint64_t m_offset = 0;
};

} // namespace

Result<std::unique_ptr<ByteSource>> openFile(const std::filesystem::path& path) {
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return fail(lastSystemError());
    struct stat status{};
    const bool isRegular = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    auto source = std::make_unique<FileSource>(std::make_shared<Descriptor>(descriptor), 0, status.st_size);
    if (!isRegular)
        return fail(Tr::translate("it is not a regular file; save a pipe's output to a file first"));
    return source;
}

Result<Spool> Spool::create() {
    std::error_code error;
    int descriptor = ::open(std::filesystem::temp_directory_path(error).c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
    if (descriptor < 0)
        descriptor = memfd_create("npuscope-archive", MFD_CLOEXEC);
    if (descriptor < 0)
        return fail(Tr::translate("there is nowhere to hold its contents: ") + lastSystemError());
    return Spool(std::make_shared<Descriptor>(descriptor));
}

Result<> Spool::append(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(m_descriptor->number(), bytes.data(), bytes.size());
        if (written < 0 && errno == EINTR)
            continue;
        if (written < 0)
            return fail(Tr::translate("the temporary folder cannot hold its contents; set TMPDIR to another: ") +
                        lastSystemError());
        bytes.remove_prefix(written);
        m_size += written;
    }
    return {};
}

std::unique_ptr<ByteSource> Spool::open(std::uint64_t offset, std::uint64_t size) const {
    return std::make_unique<FileSource>(m_descriptor, offset, size);
}

} // namespace npuscope
