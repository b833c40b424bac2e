#pragma once

#include "app/command.h"
#include "core/workflow/open_data.h"

namespace fraudlens {

/// The options that say how a file is written.
void addReadOptions(Command& command, ReadOptions& options);

/// FILE, and the options that say how to read it and what its columns are.
class TableOptions {
public:
    void addTo(Command& command);

    [[nodiscard]] std::shared_ptr<const Table> read() const;
    [[nodiscard]] OpenData open(std::shared_ptr<const Table> table,
                                std::span<const Entry> entries = {}) const;
    [[nodiscard]] std::vector<std::filesystem::path> files() const { return source_.files(); }
    void addSavedModel(const std::filesystem::path& path) { source_.models.push_back(path); }
    [[nodiscard]] std::span<const std::filesystem::path> savedModels() const {
        return source_.models;
    }

    /// For a command that fits no model.
    void skipHistory() { source_.roles.noHistory = true; }
    [[nodiscard]] bool statesFolds() const { return source_.roles.foldColumn.has_value(); }

private:
    DataChoices source_;
};

/// On standard error, for a value that an option looks for and no row has.
void warnOfUnheldValues(std::string_view option, const Dataset& data, const Expression& expression);

/// Splits each value at its commas, unless the whole of it is `prefix` and a column's name.
[[nodiscard]] std::vector<std::string> splitNames(const std::vector<std::string>& values,
                                                  const Table& table, std::string_view prefix = "");

} // namespace fraudlens
