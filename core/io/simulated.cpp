#include "core/io/simulated.h"

#include "core/base/random.h"
#include "core/io/read_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace fraudlens {
namespace {

constexpr double firstMidnight = 1709510400; // Monday, 4 March 2024.
constexpr std::uint64_t simulatedDays = 21;
constexpr double fraudShare = 0.005;

struct Merchant {
    std::string_view name;
    double usualAmount;
    double onlineShare;
};

/// The last three sell what is easy to sell on.
constexpr auto merchants = std::to_array<Merchant>({{"groceries", 34, 0.08},
                                                    {"restaurants", 24, 0.15},
                                                    {"fuel", 45, 0.01},
                                                    {"transport", 9, 0.45},
                                                    {"clothing", 55, 0.4},
                                                    {"subscriptions", 12, 1},
                                                    {"travel", 170, 0.75},
                                                    {"electronics", 120, 0.6},
                                                    {"gift cards", 50, 0.6}});

struct Card {
    double spending = 1; ///< Against the average card.
    double radius = 1;   ///< The usual distance from home.
    int ageMonths = 0;
};

struct Payment {
    double time = 0;
    std::size_t card = 0;
    std::size_t merchant = 0;
    bool online = false;
    double amount = 0;
    double distance = 0;
    double minutesSinceLast = 0;
    int paymentsLastDay = 0;
    double merchantRisk = 0;
    double deviceTrust = 0;
    bool fraud = false;
};

class Simulator {
public:
    explicit Simulator(const Simulation& simulation)
        : random_(simulation.seed), cards_(simulation.rows / 16 + 1) {
        for (Card& card : cards_) {
            card = {around(1, 0.4), around(6, 0.6), static_cast<int>(around(30, 0.7)) + 1};
        }
    }

    [[nodiscard]] const Card& card(std::size_t index) const { return cards_[index]; }

    Payment next(bool fraud) {
        Payment payment = ordinary();
        payment.fraud = fraud;
        if (!fraud) {
            addInnocentOddity(payment);
            return payment;
        }
        const double scheme = random_.uniform();
        if (scheme < 0.38) {
            takeOverAccount(payment);
        } else if (scheme < 0.66) {
            testCard(payment);
        } else if (scheme < 0.92) {
            cloneCard(payment);
        }
        // The rest are disputed by the card's own holder, and look like any other payment.
        return payment;
    }

private:
    double around(double median, double spread) {
        return median * std::exp(spread * random_.normal());
    }

    bool chance(double share) { return random_.uniform() < share; }

    double score(double centre, double spread) {
        return 100 / (1 + std::exp(-centre - spread * random_.normal()));
    }

    double timeNear(double hour, double spread) {
        const double clock = std::fmod(hour + spread * random_.normal() + 240, 24);
        return firstMidnight + 86400.0 * random_.below(simulatedDays) + std::floor(3600 * clock);
    }

    void buyAt(Payment& payment, std::size_t merchant, double lavishness) {
        payment.merchant = merchant;
        payment.amount = around(
            lavishness * merchants[merchant].usualAmount * cards_[payment.card].spending, 0.7);
    }

    Payment ordinary() {
        Payment payment{.time = timeNear(14.5, 4.2), .card = random_.below(cards_.size())};
        buyAt(payment,
              static_cast<std::size_t>(std::pow(random_.uniform(), 1.9) * merchants.size()), 1.0);
        payment.online = chance(merchants[payment.merchant].onlineShare);
        payment.distance = around(cards_[payment.card].radius, 0.9);
        payment.minutesSinceLast = around(600, 1.2);
        payment.paymentsLastDay = static_cast<int>(around(1.6, 0.6));
        payment.merchantRisk = score(payment.online ? -1.2 : -1.8, 0.8);
        payment.deviceTrust = score(1.6, 0.9);
        return payment;
    }

    /// Holidays, new phones and shopping sprees, each of which shares one sign with fraud.
    void addInnocentOddity(Payment& payment) {
        if (chance(0.03)) {
            payment.distance = around(500, 0.9);
        }
        if (chance(0.025)) {
            payment.deviceTrust = score(-1, 0.9);
        }
        if (chance(0.03)) {
            payment.minutesSinceLast = around(12, 1);
            payment.paymentsLastDay = static_cast<int>(around(4.5, 0.4));
        }
    }

    void takeOverAccount(Payment& payment) {
        buyAt(payment, merchants.size() - 1 - random_.below(3), 3.5);
        payment.time = timeNear(2, 4);
        payment.online = true;
        payment.deviceTrust = score(-1.6, 0.8);
        payment.merchantRisk = score(0, 0.8);
        payment.minutesSinceLast = around(120, 1.4);
    }

    void testCard(Payment& payment) {
        buyAt(payment, chance(0.6) ? 5 : 3, 0.2);
        payment.online = true;
        payment.minutesSinceLast = around(3, 1);
        payment.paymentsLastDay = static_cast<int>(around(7, 0.4));
        payment.deviceTrust = score(0, 1);
        payment.merchantRisk = score(-0.2, 0.8);
    }

    void cloneCard(Payment& payment) {
        buyAt(payment, chance(0.5) ? 2 : 7, 3);
        payment.time = timeNear(22, 4);
        payment.online = false;
        payment.distance = around(700, 0.7);
        payment.minutesSinceLast = around(25, 1);
        payment.paymentsLastDay = static_cast<int>(around(3.5, 0.5));
        payment.merchantRisk = score(-0.5, 0.8);
    }

    Random random_;
    std::vector<Card> cards_;
};

} // namespace

std::string simulatedCsv(const Simulation& simulation) {
    Simulator simulator(simulation);
    const auto frauds = static_cast<std::size_t>(std::ceil(fraudShare * simulation.rows));
    std::vector<Payment> payments;
    payments.reserve(simulation.rows);
    for (std::size_t row = 0; row < simulation.rows; ++row) {
        payments.push_back(simulator.next(row < frauds));
    }
    std::ranges::sort(payments, {},
                      [](const Payment& one) { return std::pair(one.time, one.amount); });

    std::string csv = "transaction_id,time,card,amount,merchant_type,channel,km_from_home,"
                      "minutes_since_last,payments_last_24h,merchant_risk,device_trust,"
                      "card_age_months,is_fraud\n";
    std::size_t serial = 100'000;
    for (const Payment& payment : payments) {
        fmt::format_to(std::back_inserter(csv),
                       "{},{},C{:05},{:.2f},{},{},{:.1f},{:.1f},{},{:.1f},{:.1f},{},{:d}\n",
                       ++serial, dateTimeText(payment.time), payment.card + 1, payment.amount,
                       merchants[payment.merchant].name, payment.online ? "online" : "in person",
                       payment.distance, payment.minutesSinceLast, payment.paymentsLastDay,
                       payment.merchantRisk, payment.deviceTrust,
                       simulator.card(payment.card).ageMonths, payment.fraud);
    }
    return csv;
}

Table simulatedTable(const Simulation& simulation) {
    return readTableText("Simulated transactions", simulatedCsv(simulation));
}

} // namespace fraudlens
