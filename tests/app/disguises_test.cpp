// A clean log, saved in any mix of the ways that real exports are, gives the clean log's figures.

#include "core/base/format.h"
#include "core/base/random.h"
#include "tests/app/command_line.h"
#include "tests/support/logs.h"

#include <gmock/gmock.h>

#include <cmath>

namespace fraudlens::test {
namespace {

constexpr int daySeconds = 86'400;
constexpr int logDays = 70;
constexpr std::uint64_t customers = 300;

struct Payment {
    std::uint64_t id = 0;
    std::int64_t time = 0;
    std::uint64_t customer = 0;
    int cents = 0;
    bool fraud = false;
    bool otherDispute = false;
};

std::vector<Payment> cleanPayments(Random& random) {
    constexpr int apart = 1500;
    std::vector<Payment> payments;
    for (int second = 0; second < logDays * daySeconds; second += apart) {
        const bool fraud = random.uniform() < 0.04;
        payments.push_back(
            {.id = random.next(),
             .time = std::int64_t{firstLogDay} * daySeconds + second +
                     static_cast<int>(random.below(apart / 2)),
             .customer = random.below(customers),
             .cents = static_cast<int>(100 * std::exp((fraud ? 4.5 : 3.5) + 0.7 * random.normal())),
             .fraud = fraud,
             .otherDispute = !fraud && random.uniform() < 0.02});
    }
    return payments;
}

std::string clockText(std::int64_t time) {
    return fmt::format("{} {:02}:{:02}:{:02}", formatDate(static_cast<double>(time)),
                       time % daySeconds / 3600, time % 3600 / 60, time % 60);
}

struct Disguise {
    enum class Lines { Once, Steps, Items };
    enum class Money { Plain, Cents, Negative };

    Lines lines = Lines::Once;
    Money money = Money::Plain;
    bool overlappingFiles = false;
    bool unixTime = false;
    bool mixedCase = false;
    bool laterColumns = false;
    bool numberedList = false;
    bool otherReasons = false;
    bool twoLists = false;

    static Disguise drawn(Random& random) {
        const auto coin = [&] { return random.below(2) == 1; };
        return {static_cast<Lines>(random.below(3)),
                static_cast<Money>(random.below(3)),
                coin(),
                coin(),
                coin(),
                coin(),
                coin(),
                coin(),
                coin()};
    }
};

class Disguises : public CommandLine, public testing::WithParamInterface<int> {
protected:
    /// Returns the arguments that name the files.
    std::string write(const std::string& name, const Disguise& disguise) {
        std::filesystem::create_directory(folder / name);
        const std::size_t third = payments_.size() / 3;
        const std::span all(payments_);
        folder.write(name + "/1.csv",
                     logText(disguise.overlappingFiles ? all.first(2 * third) : all, disguise));
        if (disguise.overlappingFiles) {
            folder.write(name + "/2.csv", logText(all.subspan(third), disguise));
        }
        std::string arguments = name;
        const std::size_t cut = disguise.twoLists ? third : all.size();
        for (const std::span<Payment> part : {all.first(cut), all.subspan(cut)}) {
            if (!part.empty()) {
                const std::string list = fmt::format("{}-{}.csv", name, part.size());
                folder.write(list, listText(part, disguise));
                arguments += " --positives-from " + list;
            }
        }
        return arguments;
    }

    json figuresOf(const std::string& files) {
        const json result =
            run("evaluate " + files + " --models boosting:trees=20 --goal savings --review-cost 5");
        return {result["folds"], result["models"][0]["average_precision"]["mean"],
                result["models"][0]["threshold"]["tp"],
                std::round(100 * result["models"][0]["threshold"]["savings"].get<double>())};
    }

    Random random_{static_cast<std::uint64_t>(GetParam())};
    std::vector<Payment> payments_ = cleanPayments(random_);

private:
    static std::int64_t reportedAt(const Payment& payment) {
        constexpr std::int64_t twoDays = std::int64_t{2} * daySeconds;
        return payment.time + twoDays + static_cast<std::int64_t>(payment.id % (2 * twoDays));
    }

    static std::string lineText(const Payment& payment, std::int64_t time, std::string_view step,
                                const Disguise& disguise) {
        const bool disputed = payment.fraud || payment.otherDispute;
        const double sign = disguise.money == Disguise::Money::Negative ? -1 : 1;
        return fmt::format(
            "p{:x},{},{}{}@example.com,{}{}{}\n", payment.id,
            disguise.unixTime ? std::to_string(time) : clockText(time),
            disguise.mixedCase && payment.id % 3 == 0 ? "Buyer" : "buyer", payment.customer,
            disguise.money == Disguise::Money::Cents
                ? std::to_string(payment.cents)
                : fmt::format("{:.2f}", sign * payment.cents / 100),
            step,
            !disguise.laterColumns ? ""
            : disputed ? fmt::format(",{},{}", clockText(reportedAt(payment)), payment.id % 5)
                       : ",,");
    }

    static std::string logText(std::span<const Payment> payments, const Disguise& disguise) {
        const bool steps = disguise.lines == Disguise::Lines::Steps;
        std::string text =
            fmt::format("reference,{},email,{}{}{}\n", disguise.unixTime ? "c1" : "time",
                        disguise.money == Disguise::Money::Cents ? "amount_cents" : "amount",
                        steps ? ",c2" : "", disguise.laterColumns ? ",c3,c4" : "");
        for (const Payment& payment : payments) {
            text += lineText(payment, payment.time, steps ? ",Received" : "", disguise);
            if (steps) {
                text += lineText(payment, payment.time + 60, ",Settled", disguise);
            } else if (disguise.lines == Disguise::Lines::Items && payment.id % 2 == 0) {
                text += lineText(payment, payment.time, "", disguise);
            }
        }
        return text;
    }

    static std::string listText(std::span<const Payment> payments, const Disguise& disguise) {
        std::string text = fmt::format("{}payment,opened{}\n", disguise.numberedList ? "no," : "",
                                       disguise.otherReasons ? ",reason" : "");
        int line = 0;
        for (const Payment& payment : payments) {
            if (payment.fraud || (payment.otherDispute && disguise.otherReasons)) {
                text += disguise.numberedList ? fmt::format("{},", ++line) : "";
                text += fmt::format("p{:x},{}", payment.id, clockText(reportedAt(payment)));
                text += !disguise.otherReasons ? "\n" : payment.fraud ? ",Fraud\n" : ",Damaged\n";
            }
        }
        return text;
    }
};

TEST_P(Disguises, ChangeNoFigure) {
    const json clean = figuresOf(write("clean", {}));
    EXPECT_GT(clean[1], 0.1);
    json disguised = figuresOf(write("disguised", Disguise::drawn(random_)));
    // An amount that lies exactly on a tree's cut may round the other way in cents.
    EXPECT_NEAR(disguised[1].get<double>(), clean[1].get<double>(), 1e-4);
    disguised[1] = clean[1];
    EXPECT_EQ(disguised, clean);
}

INSTANTIATE_TEST_SUITE_P(Seeds, Disguises, testing::Range(1, 25));

} // namespace
} // namespace fraudlens::test
