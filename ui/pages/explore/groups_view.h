#pragma once

#include "core/present/explore_words.h"
#include "ui/common/table_views.h"
#include "ui/workspace/background_job.h"

namespace fraudlens {

class Workspace;

/// A sortable table of groups. A line selects its rows, and an entity's name opens its view.
class GroupsView : public CopyableTable {
public:
    GroupsView(Workspace& workspace, const char* id);

    /// Null empties it.
    void setGroups(std::shared_ptr<const GroupTable> table);

private:
    class Model;

    void sort();
    void fitColumns();
    void choose(const QModelIndex& index);
    void openEntity(const QModelIndex& index);

    Workspace& workspace_;
    Model* model_;
    std::shared_ptr<const GroupColumns> wanted_;
    BackgroundJob sortJob_;
};

} // namespace fraudlens
