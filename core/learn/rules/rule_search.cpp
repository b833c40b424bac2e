#include "core/learn/rules/rule_search.h"

#include "core/learn/common/chunks.h"
#include "core/learn/rules/round_cuts.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <ranges>

namespace fraudlens::rules {
namespace {

using Conditions = std::vector<Condition>;

constexpr std::size_t rowsBetweenStops = 65536;

/// One column's cuts and, for each row of the matrix, how many of them its value reaches.
struct CutColumn {
    std::vector<RoundCut> cuts;
    std::vector<std::uint8_t> bins;
};

CutColumn cutColumn(std::span<const double> values, const Input& input, const ClassRows& rows,
                    const std::stop_token& stop) {
    CutColumn column{roundCuts(values, input, rows), std::vector<std::uint8_t>(values.size())};
    std::array<double, 256> edges{};
    edges.fill(std::numeric_limits<double>::infinity());
    std::ranges::transform(column.cuts, edges.begin(), &RoundCut::value);
    const std::size_t firstStep = std::bit_floor(column.cuts.size());
    forEachChunk(values.size(), rowsBetweenStops, stop, [&](std::size_t begin, std::size_t end) {
        // Halving for all rows at once leaves no branch and no chain of waits.
        std::uint8_t* bins = column.bins.data();
        for (std::size_t step = firstStep; step > 0; step /= 2) {
            for (std::size_t row = begin; row < end; ++row) {
                bins[row] += step * (edges[bins[row] + step - 1] <= values[row] ? 1 : 0);
            }
        }
    });
    return column;
}

struct Tally {
    double negatives = 0;
    double positives = 0;

    [[nodiscard]] double rows() const { return negatives + positives; }

    [[nodiscard]] double logLikelihood() const {
        const auto part = [&](double count) {
            return count > 0 ? count * std::log(count / rows()) : 0;
        };
        return part(negatives) + part(positives);
    }

    Tally operator-(Tally other) const {
        return {negatives - other.negatives, positives - other.positives};
    }
};

struct Draft {
    Conditions conditions;
    double worth = 0;
};

/// The search for one rule among the rows that are still open.
class RuleSearch {
public:
    /// The greater `strictness`, the more a rule gives up positives for precision.
    RuleSearch(const Matrix& matrix, std::span<const CutColumn> columns, const ClassRows& open,
               double strictness, std::stop_token stop)
        : matrix_(matrix), columns_(columns), open_(open), strictness_(strictness),
          share_(1.0 * open[1].size() / (open[0].size() + open[1].size())), stop_(std::move(stop)) {
        double tests = 1;
        for (const CutColumn& column : columns) {
            tests += column.cuts.size();
        }
        leastEvidence_ = std::log(tests) + 2;
    }

    /// Grows a rule from each of the best few conditions. No conditions if none beats chance.
    Conditions best(std::size_t mostConditions) {
        constexpr std::size_t starts = 4;
        Draft best;
        for (Draft draft : extensions({}) | std::views::take(starts)) {
            for (std::size_t size = 1; size < mostConditions; ++size) {
                const auto& longer = extensions(draft.conditions);
                if (!longer.empty() && longer[0].worth > draft.worth) {
                    draft = reconsidered(longer[0]);
                }
            }
            if (draft.worth > best.worth) {
                best = std::move(draft);
            }
        }
        std::ranges::sort(best.conditions);
        return best.conditions;
    }

private:
    /// Chooses each condition again in the light of the others, which may have made it needless.
    Draft reconsidered(Draft draft) {
        constexpr int mostChanges = 6;
        std::size_t place = 0;
        for (int changes = 0; changes < mostChanges && place < draft.conditions.size();) {
            Conditions others = draft.conditions;
            others.erase(others.begin() + place);
            const auto& options = extensions(others);
            const Draft shorter{others, worthOf(tallyOf(matching(others)), others)};
            const Draft& choice =
                options.empty() || options[0].worth <= shorter.worth ? shorter : options[0];
            if (std::ranges::is_permutation(choice.conditions, draft.conditions)) {
                ++place;
            } else {
                draft = choice;
                place = 0;
                ++changes;
            }
        }
        return draft;
    }

    [[nodiscard]] static Tally tallyOf(const ClassRows& rows) {
        return {static_cast<double>(rows[0].size()), static_cast<double>(rows[1].size())};
    }

    [[nodiscard]] ClassRows matching(const Conditions& conditions) const {
        ClassRows rows = open_;
        for (const Condition& condition : conditions) {
            for (auto& members : rows) {
                throwIfStopped(stop_);
                const auto values = matrix_[condition.column].values.doubles();
                std::erase_if(members, [&](Row row) { return !condition.holds(values[row]); });
            }
        }
        return rows;
    }

    /// What each digit costs: enough to prefer -4 to -4.13 when they catch nearly the same rows.
    [[nodiscard]] static double discount(const RoundCut& cut) { return 1 - 0.01 * cut.digits; }

    [[nodiscard]] double worthOf(Tally caught, const Conditions& conditions) const {
        // Two imagined ordinary rows keep a handful of lucky positives from looking certain.
        const double lift = (caught.positives + 2 * share_) / (caught.rows() + 2) - share_;
        double worth = lift > 0 ? caught.positives * std::pow(lift, strictness_) : 0;
        for (const Condition& condition : conditions) {
            const auto& cuts = columns_[condition.column].cuts;
            worth *= discount(*std::ranges::lower_bound(cuts, condition.cut, {}, &RoundCut::value));
        }
        return worth;
    }

    /// The best further condition in each column, the best first.
    const std::vector<Draft>& extensions(Conditions conditions) {
        std::ranges::sort(conditions);
        if (const auto known = extensions_.find(conditions); known != extensions_.end()) {
            return known->second;
        }
        const ClassRows rows = matching(conditions);
        std::vector<Draft> drafts(columns_.size());
        parallelFor(columns_.size(), [&](std::size_t column) {
            drafts[column] = bestInColumn(conditions, rows, column);
        });
        std::erase_if(drafts, [](const Draft& draft) { return draft.conditions.empty(); });
        std::ranges::sort(drafts, {}, [](const Draft& draft) {
            return std::pair(-draft.worth, draft.conditions.back().column);
        });
        return extensions_[conditions] = std::move(drafts);
    }

    [[nodiscard]] Draft bestInColumn(const Conditions& conditions, const ClassRows& rows,
                                     std::size_t column) const {
        const auto& [cuts, bins] = columns_[column];
        std::array<std::array<std::uint32_t, 256>, 2> counts{};
        for (std::size_t label = 0; label < 2; ++label) {
            throwIfStopped(stop_);
            for (const Row row : rows[label]) {
                ++counts[label][bins[row]];
            }
        }
        const Tally all = tallyOf(rows);
        Draft best;
        Tally below;
        for (std::size_t bin = 0; bin < cuts.size(); ++bin) {
            below = {below.negatives + counts[0][bin], below.positives + counts[1][bin]};
            const Tally above = all - below;
            const bool belowIsRicher =
                below.positives * above.rows() > above.positives * below.rows();
            const double worth =
                worthOf(belowIsRicher ? below : above, conditions) * discount(cuts[bin]);
            if (worth > best.worth &&
                below.logLikelihood() + above.logLikelihood() - all.logLikelihood() >
                    leastEvidence_) {
                best = {conditions, worth};
                best.conditions.push_back({column, belowIsRicher, cuts[bin].value});
            }
        }
        return best;
    }

    const Matrix& matrix_;
    std::span<const CutColumn> columns_;
    const ClassRows& open_;
    double strictness_;
    double share_;
    /// The gain in log-likelihood that the luckiest of all cuts would rarely reach on noise.
    double leastEvidence_ = 0;
    std::stop_token stop_;
    std::map<Conditions, std::vector<Draft>> extensions_;
};

} // namespace

std::vector<Conditions> findRules(const TrainingView& view, const Limits& limits,
                                  const std::stop_token& stop) {
    ClassRows open = rowsByClass(view);
    std::vector<CutColumn> columns(view.matrix.size());
    forEachChunk(columns.size(), 1, stop, [&](std::size_t column, std::size_t) {
        columns[column] =
            cutColumn(view.matrix[column].values.doubles(), view.inputs.at(column), open, stop);
    });

    std::vector<Conditions> found;
    while (found.size() < limits.rules && !open[1].empty()) {
        // The early rules make the precise top of the ranking; the last ones gather what is left.
        const double strictness = 0.5 * (limits.rules - found.size()) + 0.25;
        const Conditions rule =
            RuleSearch(view.matrix, columns, open, strictness, stop).best(limits.conditions);
        if (rule.empty()) {
            break;
        }
        for (auto& members : open) {
            throwIfStopped(stop);
            std::erase_if(members, [&](Row row) {
                return std::ranges::all_of(rule, [&](const Condition& condition) {
                    return condition.holds(view.matrix[condition.column].values[row]);
                });
            });
        }
        found.push_back(rule);
    }
    return found;
}

} // namespace fraudlens::rules
