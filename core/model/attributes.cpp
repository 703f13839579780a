#include "core/model/attributes.h"

namespace npuscope {

std::optional<std::uint32_t> AttributeColumn::indexOfRow(std::uint32_t row) const {
    const auto indices = std::views::iota(std::uint32_t{0}, size);
    const auto found = std::ranges::lower_bound(indices, row, {}, [this](std::uint32_t index) { return rowAt(index); });
    if (found == indices.end() || rowAt(*found) != row)
        return std::nullopt;
    return *found;
}

void AttributeStore::add(AttributeBlock block) {
    if (block.columns.empty())
        return;
    for (const AttributeColumn& column : block.columns)
        m_valueCount += column.size;
    m_blocks.push_back(std::move(block));
}

std::vector<StringId> AttributeStore::keys() const {
    std::vector<StringId> keys;
    tsl::robin_set<StringId> seen;
    for (const AttributeBlock& block : m_blocks)
        for (const AttributeColumn& column : block.columns)
            if (seen.insert(block.keyOf(column)).second)
                keys.push_back(block.keyOf(column));
    return keys;
}

void AttributeStore::collect(RecordId record, const StringPool& pool, std::vector<Attribute>& attributes) const {
    const AttributeBlock* block = blockOf(record);
    if (!block)
        return;
    for (const AttributeColumn& column : block->columns)
        if (const auto index = column.indexOfRow(indexOf(record) - indexOf(block->firstRecord)))
            attributes.push_back({pool[block->keyOf(column)], block->valueAt(column, *index, pool)});
}

std::optional<Value> AttributeStore::find(RecordId record, StringId key, const StringPool& pool) const {
    const AttributeBlock* block = blockOf(record);
    if (!block)
        return std::nullopt;
    for (const AttributeColumn& column : block->columns)
        if (block->keyOf(column) == key)
            if (const auto index = column.indexOfRow(indexOf(record) - indexOf(block->firstRecord)))
                return block->valueAt(column, *index, pool);
    return std::nullopt;
}

const AttributeBlock* AttributeStore::blockOf(RecordId record) const {
    const auto after = std::ranges::upper_bound(m_blocks, record, {}, &AttributeBlock::firstRecord);
    return after == m_blocks.begin() ? nullptr : &*std::prev(after);
}

} // namespace npuscope
