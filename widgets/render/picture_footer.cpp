#include "widgets/render/picture_footer.h"

#include "core/model/limitations.h"

#include <ranges>

namespace npuscope {
namespace {

constexpr qreal padding = 6;

/// Breaks at spaces. The canvas elides a line that is still too wide.
std::vector<std::string> wrapSentences(std::span<const std::string> sentences, const Theme& theme, int width) {
    std::vector<std::string> lines;
    for (const std::string& sentence : sentences) {
        lines.emplace_back();
        for (const auto range : sentence | std::views::split(' ')) {
            const std::string word(std::from_range, range);
            if (!lines.back().empty() && textWidth(theme, lines.back() + ' ' + word) > width - 2 * padding)
                lines.emplace_back();
            lines.back().append(lines.back().empty() ? "" : " ").append(word);
        }
    }
    return lines;
}

int getFooterHeight(std::size_t lineCount, const Theme& theme) {
    return qCeil(static_cast<qreal>(lineCount) * getFooterLineHeight(theme));
}

} // namespace

Picture addLimitationFooter(Picture picture, const Document& document) {
    const std::vector<std::string> sentences = describeLimitations(document);
    if (sentences.empty())
        return picture;
    return {[picture, sentences](const Theme& theme, std::optional<int> width) {
                const QSize size = picture.naturalSize(theme, width);
                return size + QSize(0, getFooterHeight(wrapSentences(sentences, theme, size.width()).size(), theme));
            },
            [picture, sentences](Canvas& canvas, QSize size) {
                const Theme& theme = canvas.theme();
                std::vector<std::string> lines = wrapSentences(sentences, theme, size.width());
                // The footer takes at most half of a small picture, and lost data comes first.
                while (lines.size() > 1 && getFooterHeight(lines.size(), theme) > size.height() / 2) {
                    lines.pop_back();
                    lines.back() += "…";
                }
                picture.paint(canvas, size - QSize(0, getFooterHeight(lines.size(), theme)));
                paintFooter(canvas, size, lines);
            }};
}

qreal getFooterLineHeight(const Theme& theme) {
    return theme.lineHeight() + 4;
}

void paintFooter(Canvas& canvas, QSize size, std::span<const std::string> lines) {
    const Theme& theme = canvas.theme();
    QRectF box(0, size.height() - getFooterHeight(lines.size(), theme), size.width(), getFooterLineHeight(theme));
    canvas.setClip(QRectF({}, size));
    for (const std::string& line : lines) {
        canvas.fill(box, mixed(theme.background.rgb(), qRgb(240, 160, 0), 56));
        canvas.text(box.adjusted(padding, 0, -padding, 0), line, theme.text.rgb());
        box.translate(0, box.height());
    }
}

} // namespace npuscope
