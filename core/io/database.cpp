#include "core/io/database.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/io/write_ahead_log.h"
#include "core/model/limits.h"

#include <QByteArray>
#include <QTemporaryDir>

#include <sqlite3.h>

#include <format>

namespace npuscope {
namespace {

/// Without "immutable", even a reader makes -wal and -shm files beside a database in WAL mode.
std::string immutableUri(const std::filesystem::path& path) {
    std::error_code error;
    const auto absolute = QByteArray::fromStdString(std::filesystem::absolute(path, error));
    return std::format("file://{}?immutable=1", absolute.toPercentEncoding("/").toStdString());
}

Result<std::string> readImage(const InputFile& file) {
    auto bytes = file.head(limits::packedDatabaseBytes + 1);
    if (bytes && bytes->size() > limits::packedDatabaseBytes)
        return fail(Tr::translate("a packed database is limited to {} MiB; unpack it first",
                                  limits::packedDatabaseBytes >> 20));
    // A database in memory cannot be in WAL mode, which these two bytes of the header declare.
    constexpr std::size_t versionOffset = 18;
    if (bytes && bytes->size() > versionOffset + 2)
        bytes->replace(versionOffset, 2, "\1\1");
    return bytes;
}

} // namespace

/// SQLite cannot replay a log without write access, so it gets private copies. They are unlinked once they are open.
Result<Database> Database::openWithLog(const InputFile& file, const InputFile& log) {
    const QTemporaryDir directory;
    if (!directory.isValid())
        return fail(
            Tr::translate("a temporary directory cannot be created: {}", directory.errorString().toStdString()));
    const auto copy = copyDatabaseWithLog(file, log, directory.path().toStdString());
    RETURN_IF_FAILED(copy);
    Database database;
    sqlite3* handle = nullptr;
    const int status = sqlite3_open_v2(copy->c_str(), &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
    database.m_handle.reset(handle, sqlite3_close);
    if (status != SQLITE_OK)
        return fail(Tr::translate("the database cannot be opened: {}", sqlite3_errstr(status)));
    // Exclusive locking keeps the log's index in memory, and both files open.
    for (const char* sql : {"PRAGMA locking_mode = EXCLUSIVE", "SELECT count(*) FROM sqlite_master"})
        RETURN_IF_FAILED(database.query(sql, [](const DatabaseRow&) { return Result<>(); }));
    return database;
}

Result<Database> Database::open(const InputFile& file) {
    if (const auto log = findWriteAheadLog(file))
        return openWithLog(file, *log);
    Database database;
    if (!file.isPlainOnDisk()) {
        auto image = readImage(file);
        RETURN_IF_FAILED(image);
        database.m_bytes = std::make_shared<std::string>(std::move(*image));
    }
    sqlite3* handle = nullptr;
    int status = sqlite3_open_v2(database.m_bytes ? ":memory:" : immutableUri(file.path()).c_str(), &handle,
                                 SQLITE_OPEN_READONLY | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
    database.m_handle.reset(handle, sqlite3_close);
    if (const auto& bytes = database.m_bytes; bytes && status == SQLITE_OK)
        status = sqlite3_deserialize(handle, "main", reinterpret_cast<unsigned char*>(bytes->data()),
                                     std::ssize(*bytes), std::ssize(*bytes), SQLITE_DESERIALIZE_READONLY);
    if (status != SQLITE_OK)
        return fail(Tr::translate("the database cannot be opened: {}", sqlite3_errstr(status)));
    RETURN_IF_FAILED(
        database.query("SELECT count(*) FROM sqlite_master", [](const DatabaseRow&) { return Result<>(); }));
    return database;
}

std::vector<std::string> Database::columnsOf(std::string_view table) const {
    std::vector<std::string> names;
    const std::string sql = std::format("SELECT c.name FROM sqlite_master t, pragma_table_info(t.name) c "
                                        "WHERE t.type = 'table' AND t.rootpage > 0 AND t.name = '{}' COLLATE NOCASE",
                                        table);
    const Result<> listed = query(sql, [&](const DatabaseRow& row) -> Result<> {
        names.push_back(toText(row.value(0).value_or(std::string_view())));
        return {};
    });
    return listed ? names : std::vector<std::string>();
}

std::uint64_t Database::estimateRows(std::string_view table) const {
    std::int64_t rows = 0;
    if (!columnsOf(table).empty())
        std::ignore =
            query(std::format("SELECT (SELECT max(rowid) FROM {0}) - (SELECT min(rowid) FROM {0}) + 1", table),
                  [&](const DatabaseRow& row) -> Result<> {
                      rows = row.integer(0).value_or(0);
                      return {};
                  });
    return std::max<std::int64_t>(rows, 0);
}

Result<> Database::forEachRow(std::string_view table, std::span<const std::string_view> columns,
                              const std::function<Result<>(const DatabaseRow&)>& visit) const {
    const std::vector<std::string> present = columnsOf(table);
    if (present.empty())
        return {};
    std::string list;
    for (const std::string_view column : columns) {
        list += list.empty() ? "" : ", ";
        list += std::ranges::contains(present, upperCased(column), upperCased) ? std::format("[{}]", column) : "NULL";
    }
    return query(std::format("SELECT {} FROM {}", list, table), visit).transform_error([table](Error error) {
        if (!error.cancelled)
            error.message = Tr::translate("table {}: {}", table, error.message);
        return error;
    });
}

Result<> Database::query(const std::string& sql, const std::function<Result<>(const DatabaseRow&)>& visit) const {
    sqlite3_stmt* statement = nullptr;
    int status = sqlite3_prepare_v2(m_handle.get(), sql.c_str(), -1, &statement, nullptr);
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(statement, sqlite3_finalize);
    DatabaseRows rows;
    DatabaseRows next;
    if (status == SQLITE_OK)
        status = next.fetch(statement);
    while (next.size() > 0) {
        std::swap(rows, next);
        const bool hasMore = status == SQLITE_ROW;
        Result<> outcome;
        parallelFor(hasMore ? 2 : 1, [&](std::size_t half) {
            if (half == 1)
                status = next.fetch(statement);
            for (std::size_t row = 0; half == 0 && outcome && row < rows.size(); ++row)
                outcome = visit(rows[row]);
        });
        RETURN_IF_FAILED(outcome);
        if (!hasMore)
            break;
    }
    if (status != SQLITE_DONE)
        return fail(Tr::translate("the database is damaged or cut short ({})", sqlite3_errmsg(m_handle.get())));
    return {};
}

} // namespace npuscope
