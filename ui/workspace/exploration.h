#pragma once

#include "core/explore/groups.h"
#include "core/explore/selection.h"
#include "core/workflow/open_data.h"
#include "ui/workspace/background_job.h"

namespace fraudlens {

/// The one selection of the Explore page, with its undo and its counts.
class Exploration : public QObject {
    Q_OBJECT

public:
    /// A drag passes through many selections, and only its last is a step to undo.
    enum class Step { Passing, Final };

    explicit Exploration(Activities& activities);

    /// For another file.
    void reset(std::shared_ptr<const OpenData> open, const Selection& selection);
    /// For the same file under other choices. A selection that no longer fits it is dropped.
    void setData(std::shared_ptr<const OpenData> open);

    [[nodiscard]] const std::shared_ptr<const OpenData>& open() const { return open_; }
    [[nodiscard]] const std::shared_ptr<const GroupKeys>& keys() const { return keys_; }
    [[nodiscard]] const Selection& selection() const { return wanted_; }
    /// The newest that has been counted, always of the open data.
    [[nodiscard]] const std::shared_ptr<const Selected>& selected() const { return selected_; }

    void select(Selection selection, Step step = Step::Final);
    /// In the place of the conditions about this term.
    void setCondition(std::string_view term, const std::string& condition, Step step = Step::Final);
    /// Selects a class, or lets it go if it is selected.
    void toggleClass(std::uint8_t label);

    [[nodiscard]] bool canUndo() const { return place_ > 0; }
    [[nodiscard]] bool canRedo() const { return place_ + 1 < steps_.size(); }
    void undo();
    void redo();

signals:
    void selectionChanged();
    void counted();
    void edited();
    /// Another page has made a selection to be looked at.
    void pageWanted();
    void columnWanted(const QString& name);
    /// The selection has gone back to the one before.
    void refused(const QString& text, const QString& cause);

private:
    void goTo(std::size_t place);
    void count();
    void dropRefused(const Selection& selection, const QString& cause);

    std::shared_ptr<const OpenData> open_;
    std::shared_ptr<const GroupKeys> keys_;
    std::shared_ptr<const Selected> selected_;
    Selection wanted_;
    std::vector<Selection> steps_{Selection()};
    std::size_t place_ = 0;
    BackgroundJob job_;
    BackgroundJob classJob_;
};

} // namespace fraudlens
