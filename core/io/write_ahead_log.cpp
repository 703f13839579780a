#include "core/io/write_ahead_log.h"

#include "core/base/translation.h"

#include <QFile>
#include <QtEndian>

namespace npuscope {
namespace {

namespace fs = std::filesystem;

Result<> copyFile(const InputFile& file, const fs::path& target) {
    const auto source = file.open();
    RETURN_IF_FAILED(source);
    QFile output(target);
    std::vector<char> buffer(1 << 20);
    bool isWritten = output.open(QIODevice::WriteOnly | QIODevice::Unbuffered);
    while (isWritten) {
        const auto size = (*source)->read(buffer);
        RETURN_IF_FAILED(size);
        if (*size == 0)
            return {};
        isWritten = std::cmp_equal(output.write(buffer.data(), static_cast<qint64>(*size)), *size);
    }
    return fail(Tr::translate("the database and its -wal file cannot be copied to the temporary directory (TMPDIR): {}",
                              output.errorString().toStdString()));
}

} // namespace

std::optional<InputFile> findWriteAheadLog(const InputFile& file) {
    std::vector<InputFile> candidates;
    std::error_code error;
    if (file.path() == file.location()) {
        // SQLite keeps the log beside the target of a symbolic link.
        candidates.emplace_back(fs::weakly_canonical(file.path(), error).concat("-wal"));
    } else {
        candidates = file.siblings();
        std::erase_if(candidates, [&](const InputFile& other) { return other.fileName() != file.fileName() + "-wal"; });
    }
    return candidates.empty() || candidates.front().size() == 0 ? std::nullopt : std::optional(candidates.front());
}

bool isTruncatedLog(const InputFile& log) {
    constexpr std::size_t headerSize = 32;
    constexpr std::size_t pageSizeOffset = 8;
    constexpr std::size_t frameHeaderSize = 24;
    const std::string header = log.head(headerSize).value_or("");
    return header.size() < headerSize ||
           (log.size() - headerSize) % (qFromBigEndian<quint32>(&header[pageSizeOffset]) + frameHeaderSize) != 0;
}

Result<fs::path> copyDatabaseWithLog(const InputFile& file, const InputFile& log, const fs::path& directory) {
    RETURN_IF_FAILED(copyFile(file, directory / "copy.db"));
    RETURN_IF_FAILED(copyFile(log, directory / "copy.db-wal"));
    return directory / "copy.db";
}

} // namespace npuscope
