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
constexpr std::uint64_t simulatedDays = 84;
constexpr double fraudShare = 0.01;

struct ShopKind {
    std::string_view name;
    double usualAmount;
    double onlineShare;
};

constexpr auto shopKinds = std::to_array<ShopKind>({{"groceries", 34, 0.08},
                                                    {"restaurants", 24, 0.15},
                                                    {"fuel", 45, 0.01},
                                                    {"transport", 14, 0.45},
                                                    {"clothing", 55, 0.4},
                                                    {"subscriptions", 16, 1},
                                                    {"travel", 90, 0.75},
                                                    {"electronics", 80, 0.6}});

struct Card {
    double spending = 1; ///< Against the average card.
    std::array<std::size_t, 6> haunts{};
    double newPhoneAt = 0;
};

struct Payment {
    double time = 0;
    std::size_t card = 0;
    std::size_t merchant = 0;
    std::size_t device = 0; ///< 0 in person.
    double amount = 0;
    bool fraud = false;
};

/// No single row gives a fraud away. Each scheme shows only against what came before.
class Simulator {
public:
    explicit Simulator(const Simulation& simulation)
        : random_(simulation.seed), rows_(simulation.rows), cards_(rows_ / 60 + 1),
          merchants_(rows_ / 150 + shopKinds.size()) {
        for (Card& card : cards_) {
            card.spending = around(1, 0.8);
            std::ranges::generate(card.haunts, [&] { return random_.below(merchants_); });
            card.newPhoneAt = firstMidnight + 4 * simulatedDays * secondsPerDay * random_.uniform();
        }
    }

    std::vector<Payment> run() && {
        const auto frauds = static_cast<std::size_t>(std::ceil(fraudShare * rows_));
        while (payments_.size() < frauds) {
            const double scheme = random_.uniform();
            scheme < 0.03   ? breachMerchant()
            : scheme < 0.38 ? useStolenCard()
            : scheme < 0.55 ? testCard()
                            : disputeOwnPayment();
        }
        payments_.resize(frauds);
        while (payments_.size() < rows_) {
            shop();
        }
        payments_.resize(rows_);
        std::ranges::stable_sort(payments_, {}, &Payment::time);
        return std::move(payments_);
    }

private:
    double around(double median, double spread) {
        return median * std::exp(spread * random_.normal());
    }
    bool chance(double share) { return random_.uniform() < share; }

    double timeWithin(std::uint64_t firstDay, std::uint64_t days) {
        const double hour = std::fmod(14.5 + 4.2 * random_.normal() + 240, 24);
        return firstMidnight + secondsPerDay * (firstDay + random_.below(days)) +
               std::floor(3600 * hour);
    }

    Payment paymentAt(double time, std::size_t card, std::size_t merchant, double lavishness = 1) {
        const ShopKind& kind = shopKinds[merchant % shopKinds.size()];
        const std::size_t phone = 2 * card + (time < cards_[card].newPhoneAt ? 1 : 2);
        const double lastSecond = firstMidnight + simulatedDays * secondsPerDay - 1;
        return {std::min(std::floor(time), lastSecond), card, merchant,
                chance(kind.onlineShare) ? phone : 0,
                around(lavishness * kind.usualAmount * cards_[card].spending, 0.45)};
    }

    Payment ordinary(double time, std::size_t card) {
        // Drawn one by one, as compilers differ in the order in which they evaluate arguments.
        const double lavishness = chance(0.02) ? 4 : 1;
        const auto& haunts = cards_[card].haunts;
        const std::size_t merchant =
            chance(0.8) ? haunts[random_.below(haunts.size())] : random_.below(merchants_);
        return paymentAt(time, card, merchant, lavishness);
    }

    void addFraud(Payment payment) {
        payment.fraud = true;
        payments_.push_back(payment);
    }

    /// Now and then several in an afternoon.
    void shop() {
        const std::size_t card = random_.below(cards_.size());
        double time = timeWithin(0, simulatedDays);
        for (std::size_t left = chance(0.04) ? 2 + random_.below(3) : 1; left > 0; --left) {
            payments_.push_back(ordinary(time, card));
            time += around(2400, 0.8);
        }
    }

    /// Online at strange shops, from a device that serves a thief for a week or so.
    void spree(double lavishness, double pause) {
        const std::size_t card = random_.below(cards_.size());
        double time = timeWithin(0, simulatedDays);
        const auto week = static_cast<std::size_t>((time - firstMidnight) / (7 * secondsPerDay));
        const std::size_t device =
            2 * cards_.size() + 1 + (chance(0.6) ? week : simulatedDays + payments_.size());
        for (std::size_t left = 2 + random_.below(4); left > 0; --left) {
            Payment payment = paymentAt(time, card, random_.below(merchants_), lavishness);
            payment.device = device;
            addFraud(payment);
            time += around(pause, 0.9);
        }
    }
    void useStolenCard() { spree(3.5, 3000); }
    void testCard() { spree(0.25, 240); }

    /// For three weeks, payments there are often fraud.
    void breachMerchant() {
        constexpr std::uint64_t days = 21;
        const std::size_t merchant = random_.below(merchants_);
        const std::uint64_t start = random_.below(simulatedDays - days + 1);
        for (int left = 24; left > 0; --left) {
            const double time = timeWithin(start, days);
            addFraud(paymentAt(time, random_.below(cards_.size()), merchant));
        }
    }

    /// It looks like any other payment.
    void disputeOwnPayment() {
        const double time = timeWithin(0, simulatedDays);
        addFraud(ordinary(time, random_.below(cards_.size())));
    }

    Random random_;
    std::size_t rows_;
    std::vector<Card> cards_;
    std::size_t merchants_;
    std::vector<Payment> payments_;
};

} // namespace

std::string simulatedCsv(const Simulation& simulation) {
    std::string csv = "transaction_id,time,card,merchant,category,channel,device,amount,is_fraud\n";
    std::size_t serial = 100'000;
    for (const Payment& payment : Simulator(simulation).run()) {
        // A device's name must not tell whose it is.
        const std::string device =
            payment.device == 0 ? "" : fmt::format("D{:08x}", mixBits(payment.device) >> 32U);
        fmt::format_to(std::back_inserter(csv), "{},{},C{:05},M{:04},{},{},{},{:.2f},{:d}\n",
                       ++serial, dateTimeText(payment.time), payment.card + 1, payment.merchant + 1,
                       shopKinds[payment.merchant % shopKinds.size()].name,
                       device.empty() ? "in person" : "online", device, payment.amount,
                       payment.fraud);
    }
    return csv;
}

Table simulatedTable(const Simulation& simulation) {
    return readTableText("Simulated transactions", simulatedCsv(simulation));
}

} // namespace fraudlens
