#include "core/roles/guess_features.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/roles/concerns.h"
#include "core/roles/future.h"
#include "core/roles/picks.h"
#include "core/roles/value_shapes.h"
#include "core/table/presets.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace fraudlens::guessing {
namespace {

class FeatureGuesser {
public:
    FeatureGuesser(const FeatureEvidence& evidence, Roles& roles)
        : table_(evidence.table), profiles_(evidence.profiles), wishes_(evidence.wishes),
          time_(evidence.time), stop_(evidence.stop), asTimeCopy_(time_),
          objections_(objectToFuture(evidence, roles)), roles_(roles) {
        if (roles.positive) {
            leakTest_.emplace(table_, table_.columns[*roles.label],
                              std::vector(evidence.labels.begin(), evidence.labels.end()));
        }
    }

    void decide() {
        for (const auto& [column, cause] : {std::pair(roles_.label, "is the label"),
                                            {roles_.labelTime, "is the label's own time"},
                                            {roles_.foldColumn, "gives the folds"}}) {
            if (column && wishes_[*column] == Wish::Wanted) {
                throw InputError(fmt::format("{}: {} {}, so it cannot be a feature.", table_.name,
                                             table_.columns[*column].name, cause));
            }
        }
        parallelFor(profiles_.size(), [&](std::size_t column) {
            throwIfStopped(stop_);
            if (isBarred(column)) {
                objections_[column] = {};
            } else if (objections_[column].concern == Concern::None) {
                objections_[column] = objectTo(column);
            }
        });
        spreadGapLeaks();
        for (std::size_t column = 0; column < profiles_.size(); ++column) {
            const bool minorPart =
                roles_.columns[column].role == Role::Time && column != roles_.time;
            roles_.columns[column].feature =
                wishes_[column] == Wish::Wanted ||
                (wishes_[column] == Wish::None && !isBarred(column) && !minorPart &&
                 objections_[column].concern == Concern::None);
        }
        readmitTheOnlyUseful();
        for (std::size_t column = 0; column < profiles_.size(); ++column) {
            explain(column);
        }
    }

private:
    [[nodiscard]] bool isBarred(std::size_t column) const {
        return column == roles_.label || column == roles_.labelTime || column == roles_.foldColumn;
    }

    /// Without names to go by, a label ends the record, and what follows it was added later.
    [[nodiscard]] bool trailsLabel(std::size_t column) const {
        return roles_.label && column > *roles_.label && table_.columns[column].unnamed &&
               10 * (table_.columns.size() - 1 - *roles_.label) <= *roles_.label;
    }

    [[nodiscard]] bool isWrittenLater(const ColumnProfile& profile) const {
        if (!hasEventDate() || !profile.is(ColumnKind::DateTime) ||
            !profile.name.has(hint::laterChange)) {
            return false;
        }
        const auto later = std::inner_product(time_->numbers.begin(), time_->numbers.end(),
                                              profile.column->numbers.begin(), std::size_t{0},
                                              std::plus(), std::less());
        return 100 * later > profile.filled;
    }

    [[nodiscard]] bool isOtherLabel(std::size_t column) const {
        const bool listed = std::ranges::any_of(table_.additions, [&](const Addition& addition) {
            return addition.kind == Addition::Kind::Positives;
        });
        return listed && profiles_[column].distinct <= 2 && isLabelName(profiles_[column].name);
    }

    [[nodiscard]] Objection objectTo(std::size_t column) const {
        const ColumnProfile& profile = profiles_[column];
        const Role role = roles_.columns[column].role;
        if (role == Role::Group) {
            return {Concern::Group, roles_.columns[column].reason};
        }
        const bool madeTime = role == Role::Time && time_ != &table_.columns[*roles_.time];
        Objection objection = madeTime ? Objection() : asConstant(profile);
        const auto orElse = [&](bool applies, const auto& test) {
            if (applies && !madeTime && objection.concern == Concern::None) {
                objection = test();
            }
        };
        const auto saying = [](Concern concern, const char* reason, bool doubtful = false) {
            return [=] { return Objection{concern, reason, doubtful}; };
        };
        const bool ordinary = role == Role::Feature;
        orElse(role == Role::Time && profile.is(ColumnKind::Number) &&
                   !isPresetTime(table_, *profile.column),
               saying(Concern::RawTime,
                      "It is the raw time, and tomorrow's values will lie outside today's.", true));
        const PaymentRule& payments = table_.payments;
        if (ordinary && table_.folding && profile.column->name == payments.key) {
            return {.concern = Concern::Identifier,
                    .reason = "It is the payment's key.",
                    .rowId = true,
                    .certain = true};
        }
        orElse(ordinary && profile.column->name == payments.status,
               saying(Concern::Future,
                      "It changes as a payment moves on, so scoring cannot know it."));
        orElse(isScoringOutput(profiles_, column),
               saying(Concern::Score, "It was added by a model that may have seen the labels."));
        orElse(ordinary && trailsLabel(column),
               saying(Concern::Score, "It has no name and comes after the label, so it was "
                                      "probably added once the label was known."));
        orElse(
            ordinary && isWrittenLater(profile),
            saying(Concern::Future,
                   "It says when the row was changed after the event, which scoring cannot know."));
        orElse(ordinary && isOtherLabel(column),
               saying(Concern::Leak, "It is a second label, beside the list of positives."));
        orElse(ordinary,
               [&] { return asScore(profile, isCompared(table_, roles_.choices, column)); });
        orElse(ordinary, [&] { return asIdentifier(profile, column == 0, hasEventDate(), stop_); });
        orElse(ordinary, [&] { return asTimeCopy_(profile); });
        // Classes that the time parts have a finding of their own, unless its gaps do the parting.
        const bool gappy = 10 * profile.column->missing > table_.rowCount;
        // The amount is known at the event, however much it tells.
        orElse(leakTest_ && role != Role::Amount && (role != Role::Time || gappy),
               [&] { return (*leakTest_)(profile, stop_); });
        // Whatever might come back as the only useful column must pass this too.
        if (leakTest_ && ordinary &&
            (objection.concern == Concern::None || objection.concern == Concern::Leak ||
             objection.doubtful)) {
            if (Objection gaps = leakTest_->byGaps(profile); gaps.concern != Concern::None) {
                return gaps;
            }
        }
        return objection;
    }

    [[nodiscard]] bool hasEventDate() const {
        return time_ != nullptr && time_->kind == ColumnKind::DateTime && time_->hasDate;
    }

    /// Columns that were blanked together give the same rows away, even with a few gaps of their
    /// own.
    void spreadGapLeaks() {
        const auto source = std::ranges::find_if(objections_, &Objection::byBlanks);
        if (source == objections_.end()) {
            return;
        }
        const Column& leak = table_.columns[static_cast<std::size_t>(source - objections_.begin())];
        for (std::size_t place = 0; place < profiles_.size(); ++place) {
            const Column& column = table_.columns[place];
            bool shares = roles_.columns[place].role == Role::Feature &&
                          objections_[place].concern == Concern::None &&
                          column.missing >= leak.missing && column.missing <= 10 * leak.missing;
            for (Row row = 0; shares && row < table_.rowCount; ++row) {
                shares = !leak.isMissing(row) || column.isMissing(row);
            }
            if (shares) {
                objections_[place] = {
                    .concern = Concern::Leak,
                    .reason =
                        fmt::format("It is blank wherever {} is, and those rows are all positive.",
                                    trimmed(leak.name)),
                    .certain = true};
            }
        }
    }

    /// Leaving a column out must not leave nothing to learn from.
    void readmitTheOnlyUseful() {
        const auto anyFeature = [&](const auto& test) {
            for (std::size_t column = 0; column < profiles_.size(); ++column) {
                throwIfStopped(stop_);
                if (roles_.columns[column].feature && test(table_.columns[column])) {
                    return true;
                }
            }
            return false;
        };
        const auto readmit = [&](Concern concern, bool onlyDoubtful, const auto& othersServe) {
            std::vector<std::size_t> columns;
            for (std::size_t column = 0; column < profiles_.size(); ++column) {
                const Objection& objection = objections_[column];
                if (wishes_[column] == Wish::None && objection.concern == concern &&
                    !objection.certain && (objection.doubtful || !onlyDoubtful)) {
                    columns.push_back(column);
                }
            }
            if (!columns.empty() && !anyFeature(othersServe)) {
                for (const std::size_t column : columns) {
                    roles_.columns[column].feature = true;
                }
            }
        };
        const auto always = [](const Column&) { return true; };
        for (std::size_t column = 0; leakTest_ && column < profiles_.size(); ++column) {
            // The last digit may be all that parts the classes.
            if (objections_[column].concern == Concern::Constant && objections_[column].doubtful &&
                wishes_[column] == Wish::None && leakTest_->hasSignal(table_.columns[column])) {
                roles_.columns[column].feature = true;
                objections_[column] = {};
            }
        }
        readmit(Concern::Leak, true, [&](auto& column) { return leakTest_->hasSignal(column); });
        readmit(Concern::Leak, false, always);
        readmit(Concern::RawTime, true, always);
        readmit(Concern::Identifier, true, always);
        readmit(Concern::Score, true, always);
        readmit(Concern::Constant, true, always);
    }

    /// A column that is left out for its many values has not been through the tests for leaks.
    [[nodiscard]] bool isFreeText(std::size_t column) const {
        const ColumnProfile& profile = profiles_[column];
        const Objection& objection = objections_[column];
        if (roles_.columns[column].feature || wishes_[column] == Wish::Ignored ||
            objection.certain ||
            (objection.concern != Concern::Identifier && objection.concern != Concern::Group) ||
            isIdName(profile.name) || profile.name.has(hint::leak) ||
            !(holdsPhrases(*profile.column) || holdsAddresses(*profile.column))) {
            return false;
        }
        return !leakTest_ || (leakTest_->byGaps(profile).concern == Concern::None &&
                              (*leakTest_)(profile, stop_).concern == Concern::None);
    }

    void explain(std::size_t column) {
        ColumnRole& part = roles_.columns[column];
        const Objection& objection = objections_[column];
        part.concern = objection.concern;
        part.objection = objection.reason;
        part.rowId = objection.rowId;
        part.freeText = isFreeText(column);
        part.givesLabelAway = objection.concern == Concern::Leak && !objection.doubtful;
        if (part.role != Role::Feature) {
            return;
        }
        part.role = part.feature ? Role::Feature : Role::Ignored;
        if (wishes_[column] != Wish::None) {
            part.reason = part.feature ? "You chose it." : "You left it out.";
        } else if (objection.concern != Concern::None) {
            part.reason = part.feature ? "It is the only useful column." : objection.reason;
        } else if (profiles_[column].is(ColumnKind::DateTime)) {
            part.reason = hasEventDate() && profiles_[column].column->hasDate
                              ? "The models see its distance from the event, not the date itself."
                              : "The models see its hour and weekday, not the date itself.";
        } else {
            part.reason = "Its values vary, and no check found a problem with it.";
        }
    }

    const Table& table_;
    std::span<const ColumnProfile> profiles_;
    std::span<const Wish> wishes_;
    const Column* time_;
    std::stop_token stop_;
    TimeCopyTest asTimeCopy_;
    std::optional<LeakTest> leakTest_;
    std::vector<Objection> objections_;
    Roles& roles_;
};

} // namespace

bool isCompared(const Table& table, const RoleChoices& choices, std::size_t column) {
    return std::ranges::any_of(choices.scores,
                               [&](const std::string& name) { return table.find(name) == column; });
}

void decideFeatures(const FeatureEvidence& evidence, Roles& roles) {
    FeatureGuesser(evidence, roles).decide();
}

} // namespace fraudlens::guessing
