#include "core/importers/common/record_column.h"

namespace npuscope {

RecordColumn RecordColumn::read(const TraceBuilder& builder, const BuilderMark& mark,
                                std::initializer_list<std::string_view> keys, auto convert) {
    RecordColumn result;
    result.m_firstRecord = mark.records;
    PodVector<std::uint32_t>& values = result.m_values;
    const auto blocks = builder.attributes().blocks();
    const auto first = std::ranges::lower_bound(blocks, idAt<RecordId>(mark.records), {}, &AttributeBlock::firstRecord);
    const auto readColumn = [&](const AttributeBlock& block, const AttributeColumn& column) {
        if (values.empty())
            values = PodVector<std::uint32_t>(builder.recordCount() - mark.records, noValue);
        for (std::uint32_t index = 0; index < column.size; ++index)
            if (std::uint32_t& value = values[indexOf(block.recordAt(column, index)) - mark.records]; value == noValue)
                value = convert(block, column, index);
    };
    for (const std::string_view key : keys)
        if (const auto keyId = builder.strings().find(key))
            for (const AttributeBlock& block : std::span(first, blocks.end()))
                for (const AttributeColumn& column : block.columns)
                    if (block.keyOf(column) == *keyId)
                        readColumn(block, column);
    if (values.empty())
        return result;
    // Attachments are in order of owner or of addition, so those since the mark are the last ones either way.
    for (const auto [owner, extra] : builder.attachments() | std::views::reverse) {
        if (indexOf(owner) < mark.records || indexOf(extra) < mark.records)
            break;
        if (std::uint32_t& value = values[indexOf(owner) - mark.records]; value == noValue)
            value = values[indexOf(extra) - mark.records];
    }
    return result;
}

RecordColumn RecordColumn::readTexts(const TraceBuilder& builder, const BuilderMark& mark,
                                     std::initializer_list<std::string_view> keys) {
    const auto missing = builder.strings().find("N/A");
    return read(builder, mark, keys, [missing](const AttributeBlock& block, const AttributeColumn& column, auto index) {
        if (column.type != ValueType::Text)
            return noValue;
        const StringId text = block.strings[static_cast<std::size_t>(column.values[index])];
        return text == missing || text == StringId{} ? noValue : indexOf(text);
    });
}

RecordColumn RecordColumn::readIntegers(const TraceBuilder& builder, const BuilderMark& mark,
                                        std::initializer_list<std::string_view> keys) {
    return read(builder, mark, keys, [&](const AttributeBlock& block, const AttributeColumn& column, auto index) {
        const std::int64_t value = column.type == ValueType::Integer
                                       ? column.values[index]
                                       : toInteger(block.valueAt(column, index, builder.strings())).value_or(-1);
        return std::in_range<std::uint32_t>(value) ? static_cast<std::uint32_t>(value) : noValue;
    });
}

} // namespace npuscope
