#include "core/model/record_batch.h"

namespace npuscope {

void RecordBatch::set(std::string_view key, const Value& value) {
    if (const auto* integer = std::get_if<std::int64_t>(&value))
        setInteger(key, *integer);
    else if (const auto* real = std::get_if<double>(&value))
        setReal(key, *real);
    else
        setText(key, std::get<std::string_view>(value));
}

void RecordBatch::discardRecord() {
    for (const std::uint32_t index : m_openColumns) {
        OpenColumn& column = m_columns[index];
        column.skippedRows.resize(column.skippedRows.size() - 1);
        column.values.resize(column.values.size() - 1);
    }
    m_openColumns.clear();
}

std::vector<Attribute> RecordBatch::openAttributes() const {
    std::vector<Attribute> attributes;
    for (const std::uint32_t index : m_openColumns) {
        const OpenColumn& column = m_columns[index];
        const std::int64_t bits = column.values.back();
        if (column.type == ValueType::Text)
            attributes.push_back({column.key, m_strings[idAt<StringId>(bits)]});
        else
            attributes.push_back(
                {column.key, column.type == ValueType::Real ? Value(std::bit_cast<double>(bits)) : bits});
    }
    return attributes;
}

void RecordBatch::seal() {
    m_sealed.reserve(m_usedColumns);
    for (const OpenColumn& column : std::span(m_columns).first(m_usedColumns))
        if (!column.values.empty())
            m_sealed.push_back({intern(column.key), column.type, static_cast<std::uint32_t>(column.values.size()),
                                PackedInts(column.skippedRows), PackedInts(column.values)});
    m_usedColumns = 0;
    m_lastColumn = 0;
    m_columnsByKey.clear();
}

std::vector<AttributeColumn> RecordBatch::takeColumns() {
    seal();
    return std::exchange(m_sealed, {});
}

void RecordBatch::clear() {
    m_strings.clear();
    m_columnsByKey.clear();
    m_openColumns.clear();
    m_sealed.clear();
    m_usedColumns = 0;
    m_lastColumn = 0;
    m_size = 0;
}

std::uint32_t RecordBatch::lookUpColumn(std::string_view key, ValueType type) {
    // Where keys come in no fixed order, a look through a few columns is quicker than hashing.
    constexpr std::uint32_t fewColumns = 8;
    for (std::uint32_t index = 0; index < m_usedColumns && m_usedColumns <= fewColumns; ++index)
        if (m_columns[index].type == type && sameText(m_columns[index].key, key))
            return m_columns[m_lastColumn].likelyNext = index;
    const std::uint32_t keyIndex = indexOf(intern(key));
    if (keyIndex >= m_columnsByKey.size())
        m_columnsByKey.resize(keyIndex + 1);
    std::uint32_t& slot = m_columnsByKey[keyIndex][std::to_underlying(type)];
    if (slot == 0) {
        if (m_usedColumns == m_columns.size())
            m_columns.emplace_back();
        OpenColumn& column = m_columns[m_usedColumns];
        column.key = key;
        column.type = type;
        column.likelyNext = 0;
        column.skippedRows.clear();
        column.values.clear();
        slot = ++m_usedColumns;
    }
    return m_columns[m_lastColumn].likelyNext = slot - 1;
}

} // namespace npuscope
