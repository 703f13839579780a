#include "core/io/archive.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/io/intact_input.h"
#include "core/model/limits.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <map>
#include <ranges>
#include <utility>

namespace npuscope {
namespace {

using namespace std::string_view_literals;

std::uint64_t allowedExpansionOf(std::uint64_t storedBytes) {
    return std::max(storedBytes * limits::archiveExpansion, limits::leastArchiveBytes);
}

std::unexpected<Error> expandsTooFar() {
    return fail(Tr::translate("it expands past the limit of {} times its size or {} GiB; unpack it first",
                              limits::archiveExpansion, limits::mostArchiveBytes >> 30));
}

class LimitedSource final : public ByteSource {
public:
    LimitedSource(std::unique_ptr<ByteSource> source, std::uint64_t mostBytes)
        : m_source(std::move(source)), m_mostBytes(mostBytes) {}

    Result<std::size_t> read(std::span<char> buffer) override {
        Result<std::size_t> size = m_source->read(buffer);
        m_bytes += size.value_or(0);
        return m_bytes > m_mostBytes ? expandsTooFar() : size;
    }

    double progress() const override { return m_source->progress(); }
    bool wasCutShort() const override { return m_source->wasCutShort(); }

private:
    std::unique_ptr<ByteSource> m_source;
    std::uint64_t m_mostBytes;
    std::uint64_t m_bytes = 0;
};

/// libarchive, reading from a `ByteSource`.
class Reader {
public:
    enum class Content { OneFilteredFile, Members };

    /// `nameEncoding` applies to member names that do not declare their own; if empty, they are UTF-8.
    Reader(std::unique_ptr<ByteSource> source, Content content, const std::string& nameEncoding = {})
        : m_source(std::move(source)) {
        if (content == Content::Members) {
            archive_read_support_format_tar(m_handle);
            archive_read_support_format_zip_streamable(m_handle);
        } else {
            archive_read_support_filter_zstd(m_handle);
            archive_read_support_filter_xz(m_handle);
            archive_read_support_filter_bzip2(m_handle);
            archive_read_support_format_raw(m_handle);
        }
        m_isOpen = (nameEncoding.empty() || archive_read_set_format_option(m_handle, nullptr, "hdrcharset",
                                                                           nameEncoding.c_str()) == ARCHIVE_OK) &&
                   archive_read_open(m_handle, this, nullptr, supply, nullptr) == ARCHIVE_OK;
    }
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;
    ~Reader() { archive_read_free(m_handle); }

    /// Null at the end.
    Result<archive_entry*> nextEntry() {
        archive_entry* entry = nullptr;
        const int status = m_isOpen ? archive_read_next_header(m_handle, &entry) : ARCHIVE_FATAL;
        if (status == ARCHIVE_EOF)
            return nullptr;
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            return failure();
        return entry;
    }

    /// The entry's next bytes, which last until the next call; empty at its end.
    Result<std::string_view> nextBlock() {
        const la_ssize_t size = archive_read_data(m_handle, m_output.data(), m_output.size());
        if (size < 0)
            return failure();
        return std::string_view(m_output.data(), size);
    }

    const ByteSource& source() const { return *m_source; }
    /// Whether libarchive has asked for more than the source holds.
    bool isStarved() const { return m_isStarved; }
    /// Whether the source has refused to expand further, which libarchive takes for damage.
    bool isPastLimit() const { return m_isPastLimit; }

private:
    static la_ssize_t supply(archive* handle, void* self, const void** bytes) {
        auto& reader = *static_cast<Reader*>(self);
        *bytes = reader.m_input.data();
        const auto size = reader.m_source->read(reader.m_input);
        if (!size)
            archive_set_error(handle, EIO, "%s", size.error().message.c_str());
        reader.m_isStarved = size == 0U;
        reader.m_isPastLimit |= !size && size.error().message == expandsTooFar().error().message;
        return size ? static_cast<la_ssize_t>(*size) : la_ssize_t{ARCHIVE_FATAL};
    }

    std::unexpected<Error> failure() const {
        const char* const reason = archive_error_string(m_handle);
        return fail(reason ? std::string(trimmed(reason)) : Tr::translate("it ends early"));
    }

    std::unique_ptr<ByteSource> m_source;
    archive* m_handle = archive_read_new();
    std::array<char, 64 << 10> m_input{};
    std::array<char, 64 << 10> m_output{};
    bool m_isOpen = false;
    bool m_isStarved = false;
    bool m_isPastLimit = false;
};

class FilteredSource final : public ByteSource {
public:
    explicit FilteredSource(std::unique_ptr<ByteSource> compressed)
        : m_reader(std::move(compressed), Reader::Content::OneFilteredFile), m_entry(m_reader.nextEntry()) {}

    Result<std::size_t> read(std::span<char> buffer) override {
        if (!m_entry)
            return damaged(m_entry.error());
        std::size_t filled = 0;
        while (filled < buffer.size() && !m_ended) {
            if (m_pending.empty()) {
                const auto block = m_reader.nextBlock();
                if (!block && !m_reader.isStarved())
                    return damaged(block.error());
                m_cutShort = !block;
                m_pending = block.value_or(std::string_view());
                m_ended = m_pending.empty();
            }
            const std::size_t size = m_pending.copy(&buffer[filled], buffer.size() - filled);
            m_pending.remove_prefix(size);
            filled += size;
        }
        return filled;
    }

    double progress() const override { return m_reader.source().progress(); }
    bool wasCutShort() const override { return m_cutShort; }

private:
    static std::unexpected<Error> damaged(const Error& cause) {
        return fail(Tr::translate("the compressed data is damaged: ") + cause.message);
    }

    Reader m_reader;
    Result<archive_entry*> m_entry;
    std::string_view m_pending;
    bool m_ended = false;
    bool m_cutShort = false;
};

/// libarchive converts names to the thread's locale, and loses Chinese ones in the "C" locale.
class Utf8Locale {
public:
    Utf8Locale() = default;
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;
    ~Utf8Locale() {
        uselocale(m_former);
        if (m_own)
            freelocale(m_own);
    }

private:
    locale_t m_own = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    locale_t m_former = uselocale(m_own);
};

/// Names are only labels here, but one that climbs out of the archive would pass for a file elsewhere.
std::filesystem::path innerPath(const char* name) {
    std::filesystem::path path;
    for (const auto& step : std::filesystem::path(name ? name : "").relative_path())
        if (!step.empty() && step != "." && step != "..")
            path /= step;
    return path;
}

class Expansion {
public:
    Expansion(Reader& reader, Archive& archive, ExpansionBudget& budget, Diagnostics& diagnostics,
              const JobContext& job)
        : m_reader(reader), m_archive(archive), m_budget(budget), m_diagnostics(diagnostics), m_job(job) {}

    Result<> run(const std::function<bool(const std::filesystem::path&)>& isWanted) {
        auto entry = m_reader.nextEntry();
        if (!entry)
            return fail(Tr::translate("the archive cannot be read: ") + entry.error().message);
        for (; entry && *entry; entry = m_reader.nextEntry()) {
            if (m_budget.entries-- == 0)
                return fail(Tr::translate("it has more than the limit of {}",
                                          Tr::translatePlural("{} entry", limits::treeEntries, "{} entries")));
            if (archive_entry_is_encrypted(*entry) != 0)
                return fail(Tr::translate("it is encrypted; unpack it with its password first"));
            RETURN_IF_FAILED(add(*entry, isWanted));
        }
        if (m_reader.isPastLimit())
            return expandsTooFar();
        if (!entry)
            m_diagnostics.reportDataLoss(Tr::translate(
                "the archive is damaged or cut short ({}); what came before was read", entry.error().message));
        m_archive.members.assign_range(m_members | std::views::values);
        return {};
    }

private:
    Result<> add(archive_entry* entry, const std::function<bool(const std::filesystem::path&)>& isWanted) {
        const char* const name = archive_entry_pathname(entry);
        const std::string_view written = name ? name : "";
        if (written.size() > limits::memberPathBytes ||
            std::cmp_greater(std::ranges::count(written, '/'), limits::memberDepth)) {
            m_diagnostics.reportDataLoss(
                Tr::translate("an entry whose path is over {} bytes long or {} folders deep was skipped",
                              limits::memberPathBytes, limits::memberDepth));
            return {};
        }
        const std::filesystem::path path = innerPath(name);
        const bool isFolder = archive_entry_filetype(entry) == AE_IFDIR;
        if (isFolder || !isWanted(path.parent_path())) {
            m_archive.folders.push_back(isFolder ? path : path.parent_path());
            return m_job.isCancelled() ? cancelled() : Result<>();
        }
        Archive::Member member{path.parent_path(), path.filename(), m_archive.spool.size()};
        if (const char* const link = archive_entry_hardlink(entry)) {
            const std::filesystem::path target = innerPath(link);
            if (const auto twin = m_members.find({target.parent_path(), target.filename()}); twin != m_members.end())
                std::tie(member.offset, member.size) = std::tie(twin->second.offset, twin->second.size);
            // A link takes no room, but is read like a copy.
            RETURN_IF_FAILED(spend(member.size));
        } else if (archive_entry_filetype(entry) == AE_IFREG && !path.empty()) {
            RETURN_IF_FAILED(copyToSpool(path));
            member.size = m_archive.spool.size() - member.offset;
        } else {
            m_diagnostics.notice(Tr::translate("an entry that is no plain file, such as a link, was skipped"));
            return {};
        }
        // A name that comes again replaces the earlier file, as it does when a tar is unpacked.
        m_members[{member.folder, member.name}] = member;
        return {};
    }

    Result<> spend(std::uint64_t bytes) {
        if (bytes > m_budget.bytes)
            return expandsTooFar();
        m_budget.bytes -= bytes;
        return {};
    }

    Result<> copyToSpool(const std::filesystem::path& path) {
        auto block = m_reader.nextBlock();
        for (; block && !block->empty(); block = m_reader.nextBlock()) {
            if (m_job.isCancelled())
                return cancelled();
            RETURN_IF_FAILED(spend(block->size()));
            RETURN_IF_FAILED(m_archive.spool.append(*block));
            m_job.report(m_reader.source().progress());
        }
        if (!block)
            m_diagnostics.reportDataLoss(
                Tr::translate("{} is damaged or cut short ({})", path.string(), block.error().message));
        return {};
    }

    Reader& m_reader;
    Archive& m_archive;
    ExpansionBudget& m_budget;
    Diagnostics& m_diagnostics;
    const JobContext& m_job;
    std::map<std::pair<std::string, std::string>, Archive::Member> m_members;
};

} // namespace

ExpansionBudget ExpansionBudget::of(const InputFile& archive) {
    return {std::min(allowedExpansionOf(archive.size()), limits::mostArchiveBytes), limits::treeEntries};
}

std::string normalFolder(const std::filesystem::path& folder) {
    std::string text = folder.lexically_normal();
    if (text.ends_with('/'))
        text.pop_back();
    return text == "." ? std::string() : text;
}

bool isArchive(const InputFile& file) {
    constexpr std::size_t tarMagicOffset = 257;
    const std::string head = file.head(tarMagicOffset + 8).value_or("");
    const std::string_view tarMagic = std::string_view(head).substr(std::min(head.size(), tarMagicOffset));
    return head.starts_with("PK\3\4") || tarMagic.starts_with("ustar\0"sv) || tarMagic == "ustar  \0"sv;
}

Result<std::shared_ptr<const Archive>> readArchive(const InputFile& file,
                                                   const std::function<bool(const std::filesystem::path&)>& isWanted,
                                                   const std::string& nameEncoding, ExpansionBudget& budget,
                                                   Diagnostics& diagnostics, const JobContext& job) {
    auto source = file.open();
    RETURN_IF_FAILED(source);
    auto spool = Spool::create();
    if (!spool)
        return file.makeError(spool.error());
    auto archive = std::make_shared<Archive>(file.path(), file.location(), std::move(*spool));
    const Utf8Locale locale;
    Reader reader(std::move(*source), Reader::Content::Members, nameEncoding);
    Diagnostics own;
    if (const Result<> outcome =
            readWhileIntact(file.path(), [&] { return Expansion(reader, *archive, budget, own, job).run(isWanted); });
        !outcome)
        return file.makeError(outcome.error());
    diagnostics.merge(own, file.displayName());
    return archive;
}

bool isFiltered(std::string_view magic) {
    const bool isBzip2 = magic.starts_with("BZh") && magic.substr(3).contains("1AY&SY");
    // pzstd starts with a skippable frame, whose magic number is 0x184D2A50 to 0x184D2A5F.
    const bool isSkippableFrame =
        magic.size() >= 4 && (magic[0] & 0xf0) == 0x50 && magic.substr(1, 3) == "\x2a\x4d\x18";
    return magic.starts_with("\x28\xb5\x2f\xfd") || isSkippableFrame || magic.starts_with("\3757zXZ") || isBzip2;
}

std::unique_ptr<ByteSource> withinExpansionLimit(std::unique_ptr<ByteSource> plain, std::uint64_t storedBytes) {
    return std::make_unique<LimitedSource>(std::move(plain), allowedExpansionOf(storedBytes));
}

std::unique_ptr<ByteSource> unfiltering(std::unique_ptr<ByteSource> compressed) {
    return std::make_unique<FilteredSource>(std::move(compressed));
}

} // namespace npuscope
