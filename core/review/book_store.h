#pragma once

#include "core/review/booked_rows.h"
#include "core/review/database.h"
#include "core/scoring/trained_model.h"

namespace fraudlens::review {

/// What the book has made of one day's parts.
struct BookedDay {
    Day day = 0;
    std::size_t rows = 0;
    std::int64_t parts = 0;    ///< Hashes, by which a change is noticed: of which parts it has,
    std::int64_t contents = 0; ///< of its payments,
    std::int64_t reports = 0;  ///< of its chargebacks,
    std::int64_t inputs = 0;   ///< and of all that its scores depend on.
    std::int64_t model = 0;    ///< 0 while it is not scored.
    bool byFallback = false;
};

/// From a day on, one model is in force.
struct ModelSwitch {
    Day from = 0;
    std::int64_t model = 0;
    std::string name;
    bool retrained = false; ///< From the book's own rows.
    double reach = 0;       ///< In days; 0 without history.
    double labelDelay = 0;  ///< NaN unless its features use labels.
    double keptUntil = 0;   ///< The newest time of the rows that it brings; NaN for none.
};

/// The latest that has begun by that day, or null. `switches` are in their order.
[[nodiscard]] const ModelSwitch* inForceOn(std::span<const ModelSwitch> switches, Day day);

/// The newest, but for a few rows that are misdated far ahead; `always` if there is none.
[[nodiscard]] Day newestDay(std::span<const BookedDay> days);

/// A case book's tables, as values.
class BookStore {
public:
    BookStore(const std::filesystem::path& path, bool create, std::function<void()> onWaiting)
        : database_(path, create, std::move(onWaiting)) {}

    [[nodiscard]] Database& database() { return database_; }

    /// As the database's, for work that adds parts. The numbers of those that are not stored may be
    /// given again, so their cells are forgotten.
    void transact(const std::function<void()>& work) { database_.transact(forgetting(work)); }

    [[nodiscard]] std::string text(std::string_view setting);
    [[nodiscard]] double number(std::string_view setting, double otherwise);
    void set(std::string_view setting, const Database::Value& value);

    [[nodiscard]] Calendar calendar();
    [[nodiscard]] std::vector<double> holidays();

    /// In their order.
    [[nodiscard]] std::vector<BookedDay> days();
    [[nodiscard]] std::vector<ModelSwitch> switches();

    [[nodiscard]] std::shared_ptr<const TrainedModel> model(std::int64_t id);
    std::int64_t addModel(const TrainedModel& model, bool retrained);

    /// One of a day's arrays, which go when its payments change. Empty if it is absent.
    template <class Item>
    [[nodiscard]] std::vector<Item> array(Day day, std::string_view name) {
        std::vector<Item> items;
        database_.run("SELECT items FROM day_arrays WHERE day = ? AND name = ?", {day, name},
                      [&](const Database::Record& record) { items = record.items<Item>(0); });
        return items;
    }
    void setArray(Day day, std::string_view name, const Database::Value& blob);

    [[nodiscard]] Payments payments(Day day) { return array<BookedPayment>(day, "payments"); }

    [[nodiscard]] std::shared_ptr<const Cells> cells(std::uint32_t part);

    void addPart(std::int64_t file, Day day, const Part& part);

    /// The columns of all parts, those of the newest day first.
    [[nodiscard]] std::vector<std::string> columnNames();

    [[nodiscard]] std::int64_t layoutOf(std::span<const std::string> names);
    [[nodiscard]] const std::vector<std::string>& namesOf(std::int64_t layout);

private:
    [[nodiscard]] std::function<void()> forgetting(const std::function<void()>& work);

    Database database_;
    std::map<std::int64_t, std::shared_ptr<const TrainedModel>> models_;
    std::map<std::uint32_t, std::shared_ptr<const Cells>> cells_;
    std::map<std::int64_t, std::vector<std::string>> layouts_;
};

/// Finds payments' cells by the names of their columns. A column that a part lacks is empty.
class CellReader {
public:
    CellReader(BookStore& store, std::vector<std::string> names)
        : store_(store), names_(std::move(names)) {}

    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

    /// Valid until a payment of another part is read.
    [[nodiscard]] std::string_view at(const BookedPayment& payment, std::size_t column);
    [[nodiscard]] std::vector<std::string> rowOf(const BookedPayment& payment);

private:
    BookStore& store_;
    std::vector<std::string> names_;
    std::uint32_t part_ = 0;
    std::shared_ptr<const Cells> cells_;
    std::vector<std::optional<std::size_t>> places_;
};

/// These columns of the payments, read as `model` reads a file.
[[nodiscard]] Table tableOf(BookStore& store, std::span<const BookedPayment> payments,
                            std::span<const ColumnSpec> columns, const ReadOptions& usual,
                            const std::stop_token& stop);

/// From a record's columns for the key and, after it, the likeness.
[[nodiscard]] inline PaymentId idAt(const Database::Record& record, int column) {
    return {static_cast<std::uint64_t>(record.whole(column)),
            static_cast<std::uint64_t>(record.whole(column + 1))};
}

void requireIntact(bool intact);

[[nodiscard]] std::string listText(std::span<const std::string> texts);
[[nodiscard]] std::vector<std::string> textsIn(std::string_view list);

/// Seconds since 1970, and the login of whoever runs the program.
[[nodiscard]] double clockNow();

} // namespace fraudlens::review
