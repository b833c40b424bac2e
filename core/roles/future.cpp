#include "core/roles/future.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/table/distinct.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

namespace fraudlens::guessing {
namespace {

/// 2099-01-01. Databases write a date from then on for "never".
constexpr double neverDate = 4'070'908'800;

bool holdsDate(const Column& dates, Row row) {
    return dates.numbers[row] > 0 && dates.numbers[row] < neverDate;
}

Objection fromFuture(std::string reason) {
    return {.concern = Concern::Future, .reason = std::move(reason), .certain = true};
}

/// One value of a column, or its being empty.
class CellValue {
public:
    CellValue(const Column& column, Row row) : column_(&column), row_(row) {}

    [[nodiscard]] bool isIn(Row row) const {
        if (column_->isCoded()) {
            return column_->codes[row] == column_->codes[row_];
        }
        return column_->numbers[row] == column_->numbers[row_] ||
               (column_->isMissing(row) && column_->isMissing(row_));
    }

private:
    const Column* column_;
    Row row_;
};

/// The value that over half of some rows hold, if any does: a majority vote.
CellValue majorityOf(const Column& column, std::span<const Row> rows) {
    CellValue leading(column, rows.front());
    std::size_t lead = 0;
    for (const Row row : rows) {
        if (lead == 0) {
            leading = {column, row};
        }
        lead = leading.isIn(row) ? lead + 1 : lead - 1;
    }
    return leading;
}

template <class Test>
double shareAmong(std::span<const Row> rows, const Test& test) {
    return static_cast<double>(std::ranges::count_if(rows, test)) /
           static_cast<double>(rows.size());
}

class FutureTest {
public:
    FutureTest(const FeatureEvidence& evidence, const Roles& roles)
        : evidence_(evidence), table_(evidence.table), roles_(roles),
          objections_(table_.columns.size()) {
        constexpr std::size_t sampled = 2000;
        for (Row row = 0; row < table_.rowCount; row += table_.rowCount / sampled + 1) {
            sample_.push_back(row);
        }
        if (!evidence.labels.empty()) {
            classes_ = sampleClasses(evidence.labels, sampled);
        }
    }

    std::vector<Objection> run() && {
        if (const Column* time = evidence_.time;
            time != nullptr && time->kind == ColumnKind::DateTime && time->hasDate) {
            findLaterDates();
        }
        parallelFor(objections_.size(), [&](std::size_t column) {
            throwIfStopped(evidence_.stop);
            if (isOpen(column)) {
                objections_[column] = asSnapshot(evidence_.profiles[column]);
            }
        });
        return std::move(objections_);
    }

private:
    [[nodiscard]] bool isOpen(std::size_t column) const {
        return roles_.columns[column].role == Role::Feature &&
               objections_[column].concern == Concern::None;
    }

    [[nodiscard]] bool isFromList(const Column& column) const {
        return std::ranges::any_of(table_.additions, [&](const Addition& addition) {
            return addition.kind == Addition::Kind::Positives &&
                   std::ranges::count(addition.columns, column.name, &Addition::AddedColumn::name) >
                       0;
        });
    }

    void findLaterDates() {
        std::vector<std::size_t> later;
        for (std::size_t place = 0; place < objections_.size(); ++place) {
            const Column& column = table_.columns[place];
            const bool ownLabelTime = place == roles_.labelTime && !isFromList(column);
            if ((isOpen(place) || ownLabelTime) && isLaterDate(table_, column, *evidence_.time)) {
                later.push_back(place);
                objections_[place] = fromFuture(
                    "It mostly lies after the row's own time, so it was not known then.");
            }
        }
        for (const std::size_t place : later) {
            findFilledWith(table_.columns[place]);
        }
    }

    void findFilledWith(const Column& source) {
        constexpr std::size_t fewestRows = 5;
        const std::shared_ptr<const Column> dates = asDates(table_, source);
        if (shareAmong(sample_, [&](Row row) { return holdsDate(*dates, row); }) > 0.5) {
            return;
        }
        parallelFor(objections_.size(), [&](std::size_t place) {
            if (!isOpen(place)) {
                return;
            }
            // An export may write 0 or "none" where nothing has happened.
            const Column& column = table_.columns[place];
            const CellValue usual = majorityOf(column, sample_);
            std::size_t dated = 0;
            std::size_t both = 0;
            std::size_t alone = 0;
            bool blankOtherwise = true;
            forEachRow(table_.rowCount, evidence_.stop, [&](Row row) {
                const bool hasDate = holdsDate(*dates, row);
                dated += hasDate ? 1 : 0;
                if (usual.isIn(row)) {
                    blankOtherwise &= column.isMissing(row);
                } else {
                    ++(hasDate ? both : alone);
                }
            });
            if (both >= fewestRows && 20 * alone <= both &&
                (blankOtherwise || 5 * both >= 4 * dated)) {
                objections_[place] = fromFuture(fmt::format(
                    "It is filled in the same rows as {}, which lies after the row's own time.",
                    trimmed(source.name)));
            }
        });
    }

    /// A mark that nearly all positives and few other rows bear may be honest and strong. It is not
    /// if it describes today, or arrives with the labels.
    [[nodiscard]] Objection asSnapshot(const ColumnProfile& profile) const {
        constexpr std::size_t fewestPositives = 10;
        if (classes_[0].empty() || classes_[1].size() < fewestPositives) {
            return {};
        }
        const CellValue usual = majorityOf(*profile.column, classes_[0]);
        const CellValue ofPositives = majorityOf(*profile.column, classes_[1]);
        const std::function<bool(Row)> isUnusual = [&](Row row) { return !usual.isIn(row); };
        const std::function<bool(Row)> isTheirs = [&](Row row) { return ofPositives.isIn(row); };
        for (const std::function<bool(Row)>& marked : {isUnusual, isTheirs}) {
            if (shareAmong(classes_[1], marked) < 0.9 || shareAmong(classes_[0], marked) > 0.3) {
                continue;
            }
            if (profile.lookedUp) {
                return fromFuture(
                    "It marks nearly all positives and few other rows. It comes from a lookup "
                    "table, which shows how things stand today and not at the row's time.");
            }
            if (thinsOutWithLabels(marked)) {
                return fromFuture(
                    "It marks nearly all positives and few other rows. Like the labels, it thins "
                    "out at the end of the log, so it is probably written when they are.");
            }
        }
        return {};
    }

    [[nodiscard]] bool thinsOutWithLabels(const std::function<bool(Row)>& marked) const {
        constexpr double leastEvidence = 8;
        if (evidence_.time == nullptr) {
            return false;
        }
        const std::vector<Row> order =
            rowsByTime(firstRows(table_.rowCount), evidence_.time->numbers.doubles());
        const auto isPositive = [&](Row row) { return evidence_.labels[row] == 1; };
        for (const std::size_t parts : {50, 25, 12, 6, 3}) {
            const auto newest = std::span(order).last(order.size() / parts);
            const auto earlier = std::span(order).first(order.size() - newest.size());
            if (newest.empty() ||
                shareAmong(newest, isPositive) > shareAmong(earlier, isPositive) / 2) {
                continue;
            }
            // An honest mark stays on the rows whose labels have yet to come.
            const double seen = shareAmong(newest, marked) * newest.size();
            const double expected = shareAmong(earlier, marked) * newest.size();
            const double evidence =
                expected - seen + (seen > 0 ? seen * std::log(seen / expected) : 0);
            if (seen < expected / 2 && evidence > leastEvidence) {
                return true;
            }
        }
        return false;
    }

    const FeatureEvidence& evidence_;
    const Table& table_;
    const Roles& roles_;
    std::vector<Row> sample_;
    ClassRows classes_;
    std::vector<Objection> objections_;
};

} // namespace

bool isLaterDate(const Table& table, const Column& column, const Column& eventTime) {
    constexpr double wellPast = 14 * secondsPerDay;
    const std::shared_ptr<const Column> dates = asDates(table, column);
    if (!dates) {
        return false;
    }
    double end = 0;
    for (const double time : eventTime.numbers) {
        end = time > end ? time : end;
    }
    // Where either lacks a clock, only their days can be compared.
    const bool byDay = !dates->hasClock || !eventTime.hasClock;
    const auto momentOf = [&](const Column& of, Row row) {
        return byDay ? std::floor(of.localTime(row) / secondsPerDay) : of.numbers[row];
    };
    std::size_t filled = 0;
    std::size_t later = 0;
    std::size_t earlier = 0;
    std::size_t pastTheEnd = 0;
    std::set<double> lags;
    for (Row row = 0; row < table.rowCount; ++row) {
        if (holdsDate(*dates, row) && !eventTime.isMissing(row)) {
            const double lag = momentOf(*dates, row) - momentOf(eventTime, row);
            ++filled;
            later += lag > 0 ? 1 : 0;
            earlier += lag < 0 ? 1 : 0;
            pastTheEnd += dates->numbers[row] > end + wellPast ? 1 : 0;
            if (lags.size() < 2) {
                lags.insert(lag);
            }
        }
    }
    const bool nearlyAlwaysFilled = 10 * filled >= 9 * table.rowCount;
    // One that keeps its distance only restates the time.
    if (nearlyAlwaysFilled && (200 * pastTheEnd > filled || lags.size() < 2)) {
        return false;
    }
    // A time of the last change equals the row's own until something happens to it.
    const bool neverEarlier = 100 * earlier <= later && 100 * later > filled;
    return 2 * later > filled || neverEarlier;
}

std::vector<Objection> objectToFuture(const FeatureEvidence& evidence, const Roles& roles) {
    return FutureTest(evidence, roles).run();
}

} // namespace fraudlens::guessing
