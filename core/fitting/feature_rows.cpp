#include "core/fitting/feature_rows.h"

#include <map>
#include <mutex>
#include <set>

namespace fraudlens {

struct FeatureRows::Shared {
    /// The rows that are copied out before encoding, as they are few. Else empty.
    std::span<const Row> copiedRows;
    std::vector<Row> placesOfCopies;
    std::mutex mutex;
    std::map<const Encoding*, Encoded> encoded;
};

FeatureRows::FeatureRows(std::span<const Feature> features, std::span<const Row> rows)
    : features_(features), rows_(rows), places_(rows), shared_(std::make_shared<Shared>()) {
    if (!features.empty() && 2 * rows.size() <= rowCountOf(features.front())) {
        shared_->copiedRows = rows;
        shared_->placesOfCopies = firstRows(rows.size());
        places_ = shared_->placesOfCopies;
    }
}

FeatureRows::FeatureRows(std::span<const Feature> features, std::span<const Row> rows,
                         const Encoding& encoding, Matrix matrix)
    : features_(features), rows_(rows), places_(rows), shared_(std::make_shared<Shared>()) {
    shared_->encoded[&encoding] = {std::move(matrix), inputPlaces(encoding, features)};
}

FeatureRows FeatureRows::part(std::size_t begin, std::size_t end) const {
    FeatureRows some = *this;
    some.rows_ = rows_.subspan(begin, end - begin);
    some.places_ = places_.subspan(begin, end - begin);
    return some;
}

const FeatureRows::Encoded& FeatureRows::encoded(const Encoding& encoding) const {
    const std::scoped_lock lock(shared_->mutex);
    if (const auto found = shared_->encoded.find(&encoding); found != shared_->encoded.end()) {
        return found->second;
    }
    Encoded made{.featureOfColumn = inputPlaces(encoding, features_)};
    if (shared_->copiedRows.empty()) {
        made.matrix = encode(encoding, features_);
    } else {
        std::vector<Feature> copies;
        for (const std::size_t place :
             std::set(made.featureOfColumn.begin(), made.featureOfColumn.end())) {
            copies.push_back(takeRows(features_[place], shared_->copiedRows));
        }
        made.matrix = encode(encoding, copies);
    }
    return shared_->encoded[&encoding] = std::move(made);
}

} // namespace fraudlens
