#pragma once

#include "core/base/text.h"
#include "core/model/attributes.h"

#include <array>

namespace npuscope {

/// Consecutive records with their strings and attributes, numbered from zero, so that threads can fill batches side
/// by side. `TraceBuilder::addRecords` gives them their place in the trace.
class RecordBatch {
public:
    StringId intern(std::string_view text) { return m_strings.intern(text); }
    const StringPool& strings() const { return m_strings; }

    /// These set an attribute of the open record.
    void setInteger(std::string_view key, std::int64_t value) { set(key, ValueType::Integer, value); }
    void setReal(std::string_view key, double value) { set(key, ValueType::Real, std::bit_cast<std::int64_t>(value)); }
    void setText(std::string_view key, std::string_view value) { setText(key, intern(value)); }
    void setText(std::string_view key, StringId value) { set(key, ValueType::Text, indexOf(value)); }
    void set(std::string_view key, const Value& value);

    /// Closes the open record and returns its number in the batch.
    RecordId finishRecord() {
        m_openColumns.clear();
        return RecordId{m_size++};
    }
    /// Forgets the open record's attributes.
    void discardRecord();
    /// The open record's attributes.
    std::vector<Attribute> openAttributes() const;

    std::uint32_t size() const { return m_size; }

    /// Packs the attributes. Optional: it lets a worker thread do what `takeColumns` would otherwise do.
    void seal();
    std::vector<AttributeColumn> takeColumns();
    void clear();

private:
    struct OpenColumn {
        std::string key;
        ValueType type = ValueType::Integer;
        /// Records of one kind repeat their keys in order, so the column that came next last time is tried first.
        std::uint32_t likelyNext = 0;
        PodVector<std::int64_t> skippedRows;
        PodVector<std::int64_t> values;
    };

    void set(std::string_view key, ValueType type, std::int64_t bits) {
        std::uint32_t index = m_usedColumns == 0 ? 0 : m_columns[m_lastColumn].likelyNext;
        if (m_usedColumns == 0 || m_columns[index].type != type || !sameText(m_columns[index].key, key)) [[unlikely]]
            index = lookUpColumn(key, type);
        m_lastColumn = index;
        OpenColumn& column = m_columns[index];
        const std::int64_t skipped = m_size - std::ssize(column.values);
        if (!column.values.empty() && skipped < column.skippedRows.back()) [[unlikely]] {
            column.values.back() = bits; // The record repeats a key.
            return;
        }
        column.skippedRows.push_back(skipped);
        column.values.push_back(bits);
        m_openColumns.push_back(index);
    }
    std::uint32_t lookUpColumn(std::string_view key, ValueType type);

    StringPool m_strings;
    /// Those past `m_usedColumns` are kept only for their memory.
    std::vector<OpenColumn> m_columns;
    /// By key id and type: a column's index plus one, or zero.
    std::vector<std::array<std::uint32_t, 3>> m_columnsByKey;
    PodVector<std::uint32_t> m_openColumns;
    std::vector<AttributeColumn> m_sealed;
    std::uint32_t m_usedColumns = 0;
    std::uint32_t m_lastColumn = 0;
    std::uint32_t m_size = 0;
};

} // namespace npuscope
