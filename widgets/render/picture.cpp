#include "widgets/render/picture.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/io/atomic_write.h"

#include <QBuffer>
#include <QImageWriter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace npuscope {
namespace {

constexpr int shortestSide = 100;
/// Qt's painter goes no further.
constexpr int longestSide = 32'000;
constexpr double mostPixels = 400e6;
constexpr int pixelsPerInch = 96;

std::string extensionOf(const std::filesystem::path& path) {
    return upperCased(path.extension().string());
}

Result<QSize> sizeOf(const Picture& picture, const PictureOptions& options) {
    for (const auto side : {options.width, options.height})
        if (side && (*side < shortestSide || *side > longestSide))
            return fail(Tr::translate("a picture's width and height must be from {} to {}", shortestSide, longestSide));
    const QSize natural =
        picture.naturalSize(options.theme, options.width).boundedTo({longestNaturalSide, longestNaturalSide});
    return QSize(options.width.value_or(natural.width()), options.height.value_or(natural.height()));
}

void paintOn(auto& device, const Picture& picture, const Theme& theme, QSize size) {
    Canvas canvas(device, theme);
    canvas.fill(QRectF({}, size), theme.background);
    picture.paint(canvas, size);
}

QByteArray vectorBytes(const Picture& picture, const Theme& theme, QSize size, bool asSvg) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (asSvg) {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setSize(size);
        svg.setViewBox(QRect({}, size));
        svg.setResolution(pixelsPerInch);
        svg.setTitle(QStringLiteral("npuscope"));
        svg.setDescription({});
        paintOn(svg, picture, theme, size);
    } else {
        QPdfWriter pdf(&buffer);
        pdf.setCreator(QStringLiteral("npuscope"));
        pdf.setResolution(pixelsPerInch);
        pdf.setPageSize(QPageSize(QSizeF(size) / pixelsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        paintOn(pdf, picture, theme, size);
    }
    return buffer.data();
}

} // namespace

Result<QImage> renderPicture(const Picture& picture, const PictureOptions& options) {
    const auto size = sizeOf(picture, options);
    RETURN_IF_FAILED(size);
    if (std::isnan(options.scale) || options.scale < 0.25 || options.scale > 16)
        return fail(Tr::translate("a picture's scale must be from 0.25 to 16"));
    const QSize pixels = *size * options.scale;
    if (std::max(pixels.width(), pixels.height()) > longestSide || 1.0 * pixels.width() * pixels.height() > mostPixels)
        return fail(Tr::translate("{} by {} pixels is past the limit of {} on a side and {:.0f} million in all; lower "
                                  "the size or scale, or use SVG",
                                  pixels.width(), pixels.height(), longestSide, mostPixels / 1e6));
    QImage image(pixels, QImage::Format_RGB32);
    if (image.isNull())
        return fail(Tr::translate("there is not enough memory for a picture of that size"));
    image.setDevicePixelRatio(options.scale);
    paintOn(image, picture, options.theme, *size);
    return image;
}

bool isPicturePath(const std::filesystem::path& path) {
    const std::string extension = extensionOf(path);
    return extension == ".PNG" || extension == ".SVG" || extension == ".PDF";
}

Result<> savePicture(const Picture& picture, const PictureOptions& options, const std::filesystem::path& path) {
    if (extensionOf(path) != ".PNG")
        return sizeOf(picture, options).and_then([&](QSize size) {
            const QByteArray bytes = vectorBytes(picture, options.theme, size, extensionOf(path) == ".SVG");
            return writeAtomically(path, std::string_view(bytes.constData(), bytes.size()));
        });
    const auto image = renderPicture(picture, options);
    RETURN_IF_FAILED(image);
    // Light compression takes a third of the time, for a somewhat larger file.
    constexpr int lightCompression = 80;
    // Where a write fails, libpng prints to the terminal and Qt leaks, so they write to memory.
    QBuffer png;
    QImageWriter writer(&png, "png");
    writer.setQuality(lightCompression);
    if (!writer.write(*image))
        return fail(writer.errorString().toStdString(), path.string());
    return writeAtomically(path, std::string_view(png.data().constData(), png.data().size()));
}

Picture pictureOf(const QImage& image) {
    return {[image](const Theme&, std::optional<int> width) {
                const QSize size = image.deviceIndependentSize().toSize();
                return width ? size.scaled(*width, longestNaturalSide, Qt::KeepAspectRatio) : size;
            },
            [image](Canvas& canvas, QSize size) {
                canvas.painter().setRenderHint(QPainter::SmoothPixmapTransform);
                canvas.painter().drawImage(QRect({}, image.size().scaled(size, Qt::KeepAspectRatio)), image);
            }};
}

} // namespace npuscope
