#pragma once

#include "core/base/job_context.h"
#include "core/io/database_rows.h"
#include "core/io/input_file.h"

struct sqlite3;

namespace npuscope {

constexpr std::string_view sqliteMagic{"SQLite format 3\0", 16};

/// An SQLite database, opened so that nothing is ever written or created beside it. Transactions
/// that are still in its -wal file are included. Its errors name no file.
class Database {
public:
    static Result<Database> open(const InputFile& file);

    /// Empty where there is no such table. Views and virtual tables do not count, since they can compute without end.
    std::vector<std::string> columnsOf(std::string_view table) const;
    /// No fewer than the table has, found without reading it; 0 if unknown.
    std::uint64_t estimateRows(std::string_view table) const;
    /// Calls `visit` with these columns of each row, NULL for those that the table lacks. No table means no rows.
    /// Later rows are fetched meanwhile, so `visit` must not use the database.
    Result<> forEachRow(std::string_view table, std::span<const std::string_view> columns,
                        const std::function<Result<>(const DatabaseRow&)>& visit) const;

private:
    Database() = default;
    static Result<Database> openWithLog(const InputFile& file, const InputFile& log);
    Result<> query(const std::string& sql, const std::function<Result<>(const DatabaseRow&)>& visit) const;

    /// The whole database, where it is no plain file on disk.
    std::shared_ptr<std::string> m_bytes;
    std::shared_ptr<sqlite3> m_handle;
};

} // namespace npuscope
