#include "ui/workspace/exploration.h"

#include "core/base/error.h"
#include "core/explore/conditions.h"
#include "core/table/row_filter.h"
#include "ui/common/text.h"

#include <algorithm>

namespace fraudlens {

Exploration::Exploration(Activities& activities) : job_(activities), classJob_(activities) {}

void Exploration::reset(std::shared_ptr<const OpenData> open, const Selection& selection) {
    wanted_ = selection;
    steps_ = {selection};
    place_ = 0;
    setData(std::move(open));
}

void Exploration::setData(std::shared_ptr<const OpenData> open) {
    job_.cancel();
    classJob_.cancel();
    open_ = std::move(open);
    keys_ = std::make_shared<const GroupKeys>(open_->data);
    selected_ =
        std::make_shared<const Selected>(fraudlens::select(*open_->data, open_->overview, {}));
    count();
    emit selectionChanged();
}

void Exploration::select(Selection selection, Step step) {
    wanted_ = std::move(selection);
    if (step == Step::Final && wanted_ != steps_[place_]) {
        steps_.resize(++place_);
        steps_.push_back(wanted_);
        emit edited();
    }
    count();
    emit selectionChanged();
}

void Exploration::setCondition(std::string_view term, const std::string& condition, Step step) {
    select(wanted_.with(*open_->data, term, condition), step);
}

void Exploration::toggleClass(std::uint8_t label) {
    classJob_.start(
        {},
        [open = open_, label](const BackgroundJob::Context&) {
            return classCondition(*open->data, open->overview.classes, label);
        },
        [this](const std::string& condition) {
            setCondition(nameInCondition(open_->data->labelColumn),
                         std::ranges::count(wanted_.conditions, condition) > 0 ? "" : condition);
        });
}

void Exploration::undo() {
    if (canUndo()) {
        goTo(place_ - 1);
    }
}

void Exploration::redo() {
    if (canRedo()) {
        goTo(place_ + 1);
    }
}

void Exploration::goTo(std::size_t place) {
    place_ = place;
    select(steps_[place]);
    emit edited();
}

/// A count under way is finished, so that a long drag shows something; those between are skipped.
void Exploration::count() {
    if (job_.busy() || wanted_ == selected_->selection) {
        return;
    }
    job_.start(
        {},
        [open = open_, selection = wanted_,
         earlier = selected_](const BackgroundJob::Context& job) {
            return std::make_shared<const Selected>(
                fraudlens::select(*open->data, open->overview, selection, earlier.get(), job.stop));
        },
        [this](std::shared_ptr<const Selected> selected) {
            selected_ = std::move(selected);
            count();
            emit counted();
        },
        [this, selection = wanted_](const std::exception& error) {
            dropRefused(selection, causeOf(error));
        });
}

void Exploration::dropRefused(const Selection& selection, const QString& cause) {
    if (selection != wanted_) {
        count();
        return;
    }
    wanted_ = selected_->selection;
    steps_.resize(place_);
    if (steps_.empty() || steps_.back() != wanted_) {
        steps_.push_back(wanted_);
    }
    place_ = steps_.size() - 1;
    emit selectionChanged();
    emit refused(qs(selection.text()), cause);
}

} // namespace fraudlens
