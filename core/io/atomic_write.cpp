#include "core/io/atomic_write.h"

#include "core/base/translation.h"

#include <QSaveFile>

namespace npuscope {

Result<> writeAtomically(const std::filesystem::path& path, const std::function<Result<>(QIODevice&)>& write) {
    QSaveFile file(QString::fromStdString(path.string()));
    const auto failure = [&] {
        return fail(Tr::translate("cannot be written: ") + file.errorString().toStdString(), path.string());
    };
    if (!file.open(QIODevice::WriteOnly))
        return failure();
    const Result<> written = write(file);
    if (!written && file.error() == QFileDevice::NoError)
        return written;
    // Qt 6.4 misses a write that fails while commit() flushes.
    if (!written || !file.flush() || !file.commit())
        return failure();
    return {};
}

Result<> writeAtomically(const std::filesystem::path& path, std::string_view bytes) {
    return writeAtomically(path, [bytes](QIODevice& device) { return writeBytes(device, bytes); });
}

Result<> writeBytes(QIODevice& device, std::string_view bytes) {
    if (device.write(bytes.data(), std::ssize(bytes)) != std::ssize(bytes))
        return fail(device.errorString().toStdString());
    return {};
}

Result<> refuseIfInput(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs) {
    for (const auto& input : inputs)
        if (std::error_code error; std::filesystem::equivalent(output, input, error))
            return fail(Tr::translate("it is one of the inputs, and would be lost; choose another name"),
                        output.string());
    return {};
}

} // namespace npuscope
