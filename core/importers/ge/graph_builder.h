#pragma once

#include "core/compute_graph/compiled_graph.h"
#include "core/model/diagnostics.h"
#include "core/model/trace_builder.h"

namespace npuscope::ge {

using Integers = std::span<const std::int64_t>;
using Texts = std::vector<std::string>;
using AttributeValue = std::variant<std::int64_t, double, std::string_view, Integers, Texts>;

struct TensorFacts {
    /// "DT_FLOAT16"
    std::string_view dtype;
    Integers shape;
    std::string_view layout;
};

/// The attribute that marks a node which only signals or waits.
constexpr std::string_view syncAttribute = "Sync";

/// Nodes as a file lists them, from any of GE's formats. Their attributes go straight into the trace's records.
class GraphBuilder {
public:
    GraphBuilder(TraceBuilder& records, Diagnostics& diagnostics) : m_records(records), m_diagnostics(diagnostics) {}

    void startModel(std::string name = {});
    std::string& modelName() { return m_graph.models.back(); }
    /// A model's first graph is its root. Returns the graph's number.
    std::uint32_t addGraph(std::string name = {});
    std::string& graphName(std::uint32_t graph) { return m_graph.graphs[graph].name; }

    /// What follows, up to `finishNode`, describes this node. The reference lasts until then.
    GraphNode& startNode(std::uint32_t graph, std::string name, std::string type);
    /// "producer:2", "producer:-1" for a control edge, or empty for a port with no edge.
    void addInput(std::string input);
    void addSubgraph(std::string name);
    void addTensor(bool isOutput, std::size_t port, const TensorFacts& tensor);
    void setAttribute(std::string_view key, const AttributeValue& value);
    void finishNode();

    std::size_t nodeCount() const { return m_graph.nodes.size(); }
    Diagnostics& diagnostics() { return m_diagnostics; }

    /// What a reader knows of the whole.
    struct Facts {
        bool isCapture = false;
        bool hasStreamIds = true;
        bool namesOwners = true;
        /// An .om or its JSON, or a dump that has memory offsets.
        bool isBuilt = false;
        bool isCut = false;
    } facts;

    /// `stage` is what the file's name says, if anything.
    CompiledGraph finish(std::string_view stage) &&;

private:
    void understand(std::string_view key, const AttributeValue& value);
    void describeNode();

    TraceBuilder& m_records;
    Diagnostics& m_diagnostics;
    RecordBatch m_batch;
    /// Its nodes are in file order until `finish`.
    CompiledGraph m_graph;
    /// For each node.
    std::vector<Texts> m_inputs;
    std::vector<Texts> m_subgraphNames;
};

/// "FLOAT16[1,64]"
std::string describeTensor(const TensorFacts& tensor);

/// The double that prints as the float does.
double widened(float real);

} // namespace npuscope::ge
