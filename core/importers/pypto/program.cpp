#include "core/importers/pypto/program.h"

#include "core/base/translation.h"
#include "core/importers/pypto/batch_reader.h"
#include "core/importers/pypto/json_fields.h"
#include "core/importers/pypto/program_leaf.h"
#include "core/kernel/task_kernels.h"

#include <format>

namespace npuscope::pypto {
namespace {

constexpr std::int64_t rootGraphType = 2;
constexpr std::int64_t leafGraphType = 3;

std::string dataTypeName(std::int64_t code) {
    static constexpr std::array<std::string_view, 16> names{"INT4",   "INT8",   "INT16",  "INT32", "INT64", "FP8",
                                                            "FP16",   "FP32",   "BF16",   "",      "",      "UINT8",
                                                            "UINT16", "UINT32", "UINT64", "BOOL"};
    const bool isKnown = code >= 0 && code < std::ssize(names) && !names[code].empty();
    return isKnown ? std::string(names[code]) : std::format("type {}", code);
}

void readNumbers(ondemand::value& array, std::vector<std::int64_t>& numbers) {
    forEachElement(array, [&](ondemand::value& element) {
        if (const auto number = wholeNumberOf(element))
            numbers.push_back(*number);
    });
}

/// An object with a "label", or in old files an array of strings.
std::string labelOf(ondemand::value& value) {
    std::string label;
    const auto add = [&](ondemand::value& part) {
        if (const std::string_view text = scalarText(part); !text.empty())
            label.append(label.empty() ? "" : ", ").append(text);
    };
    switch (firstByteOf(value)) {
    case '[': forEachElement(value, add); break;
    case '{':
        forEachMember(value, [&](std::string_view key, ondemand::value& field) {
            if (key == "label")
                add(field);
        });
        break;
    default: add(value);
    }
    return label;
}

class FunctionParser {
public:
    /// Returns its hash, which is empty if it has none, and the function.
    std::pair<std::string, Program::Function> parse(ondemand::value& record) && {
        std::string hash;
        forEachMember(record, [&](std::string_view key, ondemand::value& value) {
            if (key == "hash")
                hash = scalarText(value);
            else if (key == "func_magicname")
                m_function.name = scalarText(value);
            else if (key == "graphtype")
                m_graphType = wholeNumberOf(value);
            else if (key == "operations")
                forEachElement(value, [this](ondemand::value& element) { readOperation(element); });
            else if (key == "tensors")
                forEachElement(value, [this](ondemand::value& element) { readTensor(element); });
            else if (key == "rawtensors")
                forEachElement(value, [this](ondemand::value& element) { readRawTensor(element); });
            else if (key == "topo")
                readTopology(value);
        });
        m_function.isRoot = m_graphType == rootGraphType || m_function.edges;
        // Old files state no type; there a leaf is what calls nothing and has "leaf" in its name.
        if (m_graphType ? m_graphType == leafGraphType : m_function.calls.empty() && m_function.name.contains("leaf"))
            m_function.kernel = std::make_shared<Kernel>(
                kernelOfLeaf(m_operations, [this](std::int64_t magic) { return operandOf(magic); }));
        for (Program::Call& call : m_function.calls) {
            call.inputs = describe(call.reads);
            call.outputs = describe(call.writes);
        }
        return {std::move(hash), std::move(m_function)};
    }

private:
    struct Tensor {
        std::string shape;
        std::optional<std::int64_t> raw;
        std::optional<std::int64_t> memory;
    };

    void readOperation(ondemand::value& operation) {
        Program::Call call{.place = m_operationCount++};
        LeafOperation own;
        forEachMember(operation, [&](std::string_view key, ondemand::value& value) {
            if (key == "opmagic")
                call.magic = wholeNumberOf(value);
            else if (key == "opcode")
                own.opcode = scalarText(value);
            else if (key == "sync_queue")
                readFlag(value, own);
            else if (key == "calleehash")
                call.calleeHash = scalarText(value);
            else if (key == "semantic_label")
                call.label = labelOf(value);
            else if (key == "ioperands")
                readNumbers(value, call.reads);
            else if (key == "ooperands")
                readNumbers(value, call.writes);
            else if (key == "invoke_info")
                forEachMember(value, [&](std::string_view inner, ondemand::value& field) {
                    if (inner == "program_id")
                        call.leaf = wholeNumberOf(field);
                });
        });
        if (!call.calleeHash.empty()) {
            m_function.calls.push_back(std::move(call));
            return;
        }
        own.reads = std::move(call.reads);
        own.writes = std::move(call.writes);
        m_operations.push_back(std::move(own));
    }

    static void readFlag(ondemand::value& queue, LeafOperation& operation) {
        forEachMember(queue, [&](std::string_view key, ondemand::value& value) {
            if (key == "pipe_id")
                operation.sourcePipe = wholeNumberOf(value);
            else if (key == "trig_pipe")
                operation.destinationPipe = wholeNumberOf(value);
            else if (key == "event_id")
                operation.eventId = wholeNumberOf(value).value_or(0);
        });
    }

    LeafOperand operandOf(std::int64_t magic) const {
        const auto tensor = m_tensors.find(magic);
        if (tensor == m_tensors.end())
            return {};
        const auto& [shape, raw, memory] = tensor->second;
        return {shape, raw && m_dataTypes.contains(*raw) ? dataTypeName(m_dataTypes.at(*raw)) : "", memory};
    }

    void readTensor(ondemand::value& record) {
        std::optional<std::int64_t> magic;
        Tensor tensor;
        forEachMember(record, [&](std::string_view key, ondemand::value& value) {
            if (key == "magic")
                magic = wholeNumberOf(value);
            else if (key == "rawtensor")
                tensor.raw = wholeNumberOf(value);
            else if (key == "shape")
                appendList(tensor.shape, value);
            else if (key == "mem_type" || key == "mem")
                forEachMember(value, [&](std::string_view inner, ondemand::value& field) {
                    if (inner == "tobe" || inner == "type")
                        tensor.memory = wholeNumberOf(field);
                });
        });
        if (magic)
            m_tensors[*magic] = std::move(tensor);
    }

    void readRawTensor(ondemand::value& record) {
        std::optional<std::int64_t> magic;
        std::optional<std::int64_t> dataType;
        forEachMember(record, [&](std::string_view key, ondemand::value& value) {
            if (key == "rawmagic")
                magic = wholeNumberOf(value);
            else if (key == "datatype")
                dataType = wholeNumberOf(value);
        });
        if (magic && dataType)
            m_dataTypes[*magic] = *dataType;
    }

    void readTopology(ondemand::value& topology) {
        forEachMember(topology, [&](std::string_view key, ondemand::value& entries) {
            if (key == "entrys")
                forEachElement(entries, [this](ondemand::value& entry) { readTopologyEntry(entry); });
        });
    }

    void readTopologyEntry(ondemand::value& entry) {
        std::optional<std::int64_t> id;
        std::vector<std::int64_t> successors;
        forEachMember(entry, [&](std::string_view key, ondemand::value& value) {
            if (key == "esg_id")
                id = wholeNumberOf(value);
            else if (key == "out_graph")
                readNumbers(value, successors);
        });
        auto& edges = m_function.edges ? *m_function.edges : m_function.edges.emplace();
        for (const std::int64_t successor : successors)
            edges.emplace_back(id.value_or(m_entryCount), successor);
        ++m_entryCount;
    }

    std::string describe(std::span<const std::int64_t> operands) const {
        std::string text;
        for (const std::int64_t operand : operands) {
            text += text.empty() ? "" : "; ";
            const auto tensor = m_tensors.find(operand);
            if (tensor == m_tensors.end()) {
                text += "unknown";
                continue;
            }
            if (const auto& raw = tensor->second.raw; raw && m_dataTypes.contains(*raw))
                text += dataTypeName(m_dataTypes.at(*raw));
            text += tensor->second.shape;
        }
        return text;
    }

    Program::Function m_function;
    std::optional<std::int64_t> m_graphType;
    std::vector<LeafOperation> m_operations;
    std::map<std::int64_t, Tensor> m_tensors;
    std::map<std::int64_t, std::int64_t> m_dataTypes;
    std::int64_t m_operationCount = 0;
    std::int64_t m_entryCount = 0;
};

void parseWindow(JsonWindow& window, Program& program) {
    forEachField(window.root().get_object(), [&](std::string_view key, ondemand::value& value) {
        if ((key != "functions" && !key.empty()) || firstByteOf(value) != '[')
            return;
        window.forEachRecord(value.get_array(), [&](ondemand::value& record) {
            const Position position = positionOf(record, window);
            if (auto function = FunctionParser().parse(record); !function.first.empty())
                program.functions.insert(std::move(function));
            else
                window.diagnostics().warn(Tr::translate("a function with no \"hash\" was skipped"), position);
        });
    });
}

bool isProgram(const FileHead& head) {
    const JsonOutline& json = head.json;
    return json.has("{", "functions") && (json.has("{", "entryhash") || json.has("{[{", "func_magicname"));
}

} // namespace

Importer programImporter() {
    return {"pypto-program", Tr::markForTranslation("its program.json"), isProgram, nullptr};
}

Result<Program> readProgram(const InputFile& file, const ImportContext& import, Diagnostics& diagnostics) {
    return readInParts<Program>(file, {"{[", {"functions"}, {"func_magicname"}, true}, parseWindow, import,
                                diagnostics);
}

void addTaskKernels(const Program& program, bool isAlone, ImportContext& import) {
    TaskKernels::Set leaves{isAlone ? noId<RecordId> : idAt<RecordId>(import.builder.recordCount())};
    for (const auto& [hash, function] : program.functions)
        if (function.kernel)
            leaves.byName.emplace(function.name, leaves.byHash[hash] = function.kernel);
    if (leaves.byName.empty())
        return;
    const auto earlier = import.annexes.find<TaskKernels>();
    auto kernels = std::make_shared<TaskKernels>(earlier ? *earlier : TaskKernels());
    kernels->sets.push_back(std::move(leaves));
    import.annexes.put(std::move(kernels));
}

} // namespace npuscope::pypto
