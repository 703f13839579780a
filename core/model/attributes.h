#pragma once

#include "core/model/packed_ints.h"
#include "core/model/string_pool.h"
#include "core/model/value.h"

#include <bit>
#include <vector>

namespace npuscope {

enum class ValueType : std::uint8_t { Integer, Real, Text };

/// The values of one key and type over a block's records. Strings are numbered within the block.
struct AttributeColumn {
    StringId key;
    ValueType type;
    std::uint32_t size;
    /// How many earlier rows have no value; it takes no space when all rows have one.
    PackedInts skippedRows;
    PackedInts values;

    std::uint32_t rowAt(std::uint32_t index) const { return index + static_cast<std::uint32_t>(skippedRows[index]); }
    std::optional<std::uint32_t> indexOfRow(std::uint32_t row) const;
};

/// The attributes of consecutive records, as typed columns.
struct AttributeBlock {
    RecordId firstRecord{};
    std::vector<AttributeColumn> columns;
    /// The trace's id for each of the block's own string ids.
    std::vector<StringId> strings;

    StringId keyOf(const AttributeColumn& column) const { return strings[indexOf(column.key)]; }
    RecordId recordAt(const AttributeColumn& column, std::uint32_t index) const {
        return RecordId{indexOf(firstRecord) + column.rowAt(index)};
    }
    Value valueAt(const AttributeColumn& column, std::uint32_t index, const StringPool& pool) const {
        const std::int64_t bits = column.values[index];
        if (column.type == ValueType::Text)
            return pool[strings[static_cast<std::size_t>(bits)]];
        return column.type == ValueType::Real ? Value(std::bit_cast<double>(bits)) : Value(bits);
    }
};

/// The attributes of all records. `pool` is always the strings of the same trace.
class AttributeStore {
public:
    /// Blocks come in record order.
    void add(AttributeBlock block);

    std::span<const AttributeBlock> blocks() const { return m_blocks; }
    std::uint64_t valueCount() const { return m_valueCount; }
    /// Every key, in order of first use.
    std::vector<StringId> keys() const;

    void collect(RecordId record, const StringPool& pool, std::vector<Attribute>& attributes) const;
    std::optional<Value> find(RecordId record, StringId key, const StringPool& pool) const;

    /// Calls `visit(RecordId, Value)` for each value of `key`. Far faster than `find` on each record.
    void forEach(std::string_view key, const StringPool& pool, auto visit) const {
        const auto wanted = pool.find(key);
        for (const AttributeBlock& block : m_blocks)
            for (const AttributeColumn& column : block.columns)
                if (block.keyOf(column) == wanted)
                    for (std::uint32_t index = 0; index < column.size; ++index)
                        visit(block.recordAt(column, index), block.valueAt(column, index, pool));
    }

private:
    const AttributeBlock* blockOf(RecordId record) const;

    std::vector<AttributeBlock> m_blocks;
    std::uint64_t m_valueCount = 0;
};

} // namespace npuscope
