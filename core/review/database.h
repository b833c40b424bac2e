#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

namespace fraudlens::review {

/// An SQLite file. Every failure is an InputError that names it. One thread at a time may use it.
class Database {
public:
    /// NaN is NULL.
    using Value = std::variant<std::int64_t, double, std::string_view, std::span<const std::byte>>;

    class Record {
    public:
        explicit Record(sqlite3_stmt* statement) : statement_(statement) {}
        [[nodiscard]] std::int64_t whole(int column) const;
        [[nodiscard]] double number(int column) const;
        [[nodiscard]] std::string text(int column) const { return std::string(bytes(column)); }

        /// Valid until the next record.
        [[nodiscard]] std::string_view bytes(int column) const;

        /// What `blobOf` stored.
        template <class Item>
        [[nodiscard]] std::vector<Item> items(int column) const {
            const std::string_view blob = bytes(column);
            std::vector<Item> items(blob.size() / sizeof(Item));
            const std::span<std::byte> room = std::as_writable_bytes(std::span(items));
            std::ranges::copy(std::as_bytes(std::span(blob)).first(room.size()), room.begin());
            return items;
        }

    private:
        sqlite3_stmt* statement_;
    };

    /// Only its owner can read a new file. `onWaiting` is called whenever another writer has kept
    /// this one out for a second.
    Database(const std::filesystem::path& path, bool create, std::function<void()> onWaiting = {});

    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;
    ~Database() = default;

    /// If the file cannot be written, goes on with a copy in memory, and says so.
    bool copyIfReadOnly();

    /// Runs one statement, and returns how many rows it changed.
    int run(const char* sql, std::initializer_list<Value> values = {},
            const std::function<void(const Record&)>& onRecord = {});
    /// The first column of the last record, or 0.
    std::int64_t whole(const char* sql, std::initializer_list<Value> values = {});
    /// All of `work` is stored, or none. Other writers wait for it.
    void transact(const std::function<void()>& work) { within("BEGIN IMMEDIATE", work, "COMMIT"); }

    /// `work` sees the file as it was at one moment, and keeps no writer waiting.
    void read(const std::function<void()>& work) { within("BEGIN", work, "COMMIT"); }

private:
    void check(bool succeeded) const;
    void bind(sqlite3_stmt* statement, int place, const Value& value) const;
    void within(const char* begin, const std::function<void()>& work, const char* end);
    static int wait(void* database, int tries);

    std::string name_;
    std::function<void()> onWaiting_;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
    std::map<std::string, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>, std::less<>>
        prepared_;
};

template <class Items>
[[nodiscard]] Database::Value blobOf(const Items& items) {
    return std::as_bytes(std::span(items));
}

/// SQLite's whole numbers are signed.
[[nodiscard]] inline std::int64_t stored(std::uint64_t hash) {
    return static_cast<std::int64_t>(hash);
}

} // namespace fraudlens::review
