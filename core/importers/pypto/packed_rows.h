#pragma once

#include "core/base/pod_vector.h"
#include "core/model/packed_ints.h"

#include <array>
#include <bit>
#include <vector>

namespace npuscope::pypto {

/// Rows that consist of 64-bit integers. Neighbours differ little, so a few bytes of each field are enough to keep.
template <class Row>
class PackedRows {
public:
    void push_back(const Row& row) {
        m_open.push_back(row);
        if (m_open.size() == blockRows)
            seal();
    }

    std::size_t size() const { return m_columns.size() / width * blockRows + m_open.size(); }

    /// Replaces what `rows` held.
    void unpackInto(PodVector<Row>& rows) const {
        rows.resize(size());
        Row* out = rows.begin();
        for (std::size_t first = 0; first < m_columns.size(); first += width)
            for (std::size_t index = 0; index < blockRows; ++index)
                *out++ = [&]<std::size_t... Field>(std::index_sequence<Field...>) {
                    return std::bit_cast<Row>(Fields{m_columns[first + Field][index]...});
                }(std::make_index_sequence<width>());
        std::ranges::copy(m_open, out);
    }

private:
    static constexpr std::size_t blockRows = 128;
    static constexpr std::size_t width = sizeof(Row) / sizeof(std::int64_t);
    using Fields = std::array<std::int64_t, width>;

    void seal() {
        std::array<std::array<std::int64_t, blockRows>, width> columns;
        for (std::size_t index = 0; index < blockRows; ++index) {
            const auto fields = std::bit_cast<Fields>(m_open[index]);
            for (std::size_t field = 0; field < width; ++field)
                columns[field][index] = fields[field];
        }
        for (const auto& column : columns)
            m_columns.emplace_back(column);
        m_open.clear();
    }

    /// `width` for each block.
    std::vector<PackedInts> m_columns;
    PodVector<Row> m_open;
};

} // namespace npuscope::pypto
