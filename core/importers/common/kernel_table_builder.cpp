#include "core/importers/common/kernel_table_builder.h"

#include "core/base/sorted_runs.h"
#include "core/importers/ascend/task_types.h"

namespace npuscope {
namespace {

/// "aic_mte2_ratio" is the fraction of a kernel's time in which the pipe "aic_mte2" was busy.
std::optional<std::string_view> parsePipeName(std::string_view key) {
    constexpr std::string_view suffix = "_ratio";
    const auto contains = [key](std::string_view word) { return key.contains(word); };
    const bool isPipe =
        key.ends_with(suffix) &&
        std::ranges::any_of(std::array{"mac", "cube", "vec", "scalar", "mte", "fixpipe"}, contains) &&
        std::ranges::none_of(std::array{"bank", "cflt", "stall", "wait", "_fp", "_int", "_misc"}, contains);
    return isPipe ? std::optional(key.substr(0, key.size() - suffix.size())) : std::nullopt;
}

} // namespace

KernelTableBuilder::KernelTableBuilder(TraceBuilder& builder, const BuilderMark& mark)
    : m_builder(builder),
      m_mark(mark),
      m_table(builder.metadata().kernels),
      m_firstRow(m_table.rows.size()),
      m_taskTypes(RecordColumn::readTexts(builder, mark, {"Accelerator Core", "Task Type"})),
      m_operatorTypes(RecordColumn::readTexts(builder, mark, {"OP Type", "Type"})),
      m_blockCounts(RecordColumn::readIntegers(builder, mark, {"Block Num", "Block Dim"})),
      m_tensors{RecordColumn::readTexts(builder, mark, {"Input Shapes"}),
                RecordColumn::readTexts(builder, mark, {"Input Data Types"}),
                RecordColumn::readTexts(builder, mark, {"Input Formats"}),
                RecordColumn::readTexts(builder, mark, {"Output Shapes"}),
                RecordColumn::readTexts(builder, mark, {"Output Data Types"})} {}

OperatorTraits KernelTableBuilder::add(const Task& kernel) {
    const RecordId record = kernel.record;
    Key key{indexOf(kernel.name), indexOf(m_operatorTypes.text(record)), indexOf(m_taskTypes.text(record)),
            m_blockCounts.integer(record).value_or(0)};
    for (std::size_t index = 0; index < m_tensors.size(); ++index)
        key[4 + index] = indexOf(m_tensors[index].text(record));
    const auto [entry, isNew] = m_entries.try_emplace(key);
    if (isNew)
        entry.value() = addSignature(kernel);
    m_table.rows.push_back({record, entry->second.signature});
    return entry->second.traits;
}

void KernelTableBuilder::finish() && {
    mergeSortedRuns(
        std::span(m_table.rows).subspan(m_firstRow),
        [](const KernelTable::Row& left, const KernelTable::Row& right) { return left.record < right.record; });
    addPipes();
}

KernelTableBuilder::Entry KernelTableBuilder::addSignature(const Task& kernel) {
    const RecordId record = kernel.record;
    StringId operatorType = m_operatorTypes.text(record);
    if (operatorType == StringId{})
        operatorType = m_builder.intern(std::string(inferOperatorType(m_builder.strings()[kernel.name])));
    const std::string_view taskType = m_builder.strings()[m_taskTypes.text(record)];
    const CoreType coreType = ascend::parseCoreType(taskType);
    OperatorTraits traits = classifyOperator(m_builder.strings()[operatorType], coreType);
    traits.isCommunication |= taskType == "HCCL" || taskType == "COMMUNICATION";
    // The profiler writes 0 for a count that it did not collect.
    const auto blockCount = m_blockCounts.integer(record);
    m_table.signatures.push_back({operatorType, m_tensors[0].text(record), m_tensors[1].text(record),
                                  m_tensors[2].text(record), m_tensors[3].text(record), m_tensors[4].text(record),
                                  blockCount > 0U ? blockCount : std::nullopt, coreType, traits.operatorClass});
    return {static_cast<std::uint32_t>(m_table.signatures.size() - 1), traits};
}

void KernelTableBuilder::addPipes() {
    tsl::robin_set<StringId> seenKeys;
    for (const AttributeBlock& block : m_builder.attributes().blocks() | std::views::reverse) {
        if (indexOf(block.firstRecord) < m_mark.records)
            break;
        for (const AttributeColumn& column : block.columns) {
            if (!seenKeys.insert(block.keyOf(column)).second)
                continue;
            const std::string_view key = m_builder.strings()[block.keyOf(column)];
            if (const auto pipe = parsePipeName(key);
                pipe && !std::ranges::contains(m_table.pipes, key, &PipeMetric::ratioKey))
                m_table.pipes.push_back({std::string(*pipe), std::string(key)});
        }
    }
}

} // namespace npuscope
