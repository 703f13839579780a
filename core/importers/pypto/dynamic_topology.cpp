#include "core/importers/pypto/dynamic_topology.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/io/csv_numbers.h"
#include "core/io/csv_reader.h"
#include "core/model/trace_metadata.h"

namespace npuscope::pypto {
namespace {

struct NumberedCoreType {
    std::string_view name;
    LaneKind kind;
};

/// The numbers of MIX and HUB_MIX in `coreTypes`. Writers since September 2026 have them swapped.
constexpr std::int64_t formerMixedNumber = 2;
constexpr std::int64_t currentMixedNumber = 6;

/// By the number in the "coreType" column.
constexpr std::array coreTypes{
    NumberedCoreType{"AIV", LaneKind::Vector},      NumberedCoreType{"AIC", LaneKind::Cube},
    NumberedCoreType{"MIX", LaneKind::MixedCore},   NumberedCoreType{"AICPU", LaneKind::AiCpu},
    NumberedCoreType{"HUB", LaneKind::Derived},     NumberedCoreType{"GMATOMIC", LaneKind::Other},
    NumberedCoreType{"HUB_MIX", LaneKind::Derived},
};

bool isHeader(const CsvHeader& header) {
    return header.find("seqNo") && header.find("taskId") && header.find("successors");
}

/// Sorted.
std::vector<TaskGraph::Key> collectTaskKeys(std::span<const LaneId> lanes, TraceBuilder& builder) {
    std::vector<TaskGraph::Key> keys;
    for (const LaneId lane : lanes)
        for (const Task& task : builder.tasks(lane))
            if (const auto id = builder.integerOf(task.record, builder.conventions.taskIdKey);
                id && task.kind != TaskKind::Invented)
                keys.push_back({builder.integerOf(task.record, builder.conventions.batchKey).value_or(0), *id});
    std::ranges::sort(keys);
    return keys;
}

class RowReader {
public:
    RowReader(TaskGraph& graph, Diagnostics& diagnostics) : m_graph(graph), m_diagnostics(diagnostics) {}

    Result<> readHeader(const CsvHeader& header) {
        if (const auto name = header.repeatedName())
            return fail(Tr::translate("two columns are named \"{}\"", *name));
        m_separator = header.separator();
        m_batch = *header.find("seqNo");
        m_id = *header.find("taskId");
        m_successors = *header.find("successors");
        m_coreType = header.find("coreType");
        m_leaf = header.find("leafIndex");
        m_leafHash = header.find("leafHash");
        m_hasCurrentColumns = header.find("staticSuccCount").has_value();
        m_keys = header.names();
        if (std::ranges::any_of(m_keys | std::views::drop(m_successors + 1), std::not_fn(&std::string::empty)))
            return fail(
                Tr::translate("\"successors\" must be the last column, since its list runs to the end of the row"));
        // Other code asks for these by the writer's spelling.
        for (const std::string_view key : {"rootHash", "opmagic", "leafIndex", "leafHash", "wrapId"})
            if (const auto column = header.find(key))
                m_keys[*column] = key;
        return {};
    }

    void readRow(const CsvRow& row) {
        const Position position{.line = row.line};
        const auto batch = numberIn(row[m_batch]);
        const auto id = numberIn(row[m_id]);
        if (!batch || !id) {
            m_diagnostics.warn(Tr::translate(R"(a row with no usable "seqNo" and "taskId" was skipped)"), position);
            return;
        }
        if (row.cells.size() < m_successors)
            m_diagnostics.warn(Tr::translate("a row ends before its successors, which may be lost"), position);
        TaskGraph::Node node{.key = {*batch, *id}, .isNameWeak = true};
        if (const auto leaf = numberIn(row[m_leaf]))
            node.name = m_graph.strings.intern("leaf " + std::to_string(*leaf));
        for (std::size_t column = 0; column < m_successors; ++column)
            if (column != m_batch && column != m_id)
                describe(node, column, row[column]);
        if (const auto number = numberIn(row[m_coreType]); number == formerMixedNumber || number == currentMixedNumber)
            m_ambiguousNodes.push_back({m_graph.nodes.size(), *number, row[m_leafHash] == "0"});
        m_graph.nodes.push_back(node);

        for (const std::string_view cell : row.cells | std::views::drop(m_successors)) {
            if (const auto successor = numberIn(cell))
                m_graph.dependencies.push_back({node.key, *successor});
            else if (!cell.empty())
                m_diagnostics.warn(Tr::translate("a successor that is no task id was skipped"), position);
        }
    }

    /// A hub has no timing record, and often no leaf. `lanes` are those of the run's cores, if it is open.
    void resolveAmbiguousTypes(std::span<const LaneId> lanes, TraceBuilder& builder) {
        if (m_ambiguousNodes.empty())
            return;
        const std::vector<TaskGraph::Key> timedKeys = collectTaskKeys(lanes, builder);
        std::int64_t votesForCurrent = 0;
        for (const auto& [index, number, hasNoLeaf] : m_ambiguousNodes)
            if (hasNoLeaf || !lanes.empty())
                votesForCurrent +=
                    std::ranges::binary_search(timedKeys, m_graph.nodes[index].key) == (number == currentMixedNumber)
                        ? 1
                        : -1;
        const bool isCurrent = votesForCurrent == 0 ? m_hasCurrentColumns : votesForCurrent > 0;
        if (votesForCurrent == 0 && isCurrent)
            m_diagnostics.reportAssumption(Tr::translate("coreType 6 is read as MIX and 2 as HUB_MIX; writers before "
                                                         "September 2026 have them swapped"));
        for (const auto& [index, number, hasNoLeaf] : m_ambiguousNodes)
            setCoreType(m_graph.nodes[index], isCurrent ? formerMixedNumber + currentMixedNumber - number : number);
    }

private:
    struct AmbiguousNode {
        std::size_t index;
        std::int64_t typeNumber;
        bool hasNoLeaf;
    };

    void describe(TaskGraph::Node& node, std::size_t column, std::string_view cell) {
        const std::string& key = m_keys[column];
        // Hashes pass 2^63, so they stay as written.
        const auto number = key.ends_with("Hash") ? std::nullopt : numberIn(cell);
        if (column != m_coreType || !number || *number < 0 || *number >= std::ssize(coreTypes)) {
            m_graph.setDetail(node, key, number ? Value(*number) : Value(cell));
            return;
        }
        if (number != formerMixedNumber && number != currentMixedNumber)
            setCoreType(node, *number);
    }

    void setCoreType(TaskGraph::Node& node, std::int64_t number) {
        const NumberedCoreType& type = coreTypes[number];
        node.core = type.kind;
        m_graph.setDetail(node, m_keys[*m_coreType], type.name);
        if (type.kind == LaneKind::Derived)
            node.name = m_graph.strings.intern("hub");
    }

    std::optional<std::int64_t> numberIn(std::string_view cell) const {
        if (const auto plain = parseNumber<std::int64_t>(cell); plain || cell.empty())
            return plain;
        const auto spelt = parseWholeCell(cell, m_separator);
        return spelt ? std::optional(*spelt) : std::nullopt;
    }

    TaskGraph& m_graph;
    Diagnostics& m_diagnostics;
    char m_separator = ',';
    std::vector<std::string> m_keys;
    std::size_t m_batch = 0;
    std::size_t m_id = 0;
    std::size_t m_successors = 0;
    std::optional<std::size_t> m_coreType;
    std::optional<std::size_t> m_leaf;
    std::optional<std::size_t> m_leafHash;
    bool m_hasCurrentColumns = false;
    std::vector<AmbiguousNode> m_ambiguousNodes;
};

bool isDynamicTopology(const FileHead& head) {
    return head.hasCsvHeader(isHeader);
}

} // namespace

Importer dynamicTopologyImporter() {
    return {"pypto-dyn-topo", Tr::markForTranslation("its dyn_topo.txt"), isDynamicTopology, nullptr};
}

Result<TaskGraph> readDynamicTopology(const InputFile& file, std::span<const LaneId> lanes, ImportContext& import,
                                      Diagnostics& diagnostics) {
    TaskGraph graph;
    graph.hasBatches = true;
    RowReader reader(graph, diagnostics);
    const CsvHandler handler{isHeader, [&](const CsvHeader& header) { return reader.readHeader(header); },
                             [&](const CsvRow& row) -> Result<> {
                                 reader.readRow(row);
                                 return {};
                             }};
    RETURN_IF_FAILED(readCsv(file, handler, diagnostics, import.settings.encoding, {import.job.stop}));
    reader.resolveAmbiguousTypes(lanes, import.builder);
    import.builder.metadata().mixedTaskKey = "wrapId";
    return graph;
}

} // namespace npuscope::pypto
