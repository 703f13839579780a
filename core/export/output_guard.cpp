#include "core/export/output_guard.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/importers/common/own_output.h"
#include "core/importers/importer.h"
#include "core/importers/msprof/capture_layout.h"
#include "core/io/atomic_write.h"

namespace npuscope {
namespace {

namespace fs = std::filesystem;

/// Users write these formats, and saving over one is how they edit it.
bool isEditableFormat(std::string_view format) {
    return format == "kernel-csv" || format == "fusion-switch";
}

bool isInCapture(const fs::path& file, const Document& document) {
    const fs::path directory = file.parent_path();
    if (msprof::captureOf(directory, {}) || msprof::rawCaptureOf(directory))
        return true;
    return std::ranges::any_of(document.paths, [&](const fs::path& opened) {
        std::error_code error;
        const fs::path top = fs::canonical(opened, error);
        return !error && std::ranges::mismatch(top, directory).in1 == top.end();
    });
}

bool isCaptureFile(const fs::path& path, const Document& document) {
    const InputFile file(path);
    const std::string head = file.head(16 << 10).value_or("");
    if (file.size() == 0 || startsExportedTrace(head))
        return false;
    if (const Importer* importer = detectFormat(file))
        return !isEditableFormat(importer->format);
    // Profilers write no pictures, so one in a capture is an earlier export.
    constexpr std::array<std::string_view, 6> pictureExtensions{".PNG", ".SVG", ".PDF", ".HTML", ".HTM", ".DOT"};
    if (startsOwnOutput(head) || std::ranges::contains(pictureExtensions, upperCased(path.extension().string())))
        return false;
    return msprof::hasProfilerFileName(file.fileName()) || isInCapture(path, document);
}

} // namespace

Result<> refuseUnsafeOutput(const fs::path& output, const Document& document) {
    RETURN_IF_FAILED(refuseIfInput(output, document.filesRead()));
    std::error_code error;
    if (const fs::path target = fs::canonical(output, error); !error && isCaptureFile(target, document))
        return fail(Tr::translate("this file belongs to a capture, and would be lost; choose another name"),
                    output.string());
    return {};
}

} // namespace npuscope
