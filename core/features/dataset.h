#pragma once

#include "core/features/feature.h"
#include "core/roles/roles.h"

namespace fraudlens {

/// The words for the classes, which follow the data: a churn table does not speak of frauds.
struct Wording {
    std::string positive = "positive"; ///< A noun: "Catches 1 fraud".
    std::string positives = "positives";
    std::string negatives = "others"; ///< A class name: "legitimate".
    std::string groups = "groups";    ///< "cards", "customers".
};

/// Features and labels: immutable, and shared between threads. Every array has one value for each
/// row of the table, or none at all when no column has that role.
struct Dataset {
    /// A larger set of equal rows is a common pattern, not copies of one record.
    static constexpr std::size_t mostCopies = 20;

    std::shared_ptr<const Table> table;
    Roles roles;
    std::vector<Feature> features;

    /// The rows that have a label, ascending; every row when there is no label column.
    std::vector<Row> rows;
    /// 1 for a positive, else 0. Always present: all 0 when there is no label column.
    std::vector<std::uint8_t> labels;
    std::size_t positives = 0;
    std::string labelColumn; ///< Empty when there is none, or its positive value is undecided.
    std::string positiveValue;
    Wording wording;

    std::span<const double> amounts; ///< NaN is missing.
    std::span<const double> times;   ///< NaN is missing.
    bool timesAreDates = false;      ///< Then they are seconds since 1970.
    /// One day in the unit of `times`; unknown for a numeric column whose unit was not given.
    std::optional<double> dayLength;
    /// Numbered from 0 without gaps. A row with no group value is a group of its own.
    std::vector<std::uint32_t> groups;
    /// The values of the column that gives the folds, numbered from 0 in ascending order.
    std::vector<std::uint32_t> givenFolds;
    /// The first row that equals this one in every feature and the label. Always present.
    std::vector<Row> firstEqualRow;
    /// The labelled rows whose features equal those of a row of the other class.
    std::size_t conflictingRows = 0;

    [[nodiscard]] bool hasLabel() const { return !labelColumn.empty(); }
};

/// While `roles.positive` is unset, the result is that of a table with no label.
[[nodiscard]] Dataset makeDataset(std::shared_ptr<const Table> table, const Roles& roles,
                                  std::stop_token stop = {});

/// The same with `guessRoles(table, choices)`.
[[nodiscard]] Dataset makeDataset(Table table, const RoleChoices& choices = {},
                                  std::stop_token stop = {});

inline constexpr std::uint8_t noLabel = 2;

/// For each row: 1 if it holds the positive value, `noLabel` if it is missing, else 0.
[[nodiscard]] std::vector<std::uint8_t> labelsOf(const Column& column, std::string_view positive,
                                                 const std::stop_token& stop = {});

} // namespace fraudlens
