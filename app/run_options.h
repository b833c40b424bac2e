#pragma once

#include "app/aim_options.h"
#include "app/table_options.h"
#include "app/terminal.h"
#include "core/workflow/uses.h"

namespace fraudlens {

/// A file opened for the entries that the options name.
struct Prepared {
    OpenData open;
    Setup setup;
    std::vector<Entry> entries; ///< In the order given.

    std::string notes; ///< Lines about options that could not be followed for every model.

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
    std::vector<std::string> rules_;
    std::vector<std::string> ruleNames_;
    std::string chosen_;
    std::string current_;
    std::optional<RankBy> rankBy_;
    Balance balance_ = Balance::None;
    Validation validation_;
    std::map<Protocol, std::string> protocols_; ///< Each with an option that asked for it.
    std::optional<std::string> start_;
};

/// Shows a run's progress on `line`.
[[nodiscard]] RunListener showingProgress(ProgressLine& line);

} // namespace fraudlens
