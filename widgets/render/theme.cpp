#include "widgets/render/theme.h"

#include <QFontInfo>
#include <QGuiApplication>

namespace npuscope {
namespace {

QPalette paletteOf(QColor window, QColor base, QColor text, QColor highlight) {
    QPalette palette(window, window);
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::AlternateBase, mixed(base.rgb(), text.rgb(), 9));
    palette.setColor(QPalette::ToolTipBase, base);
    palette.setColor(QPalette::Highlight, highlight);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, mixed(highlight.rgb(), text.rgb(), 60));
    palette.setColor(QPalette::PlaceholderText, mixed(base.rgb(), text.rgb(), 130));
    for (const auto role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, mixed(window.rgb(), text.rgb(), 100));
    }
    return palette;
}

} // namespace

Theme Theme::of(const QPalette& palette, const QFont& font) {
    const QRgb base = palette.color(QPalette::Active, QPalette::Base).rgb();
    const QRgb text = palette.color(QPalette::Active, QPalette::Text).rgb();
    const bool isDark = qGray(base) < qGray(text);
    Theme theme{.background = base,
                .panel = mixed(base, text, 11),
                .line = mixed(base, text, 30),
                .gap = mixed(base, text, 44),
                .text = text,
                .faintText = mixed(base, text, 160),
                .accent = isDark ? 0x6cb2ff : 0x1560bd,
                .marker = isDark ? 0xf0b040 : 0xb86a00,
                .alarm = isDark ? 0xff7b72 : 0xc62828,
                .font = font};
    theme.font.setPixelSize(std::max(11, QFontInfo(font).pixelSize() - 1));
    return theme;
}

Theme Theme::current() {
    return of(QGuiApplication::palette(), QGuiApplication::font());
}

QPalette lightPalette() {
    return paletteOf(0xf2f3f5, 0xffffff, 0x1c1f24, 0x2f74c9);
}

QPalette darkPalette() {
    return paletteOf(0x2b2e33, 0x1c1e22, 0xe2e4e8, 0x3b78c4);
}

} // namespace npuscope
