#pragma once

#include <QFont>
#include <QRect>
#include <QRgb>

#include <array>
#include <climits>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace npuscope {

/// A font's characters as ready masks. Drawing thousands of labels a frame through Qt's text layout costs ten times
/// as much, and caching whole labels fails where each is different. The price is no kerning.
class GlyphAtlas {
public:
    /// What fits of a text: all of it in `head`, or its two ends with an ellipsis between.
    struct Fit {
        std::string_view head;
        std::string_view tail;
        bool isElided = false;
        int width = 0;
    };
    /// A picture's pixels, and the part of them that may be touched.
    struct Target {
        QRgb* pixels;
        std::ptrdiff_t stride;
        QRect clip;
    };

    /// The calling thread's atlas for a font that is sized in pixels.
    static GlyphAtlas& of(const QFont& font);

    explicit GlyphAtlas(const QFont& font);

    int ascent() const { return m_ascent; }
    int height() const { return m_height; }
    /// Stops counting once it is past `limit`.
    int widthOf(std::string_view text, int limit = INT_MAX);
    Fit fit(std::string_view text, int width);
    void draw(const Target& target, QPoint topLeft, const Fit& fit, QRgb colour);

private:
    struct Glyph {
        int advance = -1;
        /// From the pen, at the top of the line.
        QRect box;
        std::vector<std::uint8_t> coverage;
    };

    /// Takes the first character off `text`.
    const Glyph& takeGlyph(std::string_view& text) {
        const auto byte = static_cast<unsigned char>(text.front());
        if (byte >= m_ascii.size() || m_ascii[byte].advance < 0) [[unlikely]]
            return takeRareGlyph(text);
        text.remove_prefix(1);
        return m_ascii[byte];
    }
    const Glyph& takeRareGlyph(std::string_view& text);
    Glyph render(std::string_view character) const;

    /// Its description.
    QString m_font;
    int m_ascent;
    int m_height;
    std::array<Glyph, 128> m_ascii;
    std::unordered_map<std::string, Glyph> m_others;
};

constexpr std::string_view ellipsis = "…";

} // namespace npuscope
