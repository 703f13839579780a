#pragma once

#include "core/base/result.h"
#include "widgets/render/canvas.h"

#include <filesystem>
#include <functional>

namespace npuscope {

/// Something that can be painted at any size, on any thread. Its functions own what they read.
struct Picture {
    /// The size that shows all of it, at `width` if that is given.
    std::function<QSize(const Theme& theme, std::optional<int> width)> naturalSize;
    std::function<void(Canvas& canvas, QSize size)> paint;
};

struct PictureOptions {
    /// In device-independent pixels; natural where not given.
    std::optional<int> width;
    std::optional<int> height;
    /// A PNG's pixels for each of those.
    double scale = 1;
    Theme theme = Theme::current();
};

/// No picture's natural size is larger than this on a side.
constexpr int longestNaturalSide = 16'000;

Result<QImage> renderPicture(const Picture& picture, const PictureOptions& options);

/// Whether the extension is .png, .svg or .pdf.
bool isPicturePath(const std::filesystem::path& path);

/// Writes the format that the extension names.
Result<> savePicture(const Picture& picture, const PictureOptions& options, const std::filesystem::path& path);

/// A picture of fixed pixels, such as a widget's.
Picture pictureOf(const QImage& image);

} // namespace npuscope
