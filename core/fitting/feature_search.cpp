#include "core/fitting/feature_search.h"

#include "core/base/error.h"
#include "core/features/feature_separation.h"
#include "core/fitting/encode.h"
#include "core/table/words.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fraudlens {
namespace {

using SearchedKind = FoundFeature::Kind;

/// The squared z-score that the best of so many tries seldom reaches by chance.
double beyondChance(std::size_t tries) {
    return 2 * std::log(static_cast<double>(tries) + 1) + 4;
}

/// How many columns' pairs can be tried on so many rows.
std::size_t columnsToPair(std::size_t rows) {
    constexpr double mostCells = 6e6;
    return static_cast<std::size_t>(std::sqrt(2 * mostCells / static_cast<double>(rows + 500)));
}

bool hasManyValues(const NumberArray& values) {
    std::array<double, 2> seen{NAN, NAN};
    for (const double value : values) {
        if (!std::isnan(value) && value != seen[0] && value != seen[1]) {
            if (!std::isnan(seen[1])) {
                return true;
            }
            seen = {value, seen[0]};
        }
    }
    return false;
}

template <class Item>
std::span<const Item> firstOf(const std::vector<Item>& items, std::size_t most) {
    return std::span(items).first(std::min(items.size(), most));
}

std::vector<std::size_t> placesByEvidence(std::span<const double> evidence, double least,
                                          std::size_t most) {
    std::vector<std::size_t> places(evidence.size());
    std::iota(places.begin(), places.end(), 0);
    std::erase_if(places, [&](std::size_t place) { return evidence[place] < least; });
    std::ranges::stable_sort(places, std::greater(),
                             [&](std::size_t place) { return evidence[place]; });
    places.resize(std::min(places.size(), most));
    return places;
}

} // namespace

FeatureSearch::FeatureSearch(std::vector<Feature> features, std::span<const std::uint8_t> labels,
                             std::stop_token stop)
    : features_(std::move(features)), labels_(labels.begin(), labels.end()),
      stop_(std::move(stop)) {
    constexpr std::size_t sampledOfAClass = 500;
    const ClassRows sample = sampleClasses(labels, sampledOfAClass);
    std::vector<double> separation(features_.size());
    parallelFor(features_.size(), [&](std::size_t place) {
        separation[place] = separationOf(features_[place], sample);
    });
    std::vector<std::size_t> order = placesByEvidence(separation, 0, features_.size());
    for (const std::size_t place : order) {
        if (isQuantity(features_[place].spec.kind) && hasManyValues(features_[place].numbers)) {
            numbers_.push_back(place);
        }
    }
    // A category may tell nothing alone, so each comes before any number.
    std::ranges::stable_partition(order,
                                  [&](std::size_t place) { return features_[place].isCategory(); });
    for (const std::size_t place : firstOf(order, 4 * columnsToPair(labels.size()))) {
        throwIfStopped(stop_);
        const Feature& feature = features_[place];
        if (feature.spec.kind == FeatureKind::History ||
            keys_.size() == columnsToPair(labels.size())) {
            continue;
        }
        Feature coded = asCategory(feature);
        const bool comesBack = feature.isCategory() || 3 * coded.levels.size() < labels.size();
        if (coded.missing == feature.missing && coded.levels.size() > 1 && comesBack) {
            keys_.push_back({place, std::move(coded)});
        }
    }
}

void FeatureSearch::setScores(std::span<const double> scores) {
    constexpr std::size_t sampledRows = 1500;
    errors_.emplace(scores, labels_);
    sampledErrors_ = errors_->sample(sampledRows, sampled_);
}

std::vector<std::size_t> FeatureSearch::bestByRange(std::span<const double> ofSources,
                                                    const ValuesOf& valuesOf,
                                                    std::size_t most) const {
    constexpr std::size_t rangesOfCandidate = 30; // As independent tries.
    constexpr std::size_t shortlisted = 60;
    const double least = beyondChance(rangesOfCandidate * ofSources.size());
    std::vector<double> evidence(ofSources.size());
    parallelFor(evidence.size(), [&](std::size_t place) {
        throwIfStopped(stop_);
        const double own = sampledErrors_->explainedByRange(valuesOf(place));
        evidence[place] = own > ofSources[place] + beyondChance(0) ? own : 0;
    });
    std::vector<std::size_t> left = placesByEvidence(evidence, least, shortlisted);
    std::vector<std::vector<double>> values(evidence.size());
    for (const std::size_t place : left) {
        values[place] = valuesOf(place);
    }
    Residuals errors = *sampledErrors_;
    std::vector<std::size_t> best;
    while (!left.empty() && best.size() < most) {
        const auto next =
            std::ranges::max_element(left, {}, [&](std::size_t place) { return evidence[place]; });
        // The shortlist has passed the test of chance, so what a later one adds may be less.
        if (evidence[*next] < least / 2) {
            break;
        }
        errors.removeRange(values[best.emplace_back(*next)]);
        left.erase(next);
        for (const std::size_t place : left) {
            evidence[place] = errors.explainedByRange(values[place]);
        }
    }
    return best;
}

std::vector<FoundFeature> FeatureSearch::arithmetic() const {
    constexpr std::size_t most = 10;
    std::vector<Feature> columns;
    std::vector<double> alone;
    std::vector<std::ptrdiff_t> zeros;
    for (const std::size_t place : firstOf(numbers_, columnsToPair(sampled_.size()))) {
        columns.push_back(takeRows(features_[place], sampled_));
        alone.push_back(sampledErrors_->explainedByRange(columns.back().numbers.doubles()));
        zeros.push_back(std::ranges::count(columns.back().numbers, 0));
    }
    struct Candidate {
        SearchedKind kind;
        std::size_t first;
        std::size_t second;
    };
    std::vector<Candidate> candidates;
    std::vector<double> ofSources;
    for (std::size_t second = 1; second < columns.size(); ++second) {
        for (std::size_t first = 0; first < second; ++first) {
            // A ratio says most where its divisor is seldom 0.
            const bool swaps = zeros[second] > zeros[first];
            candidates.push_back({SearchedKind::Difference, first, second});
            candidates.push_back(
                {SearchedKind::Ratio, swaps ? second : first, swaps ? first : second});
            ofSources.resize(candidates.size(), std::max(alone[first], alone[second]));
        }
    }
    const auto valuesOf = [&](std::size_t place) {
        const auto [kind, first, second] = candidates[place];
        return combined(kind, columns[first].numbers.doubles(), columns[second].numbers.doubles());
    };
    std::vector<FoundFeature> found;
    for (const std::size_t place : bestByRange(ofSources, valuesOf, most)) {
        const auto [kind, first, second] = candidates[place];
        found.push_back({kind, {columns[first].spec, columns[second].spec}});
    }
    return found;
}

std::vector<FoundFeature> FeatureSearch::bestLearned(std::vector<FoundFeature> candidates,
                                                     std::span<const double> ofSources) const {
    constexpr std::size_t most = 4;
    const std::vector<Row> all = firstRows(labels_.size());
    const std::vector<Feature> some = takeRows(features_, sampled_);
    parallelFor(candidates.size(), [&](std::size_t place) {
        throwIfStopped(stop_);
        candidates[place].learn(features_, all);
    });
    const auto valuesOf = [&](std::size_t place) {
        const Feature made = candidates[place].madeFrom(some);
        return made.numbers.toVector();
    };
    std::vector<FoundFeature> found;
    for (const std::size_t place : bestByRange(ofSources, valuesOf, most)) {
        found.push_back(std::move(candidates[place]));
    }
    return found;
}

double FeatureSearch::explainedAlone(const std::vector<FeatureSpec>& quantity) const {
    const Feature made = FoundFeature{SearchedKind::Ratio, quantity}.madeFrom(features_);
    return sampledErrors_->explainedByRange(takeRows(made, sampled_).numbers.toVector());
}

std::vector<FoundFeature> FeatureSearch::againstUsual() const {
    constexpr std::size_t fewestLevels = 5;
    constexpr std::size_t mostKeys = 5;
    constexpr std::size_t mostNumbers = 8;
    constexpr std::size_t mostInRatios = 4;
    std::vector<std::vector<FeatureSpec>> quantities;
    const std::span<const std::size_t> numbers = firstOf(numbers_, mostNumbers);
    for (std::size_t second = 0; second < numbers.size(); ++second) {
        quantities.push_back({features_[numbers[second]].spec});
        for (std::size_t first = 0; first < second && second < mostInRatios; ++first) {
            quantities.push_back({features_[numbers[first]].spec, features_[numbers[second]].spec});
        }
    }
    std::vector<FoundFeature> candidates;
    for (const Key& key : keys_) {
        if (features_[key.feature].isCategory() && key.coded.levels.size() >= fewestLevels &&
            candidates.size() < mostKeys * quantities.size()) {
            for (const std::vector<FeatureSpec>& quantity : quantities) {
                candidates.push_back(
                    {SearchedKind::AgainstUsual, quantity, {features_[key.feature].spec}});
            }
        }
    }
    std::vector<double> ofSources(candidates.size());
    for (std::size_t place = 0; place < ofSources.size(); ++place) {
        ofSources[place] = place < quantities.size() ? explainedAlone(quantities[place])
                                                     : ofSources[place - quantities.size()];
    }
    return bestLearned(std::move(candidates), ofSources);
}

std::vector<FoundFeature> FeatureSearch::categories() const {
    constexpr std::size_t most = 6;
    std::vector<std::pair<std::size_t, std::size_t>> candidates;
    for (std::size_t second = 0; second < keys_.size(); ++second) {
        for (std::size_t first = 0; first <= second; ++first) {
            candidates.emplace_back(first, second);
        }
    }
    std::vector<double> evidence(candidates.size());
    parallelFor(candidates.size(), [&](std::size_t place) {
        throwIfStopped(stop_);
        const auto [first, second] = candidates[place];
        std::vector<std::uint64_t> codes(labels_.size());
        std::ranges::transform(
            keys_[first].coded.codes, keys_[second].coded.codes, codes.begin(),
            [](std::uint64_t one, std::uint32_t other) { return one << 32U | other; });
        evidence[place] = errors_->explainedByCodes(codes);
    });
    // A pair must explain more than each of its columns, and a category is one already.
    const std::vector<double> gross = evidence;
    const auto alone = [&](std::size_t key) { return gross[key * (key + 1) / 2 + key]; };
    for (std::size_t place = 0; place < candidates.size(); ++place) {
        const auto [first, second] = candidates[place];
        const bool adds = first == second ? !features_[keys_[first].feature].isCategory()
                                          : gross[place] > std::max(alone(first), alone(second));
        evidence[place] = adds ? gross[place] : 0;
    }
    std::vector<FoundFeature> found;
    for (const std::size_t place :
         placesByEvidence(evidence, beyondChance(candidates.size()), most)) {
        const auto [first, second] = candidates[place];
        FoundFeature& one = found.emplace_back(
            FoundFeature{SearchedKind::Category, {}, {features_[keys_[first].feature].spec}});
        if (first != second) {
            one.keys.push_back(features_[keys_[second].feature].spec);
            // A pair that is unseen gets the overall rate, and so does a common one of average
            // risk. Only their counts tell them apart.
            FoundFeature count{SearchedKind::Count, {}, one.keys};
            found.push_back(std::move(count));
        }
    }
    return found;
}

std::vector<FoundFeature> FeatureSearch::ofCodes() const {
    constexpr std::size_t fewestLevels = 10;
    std::vector<FoundFeature> candidates;
    for (const Key& key : keys_) {
        if (key.coded.levels.size() <= fewestLevels) {
            continue;
        }
        const Feature& source = features_[key.feature];
        candidates.push_back({SearchedKind::Count, {}, {source.spec}});
        if (source.isCategory() && std::ranges::all_of(source.levels.front(), isDigit)) {
            candidates.push_back({SearchedKind::Number, {}, {source.spec}});
        }
    }
    const std::vector<double> ofSources(candidates.size());
    return bestLearned(std::move(candidates), ofSources);
}

} // namespace fraudlens
