#include "core/importers/ge/graph_importers.h"

#include "core/base/translation.h"
#include "core/importers/ge/graph_readers.h"

#include <QRegularExpression>

namespace npuscope::ge {
namespace {

bool matches(const FileHead& head, const QRegularExpression& pattern) {
    return head.json.root() == 0 && pattern.match(QString::fromLatin1(head.bytes)).hasMatch();
}

/// A byte order mark, blank lines and comments.
constexpr QLatin1StringView opening(R"(\A(?:\xef\xbb\xbf)?(?:\s|#[^\n]*+)*+)");

bool isProtoText(const FileHead& head) {
    if (!head.bytes.contains("graph"))
        return false;
    static const QRegularExpression pattern(
        opening +
        R"((?=(?:name|version|custom_version|attr|graph)\s*[:{])(?s:.*?)\bgraph[\s:]*\{(?s:.*?)\bop[\s:]*\{)");
    return matches(head, pattern);
}

bool isOnnxText(const FileHead& head) {
    if (!head.bytes.contains("\"ge:") && !head.bytes.contains("\"GE\""))
        return false;
    static const QRegularExpression pattern(
        opening +
        R"((?=(?:ir_version|producer_name|graph)\s*[:{])(?s:.*?)(?:op_type\s*:\s*"ge:|producer_name\s*:\s*"GE"))");
    return matches(head, pattern);
}

bool isAtcJson(const FileHead& head) {
    return head.json.has("{", "graph") && head.json.has("{[{", "op");
}

bool isAclGraph(const FileHead& head) {
    const std::size_t key = head.json.has("[{", "pid") ? head.bytes.find("\"pid\"") : std::string::npos;
    if (key == std::string::npos)
        return false;
    const std::string_view rest = std::string_view(head.bytes).substr(key);
    return trimmed(rest.substr(0, rest.find_first_of(",}"))).ends_with("aclGraph\"");
}

struct Format {
    std::string_view name;
    std::string_view description;
    bool (*recognises)(const FileHead& head);
    Result<> (*read)(const InputFile& file, GraphBuilder& builder, const JobContext& job);
};

/// Where a dump has a stage in two forms, the earlier here holds more.
constexpr auto formats = std::to_array<Format>({
    {"om", Tr::markForTranslation("offline models (.om)"),
     [](const FileHead& head) { return head.bytes.starts_with("IMOD"); }, readOm},
    {"ge-proto", Tr::markForTranslation("ge_proto dumps"), isProtoText, readProtoText},
    {"ge-onnx", Tr::markForTranslation("ge_onnx dumps"), isOnnxText, readOnnxText},
    {"atc-json", Tr::markForTranslation("ATC's JSON of a model"), isAtcJson, readAtcJson},
    {"air", Tr::markForTranslation("saved graphs (.air)"),
     [](const FileHead& head) { return looksLikeAir(head.bytes); }, readAir},
    {"acl-graph", Tr::markForTranslation("ACL graph dumps"), isAclGraph, readAclGraph},
});

} // namespace

std::vector<Importer> graphImporters() {
    return {std::from_range, formats | std::views::transform([](const Format& format) {
                                 return Importer{format.name, format.description, format.recognises, nullptr,
                                                 SourcePriority::Graph};
                             })};
}

Result<CompiledGraph> readGraph(const InputFile& file, std::string_view format, TraceBuilder& records,
                                Diagnostics& diagnostics, const JobContext& job) {
    GraphBuilder builder(records, diagnostics);
    RETURN_IF_FAILED(std::ranges::find(formats, format, &Format::name)->read(file, builder, job));
    if (builder.nodeCount() == 0)
        return nothingToShow(Tr::translate("it holds no node"), diagnostics);
    const std::string stage = StageName::parse(file.fileName()).value_or({}).stage;
    CompiledGraph graph = std::move(builder).finish(stage);
    if (graph.name.empty())
        graph.name = file.fileName();
    return graph;
}

std::optional<StageName> StageName::parse(std::string_view fileName) {
    static const QRegularExpression pattern(R"(ge_(?:proto|onnx)_(?:(\d+)_)?(?:graph_(\d+)_)?([^.]+))");
    const auto match = pattern.match(QString::fromUtf8(fileName));
    if (!match.hasMatch())
        return std::nullopt;
    return StageName{match.captured(1).toLongLong(), match.captured(2).toStdString(), match.captured(3).toStdString()};
}

} // namespace npuscope::ge
