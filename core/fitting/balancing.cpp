#include "core/fitting/balancing.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/fitting/training_view.h"
#include "core/learn/common/specs.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fraudlens {
namespace {

constexpr std::size_t smoteNeighbours = 5;

double deviation(std::span<const double> values, std::span<const Row> rows) {
    long double sum = 0;
    for (const Row row : rows) {
        sum += values[row];
    }
    const long double mean = sum / rows.size();
    long double squares = 0;
    for (const Row row : rows) {
        squares += (values[row] - mean) * (values[row] - mean);
    }
    return static_cast<double>(std::sqrt(squares / rows.size()));
}

/// The minority's numbers, column by column, in standard deviations of the training rows.
std::vector<std::vector<double>>
standardised(const TrainingView& view, std::span<const Row> minority, const std::stop_token& stop) {
    std::vector<std::vector<double>> columns;
    for (std::size_t column = 0; column < view.matrix.size(); ++column) {
        throwIfStopped(stop);
        const std::span<const double> values = view.matrix[column].values.doubles();
        const bool isNumber = view.inputs[column].kind == InputKind::Value;
        if (const double scale = isNumber ? deviation(values, view.rows) : 0; scale > 0) {
            std::vector<double>& scaled = columns.emplace_back();
            for (const Row row : minority) {
                scaled.push_back(values[row] / scale);
            }
        }
    }
    return columns;
}

std::vector<Row> nearestOthers(const std::vector<std::vector<double>>& columns, std::size_t count,
                               Row self) {
    std::vector<double> distances(count);
    for (const std::vector<double>& column : columns) {
        for (std::size_t other = 0; other < count; ++other) {
            distances[other] += (column[other] - column[self]) * (column[other] - column[self]);
        }
    }
    std::vector<Row> others = firstRows(count);
    others.erase(others.begin() + self);
    std::vector<Row> nearest(std::min(smoteNeighbours, others.size()));
    const auto byDistance = [&](Row other) { return std::pair(distances[other], other); };
    std::ranges::partial_sort_copy(others, nearest, {}, byDistance, byDistance);
    return nearest;
}

struct MadeRow {
    Row from = 0;
    Row towards = 0;
    double share = 0;
};

std::vector<MadeRow> drawMadeRows(const TrainingView& view, std::span<const Row> minority,
                                  std::size_t wanted, std::uint64_t seed,
                                  const std::stop_token& stop) {
    const auto columns = standardised(view, minority, stop);
    Random random(seed);
    std::vector<Row> sources = firstRows(minority.size());
    random.shuffle(sources);
    sources.resize(std::min(sources.size(), wanted));
    std::vector<std::vector<Row>> nearest(sources.size());
    parallelFor(sources.size(), [&](std::size_t source) {
        throwIfStopped(stop);
        nearest[source] = nearestOthers(columns, minority.size(), sources[source]);
    });
    std::vector<MadeRow> madeRows;
    for (std::size_t made = 0; made < wanted; ++made) {
        const Row from = sources[made % sources.size()];
        const std::vector<Row>& others = nearest[made % sources.size()];
        const Row towards = others.empty() ? from : others[random.below(others.size())];
        madeRows.push_back({minority[from], minority[towards], random.uniform()});
    }
    return madeRows;
}

class BalancedRecipe final : public Recipe {
public:
    BalancedRecipe(RecipePtr inner, Balance balance)
        : inner_(std::move(inner)), balance_(balance) {}

    [[nodiscard]] PredictorPtr fit(const Fitting& plain) const override {
        Fitting fitting = withEncoding(plain, true);
        const BalancedView even(fitting.encoded->view, balance_,
                                deriveSeed(fitting.seed, "balance"), fitting.stop);
        fitting.encoded = std::make_shared<const EncodedTraining>(
            EncodedTraining{fitting.encoded->encoding, even.view(), even.sourceRows()});
        return inner_->fit(fitting);
    }

private:
    RecipePtr inner_;
    Balance balance_;
};

} // namespace

RecipePtr balanced(RecipePtr inner, Balance balance) {
    return std::make_shared<const BalancedRecipe>(std::move(inner), balance);
}

std::vector<Row> rowsAmongTheirOwn(const TrainingView& view, const std::stop_token& stop) {
    // A row is its own nearest.
    const std::vector<double> shares =
        knnSpec().makeLearner({{"k", 4}})->fit(view, 0, stop)->score(view.matrix, view.rows, stop);
    std::array<bool, 2> survives{};
    for (std::size_t place = 0; place < shares.size(); ++place) {
        survives[view.labels[view.rows[place]]] |= shares[place] == view.labels[view.rows[place]];
    }
    std::vector<Row> kept;
    for (std::size_t place = 0; place < shares.size(); ++place) {
        if (const std::uint8_t label = view.labels[view.rows[place]];
            shares[place] == label || !survives[label]) {
            kept.push_back(view.rows[place]);
        }
    }
    return kept;
}

BalancedView::BalancedView(TrainingView view, Balance balance, std::uint64_t seed,
                           const std::stop_token& stop)
    : view_(std::move(view)) {
    if (balance == Balance::None) {
        return;
    }
    std::array<std::vector<Row>, 2> classes;
    for (const Row row : view_.rows) {
        classes[view_.labels[row]].push_back(row);
    }
    if (balance == Balance::Weights) {
        const double half = static_cast<double>(view_.rows.size()) / 2;
        view_.classWeights = {half / classes[0].size(), half / classes[1].size()};
        return;
    }
    std::ranges::sort(classes, {}, &std::vector<Row>::size);
    auto& [minority, majority] = classes;
    if (balance == Balance::Smote || balance == Balance::SmoteEnn) {
        smote(minority, majority.size() - minority.size(), seed, stop);
        view_.rows = rows_;
        // The made rows have no place in any inner split.
        view_.splitter = nullptr;
        rows_ = balance == Balance::SmoteEnn ? rowsAmongTheirOwn(view_, stop) : rows_;
    } else {
        Random(seed).shuffle(majority);
        rows_ = minority;
        std::ranges::copy(std::span(majority).first(minority.size()), std::back_inserter(rows_));
        std::ranges::sort(rows_);
    }
    view_.rows = rows_;
}

void BalancedView::smote(std::span<const Row> minority, std::size_t wanted, std::uint64_t seed,
                         const std::stop_token& stop) {
    const std::vector<MadeRow> madeRows = drawMadeRows(view_, minority, wanted, seed, stop);
    sourceRows_.assign(view_.rows.begin(), view_.rows.end());
    std::ranges::transform(madeRows, std::back_inserter(sourceRows_), &MadeRow::from);
    parallelFor(view_.matrix.size(), [&](std::size_t column) {
        throwIfStopped(stop);
        const std::span<const double> source = view_.matrix[column].values.doubles();
        std::vector<double> values(sourceRows_.size());
        std::ranges::transform(sourceRows_, values.begin(), [&](Row row) { return source[row]; });
        if (view_.inputs[column].kind == InputKind::Value) {
            std::ranges::transform(
                madeRows, std::span(values).last(wanted).begin(), [&](const MadeRow& made) {
                    return std::lerp(source[made.from], source[made.towards], made.share);
                });
        }
        view_.matrix[column] = MatrixColumn{std::move(values)};
    });
    std::ranges::transform(sourceRows_, std::back_inserter(labels_),
                           [&](Row row) { return view_.labels[row]; });
    view_.labels = labels_;
    rows_ = firstRows(sourceRows_.size());
}

} // namespace fraudlens
