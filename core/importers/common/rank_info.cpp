#include "core/importers/common/rank_info.h"

#include "core/base/text.h"
#include "core/io/database.h"
#include "core/io/json_shape.h"
#include "core/io/json_tree.h"

#include <QFile>
#include <QRegularExpression>

#include <set>

namespace npuscope {
namespace {

constexpr std::size_t maxMetadataBytes = 16 << 20;
constexpr std::string_view eventsKey = "\"traceEvents\"";

std::optional<std::int64_t> validateRank(std::optional<std::int64_t> number) {
    return number >= 0 && number <= RankInfo::maxWorldSize ? number : std::nullopt;
}

/// Writers give a number or its digits as a string.
std::optional<std::int64_t> parseRank(const Json& value) {
    if (value.is_string())
        return validateRank(parseNumber<std::int64_t>(value.get_ref<const std::string&>()));
    return value.is_number_integer() ? validateRank(value.get<std::int64_t>()) : std::nullopt;
}

/// Null if `object` is no object or lacks `key`.
const Json& getMember(const Json& object, const char* key) {
    static const Json null;
    const auto member = object.find(key);
    return member == object.end() ? null : *member;
}

/// `arguments` has "rank" and "world_size". Each of `groups` lists its members under `membersKey`.
RankInfo parseJobLayout(const Json& arguments, const Json& groups, const char* membersKey) {
    RankInfo info{parseRank(getMember(arguments, "rank")), parseRank(getMember(arguments, "world_size"))};
    if (info.worldSize > 0)
        return info;
    info.worldSize.reset();
    for (const Json& group : groups)
        for (const Json& member : getMember(group, membersKey))
            if (const auto rank = parseRank(member))
                info.worldSize = std::max(info.worldSize.value_or(0), *rank + 1);
    return info;
}

RankInfo parseTorchMetadata(const Json& metadata) {
    return parseJobLayout(getMember(metadata, "distributed_args"), getMember(metadata, "parallel_group_info"),
                          "global_ranks");
}

/// The object or string after the last `key` in `text`, which is a fragment of a JSON file. Null if there is none.
Json extractValue(std::string_view text, std::string_view key) {
    const std::size_t keyIndex = text.rfind(key);
    if (keyIndex == std::string_view::npos)
        return {};
    text = trimmed(text.substr(keyIndex + key.size()));
    if (!text.starts_with(':'))
        return {};
    text = trimmed(text.substr(1));
    std::size_t end = 0;
    for (int depth = 0; end < text.size() && (end == 0 || depth > 0);) {
        depth += int{text[end] == '{'} - int{text[end] == '}'};
        end = text[end] == '"' ? endOfJsonString(text, end) : end + 1;
    }
    return parseJsonTree(text.substr(0, end)).value_or(Json());
}

RankInfo parseKinetoKeys(std::string_view text) {
    const Json distributed = extractValue(text, "\"distributedInfo\"");
    RankInfo info = parseJobLayout(distributed, getMember(distributed, "pg_config"), "ranks");
    if (const Json host = extractValue(text, "\"host_name\""); host.is_string())
        info.hostName = host;
    return info;
}

/// At least the last `size` bytes; empty on failure.
std::string readTail(const InputFile& file, std::size_t size) {
    if (QFile plain(file.path()); file.isPlainOnDisk() && plain.open(QIODevice::ReadOnly)) {
        plain.seek(std::max<qint64>(0, plain.size() - static_cast<qint64>(size)));
        return plain.read(static_cast<qint64>(size)).toStdString();
    }
    const auto source = file.open();
    std::string previous;
    for (std::string chunk; source; std::swap(previous, chunk)) {
        chunk.resize(size);
        chunk.resize((*source)->read(chunk).value_or(0));
        if (chunk.size() < size)
            return previous + chunk;
    }
    return {};
}

} // namespace

void RankInfo::fillFrom(const RankInfo& other) {
    rank = rank ? rank : other.rank;
    worldSize = worldSize ? worldSize : other.worldSize;
    if (hostName.empty())
        hostName = other.hostName;
}

RankInfo readLeadingRankInfo(const InputFile& trace) {
    for (std::size_t size = 16 << 10;; size *= 32) {
        const std::string head = trace.head(size).value_or("");
        if (trimmed(withoutByteOrderMark(head)).starts_with('['))
            return {};
        if (head.contains(eventsKey) || head.size() < size || size >= maxMetadataBytes)
            return parseKinetoKeys(std::string_view(head).substr(0, head.find(eventsKey)));
    }
}

RankInfo readTrailingRankInfo(const InputFile& trace) {
    if (!trimmed(withoutByteOrderMark(trace.head(256).value_or(""))).starts_with('{'))
        return {};
    return parseKinetoKeys(readTail(trace, 256 << 10));
}

RankInfo readDatabaseRankInfo(const Database& database) {
    // A damaged table gives what came before the damage; the importer reports it.
    const auto visitRows = [&](std::string_view table, const std::vector<std::string_view>& columns, auto visit) {
        std::ignore = database.forEachRow(table, columns, [&](const DatabaseRow& row) -> Result<> {
            visit(row);
            return {};
        });
    };
    const auto getText = [](const DatabaseRow& row, int column) {
        return toText(row.value(column).value_or(std::string_view()));
    };
    Json metadata = Json::object();
    visitRows("META_DATA", {"name", "value"}, [&](const DatabaseRow& row) {
        if (const std::string name = getText(row, 0); name == "distributed_args" || name == "parallel_group_info")
            metadata[name] = parseJsonTree(getText(row, 1)).value_or(Json());
    });
    RankInfo info;
    visitRows("RANK_DEVICE_MAP", {"rankId"},
              [&](const DatabaseRow& row) { info.fillFrom({.rank = validateRank(row.integer(0))}); });
    visitRows("HOST_INFO", {"hostName"}, [&](const DatabaseRow& row) { info.fillFrom({.hostName = getText(row, 0)}); });
    info.fillFrom(parseTorchMetadata(metadata));
    return info;
}

RankInfo readSidecarRankInfo(std::span<const InputFile> files) {
    static const QRegularExpression statedRank(R"re("rank_id"\s*:\s*"?(\d{1,6})(?!\d))re");
    static const QRegularExpression rankSuffix(R"(^profiler_info_(\d{1,6})\.json)");
    RankInfo info;
    std::set<std::int64_t> ranks;
    for (const InputFile& file : files) {
        const std::string name = file.fileName();
        if (name.starts_with("profiler_metadata.json")) {
            info = parseTorchMetadata(parseJsonTree(file.head(maxMetadataBytes).value_or("")).value_or(Json()));
        } else if (name.starts_with("profiler_info")) {
            auto match = statedRank.match(QString::fromStdString(file.head(1 << 20).value_or("")));
            if (!match.hasMatch())
                match = rankSuffix.match(QString::fromStdString(name));
            if (match.hasMatch())
                ranks.insert(match.captured(1).toLongLong());
        }
    }
    if (!ranks.empty())
        info.rank = ranks.size() == 1 ? std::optional(*ranks.begin()) : std::nullopt;
    return info;
}

} // namespace npuscope
