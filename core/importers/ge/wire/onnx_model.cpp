#include "core/importers/ge/wire/wire_models.h"

#include <map>

namespace npuscope::ge {
namespace {

using Attribute = wire::OnnxAttribute;

/// An attribute that describes a tensor: "input_desc_shape:2".
struct TensorField {
    bool isOutput;
    std::string_view name;
    std::size_t port;

    static std::optional<TensorField> parse(std::string_view key) {
        const bool isOutput = key.starts_with("output_desc_");
        const std::size_t colon = key.rfind(':');
        if ((!isOutput && !key.starts_with("input_desc_")) || colon == std::string_view::npos)
            return std::nullopt;
        const std::size_t start = std::strlen(isOutput ? "output_desc_" : "input_desc_");
        return parseNumber<std::size_t>(key.substr(colon + 1)).transform([&](std::size_t port) {
            return TensorField{isOutput, key.substr(start, colon - start), port};
        });
    }
};

void setAttribute(const Attribute& attribute, GraphBuilder& builder) {
    const std::string& key = attribute.name();
    if (attribute.type() == Attribute::INT || attribute.has_i())
        builder.setAttribute(key, attribute.i());
    else if (attribute.type() == Attribute::FLOAT || attribute.has_f())
        builder.setAttribute(key, widened(attribute.f()));
    else if (attribute.strings_size() > 0)
        builder.setAttribute(key, Texts(attribute.strings().begin(), attribute.strings().end()));
    else if (attribute.floats_size() > 0)
        builder.setAttribute(key, std::string_view(describeReals(spanOf(attribute.floats()))));
    else if (attribute.type() == Attribute::STRING || attribute.has_s())
        builder.setAttribute(key, std::string_view(attribute.s()));
    else
        builder.setAttribute(key, spanOf(attribute.ints()));
}

void addOperator(const wire::OnnxNode& source, std::uint32_t graph, GraphBuilder& builder) {
    const std::string& type = source.op_type();
    GraphNode& node = builder.startNode(graph, source.name(), type.substr(type.starts_with("ge:") ? 3 : 0));
    for (const std::string& input : source.input())
        builder.addInput(input);
    std::map<std::pair<bool, std::size_t>, TensorFacts> tensors;
    for (const Attribute& attribute : source.attribute()) {
        const auto field = TensorField::parse(attribute.name());
        const auto tensor = [&]() -> TensorFacts& { return tensors[{field->isOutput, field->port}]; };
        if (attribute.name() == "id") {
            node.id = attribute.i();
        } else if (attribute.name() == "stream_id") {
            node.stream = attribute.i();
            builder.facts.hasStreamIds = true;
        } else if (field && field->name == "dtype") {
            tensor().dtype = attribute.s();
        } else if (field && field->name == "shape") {
            tensor().shape = spanOf(attribute.ints());
        } else if (field && field->name == "layout") {
            tensor().layout = attribute.s();
        } else if (attribute.name() != "value_data") {
            setAttribute(attribute, builder);
        }
    }
    for (const auto& [key, tensor] : tensors)
        builder.addTensor(key.first, key.second, tensor);
    builder.finishNode();
}

/// A subgraph is wrapped in a node that is no operator.
void addNodes(const wire::OnnxGraph& source, std::uint32_t graph, GraphBuilder& builder) {
    if (source.has_name())
        builder.graphName(graph) = source.name();
    for (const wire::OnnxNode& node : source.node()) {
        if (node.op_type() != "subgraph") {
            addOperator(node, graph, builder);
            continue;
        }
        for (const Attribute& attribute : node.attribute())
            if (attribute.has_g())
                addNodes(attribute.g(), builder.addGraph(node.name()), builder);
    }
}

} // namespace

void addGraphs(const wire::OnnxModel& model, bool continues, std::uint32_t& graph, GraphBuilder& builder) {
    for (const wire::OnnxGraph& piece : model.graph()) {
        if (!std::exchange(continues, false))
            graph = builder.addGraph();
        addNodes(piece, graph, builder);
    }
}

} // namespace npuscope::ge
