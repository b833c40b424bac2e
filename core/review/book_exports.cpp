// A case book's rows with their labels: for a spreadsheet, and for training.

#include "core/base/format.h"
#include "core/io/row_writer.h"
#include "core/review/book_scores.h"
#include "core/review/case_book.h"
#include "core/table/sheet_text.h"
#include "core/table/words.h"

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

std::string labelNameOf(const TrainedModel* model) {
    return model != nullptr && model->label ? model->label->name : "fraud";
}

std::string timeText(double time, const review::Calendar& calendar) {
    return calendar.dates ? dateTimeText(time) : numberText(time);
}

class VerdictWriter {
public:
    VerdictWriter(review::BookStore& store, const Destination& destination)
        : store_(store), calendar_(store.calendar()), names_(store.columnNames()),
          writer_(makeRowWriter(destination)) {
        const std::vector<review::ModelSwitch> switches = store.switches();
        const auto model = switches.empty() ? nullptr : store.model(switches.back().model);
        const review::BookLabels labels(store);
        settledUntil_ = labels.settledUntil(model ? model->labelDelay() : defaultLabelDelay);
        hasLists_ = labels.listedUntil() > -HUGE_VAL;
        chargebacks_ = chargebacksIn(store.database());
        const std::string label = labelNameOf(model.get());
        const bool trainedOnLists =
            model &&
            std::ranges::count(model->additions, Addition::Kind::Positives, &Addition::kind) > 0;
        if (!findName(names_, label) && (hasLists_ || trainedOnLists)) {
            names_.push_back(label);
        }
        label_ = findName(names_, label);
    }

    void write() {
        std::vector<std::string> header = names_;
        appendColumns(header, {"case", "score", "reasons", "verdict", "note", "reviewed_fraud",
                               "reviewed_at", "reviewed_by", "charged_back", "charged_back_at"});
        writer_->row(header);
        store_.database().run(
            "SELECT key, likeness, layout, cells, time, id, score, reasons, verdict, note, "
            "judged_at, "
            "judged_by FROM cases CROSS JOIN case_rows ON case_id = id WHERE current OR touched "
            "ORDER BY cases.day, id, score DESC, likeness",
            {}, [this](const review::Database::Record& record) { writeRow(record); });
        writer_->commit();
    }

private:
    void writeRow(const review::Database::Record& record) {
        const std::vector<std::string> own = review::textsIn(record.bytes(3));
        std::vector<std::size_t>& places = places_[record.whole(2)];
        if (places.empty()) {
            for (const std::string& name : store_.namesOf(record.whole(2))) {
                places.push_back(findName(names_, name).value_or(names_.size()));
            }
        }
        std::vector<std::string> cells(names_.size());
        for (std::size_t column = 0; column < std::min(own.size(), places.size()); ++column) {
            if (places[column] < cells.size()) {
                cells[places[column]] = own[column];
            }
        }
        const double* const reported = chargebacks_.find(review::idAt(record, 0));
        // Until the labels are in, a payment that no list names is neither.
        const std::string listed = reported != nullptr                             ? "1"
                                   : hasLists_ && record.number(4) < settledUntil_ ? "0"
                                                                                   : "";
        if (label_ && (reported != nullptr || cells[*label_].empty())) {
            cells[*label_] = listed;
        }
        const CaseVerdict verdict = verdictOf(record.whole(8));
        cells.insert(cells.end(),
                     {record.text(5), formatExact(record.number(6)), record.text(7),
                      std::string(nameOf(verdict)), record.text(9),
                      verdict == CaseVerdict::Fraud        ? "1"
                      : verdict == CaseVerdict::Legitimate ? "0"
                                                           : "",
                      dateTimeText(std::floor(record.number(10))), record.text(11), listed,
                      reported != nullptr ? timeText(*reported, calendar_) : ""});
        writer_->row(cells);
    }

    review::BookStore& store_;
    review::Calendar calendar_;
    std::vector<std::string> names_;
    std::unique_ptr<RowWriter> writer_;
    std::optional<std::size_t> label_;
    double settledUntil_ = 0;
    bool hasLists_ = false;
    review::PaymentMap<double> chargebacks_;
    std::map<std::int64_t, std::vector<std::size_t>> places_; ///< Of each layout's columns.
};

void addTrainingDay(BookTraining& training, review::BookStore& store, const review::BookedDay& day,
                    const review::BookLabels& labels, review::CellReader& reader) {
    const review::Calendar calendar = store.calendar();
    const review::Payments payments = store.payments(day.day);
    const std::vector<Label> all = labels.of(day.day, payments, training.model->labelDelay());
    std::vector<double> scores = store.array<double>(day.day, "scores");
    scores.resize(payments.size());
    const std::vector<Decision> decisions = decisionsOn(store, day);
    review::requireIntact(decisions.size() == payments.size());
    for (std::size_t row = 0; row < payments.size(); ++row) {
        for (std::size_t column = 0; column < reader.names().size(); ++column) {
            appendQuoted(training.csv, reader.at(payments[row], column), ',');
            training.csv += ',';
        }
        training.csv += all[row].value == noLabel ? "," : all[row].value == 1 ? "1," : "0,";
        if (!std::isnan(all[row].knownAt)) {
            training.csv += timeText(all[row].knownAt, calendar);
            // Verdicts alone do not show when labels arrive.
            training.hasLabelTimes |=
                all[row].knownAt !=
                payments[row].time + training.model->labelDelay() * calendar.dayLength;
        }
        training.csv += '\n';
        training.scores.push_back(scores[row]);
        training.decisions.push_back(decisions[row]);
    }
}

} // namespace

void CaseBook::writeVerdicts(const Destination& destination) {
    Destination guarded = destination;
    guarded.inputs.push_back(path_);
    store_.database().read([&] { VerdictWriter(store_, guarded).write(); });
}

BookTraining CaseBook::training(const std::stop_token& stop) {
    constexpr review::Day mostDays = 366;
    BookTraining training;
    store_.database().read([&] {
        const std::vector<review::ModelSwitch> switches = store_.switches();
        std::vector<review::BookedDay> days = store_.days();
        const review::Day newest = newestDay(days);
        std::erase_if(days, [&](const review::BookedDay& one) {
            return one.day == review::undated || one.day <= newest - mostDays || one.day > newest;
        });
        if (switches.empty() || days.empty()) {
            throw InputError("A retrain needs a case book with a model and dated payments.");
        }
        const TrainedModel& model = *(training.model = store_.model(switches.back().model));
        training.label = labelNameOf(&model);
        training.labelTime =
            model.labelTime ? model.labelTime->name : training.label + " reported at";
        training.comparableFrom = model.trainedUntil().value_or(-HUGE_VAL);
        std::vector<std::string> names = store_.columnNames();
        std::erase_if(names, [&](const std::string& name) {
            return lowerCase(name) == lowerCase(training.label) ||
                   lowerCase(name) == lowerCase(training.labelTime);
        });
        review::CellReader reader(store_, names);
        names.insert(names.end(), {training.label, training.labelTime});
        for (const std::string& name : names) {
            appendQuoted(training.csv, name, ',');
            training.csv += &name == &names.back() ? '\n' : ',';
        }
        const review::BookLabels labels(store_);
        for (const review::BookedDay& day : days) {
            throwIfStopped(stop);
            addTrainingDay(training, store_, day, labels, reader);
            if (day.model != switches.back().model) {
                training.comparableFrom =
                    std::max(training.comparableFrom, store_.calendar().startOf(day.day + 1));
            }
        }
    });
    return training;
}

} // namespace fraudlens
