#include "core/review/case_book.h"

#include "core/base/posix/session.h"
#include "core/review/book_cases.h"
#include "core/review/book_days.h"
#include "core/review/book_intake.h"
#include "core/review/book_schema.h"
#include "core/review/book_scores.h"

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

using review::BookStore;
using Record = review::Database::Record;

std::vector<Case> casesIn(review::Database& database) {
    const review::PaymentMap<double> chargedBack = chargebacksIn(database);
    std::vector<Case> all;
    database.run(
        "SELECT id, cases.day, cases.card, score, reasons, entity, amount, key, likeness, verdict, "
        "note, judged_at, judged_by FROM cases CROSS JOIN case_rows ON case_id = id "
        "WHERE current OR touched ORDER BY id, score DESC",
        {}, [&](const Record& record) {
            if (all.empty() || all.back().id != record.whole(0)) {
                all.push_back({record.whole(0), record.text(1), record.text(2), record.number(3),
                               record.text(4), record.text(5), std::nan(""), false,
                               verdictOf(record.whole(9)), record.text(10), record.number(11),
                               record.text(12)});
            }
            Case& one = all.back();
            if (const double amount = record.number(6); !std::isnan(amount)) {
                one.amount = std::isnan(one.amount) ? amount : one.amount + amount;
            }
            one.chargedBack |= chargedBack.find(review::idAt(record, 7)) != nullptr;
        });
    std::ranges::stable_sort(all, std::greater(),
                             [](const Case& one) { return std::tie(one.day, one.score); });
    return all;
}

} // namespace

CaseBook::CaseBook(const std::filesystem::path& path, IfAbsent ifAbsent,
                   std::function<void()> onWaiting)
    : path_(path), store_(path, ifAbsent == IfAbsent::Create, std::move(onWaiting)) {
    prepareBook(store_, path, ifAbsent == IfAbsent::Create);
}

BookChanges CaseBook::change(const std::function<void(BookChanges&)>& addFacts,
                             const std::stop_token& stop,
                             std::span<const review::DeliveredFile> files,
                             const OnMatched& beforeScoring) {
    BookChanges changes;
    store_.transact([&] {
        addFacts(changes);
        mergeDays(store_, changes, stop);
        const review::Matching matching = matchReports(store_, stop);
        changes.relabelled += matching.changed;
        if (beforeScoring) {
            beforeScoring(matching);
        }
        dealCases(store_, scoreDays(store_, matching, changes, stop), matching, changes);
        for (std::size_t place = 0; place < files.size(); ++place) {
            changes.files[place].matched = static_cast<std::size_t>(
                std::ranges::count_if(files[place].reports, [&](const review::Report& report) {
                    return matching.matched.contains(report.hash);
                }));
        }
    });

    return changes;
}

BookChanges CaseBook::add(const Delivery& delivery, const std::stop_token& stop) {
    const review::ReadDelivery read = readDelivery(store_, delivery, review::Faults::Throw, stop);
    return change([&](BookChanges& changes) { storeDelivery(store_, delivery, read, changes); },
                  stop, read.files);
}

BookChanges CaseBook::addAfter(const Delivery& delivery, const HistoryUser& use,
                               const std::stop_token& stop) {
    const review::ReadDelivery read = readDelivery(store_, delivery, review::Faults::Throw, stop);
    const std::map<review::Day, review::Part>& parts = read.files.back().parts;
    const auto dated = parts.upper_bound(review::undated);
    std::int64_t model = 0;
    const auto store = [&](BookChanges& changes) {
        model = switchForScoring(store_, *delivery.model,
                                 dated == parts.end() ? std::nullopt : std::optional(dated->first),
                                 changes);
        Delivery files = delivery;
        files.model = nullptr;
        storeDelivery(store_, files, read, changes);
    };
    const auto historyOf =
        [&](const review::Matching& matching) -> std::shared_ptr<const LedgerRows> {
        if (dated == parts.end() || !delivery.model->history) {
            return nullptr;
        }
        const std::vector<review::ModelSwitch> switches = store_.switches();
        const review::BookLabels labels(store_);
        return std::make_shared<const LedgerRows>(
            review::BookHistory(store_, labels, matching, stop)
                .upTo(*std::ranges::find(switches, model, &review::ModelSwitch::model),
                      dated->first, parts.rbegin()->first)
                .ledger.rows());
    };
    return change(store, stop, read.files,
                  [&](const review::Matching& matching) { use(historyOf(matching)); });
}

BookChanges CaseBook::collectInbox(Delivery delivery, const std::stop_token& stop) {
    const std::filesystem::path inbox = store_.text("inbox");
    if (!inbox.empty()) {
        delivery.files = review::filesAt(inbox);
        std::erase_if(delivery.files, [&](const auto& file) { return hasSeen(store_, file); });
    }
    const review::ReadDelivery read =
        readDelivery(store_, delivery, review::Faults::PassOver, stop);
    return change([&](BookChanges& changes) { storeDelivery(store_, delivery, read, changes); },
                  stop, read.files);
}

void CaseBook::setInbox(const std::filesystem::path& folder) {
    if (std::error_code error; !folder.empty() && !is_directory(folder, error)) {
        throw InputError(folder.string() + " is no folder.");
    }
    store_.set("inbox", folder.empty() ? "" : absolute(folder).string());
}

BookChanges CaseBook::withdraw(std::span<const std::filesystem::path> files,
                               const std::stop_token& stop) {
    std::vector<std::int64_t> ids;
    for (const std::filesystem::path& given : files) {
        for (const std::filesystem::path& path : review::filesAt(given)) {
            ids.push_back(findFile(store_, path, stop));
        }
    }
    return change(
        [&](BookChanges& changes) {
            std::ranges::for_each(ids, [&](std::int64_t id) { removeFile(store_, id, changes); });
        },
        stop);
}

BookChanges CaseBook::withdraw(std::int64_t file, const std::stop_token& stop) {
    return change([&](BookChanges& changes) { removeFile(store_, file, changes); }, stop);
}

BookChanges CaseBook::switchBack(const std::stop_token& stop) {
    return change(
        [&](BookChanges& changes) {
            const std::vector<review::ModelSwitch> switches = store_.switches();
            const review::ModelSwitch* const earlier = earlierModel(switches);
            if (earlier == nullptr) {
                throw InputError("This case book has had no other model.");
            }
            switchModel(store_, earlier->model, std::nullopt, changes);
        },
        stop);
}

BookSummary CaseBook::summary() {
    BookSummary summary;
    store_.database().read([&] {
        summary.cases = casesIn(store_.database());
        const std::vector<review::BookedDay> days = store_.days();
        const review::Day newest = newestDay(days);
        // By the clock in its cells, a payment may be of the next day.
        const std::string latest =
            store_.calendar().nameOf(newest == review::always ? review::undated : newest + 1);
        const auto today =
            std::ranges::find_if(summary.cases, [&](const Case& one) { return one.day <= latest; });
        summary.today = today == summary.cases.end() ? "" : today->day;
        for (const review::BookedDay& day : days) {
            summary.payments += day.rows;
            summary.days += day.day != review::undated ? 1 : 0;
        }
        if (const std::vector<review::ModelSwitch> switches = store_.switches();
            !switches.empty()) {
            summary.model = store_.model(switches.back().model);
            summary.modelName = switches.back().name;
            const review::ModelSwitch* const earlier = earlierModel(switches);
            summary.earlierModelName = earlier != nullptr ? earlier->name : "";
        }
        summary.inbox = store_.text("inbox");
        summary.missing = missingOnNewestDay(store_);
        store_.database().run(
            "SELECT id, path, is_list, rows, added_at FROM files ORDER BY id DESC", {},
            [&](const Record& record) {
                summary.files.push_back({record.whole(0), record.text(1), record.whole(2) != 0,
                                         static_cast<std::size_t>(record.whole(3)),
                                         record.number(4)});
            });
    });
    return summary;
}

std::vector<SecondFile> CaseBook::lookups() {
    return lookupsOf(store_);
}

std::vector<Case> CaseBook::cases() {
    std::vector<Case> all;
    store_.database().read([&] { all = casesIn(store_.database()); });
    return all;
}

CaseBook::Judgement CaseBook::judgementNow(CaseVerdict verdict) {
    return {verdict, review::clockNow(), loginName()};
}

std::vector<CaseBook::Judgement> CaseBook::judge(std::span<const Ruling> rulings) {
    review::Database& database = store_.database();
    std::vector<Judgement> stood(rulings.size());
    database.transact([&] {
        for (std::size_t place = 0; place < rulings.size(); ++place) {
            const auto& [id, judgement, onlyOver] = rulings[place];
            Judgement& before = stood[place];
            database.run("SELECT verdict, judged_at, judged_by FROM cases WHERE id = ?", {id},
                         [&](const Record& record) {
                             before = {verdictOf(record.whole(0)), record.number(1),
                                       record.text(2)};
                         });
            if (onlyOver.value_or(before.verdict) == before.verdict) {
                database.run(
                    "UPDATE cases SET verdict = ?, judged_at = ?, judged_by = ? WHERE id = ?",
                    {static_cast<std::int64_t>(judgement.verdict), judgement.at, judgement.by, id});
            }
        }
    });
    return stood;
}

void CaseBook::setNote(std::int64_t id, const std::string& note) {
    store_.database().run("UPDATE cases SET note = ? WHERE id = ?", {note, id});
}

Monitoring CaseBook::monitor() {
    Monitoring monitoring;
    store_.database().read([&] { monitoring = monitorWeeks(store_); });
    return monitoring;
}

Grid CaseBook::missedIn(const DeskWeek& week) {
    Grid grid;
    store_.database().read([&] { grid = missedPositives(store_, week); });
    return grid;
}

} // namespace fraudlens
