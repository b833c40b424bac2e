#pragma once

#include "core/io/batch_reader.h"
#include "core/ledger/label_list.h"
#include "core/scoring/trained_model.h"
#include "core/table/ambiguity.h"

namespace fraudlens {

/// A file to score, and the other files that go with it.
struct ScoreRequest {
    std::filesystem::path input; ///< `-` is standard input.
    ReadOptions read;
    std::vector<SecondFile> joins;
    std::vector<SecondFile> lists;              ///< Of positives.
    std::vector<std::filesystem::path> earlier; ///< The rows since training.
    std::vector<double>
        holidays; ///< Days that rightly have no rows, counted from 1970 or from day 0.
    /// A case book's history, which takes the place of the model's own and of `earlier`.
    std::shared_ptr<const LedgerRows> booked;
    bool withProbability = false;
    bool withReasons = false;        ///< For the alerts.
    std::optional<double> trueShare; ///< Of positives in these rows, for their probabilities.
    KeptPipes pipes;

    [[nodiscard]] std::vector<std::filesystem::path> files() const;
};

/// A file lacks columns that a lookup table gave in training.
class NeedsLookup : public InputError {
public:
    NeedsLookup(const std::string& message, const std::string& file)
        : InputError(message), file_(file) {}
    [[nodiscard]] std::string file() const { return file_.what(); }

private:
    std::runtime_error file_; ///< Unlike a string, it is copied without throwing.
};

/// Some rows, with all that the model's training table had beside them.
struct FedRows {
    std::shared_ptr<const Table> table;
    std::vector<std::uint8_t> labels;         ///< 0, 1 or `noLabel`.
    std::shared_ptr<const Column> labelTimes; ///< May be null.
    /// Rows so new that the list of positives cannot yet hold all of theirs. Empty means none.
    std::vector<bool> unsettled;
    bool labelsAreListed = false;
    std::vector<std::uint64_t> ids; ///< Empty where the rows have no key.
    /// Lines of a payment that came before these rows, which count as none. Empty means none.
    std::vector<bool> repeats;

    [[nodiscard]] bool isRepeat(Row row) const { return !repeats.empty() && repeats[row]; }
};

/// A list of positives for a model's new rows. `stated` settles what its dates and numbers leave
/// open.
[[nodiscard]] LabelList listFor(const TrainedModel& model, const SecondFile& file,
                                const ReadOptions& stated, const std::stop_token& stop);

/// Reads files as a model's training file was read, second files included.
class ModelFeed {
public:
    /// `model` must outlive it.
    ModelFeed(const TrainedModel& model, const ScoreRequest& request, const std::stop_token& stop);

    enum class Need { Features, History };

    [[nodiscard]] std::vector<ColumnSpec> wanted(Need need) const;
    [[nodiscard]] std::unique_ptr<BatchReader> open(reading::TableText text, Need need) const;
    [[nodiscard]] std::unique_ptr<BatchReader> open(const std::filesystem::path& path,
                                                    const ReadOptions& read, Need need) const;
    [[nodiscard]] Table readWhole(const std::filesystem::path& path, const ReadOptions& read) const;
    /// Folds its lines into payments, and adds the second files.
    [[nodiscard]] FedRows complete(Table table) const;
    /// The model's own history, with the positives that the list has gained since.
    [[nodiscard]] LedgerRows keptRows() const;

private:
    struct Lookup {
        LookupTable rows;
        ColumnSpec key;
        std::vector<Addition::AddedColumn> columns;
    };

    void addLookups(std::span<const SecondFile> joins);
    [[nodiscard]] Table asPayments(Table lines) const;
    void noteKeys(FedRows& rows) const;
    void doubtNewestRows(FedRows& rows) const;
    [[noreturn]] void explain(const MissingColumns& missing) const;

    const TrainedModel& model_;
    KeptPipes pipes_;
    std::stop_token stop_;
    std::vector<Lookup> lookups_;
    std::vector<LabelList> lists_;
    mutable std::vector<std::vector<bool>> usedKeys_; ///< Of each list, over all tables so far.
    double listedUntil_ = 0;
    double settledUntil_ = 0;
};

} // namespace fraudlens
