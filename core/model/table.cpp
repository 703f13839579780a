#include "core/model/table.h"

#include "core/base/overloaded.h"
#include "core/base/text.h"
#include "core/model/string_pool.h"

#include <algorithm>
#include <cmath>
#include <memory>

namespace npuscope {

Table withRows(Table table, std::vector<std::uint32_t> rows) {
    const auto order = std::make_shared<const std::vector<std::uint32_t>>(std::move(rows));
    table.rowCount = order->size();
    table.cell = [order, cell = std::move(table.cell)](std::size_t row, std::size_t column) {
        return cell((*order)[row], column);
    };
    if (table.taskOfRow)
        table.taskOfRow = [order, taskOf = std::move(table.taskOfRow)](std::size_t row) {
            return taskOf((*order)[row]);
        };
    return table;
}

std::vector<std::uint32_t> sortedRows(const Table& table, std::size_t column, bool descending, const JobContext& job) {
    // Text is replaced by its rank, so that millions of rows sort as numbers.
    struct Key {
        enum class Kind : std::uint32_t { Number, Text, Missing } kind;
        std::uint32_t row;
        long double value;
    };
    StringPool texts;
    std::vector<Key> keys;
    keys.reserve(table.rowCount);
    for (std::uint32_t row = 0; row < table.rowCount; ++row) {
        if (job.isCancelled())
            return {};
        keys.push_back(std::visit(
            Overloaded{[&](std::monostate) { return Key{Key::Kind::Missing, row, 0}; },
                       [&](const std::string& text) {
                           return Key{Key::Kind::Text, row, static_cast<long double>(indexOf(texts.intern(text)))};
                       },
                       [&](Span span) { return Key{Key::Kind::Number, row, static_cast<long double>(span.ticks)}; },
                       [&](auto number) {
                           return std::isnan(number) ? Key{Key::Kind::Missing, row, 0}
                                                     : Key{Key::Kind::Number, row, static_cast<long double>(number)};
                       }},
            table.cell(row, column)));
    }
    std::vector<StringId> inOrder(std::from_range, idsBelow<StringId>(texts.size()));
    std::ranges::sort(inOrder, naturalLess, [&](StringId id) { return texts[id]; });
    std::vector<std::uint32_t> ranks(inOrder.size());
    for (const auto [rank, id] : std::views::enumerate(inOrder))
        ranks[indexOf(id)] = static_cast<std::uint32_t>(rank);
    for (Key& key : keys)
        key.value = (descending ? -1 : 1) *
                    (key.kind == Key::Kind::Text ? ranks[static_cast<std::size_t>(key.value)] : key.value);
    std::ranges::sort(keys, {}, [](const Key& key) { return std::tie(key.kind, key.value, key.row); });
    return keys | std::views::transform(&Key::row) | std::ranges::to<std::vector>();
}

} // namespace npuscope
