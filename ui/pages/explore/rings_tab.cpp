#include "ui/pages/explore/rings_tab.h"

#include "core/table/row_filter.h"
#include "core/table/words.h"
#include "ui/common/widgets.h"
#include "ui/pages/explore/groups_view.h"
#include "ui/pages/explore/linked_view.h"

#include <QComboBox>
#include <QMenu>
#include <QSpinBox>

#include <algorithm>

namespace fraudlens {
namespace {

class RingsTab : public LinkedView {
public:
    explicit RingsTab(Workspace& workspace)
        : LinkedView(workspace), table_(new GroupsView(workspace, "rings")) {
        links_->setMenu(new QMenu(links_));
        mostSharing_->setRange(2, 100'000);
        mostSharing_->setValue(static_cast<int>(RingRule().mostSharing));
        mostSharing_->setKeyboardTracking(false);
        count_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        setLayout(down({across({members_, makeCaption("joined by"), links_, Stretch(),
                                makeCaption("Ignore values shared by more than"), mostSharing_}),
                        count_,
                        {table_, 1}}));
        connect(members_, &QComboBox::activated, this, [this] {
            setRule(usualRingRule(*open().data, members_->currentText().toStdString()));
            refresh();
        });
        connect(mostSharing_, &QSpinBox::valueChanged, this, [this] {
            setRule(rule_);
            refresh();
        });
    }

private:
    void startOver() override {
        table_->setGroups(nullptr);
        members_->clear();
        for (const std::string& name : ringColumns(*open().data)) {
            members_->addItem(qs(name));
        }
        setRule(usualRingRule(*open().data));
    }

    void setRule(RingRule rule) {
        rule_ = std::move(rule);
        rule_.mostSharing = static_cast<std::size_t>(mostSharing_->value());
        shownRows_.reset();
        members_->setCurrentText(qs(rule_.members));
        showLinks();
        links_->menu()->clear();
        for (const std::string& name : ringColumns(*open().data)) {
            if (name != rule_.members) {
                QAction* action = links_->menu()->addAction(withoutMnemonic(qs(name)), this,
                                                            [this, name] { toggleLink(name); });
                action->setCheckable(true);
                action->setChecked(std::ranges::count(rule_.links, name) > 0);
            }
        }
    }

    void showLinks() {
        links_->setText(rule_.links.empty()
                            ? "nothing"
                            : withoutMnemonic(qs(shortened(shortList(rule_.links, 3), 50))));
    }

    void toggleLink(const std::string& name) {
        if (std::erase(rule_.links, name) == 0) {
            rule_.links.push_back(name);
        }
        showLinks();
        shownRows_.reset();
        refresh();
    }

    void follow() override {
        const RowSet rows = exploration().selected()->rowsApartFrom(
            *open().data, std::array{nameInCondition(rule_.members)});
        if (rule_.members.empty() || shownRows_ == rows) {
            return;
        }
        job().start(
            "Finding rings",
            [data = exploration().open(), keys = exploration().keys(), rule = rule_,
             rows](const BackgroundJob::Context& job) {
                return std::make_shared<const Rings>(
                    findRings(*keys, data->overview.classes, rule, rows, job.stop));
            },
            [this, rows](const std::shared_ptr<const Rings>& rings) {
                shownRows_ = rows;
                count_->setText(
                    qs(ringsSentence(*rings, rule_)) +
                    (rings->table.lines.empty() ? "" : " Click a ring to select its rows."));
                table_->setGroups({rings, &rings->table});
            });
    }

    RingRule rule_;
    std::optional<RowSet> shownRows_;
    QComboBox* members_ = named(makeNarrowCombo(), "ringMembers", "The members of a ring");
    QPushButton* links_ =
        named(new QPushButton, "ringLinks", "Joined by",
              "Sharing a value in any of these columns puts two of them in the same ring.");
    QSpinBox* mostSharing_ =
        named(new QSpinBox, "mostSharing", "The most that may share a value",
              "A very common value, such as an office's address, is no sign of a ring.");
    QLabel* count_ = named(makeCaption({}, "muted"), "ringCount", {});
    GroupsView* table_;
};

} // namespace

QWidget* makeRingsTab(Workspace& workspace) {
    return new RingsTab(workspace);
}

} // namespace fraudlens
