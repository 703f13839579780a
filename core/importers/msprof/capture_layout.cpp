#include "core/importers/msprof/capture_layout.h"

#include "core/base/translation.h"

#include <QRegularExpression>

#include <algorithm>

namespace npuscope::msprof {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view torchOutput = "ASCEND_PROFILER_OUTPUT";
constexpr std::string_view torchRawData = "FRAMEWORK";

std::optional<std::int64_t> numberIn(const std::string& text, const QRegularExpression& pattern) {
    const auto match = pattern.match(QString::fromStdString(text));
    return match.hasMatch() ? std::optional<std::int64_t>(match.captured(1).toLongLong()) : std::nullopt;
}

bool isNamedLikeTorchCapture(const fs::path& folder) {
    return folder.filename().native().ends_with("_ascend_pt") || folder.filename().native().ends_with("_ascend_ms");
}

bool isMsprofCapture(const fs::path& folder) {
    return folder.filename().native().starts_with("PROF_");
}

bool isDeviceFolder(const fs::path& folder) {
    return folder.filename().native().starts_with("device_");
}

} // namespace

std::optional<fs::path> rawCaptureOf(const fs::path& folder) {
    for (fs::path at = folder; at.has_filename(); at = at.parent_path()) {
        fs::path parent = at.parent_path();
        // Other things are called "FRAMEWORK" or "host/data" too, so only a capture's own folders condemn all below.
        const bool isOwn = at == folder;
        if (at.filename() == torchRawData && (isOwn || isNamedLikeTorchCapture(parent)))
            return parent;
        const bool isInCapture = isMsprofCapture(parent.parent_path());
        if ((at.filename() == "data" || at.filename() == "sqlite") &&
            (isDeviceFolder(parent) ? isOwn || isInCapture : parent.filename() == "host" && isInCapture))
            return parent.parent_path();
    }
    return std::nullopt;
}

std::optional<fs::path> captureOf(const fs::path& folder, const std::set<fs::path>& known) {
    const auto isTorchCapture = [&](const fs::path& at) {
        return isNamedLikeTorchCapture(at) || known.contains(at / torchOutput) || known.contains(at / torchRawData);
    };
    const fs::path name = folder.filename();
    fs::path parent = folder.parent_path();
    if (name == torchOutput)
        return parent;
    if (isTorchCapture(folder))
        return folder;

    fs::path capture = folder;
    if (name == "mindstudio_profiler_output" ||
        ((name == "timeline" || name == "summary") && (isDeviceFolder(parent) || isMsprofCapture(parent))))
        capture = parent;
    else if (!isMsprofCapture(folder) && !known.contains(folder / "mindstudio_profiler_output"))
        return std::nullopt;
    // torch_npu keeps msprof's capture inside its own.
    const fs::path above = (isDeviceFolder(capture) ? capture.parent_path() : capture).parent_path();
    return isTorchCapture(above) ? above : capture;
}

RankInfo readCaptureRankInfo(const InputFile& file, const fs::path& capture) {
    std::error_code error;
    const fs::path folder = fs::absolute(file.location(), error).lexically_normal().parent_path();
    return readSidecarRankInfo(file.neighboursIn(capture.lexically_relative(folder)));
}

bool hasTimelineName(const std::string& name) {
    static const QRegularExpression pattern(
        R"((?:^(?:trace_view|msprof(?:_slice)?(?:_\d+)+)\.json|\.pt\.trace\.json|^(?:msprof|ascend_pytorch_profiler))"
        R"((?:_\d+)*\.db|^(?:kernel_details|op_summary|task_time)(?:_\d+)*\.csv)(?:\.(?:gz|zst|xz|bz2))?$)");
    return pattern.match(QString::fromStdString(name)).hasMatch();
}

bool hasProfilerFileName(const std::string& name) {
    static const QRegularExpression pattern(
        R"(^(?:profiler_(?:info|metadata)|(?:op|api|communication)_statistic|(?:cluster_)?step_trace(?:_time)?|operator_(?:details|memory))"
        R"(|memory_record|npu_(?:module_)?mem|l2_cache|communication_group|OpBasicInfo)(?:_\d+)*\.(?:csv|json)$)");
    return hasTimelineName(name) || pattern.match(QString::fromStdString(name)).hasMatch();
}

std::optional<std::int64_t> parseIteration(const std::string& name) {
    static const QRegularExpression pattern(R"(^(?:msprof|op_summary|task_time)_\d{1,3}_\d{1,10}_(\d{1,9})(?!\d))");
    return numberIn(name, pattern);
}

std::optional<std::int64_t> rankInName(const std::string& name) {
    static const QRegularExpression pattern(R"((?:(?<![a-z])rank[-_ ]?|^ascend_pytorch_profiler_)(\d{1,6})(?!\d))",
                                            QRegularExpression::CaseInsensitiveOption);
    return numberIn(name, pattern);
}

std::optional<std::int64_t> deviceInName(const std::string& name) {
    static const QRegularExpression pattern(R"(^(?:device|msprof|op_summary|task_time)_(\d{1,3})(?:$|_\d))");
    return numberIn(name, pattern);
}

std::int64_t exportTimeInName(const std::string& name) {
    static const QRegularExpression pattern(R"(_(\d{14})\d{0,3}\b)");
    static const QRegularExpression kinetoPattern(R"(\.(\d{9,19})\.pt\.trace\.json)");
    return numberIn(name, kinetoPattern).or_else([&] { return numberIn(name, pattern); }).value_or(0);
}

std::optional<std::int64_t> sliceInName(const std::string& name) {
    static const QRegularExpression pattern(R"(^msprof(?:_\d+)*_slice_(\d{1,6})(?!\d))");
    return numberIn(name, pattern);
}

std::string exportAdvice(const fs::path& capture, bool isInArchive) {
    const std::string folder = isInArchive ? "<folder>" : capture.string();
    return Tr::translate("this capture has only raw data, and was never exported. {} run "
                         "msprof --export=on --output=\"{}\", or for torch_npu call "
                         "torch_npu.profiler.profiler.analyse(\"{}\")",
                         isInArchive ? Tr::translate("Unpack it, and on a machine with CANN")
                                     : Tr::translate("On a machine with CANN"),
                         folder, folder);
}

} // namespace npuscope::msprof
