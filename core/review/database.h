#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace fraudlens::review {

/// An SQLite file. Every failure is an InputError that names it. One thread at a time may use it.
class Database {
public:
    /// NaN is NULL.
    using Value = std::variant<std::int64_t, double, std::string_view>;

    class Record {
    public:
        explicit Record(sqlite3_stmt* statement) : statement_(statement) {}
        [[nodiscard]] std::int64_t whole(int column) const;
        [[nodiscard]] double number(int column) const;
        [[nodiscard]] std::string text(int column) const;

    private:
        sqlite3_stmt* statement_;
    };

    Database(const std::filesystem::path& path, bool create);

    /// Runs one statement, and returns how many rows it changed.
    int run(const char* sql, std::initializer_list<Value> values = {},
            const std::function<void(const Record&)>& onRecord = {});
    /// The first column of the last record, or 0.
    std::int64_t whole(const char* sql, std::initializer_list<Value> values = {});
    /// All of `work` is stored, or none. Other writers wait for it.
    void transact(const std::function<void()>& work);

private:
    void check(bool succeeded) const;

    std::string name_;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
    std::map<std::string, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>, std::less<>>
        prepared_;
};

} // namespace fraudlens::review
