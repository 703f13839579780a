#pragma once

#include "core/model/table.h"

#include <memory>

namespace npuscope::analysis {

/// Describes a table over rows that `owner` keeps alive. Each column takes a member of a row, or a function of one.
template <class Row>
class TableBuilder {
public:
    TableBuilder(std::shared_ptr<const void> owner, const auto& rows, Clock clock)
        : m_owner(std::move(owner)), m_rows(rows.data()), m_count(rows.size()), m_clock(clock) {}

    TableBuilder& column(const char* key, const char* title, ColumnType quantity, auto cell) {
        m_fields.push_back({{key, title, quantity}, std::move(cell)});
        return *this;
    }
    TableBuilder& text(const char* key, const char* title, auto of) {
        return column(key, title, ColumnType::Text, [of](const Row& row) {
            std::string text(std::invoke(of, row));
            return text.empty() ? Cell() : Cell(std::move(text));
        });
    }
    TableBuilder& count(const char* key, const char* title, auto of) {
        return column(key, title, ColumnType::Count,
                      [of](const Row& row) { return cellOf(std::optional<std::int64_t>(std::invoke(of, row))); });
    }
    TableBuilder& share(const char* key, const char* title, auto of) {
        return column(key, title, ColumnType::Share,
                      [of](const Row& row) { return cellOf(std::optional<double>(std::invoke(of, row))); });
    }
    TableBuilder& length(const char* key, const char* title, auto of, ColumnType quantity = ColumnType::Duration) {
        return column(key, title, quantity, [of, clock = m_clock](const Row& row) {
            const std::optional<Ticks> ticks = std::invoke(of, row);
            return ticks ? ticksCell(clock, *ticks) : Cell();
        });
    }
    /// `of` must count from the trace's origin.
    TableBuilder& time(const char* key, const char* title, auto of) { return length(key, title, of, ColumnType::Time); }

    Table finish(std::function<std::optional<TaskId>(const Row&)> taskOf = {}) {
        const auto rowAt = [owner = m_owner, rows = m_rows](std::size_t row) -> const Row& { return rows[row]; };
        Table table = makeTable(m_count, rowAt, std::move(m_fields));
        if (taskOf)
            table.taskOfRow = [rowAt, taskOf = std::move(taskOf)](std::size_t row) { return taskOf(rowAt(row)); };
        return table;
    }

private:
    std::shared_ptr<const void> m_owner;
    const Row* m_rows;
    std::size_t m_count;
    Clock m_clock;
    std::vector<Field<Row>> m_fields;
};

template <class Rows>
TableBuilder(std::shared_ptr<const void>, const Rows&, Clock) -> TableBuilder<std::ranges::range_value_t<Rows>>;

/// Empty if `whole` is zero.
inline std::optional<double> shareOf(Ticks part, Ticks whole) {
    return whole == 0 ? std::nullopt : std::optional(static_cast<double>(part) / static_cast<double>(whole));
}

template <class T>
std::optional<T> onlyIf(bool isKnown, T value) {
    return isKnown ? std::optional(value) : std::nullopt;
}

} // namespace npuscope::analysis
