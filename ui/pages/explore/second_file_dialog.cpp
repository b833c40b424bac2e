#include "ui/pages/explore/second_file_dialog.h"

#include "ui/common/file_dialogs.h"
#include "ui/common/widgets.h"
#include "ui/workspace/workspace.h"

#include <QComboBox>
#include <QDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace fraudlens {
namespace {

class SecondFileDialog : public QDialog {
public:
    SecondFileDialog(QWidget* parent, Workspace& workspace, Addition::Kind kind,
                     const std::filesystem::path& path)
        : QDialog(parent->window()), workspace_(workspace), kind_(kind), file_{path},
          job_(workspace.activities()) {
        const bool list = kind == Addition::Kind::Positives;
        const Table& table = workspace.open()->table();
        setObjectName("secondFileDialog");
        setWindowTitle(list ? "Labels from a list" : "Columns from a lookup table");
        resize(600, 290);
        for (const Column& column : table.columns) {
            own_->addItem(qs(column.name));
        }
        own_->setCurrentIndex(-1);
        auto* form = new QFormLayout;
        const auto addKey = [&](const std::string& file, QComboBox* key) {
            form->addRow(
                makeCaption("Key in " + fontMetrics().elidedText(qs(file), Qt::ElideMiddle, 240)),
                key);
            connect(key, &QComboBox::activated, this, [this] {
                file_.on =
                    KeyPair{own_->currentText().toStdString(), theirs_->currentText().toStdString()}
                        .text();
                preview();
            });
        };
        const std::filesystem::path ownName = std::filesystem::path(table.name).filename();
        addKey(ownName.string(), own_);
        addKey(path.filename() == ownName ? "the second file" : path.filename().string(), theirs_);
        if (list) {
            auto* where = named(new QLineEdit, "positivesWhere", "Which lines are positives");
            where->setPlaceholderText("Found from the list; or type, as in reason = fraud");
            connect(where, &QLineEdit::textChanged, this, [this](const QString& text) {
                file_.where = text.trimmed().toStdString();
                preview();
            });
            form->addRow(makeCaption("Positive lines"), where);
        }
        setLayout(down(
            {makeLabel(
                 list ? "The rows that the list names become positive, and all others negative. If "
                        "the list has dates, they say when each label became known."
                      : "Each row gains the columns of its match. No row is added or lost.",
                 "muted"),
             form, match_, Stretch(),
             across({Stretch(), makeButton("cancel", "Cancel", {}, [this] { reject(); }), add_})},
            12));
        add_->setDefault(true);
        preview();
    }

private:
    void preview() {
        add_->setEnabled(false);
        match_->setText("Matching…");
        job_.start(
            {},
            [table = workspace_.open()->wholeTable(), file = file_,
             kind = kind_](const BackgroundJob::Context& job) {
                return previewMatch(*table, file, kind, job.stop);
            },
            [this](const MatchPreview& preview) {
                theirs_->clear();
                for (const std::string& name : preview.theirColumns) {
                    theirs_->addItem(qs(name));
                }
                if (!preview.keys.empty()) {
                    own_->setCurrentText(qs(preview.keys.front().own));
                    theirs_->setCurrentText(qs(preview.keys.front().theirs));
                    file_.on = keysText(preview.keys);
                }
                match_->setText(qs(preview.sentence));
                setLook(match_, preview.usable ? "done" : "problem");
                add_->setEnabled(preview.usable);
            });
    }

    void add() {
        workspace_.edit([file = file_, kind = kind_](DataChoices& source, const OpenData&) {
            addSecondFile(source, file, kind);
        });
        accept();
    }

    Workspace& workspace_;
    Addition::Kind kind_;
    SecondFile file_;
    QComboBox* own_ = named(new QComboBox, "ownKey", "Key in the table");
    QComboBox* theirs_ = named(new QComboBox, "theirKey", "Key in the second file");
    QLabel* match_ = named(makeLabel(), "match", {});
    QPushButton* add_ = makeButton("addFile", "Add", {}, [this] { add(); }, "primary");
    BackgroundJob job_;
};

} // namespace

void askForSecondFile(QWidget* parent, Workspace& workspace, Addition::Kind kind) {
    askToOpen(parent,
              kind == Addition::Kind::Positives ? "Open a list of positives"
                                                : "Open a lookup table",
              {tableFilter}, [parent, &workspace, kind](const std::filesystem::path& path) {
                  openDialog(new SecondFileDialog(parent, workspace, kind, path));
              });
}

} // namespace fraudlens
