#pragma once

#include "core/metrics/policy.h"

#include <cstddef>

class QWidget;

namespace fraudlens {

class Workspace;

/// Asks for a rule, and adds it to the comparison or to the policy.
void askForRule(QWidget* parent, Workspace& workspace, Ruling action = {});
/// The same dialog for the rule at this place among the entries.
void editRule(QWidget* parent, Workspace& workspace, std::size_t place);
/// And for the one at this place in the policy.
void editPolicyRule(QWidget* parent, Workspace& workspace, std::size_t place);

} // namespace fraudlens
