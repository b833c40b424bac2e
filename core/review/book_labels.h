#pragma once
// What a case book knows of its payments' labels: from their files, from lists and from verdicts.

#include "core/review/book_store.h"
#include "core/review/delivery.h"

#include <unordered_set>

namespace fraudlens::review {

/// How the files' reports fit the payments.
struct Matching {
    std::unordered_set<std::uint64_t> matched;
    /// With their dates. They may name a row that the model brought, or one that is yet to come.
    std::unordered_map<std::uint64_t, double> unmatched;
    PaymentMap<bool> fresh;  ///< Payments that had no chargeback before.
    std::size_t changed = 0; ///< Those, and the ones that have lost theirs.
};

[[nodiscard]] std::string keysAsText(std::span<const KeyPair> keys);

/// Brings the table of chargebacks in line with the files.
Matching matchReports(BookStore& store, const std::stop_token& stop);

/// The date of each payment's chargeback; NaN where it has none.
[[nodiscard]] PaymentMap<double> chargebacksIn(Database& database);

class BookLabels {
public:
    explicit BookLabels(BookStore& store);

    /// For each of a day's payments. A verdict has no date of the log's own, so it is known after
    /// the delay.
    [[nodiscard]] std::vector<Label> of(Day day, const Payments& payments,
                                        double delayDays = 0) const;

    /// Changes when anything that was known of a day's labels by that time does. Until the
    /// delay is over, that is only the chargebacks with a date.
    [[nodiscard]] std::uint64_t hashOf(Day day, double asOf, bool delayIsOver) const;

    /// A day's rows that its model blocked. Unless one is reported, it has no label.
    [[nodiscard]] std::span<const Row> blockedOn(Day day) const;
    void setBlocked(Day day, std::vector<Row> rows) { blocked_[day] = std::move(rows); }
    /// Up to this time, a payment that no list names is a negative.
    [[nodiscard]] double listedUntil() const { return listedUntil_; }

    /// The time before which all labels are in.
    [[nodiscard]] double settledUntil(double delayDays) const;

private:
    struct Chargeback {
        Row row = 0;
        double knownAt = 0;
    };
    struct Judged {
        PaymentId id;
        bool fraud = false;
    };

    Calendar calendar_;
    double listedUntil_;
    double newest_; ///< Of any payment or report.
    std::map<Day, std::vector<Chargeback>> chargebacks_;
    std::map<Day, std::vector<Judged>> verdicts_;
    std::map<Day, std::vector<Row>> blocked_;
};

} // namespace fraudlens::review
