#include "core/review/book_days.h"

#include "core/base/error.h"
#include "core/base/random.h"

#include <algorithm>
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

std::vector<Payments> paymentsOfParts(Database& database, std::span<const std::int64_t> ids) {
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
    return parts;
}

std::int64_t contentsOf(const Payments& payments) {
    std::uint64_t hash = 0;
    for (const BookedPayment& one : payments) {
        hash = mixBits(hash + one.content) + one.key + one.label + numberHash(one.knownAt);
    }
    return stored(hash);
}

PaymentMap<const BookedPayment*> byId(const Payments& payments) {
    PaymentMap<const BookedPayment*> map;
    for (const BookedPayment& one : payments) {
        map.add(one.id(), &one);
    }
    return map;
}

/// Of the part that came last.
void countConflicts(std::span<const Payments> parts, const Payments& merged, bool tied,
                    BookChanges& changes) {
    const PaymentMap<const BookedPayment*> standing = byId(merged);
    const auto overruledIn = [&](const Payments& part) {
        return static_cast<std::size_t>(std::ranges::count_if(part, [&](const BookedPayment& one) {
            const BookedPayment* const* own = standing.find(one.id());
            return own != nullptr && (*own)->content != one.content;
        }));
    };
    const auto newest =
        std::ranges::max_element(parts, {}, [](const Payments& part) { return part.front().part; });
    if (newest + 1 != parts.end()) {
        changes.overruled += overruledIn(*newest);
    } else if (tied) {
        changes.correctedByOrder += overruledIn(newest[-1]);
    }
}

void countChanges(const Payments& before, const Payments& after, BookChanges& changes) {
    const PaymentMap<const BookedPayment*> earlier = byId(before);
    std::size_t kept = 0;
    for (const BookedPayment& one : after) {
        if (const BookedPayment* const* was = earlier.find(one.id())) {
            ++kept;
            changes.corrected += (*was)->content != one.content ? 1 : 0;
            changes.relabelled += (*was)->label != one.label ? 1 : 0;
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
    Day latestChanged = always;
    for (const auto& [day, parts] : given) {
        throwIfStopped(stop);
        const BookedDay& before = booked[day];
        if (before.parts == parts.hash()) {
            continue;
        }
        const std::vector<Payments> own = paymentsOfParts(database, parts.parts);
        const Payments payments = mergeParts(own);
        countChanges(store.payments(day), payments, changes);
        if (own.size() > 1) {
            countConflicts(own, payments, parts.tied, changes);
        }
        latestChanged = day;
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
    if (latestChanged > newestDay(store.days())) {
        changes.notes.push_back(
            "The date " + store.calendar().nameOf(latestChanged) +
            " lies far after all others, so its payments enter no week and no retrain.");
    }
}

} // namespace fraudlens::review
