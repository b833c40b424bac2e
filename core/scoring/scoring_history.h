#pragma once

#include "core/ledger/ledger.h"
#include "core/scoring/coverage.h"
#include "core/scoring/model_feed.h"

namespace fraudlens {

/// Some rows' features, for the model that is to score them.
struct ReadyRows {
    const TrainedModel* model = nullptr;
    std::vector<Feature> features;
    Rulings rulings;

    [[nodiscard]] Decision decide(Row row, double score) const {
        return model->policy.decide(score, rulings.of(row));
    }
};

/// Carries a model's history from the training log through the earlier files to the rows that are
/// scored, and hands those to the twin where it has holes. For a model without, it does nothing.
class ScoringHistory {
public:
    /// `model` must outlive it. `booked`, if given, takes the place of its own rows.
    ScoringHistory(const TrainedModel& model, const ModelFeed& feed,
                   std::span<const double> holidays = {}, const LedgerRows* booked = nullptr);

    /// Both read a file from end to end. After `survey`, one model scores the whole file; without
    /// it, each table is judged as it comes.
    void addEarlier(BatchReader& file, const ModelFeed& feed, const std::stop_token& stop);
    void survey(BatchReader& file, const ModelFeed& feed, const std::stop_token& stop);

    /// Whether the surveyed file has a key on several lines, so that it must be folded as one
    /// table.
    [[nodiscard]] bool repeatsKeys() const { return repeatsKeys_; }

    /// The fewest rows that the next table should have: all that are left unless the file is in the
    /// order of time, and else enough to be worth a sweep through the history.
    [[nodiscard]] std::size_t rowsWanted() const;
    [[nodiscard]] ReadyRows prepare(const FedRows& given, const std::stop_token& stop);
    /// The tables from here on are of another file.
    void startFile() { ++file_; }
    /// The first that were met.
    [[nodiscard]] const Holes& holes() const { return holes_; }

private:
    /// Gives each later step of a payment that came before the time of that payment.
    [[nodiscard]] FedRows backdated(const FedRows& rows) const;
    [[nodiscard]] TableHistory historyOf(const FedRows& rows, const std::stop_token& stop) const;

    const TrainedModel* model_;
    std::optional<Coverage> coverage_;
    std::optional<Ledger> ledger_;
    std::uint32_t file_ = 1;
    bool surveyed_ = false;
    bool inOrder_ = true;
    bool repeatsKeys_ = false;
    Holes holes_;
};

} // namespace fraudlens
