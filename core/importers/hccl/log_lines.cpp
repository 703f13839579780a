#include "core/importers/hccl/log_lines.h"

#include "core/base/text.h"
#include "core/base/translation.h"

#include <QStringDecoder>

namespace npuscope::hccl {
namespace {

constexpr std::size_t chunkBytes = 256 << 10;
/// A longer line is no task's, and is read in pieces.
constexpr std::size_t longestLine = 16 << 20;

/// PowerShell saves a program's output as UTF-16.
std::optional<QStringDecoder> decoderFor(std::string_view head) {
    const auto encoding = QStringConverter::encodingForData(QByteArrayView(head.data(), std::ssize(head)));
    if (!encoding)
        return std::nullopt;
    return std::optional<QStringDecoder>(std::in_place, *encoding);
}

std::string decoded(QStringDecoder& decoder, std::string_view bytes) {
    return QString(decoder(QByteArrayView(bytes.data(), std::ssize(bytes)))).toStdString();
}

std::string withoutEscapes(std::string_view line) {
    std::string plain;
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (!line.substr(at).starts_with("\x1b[")) {
            plain += line[at];
            continue;
        }
        for (at += 2; at < line.size() && line[at] < '@';)
            ++at;
    }
    return plain;
}

} // namespace

std::string decodedText(std::string_view bytes) {
    auto decoder = decoderFor(bytes);
    return decoder ? decoded(*decoder, bytes) : std::string(bytes);
}

Result<> readLogLines(const InputFile& file, const std::function<Result<>(std::string_view, std::uint32_t)>& visit,
                      Diagnostics& diagnostics, const JobContext& job) {
    const auto source = file.open();
    RETURN_IF_FAILED(source);
    std::string chunk(chunkBytes, '\0');
    std::string pending;
    std::optional<QStringDecoder> decoder;
    std::uint32_t number = 1;
    for (bool isFirst = true, isLast = false; !isLast; isFirst = false) {
        if (job.isCancelled())
            return cancelled();
        const auto size = (*source)->read(chunk);
        RETURN_IF_FAILED(size);
        isLast = *size < chunk.size();
        const std::string_view bytes = std::string_view(chunk).substr(0, *size);
        if (isFirst)
            decoder = decoderFor(bytes);
        pending += decoder ? std::string_view(decoded(*decoder, bytes)) : bytes;

        std::string_view rest = pending;
        const char separator = bytes.contains('\n') || number > 1 ? '\n' : '\r';
        while (!rest.empty()) {
            const std::size_t end = std::min(rest.find(separator), rest.size());
            if (end == rest.size() && !isLast && end < longestLine)
                break;
            const std::string_view line = trimmed(rest.substr(0, end));
            if (!line.empty())
                if (const Result<> outcome =
                        visit(line.contains('\x1b') ? trimmed(withoutEscapes(line)) : line, number);
                    !outcome)
                    return fail(outcome.error().message, {}, {.line = number});
            number += end < rest.size() && separator == '\n' ? 1 : 0;
            rest.remove_prefix(std::min(end + 1, rest.size()));
        }
        pending.erase(0, pending.size() - rest.size());
        job.report((*source)->progress());
    }
    if ((*source)->wasCutShort())
        diagnostics.reportDataLoss(Tr::translate("the compressed file is cut short; all before the cut was read"),
                                   {.line = number});
    return {};
}

} // namespace npuscope::hccl
