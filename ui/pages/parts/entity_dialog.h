#pragma once

#include "core/explore/entity_view.h"

class QWidget;

namespace fraudlens {

class Workspace;

/// Whether the open data has such an entity column, so that its values have a view.
[[nodiscard]] bool hasEntityView(Workspace& workspace, std::string_view column);

/// A card, device or merchant in the open data: its totals, its timeline and its links.
void showEntity(QWidget* parent, Workspace& workspace, const EntityName& entity);

} // namespace fraudlens
