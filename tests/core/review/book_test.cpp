#include "core/io/read_table.h"
#include "core/present/book_words.h"
#include "core/scoring/score_file.h"
#include "core/workflow/retrain.h"
#include "tests/support/desk_days.h"
#include "tests/support/errors.h"

#include <gmock/gmock.h>

#include <algorithm>

namespace fraudlens::test {
namespace {

using testing::HasSubstr;

class DeskBook : public testing::Test {
protected:
    static constexpr int days = 21;

    CaseBook start(const std::string& name) {
        return {folder / (name + ".flbook"), CaseBook::IfAbsent::Create};
    }

    /// All that a user can see of it.
    std::string stateOf(CaseBook& book) {
        book.writeVerdicts({folder / "verdicts.csv"});
        std::string state = readBytes(folder / "verdicts.csv");
        for (const DeskWeek& week : book.monitor().weeks) {
            state += fmt::format("{} {} {} {} {}\n", week.rows, week.alerts, week.counts.tp,
                                 week.counts.fn, week.provisional);
        }
        return state;
    }

    BookChanges addAll(CaseBook& book) {
        return book.add(
            {.files = {desk.payments(0, days), desk.chargebacks(0, days)}, .model = &model});
    }

    TempFolder folder;
    DeskDays desk{folder, 1, DeskDays::trainingDays + days, 80, 14};
    TrainedModel model = desk.train("logistic", "alerts-per-day:3");
};

TEST_F(DeskBook, AnyOrderOverlapAndRepetitionOfFilesGivesTheSameBook) {
    ASSERT_TRUE(model.plan.history.usesLabels());
    const TrainedModel second = desk.train("boosting:trees=20", "max-f1");
    const Delivery switching{.model = &second, .from = firstLogDay + DeskDays::trainingDays + 15};
    CaseBook whole = start("whole");
    addAll(whole);
    whole.add(switching);
    ASSERT_GT(whole.cases().size(), 25U);
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        Random random(seed);
        std::vector<Delivery> deliveries{switching};
        for (const bool lists : {false, true}) {
            for (int first = 0; first < days;) {
                const int end = std::min(days, first + 1 + static_cast<int>(random.below(4)));
                const int from = std::max(0, first - static_cast<int>(random.below(3)));
                deliveries.insert(
                    deliveries.end(), 1 + random.below(2),
                    {.files = {lists ? desk.chargebacks(from, end) : desk.payments(from, end)}});
                first = end;
            }
        }
        random.shuffle(deliveries);
        CaseBook book = start(std::to_string(seed));
        book.add({.model = &model});
        std::ranges::for_each(deliveries, [&](const Delivery& delivery) { book.add(delivery); });
        EXPECT_EQ(stateOf(book), stateOf(whole)) << "seed " << seed;
    }
}

TEST_F(DeskBook, AChargebackFromTheFutureMovesNoScoreAfterAVerdict) {
    const auto scoresWith = [&](const std::string& name, bool lateList) {
        CaseBook book = start(name);
        book.add({.files = {desk.payments(0, 1), desk.chargebacks(-20, 0)}, .model = &model});
        std::string list = "transaction_id,chargeback_date\n";
        for (const Case& one : book.cases()) {
            judge(book, one.id, CaseVerdict::Fraud);
            list += book.details(one).timeline.rows.back().at(2) + ",2025-01-01\n";
        }
        book.add(
            {.files = {
                 folder.write("far.csv",
                              lateList ? list : "transaction_id,chargeback_date\nT0,2025-01-01\n"),
                 desk.payments(1, days)}});
        return book.training().scores;
    };
    EXPECT_EQ(scoresWith("with", true), scoresWith("without", false));
}

TEST_F(DeskBook, ScoresAsTheModelDoesWithTheWholeList) {
    CaseBook book = start("book");
    addAll(book);
    const ScoredTable scored =
        scoreTable(model, {.input = desk.payments(0, days),
                           .lists = {{desk.chargebacks(-DeskDays::trainingDays, days)}}});
    ASSERT_TRUE(scored.summary.usedHistory);
    EXPECT_EQ(book.training().scores, scored.scoresInFileOrder());
}

TEST_F(DeskBook, ACorrectionReplacesItsRowAndAWithdrawalUndoesIt) {
    CaseBook book = start("book");
    book.add({.files = {desk.payments(0, 3), desk.chargebacks(0, days)}, .model = &model});
    const std::string before = stateOf(book);
    const std::size_t payments = book.summary().payments;

    std::string text = readBytes(desk.payments(2, 3));
    text.replace(text.rfind(',') + 1, std::string::npos, "99999.00\n");
    const std::array corrected{folder.write("corrected.csv", text)};
    const BookChanges changes = book.add({.files = {corrected.front()}});
    EXPECT_EQ(changes.added, 0U);
    EXPECT_EQ(changes.corrected, 1U);
    EXPECT_EQ(changes.correctedByOrder, 1U);
    EXPECT_EQ(book.summary().payments, payments);
    EXPECT_THAT(stateOf(book), HasSubstr("99999.00"));

    book.withdraw(corrected);
    EXPECT_EQ(stateOf(book), before);
}

TEST_F(DeskBook, TouchedCasesStayAndAChargebackClosesAnOpenOne) {
    CaseBook book = start("book");
    const std::array week{desk.payments(0, 4)};
    book.add({.files = {week.front()}, .model = &model});
    const std::vector<Case> cases = book.cases();
    ASSERT_GT(cases.size(), 3U);
    judge(book, cases[0].id, CaseVerdict::Unsure);
    book.setNote(cases[1].id, "rang");
    EXPECT_NE(book.cases()[0].judgedBy, "");
    EXPECT_GT(book.cases()[0].judgedAt, 0);

    const std::size_t closed = book.add({.files = {desk.chargebacks(0, days)}}).closedCases;
    EXPECT_GT(closed, 0U);
    EXPECT_GE(std::ranges::count(book.cases(), CaseState::ChargedBack, &Case::state), closed);

    book.withdraw(week);
    EXPECT_EQ(book.cases().size(), 2U);
    // A reviewer may still have had it on screen.
    judge(book, cases[2].id, CaseVerdict::Fraud);
    EXPECT_EQ(book.cases().size(), 3U);
}

TEST_F(DeskBook, PaymentsThatLackAColumnAreRefusedAndAddNothing) {
    CaseBook book = start("book");
    book.add({.model = &model});
    const auto bad =
        folder.write("bad.csv", "transaction_id,time,card\nT9,2024-03-11 10:00:00,C1\n");
    EXPECT_THAT(inputErrorOf([&] { return book.add({.files = {desk.payments(0, 1), bad}}); }),
                HasSubstr("amount"));
    EXPECT_TRUE(book.summary().files.empty());
}

TEST_F(DeskBook, AListOfWholePaymentsIsAQuestionAndNeedsNoIds) {
    CaseBook book = start("book");
    const std::string log = readBytes(desk.payments(0, 1));
    book.add({.files = {desk.payments(0, 1)}, .model = &model});
    const std::size_t start = log.find(',', log.find('\n')) + 1;
    const std::string line = log.substr(start, log.find('\n', start) - start);
    const auto list =
        folder.write("list.csv", "time,card,amount,chargeback_date\n" + line + ",04/06/2024\n");
    const ReadOptions american{.dateOrder = DateOrder::MonthFirst};
    EXPECT_THAT(inputErrorOf([&] { return book.add({.files = {list}, .read = american}); }),
                HasSubstr("--positives-from"));
    const BookChanges changes = book.add({.lists = {{list}}, .read = american});
    EXPECT_EQ(changes.files.front().matched, 1U);
    EXPECT_EQ(changes.relabelled, 1U);
    EXPECT_THAT(book.training().csv, HasSubstr("1,2024-04-06"));
}

TEST_F(DeskBook, AListByAColumnThatNoPaymentHasIsRefusedHoweverItIsGiven) {
    CaseBook book = start("book");
    const SecondFile list{folder.write("list.csv", "reference,chargeback_date\nR1,2024-04-06\n"),
                          "reference"};
    EXPECT_THAT(inputErrorOf([&] {
                    return book.add(
                        {.files = {desk.payments(0, 1)}, .lists = {list}, .model = &model});
                }),
                HasSubstr("by reference, which they do not have"));
    EXPECT_TRUE(book.summary().files.empty());

    book.add({.files = {desk.payments(0, 1)}, .model = &model});
    const auto referenced = folder.write(
        "new.csv",
        "transaction_id,time,card,amount,reference\nX1,2024-03-20 10:00:00,C1,5.00,R1\n");
    EXPECT_EQ(book.add({.payments = {referenced}, .lists = {list}}).files.front().matched, 1U);
}

TEST_F(DeskBook, TheInboxGivesEachFileOnce) {
    CaseBook book = start("book");
    book.add({.model = &model});
    create_directory(folder / "inbox");
    book.setInbox(folder / "inbox");
    const std::array first{folder / "inbox/a.csv"};
    copy(desk.payments(0, 1), first.front());
    folder.write("inbox/notes.txt", "time,card\n1,2\n3\"");
    const BookChanges changes = book.collectInbox();
    EXPECT_EQ(changes.added, 80U);
    EXPECT_EQ(std::ranges::count(changes.files, FileOutcome::Kind::Refused, &FileOutcome::kind), 1);
    book.withdraw(first);
    copy(desk.payments(1, 2), folder / "inbox/b.csv");
    book.collectInbox();
    EXPECT_EQ(book.summary().payments, 80U);
}

TEST_F(DeskBook, TheQueueIsFilteredSearchedAndSorted) {
    CaseBook book = start("book");
    addAll(book);
    const BookSummary summary = book.summary();
    const std::vector<Case>& cases = summary.cases;
    for (const std::size_t place :
         queueOf(cases, {.fromDay = summary.today, .state = CaseState::Open})) {
        EXPECT_EQ(cases[place].day, cases.front().day);
    }
    const std::vector<std::size_t> dearest = queueOf(cases, {.order = QueueView::Order::Amount});
    EXPECT_EQ(dearest.size(), cases.size());
    EXPECT_EQ(cases[dearest.front()].amount, std::ranges::max(cases, {}, &Case::amount).amount);
    EXPECT_THAT(queueOf(cases, {.search = cases[5].card + " " + cases[5].day}),
                testing::Contains(5U));
    EXPECT_THAT(queueOf(cases, {.search = "no such words"}), testing::IsEmpty());

    const Case closed = *std::ranges::find(cases, true, &Case::chargedBack);
    const CaseDetails details = book.details(closed);
    EXPECT_THAT(details.earlier, testing::Contains(HasSubstr("chargeback")));
    EXPECT_TRUE(std::ranges::is_sorted(details.timeline.events, {}, &CardTimeline::Event::time));
}

TEST_F(DeskBook, AModelThatCountsReportsMissesTheNewestList) {
    ASSERT_TRUE(std::ranges::any_of(model.plan.history.features, &HistoryFeature::usesReports));
    CaseBook book = start("book");
    EXPECT_THAT(book.add({.files = {desk.payments(0, 4)}, .model = &model}).notes,
                testing::Contains(HasSubstr("the newest list is missing")));
    EXPECT_THAT(book.add({.files = {desk.chargebacks(-20, 4)}}).notes, testing::IsEmpty());
}

TEST_F(DeskBook, OfTwoModelsThatScoredAsMuchOfAWeekTheEarlierGivesItsPromise) {
    const TrainedModel other = desk.train("logistic", "alerts-per-day:20");
    ASSERT_NE(model.promise->counts.precision(), other.promise->counts.precision());
    std::string twoDays = "transaction_id,time,card,amount\n";
    const review::Day monday = firstLogDay + DeskDays::trainingDays;
    for (const review::Day day : {monday, monday + 1}) {
        twoDays += fmt::format("X{},{} 10:00:00,C1,5.00\n", day, formatDate(secondsPerDay * day));
    }
    const std::array<const TrainedModel*, 2> models{&model, &other};
    for (const std::size_t first : {0U, 1U}) {
        CaseBook book = start(std::to_string(first));
        book.add({.files = {folder.write("two.csv", twoDays)}, .model = models[first]});
        book.add({.model = models[1 - first], .from = monday + 1});
        const DeskWeek week = book.monitor().weeks.at(0);
        ASSERT_EQ(week.rows, 2U);
        EXPECT_EQ(week.promised.value().counts.precision(),
                  models[first]->promise->counts.precision());
    }
}

TEST_F(DeskBook, WithoutChargebacksEveryWeekIsProvisional) {
    CaseBook book = start("book");
    book.add({.files = {desk.payments(0, days)}, .model = &model});
    const Monitoring monitoring = book.monitor();
    EXPECT_EQ(monitoring.status, DeskStatus::TooEarly);
    ASSERT_EQ(monitoring.weeks.size(), 3U);
    EXPECT_TRUE(std::ranges::all_of(monitoring.weeks, &DeskWeek::provisional));
}

class BlockingDesk : public DeskBook {
protected:
    BlockingDesk() {
        model = desk.train("logistic", Aim{.goal = parseGoal("alerts-per-day:3"),
                                           .blockGoal = parseGoal("fpr:0.1"),
                                           .rules = {{Decision::Block, "amount < 11", "Tiny"}}});
    }
};

TEST_F(BlockingDesk, MakesCasesOfReviewsOnlyAndLeavesBlocksOutOfItsFigures) {
    CaseBook book = start("book");
    const BookChanges changes = addAll(book);
    ASSERT_GT(changes.blocked, 20U);
    book.writeVerdicts({folder / "verdicts.csv"});
    EXPECT_THAT(readBytes(folder / "verdicts.csv"), testing::Not(HasSubstr("Block rule")));
    const Monitoring monitoring = book.monitor();
    std::size_t blocked = 0;
    for (const DeskWeek& week : monitoring.weeks) {
        blocked += week.blocked;
        EXPECT_EQ(week.counts.rows(), week.rows - week.blocked);
    }
    EXPECT_EQ(blocked, changes.blocked);
    const Confusion& promised = model.promise.value().counts;
    EXPECT_EQ(monitoring.promised.value().counts.precision(), promised.withoutBlocks().precision());

    // Of the tiny payments, only those that were reported have a label.
    const BookTraining training = book.training({});
    const Table table = readTableText("training", training.csv);
    for (Row row = 0; row < table.rowCount; ++row) {
        if (table.columns[table.require("amount")].numbers[row] < 11) {
            EXPECT_NE(table.columns[table.require(training.label)].text(row), "0");
        }
    }
}

TEST_F(BlockingDesk, IsTheSameDayByDayAsAllAtOnce) {
    ASSERT_TRUE(model.plan.history.usesLabels());
    CaseBook whole = start("whole");
    addAll(whole);
    CaseBook daily = start("daily");
    for (int day = 0; day < days; ++day) {
        daily.add({.files = {desk.payments(day, day + 1), desk.chargebacks(day, day + 1)},
                   .model = &model});
    }
    EXPECT_EQ(stateOf(daily), stateOf(whole));
}

TEST_F(BlockingDesk, KeepsItsPolicyThroughARetrain) {
    CaseBook book = start("book");
    book.add({.files = {desk.payments(-DeskDays::trainingDays, days),
                        desk.chargebacks(-DeskDays::trainingDays, days)},
              .model = &model});
    const Retraining retraining = retrain(book);
    EXPECT_EQ(retraining.model->rules, model.rules);
    EXPECT_EQ(retraining.model->blockGoal, model.blockGoal);
    EXPECT_TRUE(retraining.model->policy.blocksByScore());
}

TEST(SteadyDesks, AreCalledBelowInAtMostOneWeekInTwenty) {
    constexpr int weeks = 26;
    int judged = 0;
    int below = 0;
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        const TempFolder folder;
        const DeskDays desk(folder, 1000 * seed, DeskDays::trainingDays + 7 * weeks, 60);
        const TrainedModel model =
            desk.train("logistic", seed % 2 == 0 ? "max-f1" : "alerts-per-day:3");
        CaseBook book(folder / "book.flbook", CaseBook::IfAbsent::Create);
        for (int first = 0; first < 7 * weeks; first += 7) {
            book.add(
                {.files = {desk.payments(first, first + 7), desk.chargebacks(first, first + 7)},
                 .model = &model});
            const DeskStatus status = book.monitor().status;
            judged += status != DeskStatus::TooEarly ? 1 : 0;
            below += status == DeskStatus::Below ? 1 : 0;
        }
    }
    EXPECT_GE(judged, 200);
    EXPECT_LE(20 * below, judged);
    RecordProperty("below", below);
}

TEST(Monitor, AFallThatHasOnlyBegunIsNamedWhileTheModelHolds) {
    Estimate promised;
    promised.precision = promised.recall = Range{{0.3, 0.8}};
    Monitoring monitoring{.status = DeskStatus::Holding,
                          .judged = {0, 1, 2, 3},
                          .counts = {.tp = 180, .fp = 100, .fn = 220},
                          .promised = promised};
    for (const double caught : {70, 60, 25, 25}) {
        monitoring.weeks.push_back({.start = "2024-01-01",
                                    .counts = {.tp = caught, .fp = 25, .fn = 100 - caught},
                                    .promised = promised});
    }
    EXPECT_THAT(
        statusSentence(monitoring),
        testing::EndsWith("each of the newest 2 of those weeks was below its own promise."));
    monitoring.weeks[2].counts = monitoring.weeks[1].counts;
    EXPECT_THAT(statusSentence(monitoring), testing::Not(testing::HasSubstr("But")));

    monitoring.weeks[3].modelChanged = true;
    EXPECT_EQ(weekGrid(monitoring).back().front(), "2024-01-01 ‡");
}

} // namespace
} // namespace fraudlens::test
