#include "widgets/render/glyph_atlas.h"

#include "widgets/render/theme.h"

#include <QFontMetrics>
#include <QImage>
#include <QPainter>

#include <map>

namespace npuscope {
namespace {

bool continuesCharacter(char byte) {
    return (byte & 0xc0) == 0x80;
}

} // namespace

GlyphAtlas& GlyphAtlas::of(const QFont& font) {
    // Atlases hold no QFont, since that must not outlive the application, as the main thread's atlases do.
    thread_local std::map<QString, GlyphAtlas> atlases;
    return atlases.try_emplace(font.toString(), font).first->second;
}

GlyphAtlas::GlyphAtlas(const QFont& font)
    : m_font(font.toString()), m_ascent(QFontMetrics(font).ascent()), m_height(QFontMetrics(font).height()) {}

int GlyphAtlas::widthOf(std::string_view text, int limit) {
    int width = 0;
    while (!text.empty() && width <= limit)
        width += takeGlyph(text).advance;
    return width;
}

GlyphAtlas::Fit GlyphAtlas::fit(std::string_view text, int width) {
    if (const int whole = widthOf(text, width); whole <= width)
        return {.head = text, .width = whole};
    // Kernel names tend to share their beginnings, so the end gets the larger part.
    int used = widthOf(ellipsis);
    std::string_view middle = text;
    for (std::string_view rest = middle; !rest.empty(); middle = rest) {
        const int advance = takeGlyph(rest).advance;
        if (used + advance > 2 * width / 5 + widthOf(ellipsis) / 2)
            break;
        used += advance;
    }
    const std::string_view head = text.substr(0, text.size() - middle.size());
    std::size_t tailStart = middle.size();
    while (tailStart > 0) {
        std::size_t start = tailStart - 1;
        while (start > 0 && continuesCharacter(middle[start]))
            --start;
        const int advance = widthOf(middle.substr(start, tailStart - start));
        if (used + advance > width)
            break;
        used += advance;
        tailStart = start;
    }
    return used > width ? Fit{} : Fit{head, middle.substr(tailStart), true, used};
}

void GlyphAtlas::draw(const Target& target, QPoint topLeft, const Fit& fit, QRgb colour) {
    for (std::string_view text : {fit.head, fit.isElided ? ellipsis : std::string_view(), fit.tail}) {
        while (!text.empty()) {
            const Glyph& glyph = takeGlyph(text);
            const QRect box = glyph.box.translated(topLeft);
            const int left = std::max(box.left(), target.clip.left());
            const int width = std::min(box.right(), target.clip.right()) - left + 1;
            const int bottom = std::min(box.bottom(), target.clip.bottom());
            for (int y = std::max(box.top(), target.clip.top()); y <= bottom && width > 0; ++y) {
                const std::uint8_t* const coverage =
                    &glyph.coverage[(y - box.top()) * box.width() + (left - box.left())];
                QRgb* const pixels = target.pixels + y * target.stride + left;
                for (int x = 0; x < width; ++x)
                    pixels[x] = mixed(pixels[x], colour, coverage[x] + (coverage[x] >> 7));
            }
            topLeft.rx() += glyph.advance;
        }
    }
}

const GlyphAtlas::Glyph& GlyphAtlas::takeRareGlyph(std::string_view& text) {
    const auto byte = static_cast<unsigned char>(text.front());
    const bool isAscii = byte < m_ascii.size();
    std::size_t length = 1;
    while (!isAscii && length < std::min<std::size_t>(text.size(), 4) && continuesCharacter(text[length]))
        ++length;
    const std::string_view character = text.substr(0, length);
    text.remove_prefix(length);
    Glyph& glyph = isAscii ? m_ascii[byte] : m_others[std::string(character)];
    if (glyph.advance < 0)
        glyph = render(byte < ' ' ? " " : character);
    return glyph;
}

GlyphAtlas::Glyph GlyphAtlas::render(std::string_view character) const {
    QFont font;
    font.fromString(m_font);
    font.setHintingPreference(QFont::PreferFullHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    const QString text = QString::fromUtf8(character);
    Glyph glyph{QFontMetrics(font).horizontalAdvance(text)};

    const int margin = m_height / 2;
    QImage image(glyph.advance + 2 * margin, m_height + 2 * margin, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setFont(font);
    painter.drawText(margin, margin + m_ascent, text);
    painter.end();

    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            if (qAlpha(image.pixel(x, y)) > 0)
                glyph.box |= QRect(x, y, 1, 1);
    for (int y = glyph.box.top(); y <= glyph.box.bottom(); ++y)
        for (int x = glyph.box.left(); x <= glyph.box.right(); ++x)
            glyph.coverage.push_back(static_cast<std::uint8_t>(qAlpha(image.pixel(x, y))));
    glyph.box.translate(-margin, -margin);
    return glyph;
}

} // namespace npuscope
