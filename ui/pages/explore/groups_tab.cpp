#include "ui/pages/explore/groups_tab.h"

#include "core/base/format.h"
#include "ui/common/widgets.h"
#include "ui/pages/explore/groups_view.h"
#include "ui/pages/explore/linked_view.h"

#include <QComboBox>

namespace fraudlens {
namespace {

class GroupsTab : public LinkedView {
public:
    explicit GroupsTab(Workspace& workspace)
        : LinkedView(workspace), table_(new GroupsView(workspace, "groups")) {
        count_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        setLayout(down(
            {across(
                 {makeCaption("By"), {first_, 2}, makeCaption("and"), {second_, 2}, {count_, 3}}),
             {table_, 1}}));
        for (QComboBox* key : {first_, second_}) {
            connect(key, &QComboBox::activated, this, [this] {
                shownRows_.reset();
                refresh();
            });
        }
    }

private:
    void startOver() override {
        const QString before = first_->currentText();
        terms_ = groupingTerms(*open().data);
        table_->setGroups(nullptr);
        shownRows_.reset();
        first_->clear();
        second_->clear();
        second_->addItem("nothing else");
        for (const NamedTerm& term : terms_) {
            first_->addItem(qs(term.name));
            second_->addItem(qs(term.name));
        }
        first_->setCurrentText(qs(usualGroupingName(*open().data, open().overview)));
        first_->setCurrentText(before);
    }

    void follow() override {
        std::vector<std::string> names;
        std::vector<std::string> terms;
        for (const int place : {first_->currentIndex(), second_->currentIndex() - 1}) {
            if (place >= 0 && (names.empty() || names.front() != terms_[place].name)) {
                names.push_back(terms_[place].name);
                terms.push_back(terms_[place].term);
            }
        }
        // A line that is clicked selects by these very columns, and the table stays as it is.
        const RowSet rows = exploration().selected()->rowsApartFrom(*open().data, terms);
        if (shownRows_ == rows) {
            return;
        }
        job().start(
            "Grouping the rows",
            [data = exploration().open(), keys = exploration().keys(), names,
             rows](const BackgroundJob::Context& job) {
                return std::make_shared<const GroupTable>(
                    groupRows(*keys, data->overview.classes, names, rows, job.stop));
            },
            [this, rows](std::shared_ptr<const GroupTable> groups) {
                shownRows_ = rows;
                count_->setText(groups->lines.empty()
                                    ? "No row is selected."
                                    : qs(formatCount(groups->lines.size(), "group.", "groups.")) +
                                          " Click one to select its rows.");
                table_->setGroups(std::move(groups));
            });
    }

    std::vector<NamedTerm> terms_;
    std::optional<RowSet> shownRows_;
    QComboBox* first_ = named(makeNarrowCombo(), "groupBy", "Group by");
    QComboBox* second_ = named(makeNarrowCombo(), "groupAlsoBy", "And by");
    QLabel* count_ = named(makeCaption({}, "muted"), "groupCount", {});
    GroupsView* table_;
};

} // namespace

QWidget* makeGroupsTab(Workspace& workspace) {
    return new GroupsTab(workspace);
}

} // namespace fraudlens
