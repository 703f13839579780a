#include "core/importers/pypto/runtime_graph.h"

#include "core/base/translation.h"
#include "core/importers/pypto/batch_reader.h"
#include "core/importers/pypto/json_fields.h"

#include <tsl/robin_map.h>

#include <format>

namespace npuscope::pypto {
namespace {

constexpr std::string_view namesKey = "callable_id_to_name";
constexpr std::string_view kernelsKey = "kernel_ids";

void parseNames(JsonWindow& window, KernelNames& names) {
    forEachField(window.root().get_object(), [&](std::string_view key, ondemand::value& map) {
        if (key != namesKey)
            return;
        forEachMember(map, [&](std::string_view idText, ondemand::value& value) {
            const Position position = positionOf(value, window);
            const auto id = parseNumber<std::int64_t>(idText);
            if (const std::string_view name = scalarText(value); id && !name.empty())
                names.byId.emplace(*id, name);
            else
                window.diagnostics().warn(Tr::translate("an entry that is not a kernel id and a name was skipped"),
                                          position);
        });
    });
}

using Kernels = std::array<std::int64_t, 3>;

struct KernelsHash {
    std::size_t operator()(const Kernels& kernels) const {
        return hashText({reinterpret_cast<const char*>(kernels.data()), sizeof kernels});
    }
};

/// Spares looking up a field that mostly repeats the record before.
struct LastText {
    std::string_view text;
    StringId id{};

    StringId intern(std::string_view next, StringPool& strings) {
        if (!sameText(std::exchange(text, next), next))
            id = strings.intern(next);
        return id;
    }
};

/// A window may start inside any of the file's arrays, so a record's own keys tell what it is.
class DepsParser {
public:
    DepsParser(JsonWindow& window, const KernelNames& names, TaskGraph& graph)
        : m_window(window), m_names(names), m_graph(graph) {}

    [[gnu::flatten]] void parseRecord(ondemand::value& record) {
        const char* const start = record.raw_json_token().data();
        Fields fields;
        forEachMember(record, [&](std::string_view key, ondemand::value& value) { readField(fields, key, value); });
        if (fields.hasFrom && fields.hasTo) {
            m_graph.dependencies.push_back(
                {{0, fields.from}, fields.to, m_source.intern(fields.source, m_graph.strings)});
        } else if (fields.hasId) {
            m_graph.nodes.push_back(fields.node);
        } else if (fields.isEdge || !fields.hasTensor) {
            m_window.diagnostics().warn(fields.isEdge
                                            ? Tr::translate(R"(an edge with no usable "pred" and "succ" was skipped)")
                                            : Tr::translate(R"(a task with no usable "task_id" was skipped)"),
                                        {m_window.offsetOf(start)});
        }
    }

private:
    struct Fields {
        std::int64_t from = 0;
        std::int64_t to = 0;
        std::string_view source;
        TaskGraph::Node node;
        bool hasId = false;
        bool hasFrom = false;
        bool hasTo = false;
        bool isEdge = false;
        bool hasTensor = false;
    };

    void readField(Fields& fields, std::string_view key, ondemand::value& value) {
        if (key == "pred") {
            fields.hasFrom = readWholeNumber(value, fields.from);
            fields.isEdge = true;
        } else if (key == "succ") {
            fields.hasTo = readWholeNumber(value, fields.to);
            fields.isEdge = true;
        } else if (key == "source") {
            fields.source = scalarText(value);
        } else if (key == "tensor_id") {
            fields.hasTensor = true;
        } else if (key == "task_id") {
            fields.hasId = readWholeNumber(value, fields.node.key.id);
        } else if (key == kernelsKey) {
            readKernels(fields.node, value);
        } else if (key == "args") {
            readArguments(fields.node, value);
        } else if (key == "scope") {
            m_graph.setDetail(fields.node, m_scopeKey, m_scope.intern(scalarText(value), m_graph.strings));
        } else if (key == "block_num") {
            if (const auto blocks = wholeNumberOf(value))
                m_graph.setDetail(fields.node, m_blocksKey, *blocks);
        }
    }

    /// The kernels of the cube core and of its two vector cores; -1 where one is not used.
    void readKernels(TaskGraph::Node& node, ondemand::value& value) {
        Kernels kernels{-1, -1, -1};
        std::size_t count = 0;
        forEachElement(value, [&](ondemand::value& element) {
            if (count < kernels.size())
                kernels[count++] = wholeNumberOf(element).value_or(-1);
        });
        auto known = m_kernelSets.find(kernels);
        if (known == m_kernelSets.end())
            known = m_kernelSets.emplace(kernels, describeKernels(kernels[0], kernels[1], kernels[2])).first;
        const KernelSet& set = known->second;
        node.name = set.name;
        node.vectorName = set.vectorName;
        node.core = set.core;
        m_graph.setDetail(node, m_kernelsKey, set.text);
    }

    struct KernelSet {
        StringId text{};
        StringId name{};
        StringId vectorName{};
        LaneKind core = LaneKind::Other;
    };

    [[gnu::noinline]] KernelSet describeKernels(std::int64_t cube, std::int64_t first, std::int64_t second) {
        KernelSet set{m_graph.strings.intern(std::format("[{},{},{}]", cube, first, second))};
        if (const std::int64_t vector = std::max(first, second); vector >= 0) {
            // A record does not say which of the two vector cores it is, so different kernels are both named.
            const bool areTwo = first >= 0 && second >= 0 && first != second;
            set.name = set.vectorName =
                m_graph.strings.intern(areTwo ? m_names(first) + " or " + m_names(second) : m_names(vector));
            set.core = LaneKind::Vector;
        }
        if (cube >= 0) {
            set.name = m_graph.strings.intern(m_names(cube));
            set.core = set.core == LaneKind::Vector ? LaneKind::MixedCore : LaneKind::Cube;
        }
        return set;
    }

    /// "INPUT BFLOAT16[16,128]; OUTPUT FLOAT32[16]"
    void readArguments(TaskGraph::Node& node, ondemand::value& arguments) {
        m_text.clear();
        forEachElement(arguments, [&](ondemand::value& argument) {
            std::string_view role;
            std::string_view dataType;
            m_shape.clear();
            forEachMember(argument, [&](std::string_view key, ondemand::value& value) {
                if (key == "type")
                    role = scalarText(value);
                else if (key == "dtype")
                    dataType = scalarText(value);
                else if (key == "shape")
                    appendList(m_shape, value);
            });
            if (!m_text.empty())
                m_text += "; ";
            m_text += role;
            if (!role.empty() && !(dataType.empty() && m_shape.empty()))
                m_text += ' ';
            m_text.append(dataType).append(m_shape);
        });
        m_graph.setDetail(node, m_argumentsKey, m_graph.strings.intern(m_text));
    }

    JsonWindow& m_window;
    const KernelNames& m_names;
    TaskGraph& m_graph;
    StringId m_scopeKey = m_graph.strings.intern("scope");
    StringId m_blocksKey = m_graph.strings.intern("block_num");
    StringId m_kernelsKey = m_graph.strings.intern(kernelsKey);
    StringId m_argumentsKey = m_graph.strings.intern("args");
    LastText m_scope;
    LastText m_source;
    tsl::robin_map<Kernels, KernelSet, KernelsHash> m_kernelSets;
    std::string m_text;
    std::string m_shape;
};

bool recognisesNameMap(const FileHead& head) {
    return head.json.has("{", namesKey);
}

/// The edges come last, and are often beyond the head.
bool recognisesDeps(const FileHead& head) {
    const JsonOutline& json = head.json;
    const bool listsTasks = json.has("{", "tasks") && (json.has("{[{", "task_id") || json.has("{", "edges"));
    return (listsTasks && !json.has("{[{", "start_time_us")) || json.has("{[{", "succ") ||
           json.has("{[{", "buffer_numel");
}

} // namespace

std::string KernelNames::operator()(std::int64_t id) const {
    const auto found = byId.find(id);
    return found == byId.end() ? std::format("kernel {}", id) : found->second;
}

Importer nameMapImporter() {
    return {"pypto-name-map", Tr::markForTranslation("its name_map*.json"), recognisesNameMap, nullptr};
}

Result<KernelNames> readNameMap(const InputFile& file, const ImportContext& import, Diagnostics& diagnostics) {
    // It has no array of records, and so is read as one window.
    return readInParts<KernelNames>(file, {"{[", {namesKey}}, parseNames, import, diagnostics);
}

Importer depsImporter() {
    return {"pypto-deps", Tr::markForTranslation("its deps.json"), recognisesDeps, nullptr};
}

Result<TaskGraph> readDeps(const InputFile& file, const KernelNames& names, const ImportContext& import,
                           Diagnostics& diagnostics) {
    const JsonShape shape{"{[", {"tasks", "tensors", "edges"}, {"task_id", "pred", "buffer_numel"}, true};
    const auto parse = [&](JsonWindow& window, TaskGraph& graph) {
        DepsParser parser(window, names, graph);
        forEachField(window.root().get_object(), [&](std::string_view key, ondemand::value& value) {
            if ((key.empty() || std::ranges::contains(shape.arrayKeys, key)) && firstByteOf(value) == '[')
                window.forEachRecord(value.get_array(), [&](ondemand::value& record) { parser.parseRecord(record); });
        });
    };
    return readInParts<TaskGraph>(file, shape, parse, import, diagnostics);
}

Conventions runtimeConventions() {
    return {
        .taskIdKey = "task_id",
        .subgraphKey = std::string(kernelsKey),
        .batchKey = "run",
        .edgeAdvice = Tr::translate(
            "Runtime records have no dependencies. Put the graph's deps.json beside them, or drop the files "
            "together."),
        .priceAdvice =
            Tr::translate("Runtime records have no instructions. Open a kernel's instructions.csv to price it."),
        .launchKeys = {"run"},
        .shapeKey = "args",
    };
}

} // namespace npuscope::pypto
