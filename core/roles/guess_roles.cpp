#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/roles/classes.h"
#include "core/roles/concerns.h"
#include "core/roles/groups.h"
#include "core/roles/picks.h"

#include <fmt/format.h>

#include <algorithm>

namespace fraudlens {
namespace guessing {
namespace {

/// What the user said of a column as a feature.
enum class Wish { None, Wanted, Ignored, Unlisted };

class RoleGuesser {
public:
    RoleGuesser(const Table& table, const RoleChoices& choices, std::stop_token stop)
        : table_(table), choices_(choices), stop_(std::move(stop)),
          profiles_(profileColumns(table, stop_)), objections_(profiles_.size()),
          wishes_(profiles_.size(), choices.features.empty() ? Wish::None : Wish::Unlisted),
          roles_{.choices = choices, .columns = std::vector<ColumnRole>(profiles_.size())} {}

    Roles guess() && {
        noteWishes();
        roles_.label = state(Role::Label, choices_.label);
        roles_.amount = state(Role::Amount, choices_.amount);
        roles_.time = state(Role::Time, choices_.time);
        roles_.group = state(Role::Group, choices_.group);
        roles_.foldColumn = state(Role::Fold, choices_.foldColumn);
        if (!choices_.label) {
            roles_.label = give(Role::Label, pickLabel(labelCandidates(), choices_.positive));
        }
        if (!choices_.amount) {
            roles_.amount = give(Role::Amount, pickAmount(candidates()));
        }
        if (!choices_.time) {
            roles_.time = give(Role::Time, pickTime(candidates()));
        }
        if (roles_.label) {
            decidePositive(table_, roles_, stop_);
        }
        if (roles_.positive) {
            labels_ = labelsOf(table_.columns[*roles_.label], *roles_.positive, stop_);
        }
        if (!choices_.group) {
            roles_.group = give(Role::Group, pickGroup(candidates(), labels_));
        }
        if (roles_.group) {
            roles_.standIns = standInsOf(table_.columns[*roles_.group], stop_);
        }
        decideTimeUnit();
        decideFeatures();
        return std::move(roles_);
    }

private:
    [[noreturn]] void fail(std::size_t column, std::string_view cause) const {
        throw InputError(
            fmt::format("{}: {} {}.", table_.name, table_.columns[column].name, cause));
    }

    void noteWishes() {
        for (const auto* names : {&choices_.features, &choices_.keep}) {
            for (const std::string& name : *names) {
                wishes_[table_.require(name)] = Wish::Wanted;
            }
        }
        for (const std::string& name : choices_.ignore) {
            wishes_[table_.require(name)] = Wish::Ignored;
        }
    }

    std::optional<std::size_t> state(Role role, const std::optional<std::string>& name) {
        if (!name || name->empty() || (*name == "none" && !table_.find(*name))) {
            return std::nullopt;
        }
        const std::size_t column = table_.require(*name);
        const ColumnProfile& profile = profiles_[column];
        const Role earlier = roles_.columns[column].role;
        // Folds may go by the group's or the time's own values.
        if (role == Role::Fold && (earlier == Role::Group || earlier == Role::Time)) {
            return column;
        }
        if (earlier != Role::Feature) {
            fail(column,
                 fmt::format("cannot be both the {} and the {}", nameOf(earlier), nameOf(role)));
        }
        if (role == Role::Amount && !profile.is(ColumnKind::Number)) {
            fail(column, "cannot be the amount: it does not hold numbers");
        }
        if (role == Role::Time && profile.column->isCoded()) {
            fail(column, "cannot be the time: it holds neither dates nor numbers");
        }
        return give(role, Pick{column, "You chose it."});
    }

    std::optional<std::size_t> give(Role role, const std::optional<Pick>& pick) {
        if (!pick) {
            return std::nullopt;
        }
        roles_.columns[pick->column] = {.role = role, .reason = pick->reason};
        return pick->column;
    }

    [[nodiscard]] Candidates candidates() const {
        Candidates free{profiles_, {}, stop_};
        for (std::size_t column = 0; column < profiles_.size(); ++column) {
            if (roles_.columns[column].role == Role::Feature) {
                free.columns.push_back(column);
            }
        }
        return free;
    }

    /// A column that is plainly the label stays so when it is listed as a feature by mistake, so
    /// that the mistake is reported and no other column takes its place unseen.
    [[nodiscard]] Candidates labelCandidates() const {
        Candidates free = candidates();
        const auto erased = [&](Wish wish, bool evenIfNamed) {
            std::erase_if(free.columns, [&](std::size_t column) {
                return wishes_[column] == wish &&
                       (evenIfNamed || !isLabelName(profiles_[column].name));
            });
        };
        erased(Wish::Ignored, true);
        std::erase_if(free.columns, [&](std::size_t column) { return isCompared(column); });
        erased(Wish::Wanted, std::ranges::any_of(free.columns, [&](std::size_t column) {
                   return wishes_[column] != Wish::Wanted && profiles_[column].distinct == 2 &&
                          isLabelName(profiles_[column].name);
               }));
        return free;
    }

    void decideTimeUnit() {
        if (!roles_.time) {
            return;
        }
        const ColumnProfile& time = profiles_[*roles_.time];
        const bool dates = time.is(ColumnKind::DateTime);
        if (choices_.timeUnit && !dates) {
            roles_.timeUnit = choices_.timeUnit;
        } else {
            roles_.timeUnit = dates || isUlbTime(*roles_.time) ? TimeUnit::Seconds : unitOf(time);
        }
    }

    [[nodiscard]] bool isCompared(std::size_t column) const {
        return std::ranges::any_of(
            choices_.scores, [&](const std::string& name) { return table_.find(name) == column; });
    }

    [[nodiscard]] bool isUlbTime(std::size_t column) const {
        return profiles_[column].name.is("time") && hasUlbLayout(table_);
    }

    [[nodiscard]] Objection objectTo(std::size_t column, const TimeCopyTest& asTimeCopy) const {
        const ColumnProfile& profile = profiles_[column];
        const Role role = roles_.columns[column].role;
        if (role == Role::Group) {
            return {Concern::Group, roles_.columns[column].reason};
        }
        Objection objection = asConstant(profile);
        const auto orElse = [&](bool applies, const auto& test) {
            if (applies && objection.concern == Concern::None) {
                objection = test();
            }
        };
        orElse(role == Role::Time && profile.is(ColumnKind::Number) && !isUlbTime(column), [] {
            return Objection{Concern::RawTime,
                             "It is the raw time, and tomorrow's values will lie outside today's.",
                             true};
        });
        orElse(isScoringOutput(profiles_, column), [] {
            return Objection{Concern::Score,
                             "It was added by a model that may have seen the labels."};
        });
        orElse(role == Role::Feature, [&] { return asScore(profile, isCompared(column)); });
        orElse(role == Role::Feature, [&] { return asIdentifier(profile, column == 0, stop_); });
        orElse(role == Role::Feature, [&] { return asTimeCopy(profile); });
        // Classes that the time parts have a finding of their own, unless its gaps do the parting.
        const bool gappy = 10 * profile.column->missing > table_.rowCount;
        orElse(leakTest_ && (role != Role::Time || gappy),
               [&] { return (*leakTest_)(profile, stop_); });
        return objection;
    }

    void decideFeatures() {
        if (roles_.positive) {
            leakTest_.emplace(table_, table_.columns[*roles_.label], std::move(labels_));
        }
        const TimeCopyTest asTimeCopy(roles_.time ? &table_.columns[*roles_.time] : nullptr);
        for (const auto& column : {roles_.label, roles_.foldColumn}) {
            if (column && wishes_[*column] == Wish::Wanted) {
                fail(*column, column == roles_.label
                                  ? "is the label, so it cannot be a feature"
                                  : "gives the folds, so it cannot be a feature");
            }
        }
        parallelFor(profiles_.size(), [&](std::size_t column) {
            throwIfStopped(stop_);
            if (column == roles_.label || column == roles_.foldColumn) {
                roles_.columns[column].feature = false;
                return;
            }
            objections_[column] = objectTo(column, asTimeCopy);
            roles_.columns[column].feature =
                wishes_[column] == Wish::Wanted ||
                (wishes_[column] == Wish::None && objections_[column].concern == Concern::None);
        });
        readmitTheOnlyUseful();
        for (std::size_t column = 0; column < profiles_.size(); ++column) {
            explain(column);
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
                if (wishes_[column] == Wish::None && objections_[column].concern == concern &&
                    (objections_[column].doubtful || !onlyDoubtful)) {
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

    void explain(std::size_t column) {
        ColumnRole& part = roles_.columns[column];
        const Objection& objection = objections_[column];
        part.concern = objection.concern;
        part.objection = objection.reason;
        part.rowId = objection.rowId;
        if (part.role != Role::Feature) {
            return;
        }
        part.role = part.feature ? Role::Feature : Role::Ignored;
        if (wishes_[column] != Wish::None) {
            part.reason = part.feature ? "You chose it." : "You left it out.";
        } else if (objection.concern != Concern::None) {
            part.reason = part.feature ? "It is the only useful column." : objection.reason;
        } else if (profiles_[column].is(ColumnKind::DateTime)) {
            part.reason = "The models see its hour and weekday, not the date itself.";
        } else {
            part.reason = "Its values vary, and nothing speaks against it.";
        }
    }

    const Table& table_;
    const RoleChoices& choices_;
    std::stop_token stop_;
    std::vector<ColumnProfile> profiles_;
    std::vector<Objection> objections_;
    std::vector<Wish> wishes_;
    std::vector<std::uint8_t> labels_;
    std::optional<LeakTest> leakTest_;
    Roles roles_;
};

} // namespace
} // namespace guessing

Roles guessRoles(const Table& table, const RoleChoices& choices, std::stop_token stop) {
    return guessing::RoleGuesser(table, choices, std::move(stop)).guess();
}

} // namespace fraudlens
