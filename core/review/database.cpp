#include "core/review/database.h"

#include "core/base/error.h"
#include "core/base/posix/open_file.h"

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

std::string_view Database::Record::bytes(int column) const {
    const auto* const start = static_cast<const char*>(sqlite3_column_blob(statement_, column));
    return {start, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

Database::Database(const std::filesystem::path& path, bool create, std::function<void()> onWaiting)
    : name_(path.string()), onWaiting_(std::move(onWaiting)), handle_(nullptr, sqlite3_close_v2) {
    // SQLite would let everybody read it. Its journals take this file's permissions.
    if (create) {
        createPrivateFile(path);
    }
    sqlite3* opened = nullptr;
    const int status =
        sqlite3_open_v2(absolute(path).c_str(), &opened, SQLITE_OPEN_READWRITE, nullptr);
    handle_.reset(opened);
    check(status == SQLITE_OK);
    sqlite3_busy_handler(opened, wait, this);
    run("PRAGMA trusted_schema = OFF");
    run("PRAGMA synchronous = EXTRA");
    // So that the file by itself is whole after every change.
    run("PRAGMA wal_autocheckpoint = 1");
}

int Database::wait(void* database, int tries) {
    constexpr int triesInASecond = 100;
    const auto& onWaiting = static_cast<const Database*>(database)->onWaiting_;
    if (tries == triesInASecond && onWaiting) {
        onWaiting();
    }
    sqlite3_sleep(1000 / triesInASecond);
    return tries < 60 * triesInASecond ? 1 : 0;
}

bool Database::copyIfReadOnly() {
    if (sqlite3_db_readonly(handle_.get(), "main") != 1) {
        return false;
    }
    sqlite3* memory = nullptr;
    sqlite3_open(":memory:", &memory);
    decltype(handle_) copy(memory, sqlite3_close_v2);
    sqlite3_backup* const backup = sqlite3_backup_init(memory, "main", handle_.get(), "main");
    const bool copied = backup != nullptr && sqlite3_backup_step(backup, -1) == SQLITE_DONE;
    check(sqlite3_backup_finish(backup) == SQLITE_OK && copied);
    prepared_.clear();
    handle_ = std::move(copy);
    return true;
}

void Database::bind(sqlite3_stmt* statement, int place, const Value& value) const {
    int status = SQLITE_OK;
    if (const auto* text = std::get_if<std::string_view>(&value)) {
        status = sqlite3_bind_text64(statement, place, text->empty() ? "" : text->data(),
                                     text->size(), SQLITE_STATIC, SQLITE_UTF8);
    } else if (const auto* blob = std::get_if<std::span<const std::byte>>(&value)) {
        status = sqlite3_bind_blob64(statement, place, blob->data(), blob->size(), SQLITE_STATIC);
    } else if (const auto* number = std::get_if<double>(&value)) {
        status = sqlite3_bind_double(statement, place, *number);
    } else {
        status = sqlite3_bind_int64(statement, place, std::get<std::int64_t>(value));
    }
    check(status == SQLITE_OK);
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
        bind(statement.get(), ++place, value);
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

void Database::within(const char* begin, const std::function<void()>& work, const char* end) {
    run(begin);
    try {
        work();
        run(end);
    } catch (...) {
        sqlite3_exec(handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
        throw;
    }
}

} // namespace fraudlens::review
