#pragma once

#include "core/importers/common/kernel_names.h"
#include "core/importers/common/record_column.h"
#include "core/model/trace_metadata.h"

#include <tsl/robin_map.h>

namespace npuscope {

/// Turns the profiler's attributes of the records since a mark into rows of the kernel table.
class KernelTableBuilder {
public:
    KernelTableBuilder(TraceBuilder& builder, const BuilderMark& mark);

    /// The core of each task's operator, or else its task type.
    const RecordColumn& taskTypes() const { return m_taskTypes; }
    bool hasOperatorRecord(RecordId record) const { return m_operatorTypes.text(record) != StringId{}; }

    OperatorTraits add(const Task& kernel);
    void finish() &&;

private:
    /// Name, operator type, task type, block count, and the five tensor attributes.
    using Key = std::array<std::uint32_t, 9>;
    struct KeyHash {
        std::size_t operator()(const Key& key) const {
            std::uint64_t hash = 0;
            for (const std::uint32_t part : key)
                hash = (hash + part) * 0x9e3779b97f4a7c15;
            return hash >> 32;
        }
    };
    struct Entry {
        std::uint32_t signature = 0;
        OperatorTraits traits;
    };

    Entry addSignature(const Task& kernel);
    void addPipes();

    TraceBuilder& m_builder;
    BuilderMark m_mark;
    KernelTable& m_table;
    std::size_t m_firstRow;
    RecordColumn m_taskTypes;
    RecordColumn m_operatorTypes;
    RecordColumn m_blockCounts;
    std::array<RecordColumn, 5> m_tensors;
    tsl::robin_map<Key, Entry, KeyHash> m_entries;
};

} // namespace npuscope
