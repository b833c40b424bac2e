#pragma once

#include "core/roles/roles.h"

#include <span>

namespace fraudlens::guessing {

/// The same for every spelling of one class: `Fraud` and `fraud`; `1`, `1.0`, `'1'` and `yes`.
[[nodiscard]] std::string classKey(std::string_view value);

/// The commonest first, each under its commonest spelling. Nothing if there are over `most`.
[[nodiscard]] std::optional<std::vector<LabelClass>>
classesOf(const Column& column, std::size_t most, const std::stop_token& stop);

/// Takes out the class of rows that nobody inspected: the stated one, or else a third that is named
/// so.
std::optional<LabelClass> takeUninspected(std::vector<LabelClass>& classes,
                                          const std::optional<std::string>& stated);

/// Of 0/1, -1/1, true/false, yes/no and fraud/other: the class that says yes.
[[nodiscard]] const LabelClass* affirmativeOf(std::span<const LabelClass> classes);

[[nodiscard]] const LabelClass* findClass(std::span<const LabelClass> classes,
                                          std::string_view value);

/// "2 (76 rows), 1 (70 rows) and 7 (29 rows)".
[[nodiscard]] std::string listClasses(std::span<const LabelClass> classes);

/// Fills in the classes and the positive value of `roles.label`.
void decidePositive(const Table& table, Roles& roles, const std::stop_token& stop);

} // namespace fraudlens::guessing
