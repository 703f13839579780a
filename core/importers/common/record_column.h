#pragma once

#include "core/model/trace_builder.h"

namespace npuscope {

/// One attribute of the records that were added since a mark, for random access. A record also has the values of the
/// records that are attached to it. It takes no memory where no record has the attribute.
class RecordColumn {
public:
    /// Text values, but not "N/A". Where a record has several of `keys`, the first one decides.
    static RecordColumn readTexts(const TraceBuilder& builder, const BuilderMark& mark,
                                  std::initializer_list<std::string_view> keys);
    /// Integers from 0 to below 2^32 - 1, which the Ascend profiler writes for "none".
    static RecordColumn readIntegers(const TraceBuilder& builder, const BuilderMark& mark,
                                     std::initializer_list<std::string_view> keys);

    bool empty() const { return m_values.empty(); }
    /// The empty string for no value.
    StringId text(RecordId record) const { return StringId{integer(record).value_or(0)}; }
    std::optional<std::uint32_t> integer(RecordId record) const {
        const std::size_t index = indexOf(record) - m_firstRecord;
        return index < m_values.size() && m_values[index] != noValue ? std::optional(m_values[index]) : std::nullopt;
    }

private:
    static constexpr std::uint32_t noValue = UINT32_MAX;

    static RecordColumn read(const TraceBuilder& builder, const BuilderMark& mark,
                             std::initializer_list<std::string_view> keys, auto convert);

    std::size_t m_firstRecord = 0;
    PodVector<std::uint32_t> m_values;
};

} // namespace npuscope
