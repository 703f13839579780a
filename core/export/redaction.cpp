#include "core/export/redaction.h"

#include "core/base/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <cctype>

namespace npuscope {
namespace {

/// Every label and cell passes through here, so most text must be cleared without a regular expression.
bool mayContainPath(std::string_view text) {
    for (std::size_t index = 0; index + 1 < text.size(); ++index)
        if (text[index] == '\\' || (text[index] == '/' && text[index + 1] != ' ' &&
                                    (index == 0 || !std::isalnum(static_cast<unsigned char>(text[index - 1])))))
            return true;
    return false;
}

bool mayContainAddress(std::string_view text) {
    return std::ranges::count(text, '.') >= 3 ||
           (text.contains(':') && text.find_first_of("%[") != std::string_view::npos);
}

void redactPaths(QString& text) {
    // Possessive quantifiers keep the time linear in the length of `text`.
    static const QString start = R"((?:(?<![\w/\\.~)\]}>])(?:file://|~\w*+|\.\.?|[A-Za-z]:)?(?!(?<=\w:)//)[/\\]++))";
    static const QString character = R"([^/\\\s"',;:()\[\]<>|])";
    static const QString directory = QString(R"((?:%1++(?: (?![.~])%1++){0,4}+[/\\]++))").arg(character);
    static const QString extension =
        R"(\.(?:py[cxi]?|ipynb|c|cc|cce|cpp|cu|cuh|h|hpp|o|so|sh|json|csv|db|txt|log|bin|om|air|onnx)"
        R"(|pb|pbtxt|pt|pth|ckpt|safetensors|npy|npz|pkl|ya?ml|cfg|ini|zip|tar|gz|zst)(?![\w/\\]))";
    static const QRegularExpression package(start + directory + R"({0,64}?(?:site|dist)-packages[/\\]++)");
    static const QRegularExpression file(start + directory + "{1,64}+(?=" + character + "+?(?:" + extension +
                                         R"(|\(\d++\): )))");
    // Without an extension, only its root tells a path from the name of a graph's node.
    static const QRegularExpression other(
        R"((?<![\w/\\.~)\]}>])(?:(?:file://)?/(?:home|Users|root|mnt|media|data|nfs|nas|scratch|work|workspace|tmp|var)"
        R"(|opt|usr|srv|cache|lustre|gpfs|share|storage)\d*+/|~\w*+/|[A-Za-z]:[/\\](?=[\w\\])|\\\\++(?=\w++\\)))" +
        directory + "{0,64}+" + character + "*+");
    // Under any other root, the capital letter of an operator type does; a module's scope or a URL route is kept too.
    static const QRegularExpression lowerCase(
        R"((?<![\w/\\.~)\]}>:])/(?!(?:model|encoder|decoder|layers?|blocks?|api|v\d++)[/.])[\w.-]++)"
        R"((?:/[a-z0-9_.][\w.@+-]*+){1,64}+/?+(?![\w/]))");
    const QString placeholder = QStringLiteral("<path>");
    text.remove(package).remove(file).replace(other, placeholder).replace(lowerCase, placeholder);
}

void redactAddresses(QString& text) {
    static const QRegularExpression address(
        R"((?<![A-Za-z0-9.])(?:(?:25[0-5]|2[0-4]\d|1?\d?\d)\.){3}(?:25[0-5]|2[0-4]\d|1?\d?\d)(?![A-Za-z0-9]|\.\w))"
        R"(|(?<![A-Za-z0-9:])[0-9A-Fa-f]{1,4}(?::[0-9A-Fa-f]{0,4}){2,7}(?=%\w|\]:\d))");
    text.replace(address, QStringLiteral("<host>"));
}

} // namespace

std::string redactPrivateText(std::string_view text) {
    const bool checksPaths = mayContainPath(text);
    const bool checksAddresses = mayContainAddress(text);
    if (!checksPaths && !checksAddresses)
        return std::string(text);
    QString redacted = QString::fromUtf8(text);
    if (checksPaths)
        redactPaths(redacted);
    if (checksAddresses)
        redactAddresses(redacted);
    return redacted.toStdString();
}

} // namespace npuscope
