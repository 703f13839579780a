#include "core/base/translation.h"
#include "core/importers/ge/wire/wire_models.h"

#include <format>

namespace npuscope::ge {
namespace {

using Entries = google::protobuf::RepeatedPtrField<wire::Entry>;

const wire::Attribute* find(const Entries& entries, std::string_view key) {
    const auto found = std::ranges::find(entries, key, &wire::Entry::key);
    return found == entries.end() ? nullptr : &found->value();
}

std::string dataTypeOf(const wire::Tensor& tensor) {
    if (tensor.has_dtype_name())
        return tensor.dtype_name();
    // A number that the enum lacks is kept as an unknown field.
    for (int index = 0; index < tensor.unknown_fields().field_count(); ++index)
        if (const auto& field = tensor.unknown_fields().field(index);
            field.number() == wire::Tensor::kDtypeFieldNumber &&
            field.type() == google::protobuf::UnknownField::TYPE_VARINT)
            return std::format("DTYPE_{}", field.varint());
    return wire::DataType_Name(tensor.dtype());
}

std::string describe(const wire::Tensor& tensor) {
    return describeTensor({dataTypeOf(tensor), spanOf(tensor.shape().dim())});
}

/// Recent models keep each attribute's key, and its text values, in tables of the model's.
class KeyTable {
public:
    explicit KeyTable(const wire::Model& model)
        : m_keys(listOf(model, "attr_name_enum")),
          m_texts(listOf(model, "attr_value_enum")),
          m_holdsText(listOf(model, "attrs_use_string_value")) {}

    /// Empty for a key that is written out, or that the table lacks.
    std::optional<int> indexOf(std::string_view key) const {
        constexpr std::int64_t base = 127;
        constexpr std::size_t mostDigits = 5;
        if (!key.starts_with('\0') || key.size() > 1 + mostDigits)
            return std::nullopt;
        std::int64_t index = 0;
        for (const unsigned char digit : key.substr(1) | std::views::reverse)
            index = index * base + digit - 1;
        return index >= 0 && index < m_keys.s_size() ? std::optional<int>(index) : std::nullopt;
    }

    const std::string& keyAt(int index) const { return m_keys.s(index); }
    bool holdsText(int index) const { return index < m_holdsText.b_size() && m_holdsText.b(index); }
    std::string_view textAt(std::int64_t index) const {
        return index >= 0 && index < m_texts.s_size() ? m_texts.s(index)
                                                      : std::string_view("(not in the model's table)");
    }

private:
    static const wire::Attribute::List& listOf(const wire::Model& model, std::string_view key) {
        const auto* attribute = find(model.attr(), key);
        return attribute ? attribute->list() : wire::Attribute::List::default_instance();
    }

    const wire::Attribute::List& m_keys;
    const wire::Attribute::List& m_texts;
    const wire::Attribute::List& m_holdsText;
};

class OpReader {
public:
    OpReader(const wire::Model& model, GraphBuilder& builder) : m_table(model), m_builder(builder) {}

    void read(const wire::Op& op, std::uint32_t graph) {
        GraphNode& node = m_builder.startNode(graph, op.name(), op.type());
        node.id = op.id();
        node.stream = op.stream_id();
        for (const std::string& input : op.input())
            m_builder.addInput(input);
        for (const std::string& name : op.subgraph_name())
            m_builder.addSubgraph(name);
        setEntries(op.attr(), "", "");
        for (const auto& [key, numbers] : {std::pair<std::string_view, Integers>("input_i", spanOf(op.input_i())),
                                           {"output_i", spanOf(op.output_i())},
                                           {"workspace_bytes", spanOf(op.workspace_bytes())}})
            if (!numbers.empty())
                m_builder.setAttribute(key, numbers);
        for (int port = 0; port < op.input_desc_size(); ++port)
            addTensor(false, port, op.input_desc(port));
        for (int port = 0; port < op.output_desc_size(); ++port)
            addTensor(true, port, op.output_desc(port));
        m_builder.finishNode();
    }

private:
    /// A tensor's own attributes are named as ge_onnx names them.
    void addTensor(bool isOutput, int port, const wire::Tensor& tensor) {
        m_builder.addTensor(isOutput, port, {dataTypeOf(tensor), spanOf(tensor.shape().dim()), tensor.layout()});
        const std::string prefix = isOutput ? "output_desc_" : "input_desc_";
        const std::string suffix = ':' + std::to_string(port);
        if (tensor.has_size())
            m_builder.setAttribute(prefix + "size" + suffix, tensor.size());
        setEntries(tensor.attr(), prefix + "attr_", suffix);
    }

    void setEntries(const Entries& entries, const std::string& prefix, const std::string& suffix) {
        for (const wire::Entry& entry : entries) {
            const auto index = m_table.indexOf(entry.key());
            if (!index && entry.key().starts_with('\0')) {
                m_builder.diagnostics().warn(
                    Tr::translate("an attribute's compressed key is not in the model's table; it was left out"));
                continue;
            }
            std::string key = prefix;
            key.append(index ? m_table.keyAt(*index) : entry.key()).append(suffix);
            const wire::Attribute& value = entry.value();
            const auto textAt = [this](std::int64_t at) { return m_table.textAt(at); };
            if (!index || !m_table.holdsText(*index) || value.has_s() || value.list().s_size() > 0)
                set(key, value);
            else if (value.has_list())
                m_builder.setAttribute(key, Texts(std::from_range, value.list().i() | std::views::transform(textAt) |
                                                                       std::views::transform([](std::string_view text) {
                                                                           return std::string(text);
                                                                       })));
            else
                m_builder.setAttribute(key, textAt(value.i()));
        }
    }

    void set(const std::string& key, const wire::Attribute& value) {
        const auto setText = [&](std::string_view text) { m_builder.setAttribute(key, text); };
        if (value.has_i() || value.has_dt() || value.has_b())
            m_builder.setAttribute(key, value.has_i() ? value.i() : std::int64_t{value.dt()} + (value.b() ? 1 : 0));
        else if (value.has_f())
            m_builder.setAttribute(key, widened(value.f()));
        else if (value.has_list())
            setList(key, value.list());
        else if (value.has_td() || value.has_t())
            setText(describe(value.has_td() ? value.td() : value.t().desc()));
        else if (value.has_func())
            setEntries(value.func().attr(), key + '.', "");
        else if (value.has_list_list_int() || value.has_list_list_float())
            m_builder.setAttribute(key, rowsOf(value));
        else if (value.has_s() || value.has_bt() || value.has_expression() || value.has_g())
            setText(value.s() + value.bt() + value.expression() + value.g().name());
        else if (key == "event_id" || key == "notify_id")
            m_builder.setAttribute(key, std::int64_t{0}); // The JSON writer leaves out a zero.
        else
            setText("");
    }

    static Texts rowsOf(const wire::Attribute& value) {
        Texts rows;
        for (const auto& row : value.list_list_int().list_list_i())
            rows.push_back(std::format("{}", spanOf(row.list_i())));
        for (const auto& row : value.list_list_float().list_list_f())
            rows.push_back(describeReals(spanOf(row.list_f())));
        return rows;
    }

    void setList(const std::string& key, const wire::Attribute::List& list) {
        for (int index = 0; index < list.na_size(); ++index) {
            setEntries(list.na(index).attr(), std::format("{}.{}.", key, index), "");
            if (const auto* stream = find(list.na(index).attr(), "_attached_resource_id");
                stream && key == "_attached_stream_info_list")
                m_builder.setAttribute("_attached_stream_id", stream->i());
        }
        Texts texts(list.s().begin(), list.s().end());
        texts.append_range(list.bt());
        texts.append_range(list.td() | std::views::transform(describe));
        texts.append_range(list.t() | std::views::transform(&wire::Constant::desc) | std::views::transform(describe));
        std::vector<std::int64_t> integers(list.i().begin(), list.i().end());
        integers.append_range(list.b());
        integers.append_range(list.dt());
        if (!texts.empty())
            m_builder.setAttribute(key, std::move(texts));
        else if (list.f_size() > 0)
            m_builder.setAttribute(key, std::string_view(describeReals(spanOf(list.f()))));
        else if (list.na_size() == 0)
            m_builder.setAttribute(key, Integers(integers));
    }

    KeyTable m_table;
    GraphBuilder& m_builder;
};

} // namespace

void addGraphs(const wire::Model& model, bool continues, std::uint32_t& graph, GraphBuilder& builder) {
    OpReader reader(model, builder);
    if (!model.name().empty())
        builder.modelName() = model.name();
    if (const auto* streams = find(model.attr(), "stream_num"); streams && streams->i() > 0)
        builder.facts.isBuilt = true;
    for (const wire::Graph& piece : model.graph()) {
        if (!std::exchange(continues, false))
            graph = builder.addGraph();
        if (piece.has_name())
            builder.graphName(graph) = piece.name();
        for (const wire::Op& op : piece.op())
            reader.read(op, graph);
    }
}

void addModel(const wire::Model& model, GraphBuilder& builder) {
    std::uint32_t graph = 0;
    builder.startModel();
    addGraphs(model, false, graph, builder);
}

std::string describeReals(std::span<const float> reals) {
    return std::format("{}", reals);
}

} // namespace npuscope::ge
