#include "core/importers/instructions/visualize_data.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/cost_model/chip_model_file.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QtEndian>

#include <cmath>

namespace npuscope::instructions {
namespace {

enum class BlockType : std::uint8_t { Source = 1, Trace = 2, BasicInfo = 5, MemoryMap = 8, MemoryTables = 9 };

struct BlockHeader {
    static constexpr std::size_t size = 12;
    /// Before the text of a source file, and not counted in its length.
    static constexpr std::size_t pathBytes = 4096;

    explicit BlockHeader(std::string_view bytes)
        : length(qFromLittleEndian<quint64>(bytes.data())),
          type(static_cast<BlockType>(bytes[8])),
          padding(static_cast<std::uint8_t>(bytes[9])) {}

    bool isPlausible() const { return length < std::uint64_t{1} << 40 && padding <= 3 && padding <= length; }

    std::uint64_t length;
    BlockType type;
    std::uint8_t padding;
};

/// Numbers are written as numbers or as strings.
std::optional<double> numberOf(const QJsonValue& value) {
    const auto number = value.isDouble() ? value.toDouble() : parseNumber<double>(value.toString().toStdString());
    return number && std::abs(*number) < 1e18 ? number : std::nullopt;
}

std::int64_t blockOf(const QJsonValue& value) {
    return std::llround(numberOf(value).value_or(0));
}

void set(BoardProfile::Block& core, const std::string& key, std::optional<double> value) {
    if (value)
        core.figures[key] = *value;
}

void readBasicInfo(const QJsonObject& info, BoardFacts& facts) {
    facts.launch.operatorName = info["name"].toString().toStdString();
    facts.launch.microseconds = numberOf(info["duration"]);
    facts.launch.coreType = parseOperatorCoreType(info["op_type"].toString().toStdString());
    if (const std::int64_t blockCount = blockOf(info["block_dim"]); blockCount > 0)
        facts.launch.blockCount = blockCount;
    facts.chip.name = canonicalChipName(info["soc"].toString().toStdString());
    const auto setTime = [&](const QJsonValue& block, const std::string& name, const QJsonValue& time) {
        if (const auto microseconds = numberOf(time)) {
            BoardProfile::Block& core = facts.getBlock(blockOf(block), name);
            set(core, core.ownKey("time(us)"), microseconds);
        }
    };
    for (const QJsonValue row : info["block_detail"]["row"].toArray())
        setTime(row["value"][0], row["value"][1].toString().startsWith("cube") ? "cube0" : "vector0", row["value"][2]);
    for (const QJsonValue row : info["mix_block_detail"]["row"].toArray())
        for (int column = 1; const char* name : {"cube0", "vector0", "vector1"})
            setTime(row["value"][0], name, row["value"][column++]);
}

void readMemoryMap(const QJsonObject& json, BoardFacts& facts) {
    for (const QJsonValue block : json["core_memory_map"].toArray()) {
        for (const auto& [key, name] : {std::pair("Cube", "cube0"), {"Vector", "vector0"}, {"Vector1", "vector1"}}) {
            if (!block[key].isObject())
                continue;
            BoardProfile::Block& core = facts.getBlock(blockOf(block["core_no"]), name);
            set(core, core.ownKey("total_cycles"), numberOf(block[key]["total_cycles"]));
            set(core, core.ownKey(core.isCube() ? "cube_cycles" : "vec_cycles"), numberOf(block[key]["cycle"]));
        }
    }
}

void readPipeRow(const QString& name, const QJsonValue& values, BoardProfile::Block& core) {
    if (!core.isCube() && (name == "MTE1" || name == "FIXP"))
        return;
    const std::string pipe = name == "FIXP" ? "fixpipe" : name.toLower().toStdString();
    if (name != "Scalar")
        set(core, core.ownKey(pipe + "_instructions"), numberOf(values[0]));
    set(core, core.ownKey(pipe + "_cycles"), numberOf(values[1]));
}

/// Volumes are counted in requests, whose size depends on the path.
void readVolumeRow(QString name, const QJsonValue& values, BoardProfile::Block& core) {
    static const std::map<QString, std::pair<std::string, double>> paths{
        {"UB Read GM", {"GM_to_UB_datas(KB)", 128}},
        {"UB Write GM", {"UB_to_GM_datas(KB)", 128}},
        {"L1 Read GM", {"GM_to_L1_datas(KB)", 256}},
        {"L0C Write GM", {"L0C_to_GM_datas(KB)", 128}}};
    if (const auto path = paths.find(name.replace("HBM", "GM")); path != paths.end())
        set(core, path->second.first,
            numberOf(values[0]).transform([&](double requests) { return requests * path->second.second / 1024; }));
}

void readMemoryTables(const QJsonObject& json, BoardFacts& facts) {
    for (const QJsonValue block : json["table_per_block"].toArray()) {
        for (const QJsonValue table : block["table_detail"].toArray()) {
            const QString title = table["table_name"].toString();
            const bool isOfPipes = title.startsWith("Pipe");
            const bool isOfCube = title == "Pipe Cube" || title == "L1" || title == "L0C" ||
                                  (title == "Pipe" && block["table_op_type"].toString() == "cube");
            if (!isOfPipes && !isOfCube && !title.startsWith("UB"))
                continue;
            const std::string vector = title.endsWith("Core1") ? "vector1" : "vector0";
            BoardProfile::Block& core = facts.getBlock(blockOf(block["block_id"]), isOfCube ? "cube0" : vector);
            for (const QJsonValue row : table["row"].toArray())
                isOfPipes ? readPipeRow(row["name"].toString(), row["value"], core)
                          : readVolumeRow(row["name"].toString(), row["value"], core);
        }
    }
}

/// The tables give each pipe's time, and this file its cycles.
void addPipeTimes(BoardProfile::Block& core) {
    const auto time = core.own("time(us)");
    const auto total = core.own("total_cycles");
    for (const std::string pipe : {"cube", "vec", "mte1", "mte2", "mte3", "fixpipe", "scalar"})
        if (const auto cycles = core.own(pipe + "_cycles"); cycles && time && total > 0)
            set(core, core.ownKey(pipe + "_time(us)"), std::round(*cycles / *total * *time * 1e6) / 1e6);
}

} // namespace

CoreType parseOperatorCoreType(std::string_view text) {
    const std::string type = upperCased(text);
    if (type == "VECTOR")
        return CoreType::Vector;
    if (type == "MIX")
        return CoreType::MixedCube;
    return type == "CUBE" ? CoreType::Cube : CoreType::Unknown;
}

bool startsWithBoardBlock(std::string_view head) {
    return isVisualizeData(head) && BlockHeader(head).type >= BlockType::BasicInfo &&
           BlockHeader(head).type <= BlockType::MemoryTables;
}

bool isVisualizeData(std::string_view head) {
    if (head.size() <= BlockHeader::size)
        return false;
    const BlockHeader header(head);
    const char first = head[BlockHeader::size];
    return header.isPlausible() && header.length > 0 && header.type >= BlockType::Source &&
           std::to_underlying(header.type) <= 31 &&
           (header.type == BlockType::Source ? first == '/' || head.substr(10, 2) == "ZZ" : first == '{');
}

Result<> readVisualizeData(const InputFile& file, BoardFacts& facts, Diagnostics& diagnostics) {
    static const std::map<BlockType, void (*)(const QJsonObject&, BoardFacts&)> readers{
        {BlockType::BasicInfo, readBasicInfo},
        {BlockType::MemoryMap, readMemoryMap},
        {BlockType::MemoryTables, readMemoryTables}};
    const auto bytes = file.readAll();
    RETURN_IF_FAILED(bytes);
    for (std::string_view rest = *bytes; !rest.empty();) {
        const Position position{bytes->size() - rest.size()};
        const auto header = rest.size() >= BlockHeader::size ? std::optional<BlockHeader>(rest) : std::nullopt;
        const std::size_t start =
            BlockHeader::size + (header && header->type == BlockType::Source ? BlockHeader::pathBytes : 0);
        if (!header || !header->isPlausible() || start + header->length > rest.size()) {
            diagnostics.reportDataLoss(
                Tr::translate("a block is damaged or cut short; it and the rest of the file were dropped"), position);
            break;
        }
        const std::string_view payload = rest.substr(start, header->length - header->padding);
        rest.remove_prefix(start + header->length);
        if (header->type == BlockType::Trace) {
            facts.traces.emplace_back(payload);
        } else if (const auto reader = readers.find(header->type); reader == readers.end()) {
            diagnostics.notice(Tr::translate("a block of a kind that is not shown was passed over"), position);
        } else if (const auto json =
                       QJsonDocument::fromJson(QByteArray::fromRawData(payload.data(), std::ssize(payload)));
                   json.isObject()) {
            reader->second(json.object(), facts);
        } else {
            diagnostics.reportDataLoss(Tr::translate("a block that is not valid JSON was skipped"), position);
        }
    }
    std::ranges::for_each(facts.blocks | std::views::values, addPipeTimes);
    return {};
}

} // namespace npuscope::instructions
