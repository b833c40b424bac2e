#include "core/review/book_days.h"

#include "core/base/error.h"
#include "core/base/random.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace fraudlens::review {
namespace {

struct DayParts {
    std::vector<std::int64_t> parts; ///< The one that corrects the others last.
    double newest = 0;
    bool tied = false; ///< The last two files are equally new.

    [[nodiscard]] std::int64_t hash() const {
        std::uint64_t hash = 0;
        for (const std::int64_t part : parts) {
            hash = mixBits(hash + static_cast<std::uint64_t>(part));
        }
        return stored(hash);
    }
};

std::map<Day, DayParts> partsByDay(Database& database) {
    std::map<Day, DayParts> days;
    database.run("SELECT day, part, newest FROM file_days JOIN files ON files.id = file "
                 "ORDER BY newest, file",
                 {}, [&](const Database::Record& record) {
                     DayParts& day = days[record.whole(0)];
                     day.tied = !day.parts.empty() && day.newest == record.number(2);
                     day.newest = record.number(2);
                     std::erase(day.parts, record.whole(1));
                     day.parts.push_back(record.whole(1));
                 });
    return days;
}

Payments mergedPayments(Database& database, std::span<const std::int64_t> ids) {
    std::vector<Payments> parts;
    for (const std::int64_t id : ids) {
        database.run(
            "SELECT payments FROM parts WHERE id = ?", {id}, [&](const Database::Record& record) {
                for (BookedPayment& payment : parts.emplace_back(record.items<BookedPayment>(0))) {
                    payment.part = static_cast<std::uint32_t>(id);
                }
            });
    }
    requireIntact(parts.size() == ids.size() && std::ranges::none_of(parts, &Payments::empty));
    return mergeParts(parts);
}

std::int64_t contentsOf(const Payments& payments) {
    std::uint64_t hash = 0;
    for (const BookedPayment& one : payments) {
        hash = mixBits(hash + one.content) + one.key + one.label +
               (std::isnan(one.knownAt) ? 0 : mixBits(std::bit_cast<std::uint64_t>(one.knownAt)));
    }
    return stored(hash);
}

void countChanges(const Payments& before, const Payments& after, bool tied, BookChanges& changes) {
    PaymentMap<std::uint64_t> contents;
    for (const BookedPayment& one : before) {
        contents.add(one.id(), one.content);
    }
    std::size_t kept = 0;
    for (const BookedPayment& one : after) {
        if (const std::uint64_t* content = contents.find(one.id())) {
            ++kept;
            changes.corrected += *content != one.content ? 1 : 0;
            changes.correctedByOrder += *content != one.content && tied ? 1 : 0;
        }
    }
    changes.added += after.size() - kept;
    changes.removed += before.size() - std::min(kept, before.size());
}

} // namespace

void mergeDays(BookStore& store, BookChanges& changes, const std::stop_token& stop) {
    Database& database = store.database();
    const std::map<Day, DayParts> given = partsByDay(database);
    std::map<Day, BookedDay> booked;
    for (const BookedDay& day : store.days()) {
        if (given.contains(day.day)) {
            booked[day.day] = day;
            continue;
        }
        changes.removed += day.rows;
        for (const std::string table : {"days", "day_arrays", "chargebacks", "alerts"}) {
            database.run(("DELETE FROM " + table + " WHERE day = ?").c_str(), {day.day});
        }
    }
    for (const auto& [day, parts] : given) {
        throwIfStopped(stop);
        const BookedDay& before = booked[day];
        if (before.parts == parts.hash()) {
            continue;
        }
        const Payments payments = mergedPayments(database, parts.parts);
        countChanges(store.payments(day), payments, parts.tied, changes);
        const std::int64_t contents = contentsOf(payments);
        if (contents != before.contents) {
            database.run("DELETE FROM day_arrays WHERE day = ?", {day});
            database.run("DELETE FROM alerts WHERE day = ?", {day});
            database.run("INSERT OR REPLACE INTO days (day, rows, contents) VALUES (?, ?, ?)",
                         {day, std::ssize(payments), contents});
        }
        database.run("UPDATE days SET parts = ? WHERE day = ?", {parts.hash(), day});
        store.setArray(day, "payments", blobOf(payments));
    }
}

} // namespace fraudlens::review
