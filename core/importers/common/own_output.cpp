#include "core/importers/common/own_output.h"

#include <QRegularExpression>

namespace npuscope {

bool startsWorkspace(std::string_view head) {
    return head.substr(0, 128).contains("\"npuscope-workspace\"");
}

bool startsExportedTrace(std::string_view head) {
    return head.substr(0, 128).contains("\"npuscope_clock\"");
}

bool startsInfoOutput(std::string_view head) {
    return head.starts_with("{\n  \"sources\": [\n    {\n      \"path\": ");
}

bool startsOwnOutput(std::string_view head) {
    // A stored format, a JSON table, the tasks table with its attribute columns, or a CSV header of snake_case keys.
    static const QRegularExpression pattern(R"re(\A(?:\{\s*"format": "npuscope-|\[\n(?:\]|\{"[a-z0-9_]+":))re"
                                            R"re(|name,lane,start_ns,|[a-z0-9_]+(?:,[a-z0-9_]+)+\n))re");
    return startsExportedTrace(head) || startsInfoOutput(head) || pattern.match(QString::fromUtf8(head)).hasMatch();
}

} // namespace npuscope
