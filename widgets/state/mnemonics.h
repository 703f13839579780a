#pragma once

#include <QRegularExpression>
#include <QString>

namespace npuscope {

/// What the title of a menu item or a button reads as: "File" for "&File", and "文件" for "文件(&F)".
inline QString withoutMnemonic(QString title) {
    static const QRegularExpression mark(QStringLiteral(R"(\(&\w\)|&(.))"));
    return title.replace(mark, QStringLiteral("\\1"));
}

} // namespace npuscope
