#include "ui/pages/parts/expression_edit.h"

#include "core/present/expression_words.h"
#include "core/table/expression_hints.h"
#include "ui/common/widgets.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QStringListModel>

namespace fraudlens {
namespace {

/// Core counts bytes, and Qt characters.
int charactersIn(std::string_view text, std::size_t bytes) {
    return static_cast<int>(qs(text.substr(0, bytes)).size());
}

} // namespace

ExpressionEdit::ExpressionEdit(Activities& activities, Reads reads)
    : reads_(reads), choices_(new QStringListModel(this)),
      completer_(new QCompleter(choices_, this)), job_(activities) {
    constexpr int longest =
        1'000'000; // Past the language's own limit, so that nothing is cut unseen.
    setMaxLength(longest);
    completer_->setWidget(this);
    completer_->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    connect(this, &QLineEdit::textEdited, this, &ExpressionEdit::offerChoices);
    connect(this, &QLineEdit::textChanged, this, &ExpressionEdit::preview);
    connect(completer_, qOverload<const QString&>(&QCompleter::activated), this,
            &ExpressionEdit::insertChoice);
}

void ExpressionEdit::setData(std::shared_ptr<const Dataset> dataset, ScopeOf scope) {
    dataset_ = std::move(dataset);
    scope_ = std::move(scope);
    preview();
}

QLabel* ExpressionEdit::status() {
    if (status_ == nullptr) {
        status_ = named(makeLabel(), "expressionStatus", {});
        status_->setParent(this);
        showPreview({}, {}, false);
        preview();
    }
    return status_;
}

QLabel* ExpressionEdit::doubts() {
    if (doubts_ == nullptr) {
        doubts_ = named(makeLabel({}, "muted"), "expressionDoubts", {});
        doubts_->setParent(this);
        showPreview({}, {}, false);
        preview();
    }
    return doubts_;
}

void ExpressionEdit::pointAt(const FilterError& error) {
    const std::string bytes = text().toStdString();
    const int start = charactersIn(bytes, error.start);
    setFocus();
    setSelection(start, charactersIn(bytes, error.start + error.length) - start);
}

void ExpressionEdit::offerChoices() {
    const std::string before = text().left(cursorPosition()).toStdString();
    const Completion completion = dataset_ ? completionAt(scope_(*dataset_), before) : Completion();
    QStringList choices;
    for (const std::string& choice : completion.choices) {
        choices.push_back(qs(choice));
    }
    choiceStart_ = charactersIn(before, completion.start);
    choices_->setStringList(choices);
    if (choices.empty()) {
        completer_->popup()->hide();
        return;
    }
    completer_->complete();
    // Enter keeps what was typed until an arrow key picks a choice.
    completer_->popup()->setCurrentIndex({});
}

void ExpressionEdit::insertChoice(const QString& choice) {
    setSelection(choiceStart_, cursorPosition() - choiceStart_);
    insert(choice);
}

void ExpressionEdit::preview() {
    if (status_ == nullptr && doubts_ == nullptr) {
        return;
    }
    if (!dataset_ || text().trimmed().isEmpty()) {
        job_.cancel();
        showPreview({}, {}, false);
        return;
    }
    job_.start(
        {},
        [dataset = dataset_, scope = scope_, reads = reads_,
         typed = text().toStdString()](const BackgroundJob::Context& job) {
            return reads == Reads::Formula
                       ? previewFormula(scope(*dataset), typed, job.stop)
                       : previewCondition(*dataset, scope(*dataset), typed, job.stop);
        },
        [this](const ExpressionPreview& found) {
            showPreview(qs(found.result), qs(found.doubt), false);
        },
        [this](const std::exception& error) { showPreview(causeOf(error), {}, true); });
}

void ExpressionEdit::showPreview(const QString& result, const QString& doubt, bool isFault) {
    if (status_ != nullptr) {
        setLook(status_, isFault ? "problem" : "muted");
        showText(status_, doubt.isEmpty() ? result : result + "\n" + doubt);
    }
    if (doubts_ != nullptr) {
        showText(doubts_, doubt);
    }
}

} // namespace fraudlens
