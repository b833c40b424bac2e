#pragma once

#include "core/fitting/recipe.h"

#include <array>
#include <string_view>

namespace fraudlens {

/// Class weights, random undersampling, SMOTE, or SMOTE with edited nearest neighbours.
enum class Balance { None, Weights, Undersample, Smote, SmoteEnn };

/// The options' words and the window's, in the order of Balance.
inline constexpr std::array<std::string_view, 5> balanceIds{"none", "weights", "undersample",
                                                            "smote", "smote-enn"};
inline constexpr std::array<std::string_view, 5> balanceNames{
    "None", "Class weights", "Undersampling", "SMOTE", "SMOTE-ENN"};

/// A training view whose classes weigh the same, and the rows that were made for it.
class BalancedView {
public:
    BalancedView(TrainingView view, Balance balance, std::uint64_t seed,
                 const std::stop_token& stop);
    BalancedView(const BalancedView&) = delete;
    BalancedView& operator=(const BalancedView&) = delete;

    [[nodiscard]] const TrainingView& view() const { return view_; }

    /// After SMOTE, the table row that each matrix row is or was made from. Otherwise empty: the
    /// matrix's rows are the table's.
    [[nodiscard]] const std::vector<Row>& sourceRows() const { return sourceRows_; }

private:
    void smote(std::span<const Row> minority, std::size_t wanted, std::uint64_t seed,
               const std::stop_token& stop);

    TrainingView view_;
    std::vector<Row> rows_;
    std::vector<std::uint8_t> labels_;
    std::vector<Row> sourceRows_;
};

/// Edited nearest neighbours: the rows whose three nearest, in standardised columns, are all of
/// their own class. A class that would lose every row keeps them all.
[[nodiscard]] std::vector<Row> rowsAmongTheirOwn(const TrainingView& view,
                                                 const std::stop_token& stop);

/// Lets a recipe see the classes balanced. It works on the encoded rows, so a recipe that changes
/// the features belongs outside it.
[[nodiscard]] RecipePtr balanced(RecipePtr inner, Balance balance);

} // namespace fraudlens
