#include "core/base/error.h"
#include "core/roles/classes.h"
#include "core/roles/entities.h"
#include "core/roles/groups.h"
#include "core/roles/guess_features.h"
#include "core/roles/pick_time.h"
#include "core/table/presets.h"

#include <fmt/format.h>

#include <algorithm>

namespace fraudlens {
namespace guessing {
namespace {

class RoleGuesser {
public:
    RoleGuesser(const Table& table, const RoleChoices& choices, std::stop_token stop)
        : table_(table), choices_(choices), stop_(std::move(stop)),
          profiles_(profileColumns(table, stop_)),
          wishes_(profiles_.size(), choices.features.empty() ? Wish::None : Wish::Unlisted),
          roles_{.choices = choices, .columns = std::vector<ColumnRole>(profiles_.size())} {}

    Roles guessEvent(WithLabel withLabel) && {
        decideEvent(withLabel);
        return std::move(roles_);
    }

    Roles guess() && {
        const std::shared_ptr<const Column> time = decideEvent(WithLabel::Yes);
        if (!choices_.labelTime && !roles_.labelTime && roles_.label && time) {
            roles_.labelTime =
                give(Role::LabelTime, pickLabelTime(table_, unwished(), *time, labels_));
        }
        if (!choices_.group) {
            roles_.group = give(Role::Group, pickGroup(candidates(), labels_));
        }
        if (roles_.group) {
            std::vector<std::uint32_t> codes;
            const std::size_t values = numberOwners(table_.columns[*roles_.group], codes, stop_);
            roles_.groupOwnsLabel = ownsLabel(codes, values, labels_);
            roles_.standIns = standInsOf(table_.columns[*roles_.group], stop_);
        }
        if (roles_.amount) {
            roles_.amountRule = amountRuleOf(table_.columns[*roles_.amount]);
        }
        decideCurrency();

        const Candidates mayReturn = candidates();
        decideFeatures({table_, profiles_, wishes_, labels_, time.get(), stop_}, roles_);
        decideEntities(mayReturn);
        return std::move(roles_);
    }

private:
    /// Returns the event's time.
    std::shared_ptr<const Column> decideEvent(WithLabel withLabel) {
        noteWishes();
        roles_.label = state(Role::Label, choices_.label);
        roles_.labelTime = state(Role::LabelTime, choices_.labelTime);
        roles_.amount = state(Role::Amount, choices_.amount);
        if (isNamed(choices_.time)) {
            giveTime({statedTime(table_, candidates(), *choices_.time), "You chose it."});
        }
        roles_.group = state(Role::Group, choices_.group);
        roles_.foldColumn = state(Role::Fold, choices_.foldColumn);
        takeListOfPositives();
        if (table_.folding && !table_.folding->labelTime.empty() && !choices_.labelTime &&
            !roles_.labelTime) {
            roles_.labelTime =
                give(Role::LabelTime, Pick{table_.require(table_.folding->labelTime),
                                           "It is the time of the line that gave the label."});
        }
        if (withLabel == WithLabel::Yes) {
            decideLabel();
        }
        if (!choices_.amount) {
            roles_.amount = give(Role::Amount, pickAmount(candidates()));
        }
        if (const auto time = choices_.time ? std::nullopt : pickTime(candidates())) {
            giveTime(*time);
        }
        return decideTimeUnit();
    }

    [[noreturn]] void fail(std::size_t column, std::string_view cause) const {
        throw InputError(
            fmt::format("{}: {} {}.", table_.name, table_.columns[column].name, cause));
    }

    void noteWishes() {
        const auto note = [&](const std::vector<std::string>& names, Wish wish) {
            for (const std::string& name : names) {
                if (table_.find(name) ||
                    !(isHistoryName(table_, name) || isTextMeasureName(table_, name) ||
                      choices_.makesColumn(name))) {
                    wishes_[table_.require(name)] = wish;
                }
            }
        };
        note(choices_.features, Wish::Wanted);
        note(choices_.keep, Wish::Wanted);
        note(choices_.ignore, Wish::Ignored);
    }

    [[nodiscard]] bool isNamed(const std::optional<std::string>& name) const {
        return name && !name->empty() && (*name != "none" || table_.find(*name));
    }

    std::optional<std::size_t> state(Role role, const std::optional<std::string>& name) {
        if (!isNamed(name)) {
            return std::nullopt;
        }
        const std::size_t column = table_.require(*name);
        const ColumnProfile& profile = profiles_[column];
        const Role earlier = roles_.columns[column].role;
        // Folds may go by the group's or the time's own values.
        if (role == Role::Fold && (earlier == Role::Group || earlier == Role::Time)) {
            return column;
        }
        if (role == Role::Amount && earlier == Role::Feature && !profile.is(ColumnKind::Number)) {
            fail(column, "cannot be the amount: it does not hold numbers");
        }
        if (role == Role::LabelTime && profile.column->isCoded() && profile.filled > 0) {
            fail(column, "cannot be the label's time: it holds neither dates nor numbers");
        }
        return give(role, Pick{column, "You chose it."});
    }

    std::optional<std::size_t> give(Role role, const std::optional<Pick>& pick) {
        if (!pick) {
            return std::nullopt;
        }
        if (const Role earlier = roles_.columns[pick->column].role; earlier != Role::Feature) {
            fail(pick->column,
                 fmt::format("cannot be both the {} and the {}", nameOf(earlier), nameOf(role)));
        }
        roles_.columns[pick->column] = {.role = role, .reason = pick->reason};
        return pick->column;
    }

    void giveTime(const TimePick& time) {
        for (const std::string& name : time.parts.all()) {
            give(Role::Time, Pick{table_.require(name), time.reason});
        }
        roles_.timeParts = time.parts;
        roles_.timeParts.clockDigits = clockDigitsOf(table_, time.parts);
        roles_.time = table_.require(time.parts.lead());
    }

    void takeListOfPositives() {
        const auto list =
            std::ranges::find(table_.additions, Addition::Kind::Positives, &Addition::kind);
        if (list == table_.additions.end()) {
            return;
        }
        const auto from = [&](std::size_t place) {
            return Pick{table_.require(list->columns[place].name),
                        "It comes from " + list->file + "."};
        };
        if (!choices_.label) {
            roles_.label = give(Role::Label, from(0));
        }
        if (!choices_.labelTime && list->columns.size() > 1) {
            roles_.labelTime = give(Role::LabelTime, from(1));
        }
    }

    void decideLabel() {
        if (!choices_.label && !roles_.label) {
            const auto pick = pickLabel(labelCandidates(),
                                        choices_.positive ? choices_.positive : choices_.negative);
            roles_.label = give(Role::Label, pick);
            roles_.labelIsDoubtful = pick && pick->doubtful;
        }
        if (roles_.label) {
            decidePositive(table_, roles_, stop_);
        }
        if (roles_.positive) {
            labels_ = labelsOf(table_.columns[*roles_.label], roles_.labelRule, stop_);
        }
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

    [[nodiscard]] Candidates unwished() const {
        Candidates free = candidates();
        std::erase_if(free.columns,
                      [&](std::size_t column) { return wishes_[column] == Wish::Wanted; });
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
        std::erase_if(free.columns,
                      [&](std::size_t column) { return isCompared(table_, choices_, column); });
        erased(Wish::Wanted, std::ranges::any_of(free.columns, [&](std::size_t column) {
                   return wishes_[column] != Wish::Wanted && profiles_[column].distinct == 2 &&
                          isLabelName(profiles_[column].name);
               }));
        return free;
    }

    void decideCurrency() {
        if (isNamed(choices_.currency)) {
            roles_.currency = table_.require(*choices_.currency);
        } else if (!choices_.currency && roles_.amount) {
            roles_.currency = pickCurrency(candidates(), profiles_[*roles_.amount].name);
        }
    }

    /// Returns the event's time.
    std::shared_ptr<const Column> decideTimeUnit() {
        if (!roles_.time) {
            return nullptr;
        }
        const ColumnProfile& lead = profiles_[*roles_.time];
        if (roles_.timeParts.all().size() == 1 && lead.is(ColumnKind::Number)) {
            roles_.timeUnit = choices_.timeUnit                    ? choices_.timeUnit
                              : isPresetTime(table_, *lead.column) ? TimeUnit::Seconds
                                                                   : unitOf(lead);
            roles_.timeParts.unixUnits = unixUnitsOf(*lead.column, choices_.timeUnit);
        }
        auto time = eventTime(borrowed(table_), roles_.timeParts);
        if (time->kind == ColumnKind::DateTime) {
            roles_.timeUnit = TimeUnit::Seconds;
        }
        return time;
    }

    void decideEntities(Candidates from) {
        if (choices_.entities) {
            for (const std::string& name : *choices_.entities) {
                if (isNamed(name) &&
                    std::ranges::count(roles_.entities, table_.require(name)) == 0) {
                    roles_.entities.push_back(table_.require(name));
                }
            }
        } else if (roles_.timeUnit) {
            std::erase_if(from.columns, [&](std::size_t column) {
                const ColumnRole& part = roles_.columns[column];
                return wishes_[column] == Wish::Ignored || part.concern == Concern::Leak ||
                       part.concern == Concern::Future || part.concern == Concern::Score ||
                       part.concern == Concern::RawTime;
            });
            const bool ignored = roles_.group && wishes_[*roles_.group] == Wish::Ignored;
            roles_.entities = pickEntities(from, ignored ? std::nullopt : roles_.group);
        }
        for (const std::size_t column : roles_.entities) {
            if (column == roles_.label || column == roles_.labelTime) {
                fail(column, "tells the label, so it cannot be an entity");
            }
            if (!roles_.timeUnit) {
                fail(column, "can be an entity only where there is a time with a known unit. State "
                             "them under Columns, or with --time and --time-unit");
            }
            roles_.columns[column].entity = true;
        }
    }

    const Table& table_;
    const RoleChoices& choices_;
    std::stop_token stop_;
    std::vector<ColumnProfile> profiles_;
    std::vector<Wish> wishes_;
    std::vector<std::uint8_t> labels_;
    Roles roles_;
};

} // namespace
} // namespace guessing

Roles guessEventRoles(const Table& table, const RoleChoices& choices, WithLabel withLabel,
                      std::stop_token stop) {
    const auto ifPresent = [&](const std::optional<std::string>& name) {
        const bool absent = name && *name != "none" && !table.find(*name) &&
                            !table.find(name->substr(0, name->find(',')));
        return absent ? std::optional<std::string>("") : name;
    };
    const RoleChoices own{.label = ifPresent(choices.label),
                          .positive = choices.positive,
                          .amount = ifPresent(choices.amount),
                          .time = ifPresent(choices.time),
                          .timeUnit = choices.timeUnit,
                          .negative = choices.negative,
                          .unlabelled = choices.unlabelled};
    return guessing::RoleGuesser(table, own, std::move(stop)).guessEvent(withLabel);
}

Roles guessRoles(const Table& table, const RoleChoices& choices, std::stop_token stop) {
    return guessing::RoleGuesser(table, choices, std::move(stop)).guess();
}

} // namespace fraudlens
