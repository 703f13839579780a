#include "core/io/input_file.h"

#include "core/base/translation.h"
#include "core/io/archive.h"
#include "core/io/gzip_source.h"
#include "core/model/limits.h"

#include <algorithm>
#include <array>

namespace npuscope {

InputFile::InputFile(std::shared_ptr<const Archive> archive, std::size_t member)
    : m_path(archive->path),
      m_location(archive->location / archive->members[member].folder / archive->members[member].name),
      m_archive(std::move(archive)),
      m_member(member) {}

std::uint64_t InputFile::size() const {
    if (m_archive)
        return m_archive->members[m_member].size;
    std::error_code error;
    const std::uint64_t size = std::filesystem::file_size(m_path, error);
    return error ? 0 : size;
}

bool InputFile::isPlainOnDisk() const {
    const std::string start = magic();
    return !m_archive && !start.starts_with(gzipMagic) && !isFiltered(start);
}

Result<std::unique_ptr<ByteSource>> InputFile::open() const {
    auto source = openStored();
    if (!source)
        return makeError(source.error());
    const std::string start = magic();
    if (start.starts_with(gzipMagic))
        return withinExpansionLimit(inflating(std::move(*source)), size());
    return isFiltered(start) ? withinExpansionLimit(unfiltering(std::move(*source)), size()) : std::move(*source);
}

Result<std::unique_ptr<ByteSource>> InputFile::openStored() const {
    if (!m_archive)
        return openFile(m_path);
    const Archive::Member& member = m_archive->members[m_member];
    return m_archive->spool.open(member.offset, member.size);
}

/// Empty if the file cannot be read, which reading it will report.
std::string InputFile::magic() const {
    std::array<char, 16> bytes{};
    return {bytes.data(), openStored().and_then([&](const auto& source) { return source->read(bytes); }).value_or(0)};
}

Result<std::string> InputFile::head(std::size_t size) const {
    const auto source = open();
    RETURN_IF_FAILED(source);
    constexpr std::size_t step = 256 << 10;
    std::string bytes;
    while (bytes.size() < size) {
        const std::size_t before = bytes.size();
        const std::size_t wanted = std::min(step, size - before);
        bytes.resize(before + wanted);
        const auto got = (*source)->read(std::span(bytes).subspan(before));
        if (!got)
            return makeError(got.error());
        bytes.resize(before + *got);
        if (*got < wanted)
            break;
    }
    if (bytes.size() < size && size > limits::smallFileBytes && (*source)->wasCutShort())
        return makeError({Tr::translate("the compressed data ends early")});
    return bytes;
}

Result<std::string> InputFile::readAll() const {
    const bool isLarge = size() > limits::smallFileBytes;
    auto bytes = isLarge ? std::string() : head(limits::smallFileBytes + 1);
    if (isLarge || (bytes && bytes->size() > limits::smallFileBytes))
        return makeError(
            {Tr::translate("it is larger than the limit of {} MiB for its kind", limits::smallFileBytes >> 20)});
    return bytes;
}

std::vector<InputFile> InputFile::siblings() const {
    std::vector<InputFile> files = neighboursIn({});
    std::erase_if(files, [this](const InputFile& file) { return file.fileName() == fileName(); });
    return files;
}

std::vector<InputFile> InputFile::neighboursIn(const std::filesystem::path& folder) const {
    if (!m_archive)
        return filesIn(folder.empty() ? m_path.parent_path() : m_path.parent_path() / folder);
    const auto& members = m_archive->members;
    const std::string wanted = normalFolder(members[m_member].folder / folder);
    std::vector<InputFile> files;
    for (const auto& member : std::ranges::equal_range(members, wanted, {}, &Archive::Member::folder))
        files.emplace_back(m_archive, &member - members.data());
    return files;
}

std::unexpected<Error> InputFile::makeError(Error error) const {
    if (error.file.empty() && !error.cancelled)
        error.file = displayName();
    return std::unexpected(std::move(error));
}

std::vector<InputFile> filesIn(const std::filesystem::path& folder) {
    std::vector<InputFile> files;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, error), end; entry != end;
         entry.increment(error))
        if (entry->is_regular_file(error))
            files.emplace_back(folder / entry->path().filename());
    std::ranges::sort(files, {}, &InputFile::path);
    return files;
}

} // namespace npuscope
