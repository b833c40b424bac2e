#include "core/fitting/found_predictor.h"

#include "core/fitting/stored_predictor.h"

#include <algorithm>

namespace fraudlens {

template <>
struct StoredNames<FoundFeature::Kind> {
    static constexpr std::array names{"ratio",    "difference", "against-usual",
                                      "category", "count",      "number"};
};

template <>
struct StoredFields<FoundFeature> {
    static void visit(auto& found, auto field) {
        field("kind", found.kind);
        field("numbers", found.numbers);
        field("keys", found.keys);
        field("levels", found.levels);
        field("values", found.values);
    }
};

namespace {

class AfterFound final : public Predictor {
public:
    AfterFound(std::vector<FoundFeature> found, PredictorPtr inner)
        : found_(std::move(found)), inner_(std::move(inner)), read_(inner_->features()) {
        for (const FoundFeature& one : found_) {
            std::erase(read_, one.spec());
            addMissingFeatures(read_, one.sources());
        }
    }

    [[nodiscard]] std::vector<FeatureSpec> features() const override { return read_; }

    [[nodiscard]] std::vector<double> scoreRows(const FeatureRows& rows,
                                                const std::stop_token& stop) const override {
        if (holdsFound(rows)) {
            return inner_->scoreRows(rows, stop);
        }
        std::vector<Feature> own;
        own.reserve(read_.size());
        for (const std::size_t place : featurePlaces(read_, rows.features())) {
            own.push_back(takeRows(rows.features()[place], rows.rows()));
        }
        return inner_->score(withFound(std::move(own), found_), firstRows(rows.size()), stop);
    }

    [[nodiscard]] ChangedScores scoreChanged(const FeatureRows& rows,
                                             std::span<const FeatureChange> changes,
                                             const std::stop_token& stop) const override {
        const std::vector<Feature> all =
            withFound({rows.features().begin(), rows.features().end()}, found_);
        const FeatureRows extended(all, rows.rows());
        // Changes that go together may share no column, and two sources share their found feature.
        std::vector<FeatureChange> plain;
        std::vector<std::size_t> placesOfPlain;
        ChangedScores scores(changes.size());
        for (std::size_t place = 0; place < changes.size(); ++place) {
            FeatureChange change = withItsEffects(changes[place], rows.features());
            if (change.size() > changes[place].size()) {
                scores[place] = inner_->scoreChanged(extended, {&change, 1}, stop).front();
            } else {
                plain.push_back(std::move(change));
                placesOfPlain.push_back(place);
            }
        }
        ChangedScores ofPlain = inner_->scoreChanged(extended, plain, stop);
        for (std::size_t place = 0; place < plain.size(); ++place) {
            scores[placesOfPlain[place]] = std::move(ofPlain[place]);
        }
        return scores;
    }

    [[nodiscard]] std::vector<Reasons> explain(const FeatureRows& rows,
                                               const std::stop_token& stop) const override {
        if (holdsFound(rows)) {
            return inner_->explain(rows, stop);
        }
        const std::size_t given = rows.features().size();
        std::vector<Reasons> all =
            inner_->explain(RowsWithFound(*this, rows.features(), rows.rows()).rows(), stop);
        for (std::size_t place = 0; place < found_.size(); ++place) {
            const std::vector<std::size_t> sources =
                featurePlaces(found_[place].sources(), rows.features());
            for (Reasons& reasons : all) {
                for (const std::size_t source : sources) {
                    reasons.contributions.at(source) +=
                        reasons.contributions.at(given + place) / sources.size();
                }
            }
        }
        for (Reasons& reasons : all) {
            reasons.contributions.resize(given);
        }
        return all;
    }

    [[nodiscard]] std::vector<FittedMember> members() const override {
        std::vector<FittedMember> all = inner_->members();
        for (FittedMember& member : all) {
            member.found = found_;
        }
        return all;
    }

    [[nodiscard]] std::optional<std::string> formula(SqlTerms& terms) const override {
        terms.define(found_);
        return inner_->formula(terms);
    }

    [[nodiscard]] nlohmann::json save(Encodings& encodings) const override {
        return {{"kind", "found"}, {"features", found_}, {"predictor", inner_->save(encodings)}};
    }

private:
    [[nodiscard]] bool holdsFound(const FeatureRows& rows) const {
        return rows.features().size() > found_.size() &&
               rows.features().back().spec == found_.back().spec();
    }

    [[nodiscard]] FeatureChange withItsEffects(FeatureChange change,
                                               std::span<const Feature> features) const {
        std::vector<Feature> changed(features.begin(), features.end());
        std::vector<FeatureSpec> specs(change.size());
        std::ranges::transform(change, specs.begin(), &Feature::spec);
        const std::vector<std::size_t> places = featurePlaces(specs, features);
        for (std::size_t place = 0; place < places.size(); ++place) {
            changed[places[place]] = change[place];
        }
        for (const FoundFeature& one : found_) {
            if (const std::vector<FeatureSpec> sources = one.sources();
                std::ranges::find_first_of(sources, specs) != sources.end()) {
                change.push_back(one.madeFrom(changed));
            }
        }
        return change;
    }

    std::vector<FoundFeature> found_;
    PredictorPtr inner_;
    std::vector<FeatureSpec> read_;
};

} // namespace

PredictorPtr afterFound(std::vector<FoundFeature> found, PredictorPtr inner) {
    return found.empty() ? inner
                         : std::make_shared<const AfterFound>(std::move(found), std::move(inner));
}

PredictorPtr loadAfterFound(const nlohmann::json& stored, const PredictorReader& reader) {
    auto found = stored.at("features").get<std::vector<FoundFeature>>();
    requireSound(!found.empty() && std::ranges::all_of(found, &FoundFeature::isSound),
                 "a found feature is incomplete");
    for (FoundFeature& one : found) {
        for (std::vector<FeatureSpec>* specs : {&one.numbers, &one.keys}) {
            std::ranges::for_each(*specs,
                                  [&](FeatureSpec& spec) { reader.encodings.restore(spec); });
        }
    }
    return afterFound(std::move(found), reader.load(stored.at("predictor")));
}

std::span<const FoundFeature> foundBy(const Predictor& fitted) {
    const std::vector<FittedMember> members = fitted.members();
    return members.empty() ? std::span<const FoundFeature>() : members.front().found;
}

RowsWithFound::RowsWithFound(const Predictor& fitted, std::span<const Feature> features,
                             std::span<const Row> rows)
    : rows_(features, rows) {
    std::vector<FeatureSpec> read = fitted.features();
    if (const std::span<const FoundFeature> found = foundBy(fitted); !found.empty()) {
        features_ = withFound(takeRows(features, rows), found);
        places_ = firstRows(rows.size());
        rows_ = FeatureRows(features_, places_);
        std::ranges::transform(found, std::back_inserter(read), &FoundFeature::spec);
    }
    columns_ = featuresByColumn(rows_.features(), read);
    std::erase_if(columns_, [](const FeatureColumn& column) { return !column.isRead; });
}

} // namespace fraudlens
