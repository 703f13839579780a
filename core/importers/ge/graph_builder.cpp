#include "core/importers/ge/graph_builder.h"

#include "core/base/overloaded.h"
#include "core/base/translation.h"
#include "core/importers/ge/graph_assembly.h"
#include "core/model/attribute_keys.h"

#include <QByteArrayView>

#include <format>
#include <set>

namespace npuscope::ge {
namespace {

constexpr std::uint32_t batchRecords = 2048;

std::vector<std::int64_t> integersIn(const AttributeValue& value) {
    if (const auto* one = std::get_if<std::int64_t>(&value))
        return {*one};
    const auto* many = std::get_if<Integers>(&value);
    return many ? std::vector(std::from_range, *many) : std::vector<std::int64_t>();
}

Texts textsIn(const AttributeValue& value) {
    if (const auto* one = std::get_if<std::string_view>(&value); one && !one->empty())
        return {std::string(*one)};
    const auto* many = std::get_if<Texts>(&value);
    return many ? *many : Texts();
}

bool isText(std::string_view bytes) {
    const auto isControl = [](unsigned char byte) { return byte < ' ' && !isSpace(static_cast<char>(byte)); };
    return std::ranges::none_of(bytes, isControl) && QByteArrayView(bytes).isValidUtf8();
}

std::string readable(std::string_view bytes) {
    return isText(bytes) ? std::string(bytes) : std::format("({})", Tr::translatePlural("{} byte", bytes.size()));
}

/// The one operation of a Send or Recv node, which lacks its id until the attribute comes.
std::optional<SyncOperation> syncOfType(std::string_view type) {
    if (type == "Send" || type == "Recv")
        return SyncOperation{SyncKind::Event, 0, type == "Recv"};
    if (type == "SendNotify" || type == "RecvNotify")
        return SyncOperation{SyncKind::Notify, 0, type == "RecvNotify"};
    return std::nullopt;
}

} // namespace

void GraphBuilder::startModel(std::string name) {
    m_graph.models.push_back(std::move(name));
}

std::uint32_t GraphBuilder::addGraph(std::string name) {
    m_graph.graphs.push_back({std::move(name), static_cast<std::uint32_t>(m_graph.models.size() - 1)});
    return m_graph.graphs.size() - 1;
}

GraphNode& GraphBuilder::startNode(std::uint32_t graph, std::string name, std::string type) {
    m_inputs.emplace_back();
    m_subgraphNames.emplace_back();
    return m_graph.nodes.emplace_back(GraphNode{.name = std::move(name), .type = std::move(type), .graph = graph});
}

void GraphBuilder::addInput(std::string input) {
    m_inputs.back().push_back(std::move(input));
}

void GraphBuilder::addSubgraph(std::string name) {
    if (!name.empty())
        m_subgraphNames.back().push_back(std::move(name));
}

void GraphBuilder::addTensor(bool isOutput, std::size_t port, const TensorFacts& tensor) {
    const std::string text = describeTensor(tensor);
    m_batch.setText(std::format("{} {}", isOutput ? "Output" : "Input", port),
                    tensor.layout.empty() ? text : std::format("{} {}", text, tensor.layout));
    if (auto& outputs = m_graph.nodes.back().outputs; isOutput && port == outputs.size())
        outputs.push_back(text);
}

void GraphBuilder::setAttribute(std::string_view key, const AttributeValue& value) {
    understand(key, value);
    std::visit(
        Overloaded{
            [&](std::int64_t integer) { m_batch.setInteger(key, integer); },
            [&](double real) { m_batch.setReal(key, real); },
            [&](std::string_view text) { m_batch.setText(key, readable(text)); },
            [&](Integers integers) { m_batch.setText(key, std::format("{}", integers)); },
            [&](const Texts& texts) {
                m_batch.setText(
                    key, std::format("[{}]", listed(Texts(std::from_range, texts | std::views::transform(readable)))));
            },
        },
        value);
}

void GraphBuilder::understand(std::string_view key, const AttributeValue& value) {
    GraphNode& node = m_graph.nodes.back();
    if (key == "event_id" || key == "notify_id") {
        const auto* id = std::get_if<std::int64_t>(&value);
        if (auto sync = syncOfType(node.type); sync && id && (sync->kind == SyncKind::Event) == (key == "event_id")) {
            sync->id = *id;
            node.syncs = {*sync};
            node.isSync = true;
        }
    } else if ((key == "_send_event_ids" || key == "_recv_event_ids") && !syncOfType(node.type)) {
        for (const std::int64_t id : integersIn(value))
            node.syncs.push_back({SyncKind::DynamicEvent, static_cast<std::uint64_t>(id), key == "_recv_event_ids"});
    } else if (key == "active_stream_list") {
        node.activatedStreams = integersIn(value);
    } else if (key == "_active_label_list") {
        node.activatedLabels = textsIn(value);
    } else if (key == "_stream_label") {
        node.streamLabel = listed(textsIn(value));
    } else if (key == "_attached_stream_id") {
        for (const std::int64_t stream : integersIn(value))
            if (stream >= 0)
                node.attachedStreams.push_back(stream);
    } else if (key == "_datadump_original_op_names") {
        node.originalNames = textsIn(value);
    } else if (key == "pass_name") {
        node.passes = textsIn(value);
    } else if (const auto* port = std::get_if<std::int64_t>(&value); port && key == "_parent_node_index") {
        node.ownerInput = *port;
    }
}

/// Attributes are shown in order of key, which puts these capitals before the file's own.
void GraphBuilder::describeNode() {
    const GraphNode& node = m_graph.nodes.back();
    m_batch.setText("Graph node", node.name);
    m_batch.setInteger("Node id", node.id);
    if (!node.type.empty())
        m_batch.setText(attribute_keys::nodeType, node.type);
    if (facts.hasStreamIds)
        m_batch.setInteger("Graph stream", node.stream);
    if (node.isSync)
        m_batch.setText(syncAttribute, node.syncs.front().label());
    if (!node.originalNames.empty())
        m_batch.setText("Original operators", listed(node.originalNames));
    if (!node.passes.empty())
        m_batch.setText("Passes", listed(node.passes));
    if (!m_subgraphNames.back().empty())
        m_batch.setText("Subgraphs", listed(m_subgraphNames.back()));
}

void GraphBuilder::finishNode() {
    std::set<std::int64_t> attached;
    std::erase_if(m_graph.nodes.back().attachedStreams, [&](std::int64_t id) { return !attached.insert(id).second; });
    describeNode();
    m_graph.nodes.back().record = idAt<RecordId>(m_records.recordCount() + indexOf(m_batch.finishRecord()));
    if (m_batch.size() == batchRecords)
        m_records.addRecords(m_batch);
}

CompiledGraph GraphBuilder::finish(std::string_view stage) && {
    m_records.addRecords(m_batch);
    std::size_t sends = 0;
    std::size_t recvs = 0;
    std::size_t nameless = 0;
    for (const GraphNode& node : m_graph.nodes) {
        const auto sync = facts.isCapture && node.isSync ? node.syncs.front() : syncOfType(node.type);
        if (!sync || sync->kind == SyncKind::MemoryValue)
            continue;
        ++(sync->waits ? recvs : sends);
        nameless += node.isSync ? 0 : 1;
    }
    CompiledGraph graph = assembleGraph(
        {std::move(m_graph), std::move(m_inputs), std::move(m_subgraphNames), facts, stage}, m_diagnostics);
    graph.counts.sends = sends;
    graph.counts.recvs = recvs;
    if (nameless > 0 && facts.hasStreamIds) {
        m_diagnostics.warn(Tr::translate("a Send or Recv node has no event_id or notify_id, and was not paired"), {},
                           nameless);
        graph.doubt = Tr::translate("the Send and Recv nodes that have no id");
    }
    return graph;
}

std::string describeTensor(const TensorFacts& tensor) {
    std::string text(tensor.dtype.substr(tensor.dtype.starts_with("DT_") ? 3 : 0));
    text += '[';
    for (const std::int64_t size : tensor.shape) {
        if (text.back() != '[')
            text += ',';
        // -1 is an unknown size, and -2 an unknown rank.
        text += size >= 0 ? std::to_string(size) : std::string(size == -2 ? "…" : "?");
    }
    return text + ']';
}

double widened(float real) {
    return parseNumber<double>(std::format("{}", real)).value_or(real);
}

} // namespace npuscope::ge
