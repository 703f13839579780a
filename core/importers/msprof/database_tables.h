#pragma once

#include "core/importers/importer.h"
#include "core/io/database.h"

#include <tsl/robin_map.h>

namespace npuscope::msprof {

/// Ids are often multiples of a power of two, which a table of such a size would pile up.
template <class T>
using IdMap = tsl::robin_pg_map<std::int64_t, T>;

/// A column that becomes an attribute.
struct AttributeField {
    enum class Stored { AsInteger, AsStringId };

    std::string_view column;
    std::string_view key;
    Stored stored = Stored::AsInteger;
    /// The table that names the column's values, if they are enumerated.
    std::string_view enumTable;
};

constexpr auto asStringId = AttributeField::Stored::AsStringId;

/// Reads the tables of a profiler's database into a builder, with progress and cancellation.
class DatabaseTables {
public:
    /// `tables` are those that will be read, by which progress is measured.
    DatabaseTables(const Database& database, ImportContext& import, std::span<const std::string_view> tables);

    /// Must come first: the other tables name things by their id here.
    Result<> readStrings();
    bool hasColumn(std::string_view table, std::string_view column) const;
    /// The text that a cell holds or refers to; empty for none.
    StringId textOf(const DatabaseRow& row, int column);

    /// Calls `visit` with each row, in which `columns` come first.
    Result<> scan(std::string_view table, std::span<const std::string_view> columns,
                  const std::function<void(const DatabaseRow&)>& visit);
    /// The same, but makes as many records of each row as `visit` returns, with `fields` as their attributes.
    /// `visit` gets the id that the first of them will have.
    Result<> readRecords(std::string_view table, std::vector<std::string_view> columns,
                         std::span<const AttributeField> fields,
                         const std::function<std::size_t(const DatabaseRow&, RecordId)>& visit);

    /// For a table that `scan` makes records from. `finishRecord` closes one, and `flush` must follow the last.
    RecordBatch& batch() { return m_batch; }
    RecordId finishRecord();
    void flush() { m_builder.addRecords(m_batch); }

private:
    RecordId nextRecord() const { return idAt<RecordId>(m_builder.recordCount() + m_batch.size()); }
    struct FieldSource {
        int column;
        const AttributeField* field;
        IdMap<std::string> enumNames;
    };

    Result<IdMap<std::string>> readEnumNames(std::string_view table);
    void setAttribute(const FieldSource& source, const DatabaseRow& row);

    const Database& m_database;
    TraceBuilder& m_builder;
    const JobContext& m_job;
    RecordBatch m_batch;
    IdMap<StringId> m_strings;
    std::uint64_t m_rowsRead = 0;
    double m_rowsInAll = 1;
};

} // namespace npuscope::msprof
