#pragma once

#include <QColor>
#include <QFont>
#include <QPalette>

namespace npuscope {

/// The colours and font of what we paint ourselves, all drawn from a palette.
struct Theme {
    QColor background;
    /// Behind headers and rulers.
    QColor panel;
    QColor line;
    QColor gap;
    QColor text;
    QColor faintText;
    QColor accent;
    QColor marker;
    QColor alarm;
    /// Sized in pixels.
    QFont font;

    static Theme of(const QPalette& palette, const QFont& font);
    /// That of the application.
    static Theme current();

    int lineHeight() const { return font.pixelSize() + 3; }
};

QPalette lightPalette();
QPalette darkPalette();

/// `share` of the way from one colour to another, in 256ths.
constexpr QRgb mixed(QRgb from, QRgb to, unsigned share) {
    const auto mix = [&](QRgb mask) { return (((from & mask) * (256 - share) + (to & mask) * share) >> 8) & mask; };
    return 0xff000000 | mix(0xff00ff) | mix(0x00ff00);
}

/// Near black or white, whichever reads better.
constexpr QRgb textColourOn(QRgb background) {
    return qGray(background) > 118 ? 0xff16181d : 0xfff5f5f5;
}

} // namespace npuscope
