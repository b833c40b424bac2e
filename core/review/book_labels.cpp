#include "core/review/book_labels.h"

#include "core/base/error.h"
#include "core/base/random.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace fraudlens::review {
namespace {

constexpr double never = -std::numeric_limits<double>::infinity();

std::vector<KeyPair> keysIn(std::string_view text) {
    const std::vector<std::string> words = textsIn(text);
    std::vector<KeyPair> keys;
    for (std::size_t place = 0; place + 2 < words.size(); place += 3) {
        keys.push_back(
            {words[place], "", parseColumnKind(words[place + 1]), words[place + 2] == "day"});
    }
    return keys;
}

class ReportMatcher {
public:
    ReportMatcher(BookStore& store, const std::stop_token& stop)
        : store_(store), database_(store.database()), stop_(stop), calendar_(store.calendar()) {
        database_.run(
            "SELECT keys, reports, is_list FROM files", {}, [&](const Database::Record& record) {
                hasLists_ |= record.whole(2) != 0;
                for (const Report& report : record.items<Report>(1)) {
                    const double date = calendar_.dates ? report.knownAt : std::nan("");
                    double& known =
                        reports_[record.text(0)].try_emplace(report.hash, date).first->second;
                    known = std::fmin(known, date);
                }
            });
    }

    Matching run() && {
        for (const BookedDay& day : store_.days()) {
            throwIfStopped(stop_);
            storeChargebacks(day, matchDay(day));
        }
        for (const auto& [keys, reports] : reports_) {
            for (const auto& [hash, date] : reports) {
                if (!matching_.matched.contains(hash)) {
                    matching_.unmatched.emplace(hash, date);
                }
                if (!std::isnan(date)) {
                    dates_.push_back(date);
                }
            }
        }
        const double scale = calendar_.dayLength / secondsPerDay;
        store_.set("listed_until", hasLists_ ? scale * listedUntil(dates_) : std::nan(""));
        store_.set("newest_report",
                   dates_.empty() ? std::nan("") : scale * std::ranges::max(dates_));
        return std::move(matching_);
    }

private:
    std::vector<std::uint64_t> hashesOf(Day day, const std::string& keysText) {
        std::vector<std::uint64_t> hashes = store_.array<std::uint64_t>(day, keysText);
        if (!hashes.empty()) {
            return hashes;
        }
        const Payments payments = store_.payments(day);
        const std::vector<KeyPair> keys = keysIn(keysText);
        std::vector<ColumnSpec> columns(keys.size());
        std::ranges::transform(keys, columns.begin(),
                               [](const KeyPair& key) { return ColumnSpec{key.own, key.kind}; });
        if (keys.empty()) {
            std::ranges::transform(payments, std::back_inserter(hashes), &BookedPayment::key);
        } else {
            hashes = listKeyHashes(tableOf(store_, payments, columns, {}, stop_), keys,
                                   firstRows(payments.size()));
        }
        store_.setArray(day, keysText, blobOf(hashes));
        return hashes;
    }

    /// The date of each row that is reported.
    std::map<Row, double> matchDay(const BookedDay& day) {
        std::map<Row, double> reported;
        for (const auto& [keys, reports] : reports_) {
            const std::vector<std::uint64_t> hashes = hashesOf(day.day, keys);
            for (Row row = 0; row < hashes.size(); ++row) {
                const auto report = reports.find(hashes[row]);
                if (report == reports.end()) {
                    continue;
                }
                matching_.matched.insert(report->first);
                double& date = reported.try_emplace(row, report->second).first->second;
                date = std::fmin(date, report->second);
                // A list without dates is at least as new as its payments.
                if (std::isnan(report->second) && day.day != undated) {
                    dates_.push_back(static_cast<double>(day.day) * secondsPerDay);
                }
            }
        }
        return reported;
    }

    void storeChargebacks(const BookedDay& day, const std::map<Row, double>& reported) {
        std::uint64_t hash = 1;
        for (const auto& [row, date] : reported) {
            hash = mixBits(hash + row) + numberHash(date);
        }
        if (stored(hash) == day.reports) {
            return;
        }
        std::unordered_set<std::int64_t> before;
        database_.run("DELETE FROM chargebacks WHERE day = ? RETURNING iif(key, key, likeness)",
                      {day.day},
                      [&](const Database::Record& record) { before.insert(record.whole(0)); });
        const Payments payments = reported.empty() ? Payments() : store_.payments(day.day);
        CellReader cards(store_, {store_.text("group")});
        for (const auto& [row, date] : reported) {
            requireIntact(row < payments.size());
            const BookedPayment& payment = payments[row];
            const PaymentId id = payment.id();
            database_.run("INSERT INTO chargebacks VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                          {day.day, std::int64_t{row}, stored(id.key), stored(id.likeness),
                           cards.at(payment, 0), payment.time, payment.amount, date});
            if (before.erase(stored(id.key != 0 ? id.key : id.likeness)) == 0) {
                matching_.fresh.add(id, true);
                ++matching_.changed;
            }
        }
        matching_.changed += before.size();
        database_.run("UPDATE days SET reports = ? WHERE day = ?", {stored(hash), day.day});
    }

    BookStore& store_;
    Database& database_;
    const std::stop_token& stop_;
    Calendar calendar_;
    bool hasLists_ = false;
    /// By their keys, each hash with its earliest date.
    std::map<std::string, std::unordered_map<std::uint64_t, double>> reports_;
    std::vector<double> dates_; ///< In days of 86,400.
    Matching matching_;
};

} // namespace

std::string keysAsText(std::span<const KeyPair> keys) {
    std::vector<std::string> words;
    for (const KeyPair& key : keys) {
        words.insert(words.end(), {key.own, std::string(nameOf(key.kind)), key.byDay ? "day" : ""});
    }
    return listText(words);
}

Matching matchReports(BookStore& store, const std::stop_token& stop) {
    return ReportMatcher(store, stop).run();
}

PaymentMap<double> chargebacksIn(Database& database) {
    PaymentMap<double> dates;
    database.run(
        "SELECT key, likeness, known_at FROM chargebacks", {},
        [&](const Database::Record& record) { dates.add(idAt(record, 0), record.number(2)); });
    return dates;
}

BookLabels::BookLabels(BookStore& store)
    : calendar_(store.calendar()), listedUntil_(store.number("listed_until", never)),
      newest_(std::max(calendar_.startOf(newestDay(store.days()) + 1),
                       store.number("newest_report", never))) {
    store.database().run("SELECT day, row, known_at FROM chargebacks", {},
                         [&](const Database::Record& record) {
                             chargebacks_[record.whole(0)].push_back(
                                 {static_cast<Row>(record.whole(1)), record.number(2)});
                         });
    store.database().run(
        "SELECT case_rows.day, key, likeness, verdict = 1 FROM cases CROSS JOIN case_rows "
        "ON case_id = cases.id WHERE verdict IN (1, 2)",
        {}, [&](const Database::Record& record) {
            verdicts_[record.whole(0)].push_back({idAt(record, 1), record.whole(3) != 0});
        });
    store.database().run("SELECT days.day, items FROM days CROSS JOIN day_arrays ON day_arrays.day "
                         "= days.day AND name = 'blocks'",
                         {}, [&](const Database::Record& record) {
                             blocked_[record.whole(0)] = record.items<Row>(1);
                         });
}

std::span<const Row> BookLabels::blockedOn(Day day) const {
    const auto rows = blocked_.find(day);
    return rows == blocked_.end() ? std::span<const Row>() : rows->second;
}

std::vector<Label> BookLabels::of(Day day, const Payments& payments, double delayDays) const {
    std::vector<Label> labels;
    labels.reserve(payments.size());
    for (const BookedPayment& payment : payments) {
        Label& label = labels.emplace_back(
            Label{static_cast<std::uint8_t>(std::min<std::uint32_t>(payment.label, noLabel)),
                  payment.knownAt});
        if (label.value == noLabel && payment.time < listedUntil_) {
            label = {0};
        }
    }
    for (const Row row : blockedOn(day)) {
        requireIntact(row < labels.size());
        labels[row] = labels[row].value == 1 ? labels[row] : Label{noLabel};
    }
    if (const auto reported = chargebacks_.find(day); reported != chargebacks_.end()) {
        for (const auto& [row, knownAt] : reported->second) {
            requireIntact(row < labels.size());
            labels[row].merge({1, knownAt});
        }
    }
    const auto judged = verdicts_.find(day);
    if (judged == verdicts_.end()) {
        return labels;
    }
    PaymentMap<bool> frauds;
    for (const auto& [id, fraud] : judged->second) {
        frauds.add(id, fraud);
    }
    for (std::size_t row = 0; row < payments.size(); ++row) {
        if (const bool* fraud = frauds.find(payments[row].id())) {
            labels[row].merge(
                *fraud ? Label{1, payments[row].time + delayDays * calendar_.dayLength} : Label{0});
        }
    }
    return labels;
}

std::uint64_t BookLabels::hashOf(Day day, double asOf, bool delayIsOver) const {
    std::uint64_t hash = 0;
    if (const auto reported = chargebacks_.find(day); reported != chargebacks_.end()) {
        for (const auto& [row, knownAt] : reported->second) {
            const bool known = std::isnan(knownAt) ? delayIsOver : knownAt <= asOf;
            hash += known ? mixBits(mixBits(row + 1) + numberHash(knownAt)) : 0;
        }
    }
    if (const auto judged = verdicts_.find(day); judged != verdicts_.end() && delayIsOver) {
        for (const auto& [id, fraud] : judged->second) {
            hash += mixBits(id.likeness + (fraud ? 1 : 0));
        }
    }
    return hash;
}

double BookLabels::settledUntil(double delayDays) const {
    const double asOf = listedUntil_ == never ? newest_ : std::min(listedUntil_, newest_);
    return asOf - delayDays * calendar_.dayLength;
}

} // namespace fraudlens::review
