#include "core/importers/ge/fusion_importers.h"

#include "core/base/translation.h"
#include "core/compute_graph/fusion/fusion_switches.h"

#include <QRegularExpression>

namespace npuscope::ge {
namespace {

bool isResult(const FileHead& head) {
    if (trimmed(head.bytes) == "null")
        return true;
    for (const std::string_view brackets : {"{", "[{"})
        for (const std::string_view key : {"graph_fusion", "ub_fusion", "session_and_graph_id"})
            if (head.json.has(brackets, key))
                return true;
    return head.json.root() == '{' && head.bytes.find("\"session_and_graph_id_") == head.bytes.find('"') &&
           head.bytes.contains('"');
}

bool isSwitchFile(const FileHead& head) {
    if (head.json.root() != 0)
        return head.json.has("{", "Switch") || (head.json.has("{", "Priority") && head.json.has("{{", "GraphFusion"));
    static const QRegularExpression firstLine(R"(\A(?:\xef\xbb\xbf)?\s*\w+[ \t]*:[ \t]*(?i:on|off)[ \t\r]*(?:\n|\z))");
    // One that is mistyped is taken too, so that the error can name the line.
    static const QRegularExpression earlyPass(
        R"(\A(?:[^\n]{0,200}\n){0,5}?\W{0,5}\w+(?:Pass|Fusion)[ \t"]*[:=][ \t"]*(?i:on|off)\b)");
    const QString text = QString::fromLatin1(std::string_view(head.bytes).substr(0, 2000));
    return firstLine.match(text).hasMatch() || earlyPass.match(text).hasMatch();
}

Result<> readResult(const InputFile& file, ImportContext& import, Diagnostics& diagnostics) {
    const auto earlier = import.annexes.find<FusionResults>();
    const auto results = std::make_shared<FusionResults>(earlier ? *earlier : FusionResults());
    RETURN_IF_FAILED(file.readAll().and_then([&](const std::string& text) { return results->add(text, diagnostics); }));
    import.annexes.put(results);
    return {};
}

Result<> readSwitchFile(const InputFile& file, ImportContext& import, Diagnostics& diagnostics) {
    if (import.annexes.find<FusionSwitches>()) {
        diagnostics.warn(Tr::translate("it was not used, since another switch file is open"));
        return {};
    }
    return file.readAll()
        .and_then([&](const std::string& text) { return FusionSwitches::parse(text, diagnostics); })
        .transform([&](FusionSwitches switches) {
            import.annexes.put(std::make_shared<FusionSwitches>(std::move(switches)));
        });
}

} // namespace

std::vector<Importer> fusionImporters() {
    return {{"fusion-result", "fusion_result.json", isResult, readResult, SourcePriority::Report},
            {"fusion-switch", Tr::markForTranslation("fusion switch files"), isSwitchFile, readSwitchFile,
             SourcePriority::Report}};
}

} // namespace npuscope::ge
