#include "core/importers/msprof/database_tables.h"

#include "core/base/text.h"

#include <QString>

namespace npuscope::msprof {
namespace {

constexpr std::uint32_t recordsPerBatch = 4096;

std::string asUtf8(std::string_view text) {
    return QByteArrayView(text).isValidUtf8() ? std::string(text) : QString::fromUtf8(text).toStdString();
}

} // namespace

DatabaseTables::DatabaseTables(const Database& database, ImportContext& import,
                               std::span<const std::string_view> tables)
    : m_database(database), m_builder(import.builder), m_job(import.job) {
    for (const std::string_view table : tables)
        m_rowsInAll += static_cast<double>(database.estimateRows(table));
}

Result<> DatabaseTables::readStrings() {
    return scan("STRING_IDS", std::array<std::string_view, 2>{"id", "value"}, [this](const DatabaseRow& row) {
        const auto id = row.integer(0);
        const std::string text = asUtf8(toText(row.value(1).value_or(std::string_view())));
        const bool isQuoted = text.size() >= 2 && text.starts_with('"') && text.ends_with('"');
        if (id && text != "N/A")
            m_strings[*id] = m_builder.intern(isQuoted ? text.substr(1, text.size() - 2) : text);
    });
}

StringId DatabaseTables::textOf(const DatabaseRow& row, int column) {
    if (const auto id = row.integer(column)) {
        const auto found = m_strings.find(*id);
        return found == m_strings.end() ? StringId{} : found->second;
    }
    const auto value = row.value(column);
    return value ? m_builder.intern(asUtf8(toText(*value))) : StringId{};
}

Result<> DatabaseTables::scan(std::string_view table, std::span<const std::string_view> columns,
                              const std::function<void(const DatabaseRow&)>& visit) {
    return m_database.forEachRow(table, columns, [&](const DatabaseRow& row) -> Result<> {
        visit(row);
        if (++m_rowsRead % recordsPerBatch != 0)
            return {};
        m_job.report(std::min(1.0, static_cast<double>(m_rowsRead) / m_rowsInAll));
        return m_job.isCancelled() ? cancelled() : m_builder.checkLimits();
    });
}

bool DatabaseTables::hasColumn(std::string_view table, std::string_view column) const {
    return std::ranges::contains(m_database.columnsOf(table), upperCased(column), upperCased);
}

Result<IdMap<std::string>> DatabaseTables::readEnumNames(std::string_view table) {
    IdMap<std::string> names;
    if (!table.empty())
        RETURN_IF_FAILED(scan(table, std::array<std::string_view, 2>{"id", "name"}, [&](const DatabaseRow& row) {
            if (const auto id = row.integer(0))
                names[*id] = asUtf8(toText(row.value(1).value_or(std::string_view())));
        }));
    return names;
}

Result<> DatabaseTables::readRecords(std::string_view table, std::vector<std::string_view> columns,
                                     std::span<const AttributeField> fields,
                                     const std::function<std::size_t(const DatabaseRow&, RecordId)>& visit) {
    const std::vector<std::string> present = m_database.columnsOf(table);
    std::vector<FieldSource> sources;
    for (const AttributeField& field : fields) {
        if (!std::ranges::contains(present, upperCased(field.column), upperCased))
            continue;
        if (!std::ranges::contains(columns, field.column))
            columns.push_back(field.column);
        auto enumNames = readEnumNames(field.enumTable);
        RETURN_IF_FAILED(enumNames);
        sources.emplace_back(std::ranges::find(columns, field.column) - columns.begin(), &field, std::move(*enumNames));
    }
    const Result<> outcome = scan(table, columns, [&](const DatabaseRow& row) {
        for (std::size_t remaining = visit(row, nextRecord()); remaining > 0; --remaining) {
            for (const FieldSource& source : sources)
                setAttribute(source, row);
            finishRecord();
        }
    });
    flush();
    return outcome;
}

RecordId DatabaseTables::finishRecord() {
    const RecordId record = nextRecord();
    m_batch.finishRecord();
    if (m_batch.size() == recordsPerBatch)
        flush();
    return record;
}

void DatabaseTables::setAttribute(const FieldSource& source, const DatabaseRow& row) {
    const auto& [column, field, enumNames] = source;
    if (field->stored == AttributeField::Stored::AsStringId) {
        if (const StringId text = textOf(row, column); text != StringId{})
            m_batch.setText(field->key, m_builder.strings()[text]);
    } else if (const auto number = row.integer(column)) {
        if (const auto name = enumNames.find(*number); name != enumNames.end())
            m_batch.setText(field->key, name->second);
        else
            m_batch.setInteger(field->key, *number);
    } else if (const auto value = row.value(column)) {
        m_batch.setText(field->key, asUtf8(toText(*value)));
    }
}

} // namespace npuscope::msprof
