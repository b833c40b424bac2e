#include "core/review/database.h"

#include "core/base/error.h"

#include <fmt/format.h>
#include <sqlite3.h>

#include <cmath>

namespace fraudlens::review {

std::int64_t Database::Record::whole(int column) const {
    return sqlite3_column_int64(statement_, column);
}

double Database::Record::number(int column) const {
    return sqlite3_column_type(statement_, column) == SQLITE_NULL
               ? std::nan("")
               : sqlite3_column_double(statement_, column);
}

std::string Database::Record::text(int column) const {
    const auto* const bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column));
    return bytes == nullptr ? "" : std::string(bytes, sqlite3_column_bytes(statement_, column));
}

Database::Database(const std::filesystem::path& path, bool create)
    : name_(path.string()), handle_(nullptr, sqlite3_close_v2) {
    constexpr int patientMilliseconds = 60'000;
    sqlite3* opened = nullptr;
    const int status =
        sqlite3_open_v2(absolute(path).c_str(), &opened,
                        SQLITE_OPEN_READWRITE | (create ? SQLITE_OPEN_CREATE : 0), nullptr);
    handle_.reset(opened);
    check(status == SQLITE_OK);
    sqlite3_busy_timeout(opened, patientMilliseconds);
    run("PRAGMA trusted_schema = OFF");
    run("PRAGMA synchronous = FULL");
}

void Database::check(bool succeeded) const {
    if (!succeeded) {
        throw InputError(
            fmt::format("Cannot use the case book {}: {}.", name_, sqlite3_errmsg(handle_.get())));
    }
}

int Database::run(const char* sql, std::initializer_list<Value> values,
                  const std::function<void(const Record&)>& onRecord) {
    auto known = prepared_.find(std::string_view(sql));
    if (known == prepared_.end()) {
        sqlite3_stmt* made = nullptr;
        check(sqlite3_prepare_v2(handle_.get(), sql, -1, &made, nullptr) == SQLITE_OK);
        known = prepared_.try_emplace(sql, made, sqlite3_finalize).first;
    }
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement(known->second.get(),
                                                                          sqlite3_reset);
    int place = 0;
    for (const Value& value : values) {
        const auto* const text = std::get_if<std::string_view>(&value);
        const auto* const number = std::get_if<double>(&value);
        ++place;
        check((text != nullptr
                   ? sqlite3_bind_text64(statement.get(), place, text->empty() ? "" : text->data(),
                                         text->size(), SQLITE_STATIC, SQLITE_UTF8)
               : number != nullptr
                   ? sqlite3_bind_double(statement.get(), place, *number)
                   : sqlite3_bind_int64(statement.get(), place, std::get<std::int64_t>(value))) ==
              SQLITE_OK);
    }
    int status = SQLITE_OK;
    while ((status = sqlite3_step(statement.get())) == SQLITE_ROW) {
        if (onRecord) {
            onRecord(Record(statement.get()));
        }
    }
    check(status == SQLITE_DONE);
    return sqlite3_changes(handle_.get());
}

std::int64_t Database::whole(const char* sql, std::initializer_list<Value> values) {
    std::int64_t result = 0;
    run(sql, values, [&](const Record& record) { result = record.whole(0); });
    return result;
}

void Database::transact(const std::function<void()>& work) {
    run("BEGIN IMMEDIATE");
    try {
        work();
        run("COMMIT");
    } catch (...) {
        sqlite3_exec(handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
        throw;
    }
}

} // namespace fraudlens::review
