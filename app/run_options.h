#pragma once

#include "app/aim_options.h"
#include "app/table_options.h"

namespace fraudlens {

/// A file opened for the entries that the options name.
struct Prepared {
    OpenData open;
    Setup setup;
    std::vector<Entry> entries; ///< In the order given.

    [[nodiscard]] const Dataset& data() const { return *open.data; }
};

/// All that the commands which validate models share.
class RunOptions {
public:
    enum class Models { One, Many };

    void addTo(Command& command, Models models);

    [[nodiscard]] Prepared prepare(bool needsLabels = true) const;

    TableOptions table;
    AimOptions aim;

private:
    void addValidationOptions(Command& command);
    [[nodiscard]] std::vector<Entry> parseEntries(const Table& read) const;
    [[nodiscard]] Validation settledValidation(const Dataset& data) const;

    Models count_ = Models::Many;
    std::vector<std::string> models_;
    std::string chosen_;
    Balance balance_ = Balance::None;
    Validation validation_;
    std::map<Protocol, std::string> protocols_; ///< Each with an option that asked for it.
    std::optional<std::string> start_;
};

/// Runs with a progress line.
[[nodiscard]] std::vector<ModelResult> runModels(const Prepared& prepared, const SplitPlan& plan);

/// Throws an InputError for the first model that failed.
void requireNoFailure(std::span<const ModelResult> results);

/// Plans, runs and tunes. Any model's failure is an InputError.
[[nodiscard]] Comparison runComparison(const Prepared& prepared);

/// The entry that --choose names, or else the best.
[[nodiscard]] const Standing& chosenStanding(const Comparison& comparison, const Setup& setup);

} // namespace fraudlens
