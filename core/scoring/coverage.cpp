#include "core/scoring/coverage.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

namespace fraudlens {

Coverage::Coverage(const HistoryPlan& plan, const KeptHistory& kept,
                   std::span<const double> holidays)
    : plan_(&plan), kept_(&kept), holidays_(holidays.begin(), holidays.end()),
      forgotten_(kept.rows.times.front()) {
    add(kept.rows, 0, false);
}

void Coverage::add(const LedgerRows& rows, std::uint32_t file, bool toScore) {
    markedRows_ += toScore ? rows.size() : 0;
    const auto hourOf = [&](double time) { return std::floor(24 * time / plan_->day); };
    for (std::size_t place = 0; place < rows.size();) {
        const double first = rows.times[place];
        const double key = hourOf(first);
        Hour& hour = hours_.try_emplace(key, Hour{first, first}).first->second;
        if (std::exchange(hour.file, file) != file) {
            hour.ofFile = {};
        }
        for (; place < rows.size() && hourOf(rows.times[place]) == key; ++place) {
            ++hour.ofFile[0];
            hour.ofFile[1] += rows.labels[place] == noLabel ? 0 : 1;
        }
        const double last = rows.times[place - 1];
        hour.first = std::min(hour.first, first);
        hour.last = std::max(hour.last, last);
        hour.most = {std::max(hour.most[0], hour.ofFile[0]),
                     std::max(hour.most[1], hour.ofFile[1])};
        if (toScore) {
            TimeSpan& marked = marked_.try_emplace(key, TimeSpan{first, last}).first->second;
            marked = {std::min(marked.start, first), std::max(marked.end, last)};
        }
    }
}

bool Coverage::isMarked(TimeSpan span) const {
    auto hour = marked_.lower_bound(std::floor(24 * span.start / plan_->day));
    if (hour != marked_.end() && hour->second.end < span.start) {
        ++hour;
    }
    return hour != marked_.end() && hour->second.start < span.end;
}

double Coverage::pauseBetween(double from, double to) const {
    const double day = plan_->day;
    double pause = kept_->pauseBetween(from, to, day);
    for (const double holiday : holidays_) {
        pause -= std::max(0.0, std::min(to, (holiday + 1) * day) - std::max(from, holiday * day));
    }
    return pause;
}

std::vector<ThinDay> Coverage::thinNewDays() const {
    constexpr double hoursOfAWholeDay = 12;
    if (marked_.empty()) {
        return {};
    }
    std::map<double, double> rowsOfDay;
    for (const auto& [key, hour] : hours_) {
        rowsOfDay[std::floor(key / 24)] += hour.most[0];
    }
    // The newest day may have only begun.
    const double newest = rowsOfDay.rbegin()->first;
    if (hours_.rbegin()->first - hours_.lower_bound(24 * newest)->first < hoursOfAWholeDay) {
        rowsOfDay.erase(newest);
    }
    const double from =
        std::max(kept_->rows.times.back(), marked_.begin()->second.start - 7 * plan_->day) /
        plan_->day;
    std::vector<ThinDay> thin = thinDays(rowsOfDay);
    std::erase_if(thin, [&](const ThinDay& one) {
        return one.day < from || std::ranges::count(holidays_, one.day) > 0;
    });
    return thin;
}

bool Coverage::hasStaleReports() const {
    constexpr double patientDays = 2;
    if (marked_.empty() || std::ranges::none_of(plan_->features, &HistoryFeature::usesReports)) {
        return false;
    }
    const auto labelled = std::ranges::find_if(
        hours_ | std::views::reverse, [](const auto& hour) { return hour.second.most[1] > 0; });
    return labelled == hours_.rend() ||
           pauseBetween(labelled->second.last, marked_.rbegin()->second.end) >
               patientDays * plan_->day;
}

std::vector<TimeSpan> Coverage::missingRows() const {
    const double reach = plan_->reach() * plan_->day;
    std::vector<TimeSpan> holes;
    double last = kept_->logStart;
    for (const auto& [key, hour] : hours_) {
        // A pause within the training log is one that the model has learned from.
        const bool trainedOn = last >= forgotten_ && hour.first <= kept_->rows.times.back();
        if (pauseBetween(last, hour.first) > kept_->longestPause && !trainedOn &&
            isMarked({hour.first, hour.first + reach - kept_->longestPause})) {
            const auto needing = marked_.lower_bound(key);
            holes.push_back({std::max(last, needing->second.start - reach), hour.first});
        }
        last = std::max(last, hour.last);
    }
    return holes;
}

std::vector<TimeSpan> Coverage::missingLabels() const {
    const double day = plan_->day;
    std::map<double, std::array<double, 2>> days;
    for (const auto& [key, hour] : hours_) {
        if (hour.first >= kept_->labelsEnd &&
            isMarked({hour.first + plan_->labelDelay * day, hour.last + plan_->reach() * day})) {
            std::array<double, 2>& counts = days[std::floor(hour.first / day) * day];
            counts = {counts[0] + hour.most[0], counts[1] + hour.most[1]};
        }
    }
    std::vector<TimeSpan> holes;
    for (const auto& [start, counts] : days) {
        if (2 * counts[1] >= kept_->labelledShare * counts[0]) {
            continue;
        }
        if (holes.empty() || holes.back().end < start) {
            holes.push_back({start});
        }
        holes.back().end = start + day;
    }
    return holes;
}

void Coverage::unmarkStrays() {
    double rows = 0;
    for (auto hour = marked_.end();
         hour != marked_.begin() && std::prev(hour) != marked_.begin();) {
        --hour;
        rows += hours_.at(hour->first).ofFile[0];
        if (100 * rows > static_cast<double>(markedRows_)) {
            return;
        }
        if (hour->second.start - std::prev(hour)->second.end > plan_->reach() * plan_->day) {
            hour = marked_.erase(hour, marked_.end());
        }
    }
}

Holes Coverage::takeHoles() {
    unmarkStrays();
    Holes holes{missingRows(), plan_->usesLabels() ? missingLabels() : std::vector<TimeSpan>()};
    // A stream brings a line at a time, and a line without a time affects only itself.
    constexpr std::size_t fewRows = 10;
    holes.undated = undated_;
    holes.mostlyUndated = undated_ > std::max(markedRows_, fewRows);
    holes.thin = thinNewDays();
    holes.staleReports = hasStaleReports();
    markedRows_ = undated_ = 0;
    marked_.clear();
    return holes;
}

void Coverage::forgetBefore(double time) {
    std::erase_if(hours_, [&](const auto& hour) { return hour.second.first < time; });
    forgotten_ = std::max(forgotten_, time);
}

} // namespace fraudlens
