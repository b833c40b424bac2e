#pragma once

#include "ui/workspace/exploration.h"

#include <QWidget>

namespace fraudlens {

class Workspace;

/// A part of the Explore page that follows the data and the selection, but only while it is seen.
class LinkedView : public QWidget {
public:
    explicit LinkedView(Workspace& workspace);

protected:
    [[nodiscard]] Workspace& workspace() const { return workspace_; }
    [[nodiscard]] Exploration& exploration() const;
    [[nodiscard]] const OpenData& open() const { return *exploration().open(); }

    /// Work for `follow`. What is under way is finished first, so that a drag shows something.
    [[nodiscard]] BackgroundJob& job() { return job_; }

    /// Comes before the first `follow` of other data.
    virtual void startOver() {}
    virtual void follow() = 0;
    /// For a change of the view's own controls; drops the work under way.
    void refresh();

    void showEvent(QShowEvent* event) override;

private:
    void catchUp();

    Workspace& workspace_;
    BackgroundJob job_;
    bool otherData_ = false;
    bool behind_ = false;
};

} // namespace fraudlens
