#pragma once
// Columns that the user works out from others. They are judged by what they are made from, and not
// by how well they part the classes.

#include "core/features/dataset.h"
#include "core/roles/findings.h"

namespace fraudlens {

/// "NAME = FORMULA". The name may stand in backticks.
[[nodiscard]] NewColumn parseNewColumn(std::string_view text);
[[nodiscard]] std::string newColumnText(const NewColumn& column);

/// What the formula of the new column at this place may name: neither itself nor a later one.
[[nodiscard]] FilterScope formulaScopeOf(const Dataset& data, std::size_t place);

/// A fault in it is a FilterError.
[[nodiscard]] Expression parseFormula(const FilterScope& scope, std::string_view formula);

/// Adds it to the plan and gives its values. A fault, or a name that is taken, is an InputError.
[[nodiscard]] Column addNewColumn(Dataset& data, const NewColumn& column,
                                  const std::stop_token& stop);

/// Those that the models see. Asking for one that is made from the label is an InputError.
[[nodiscard]] std::vector<FeatureSpec> newFeatureSpecs(const Dataset& data);
/// One for each that is left out for what it is made from.
[[nodiscard]] std::vector<Finding> newColumnFindings(const Dataset& data);

/// The choices with this column in place of the one at `place`, or past the end as one more, and
/// `wanted` as a feature or not. Faults are those of `addNewColumn`; nor may a name go that a later
/// formula uses.
[[nodiscard]] RoleChoices withNewColumn(const Dataset& data, std::size_t place,
                                        const NewColumn& column, bool wanted);
[[nodiscard]] RoleChoices withoutNewColumn(const Dataset& data, std::size_t place);

/// What can be measured of the free texts: the length, the shares of digits and capitals, and an
/// address's domain. A name that is taken is passed over.
[[nodiscard]] std::vector<NewColumn> spareColumns(const Dataset& data);

} // namespace fraudlens
