#pragma once

#include "core/base/format.h"
#include "core/base/random.h"
#include "core/workflow/uses.h"
#include "tests/support/books.h"
#include "tests/support/files.h"
#include "tests/support/logs.h"

#include <fmt/format.h>

#include <cmath>

namespace fraudlens::test {

/// A simulated shop's payments and chargebacks. Thieves spend much on a card for some days, and
/// each fraud is reported two to five days later.
class DeskDays {
public:
    static constexpr int trainingDays = 70;

    DeskDays(const TempFolder& folder, std::uint64_t seed, int days, int perDay,
             std::uint64_t spellDays = 2)
        : folder_(folder) {
        constexpr std::uint64_t cards = 150;
        Random random(seed);
        for (int row = 0; row < days * perDay; ++row) {
            const int day = row / perDay;
            const std::uint64_t card = random.below(cards);
            const bool fraud = deriveSeed(seed + card, (day + card) / spellDays) % 25 == 0;
            const double time = (firstLogDay + day) * secondsPerDay +
                                std::floor(row % perDay * secondsPerDay / perDay);
            const double amount = std::exp(3 + static_cast<double>(card % 5) / 2 +
                                           (fraud ? 1.1 : 0) + 0.4 * random.normal());
            const double lag = std::floor((2 + 3 * random.uniform()) * secondsPerDay);
            payments_.emplace_back(
                day, fmt::format("T{},{},C{},{:.2f}\n", row, dateTimeText(time), card, amount));
            if (fraud) {
                chargebacks_.emplace_back(static_cast<int>((time + lag) / secondsPerDay) -
                                              firstLogDay,
                                          fmt::format("T{},{}\n", row, dateTimeText(time + lag)));
            }
        }
    }

    /// Of the days from `first` and before `end`, counted from the end of training.
    [[nodiscard]] std::filesystem::path payments(int first, int end) const {
        return write("payments", "transaction_id,time,card,amount\n", payments_, first, end);
    }
    [[nodiscard]] std::filesystem::path chargebacks(int first, int end) const {
        return write("chargebacks", "transaction_id,chargeback_date\n", chargebacks_, first, end);
    }

    [[nodiscard]] TrainedModel train(const std::string& entry, const std::string& goal) const {
        return train(entry, Aim{parseGoal(goal)});
    }

    [[nodiscard]] TrainedModel train(const std::string& entry, const Aim& aim) const {
        const DataChoices source{.path = payments(-trainingDays, 0),
                                 .lists = {{chargebacks(-trainingDays, 0)}}};
        return trainModel(assignRoles(readSource(source), source), {.aim = aim}, parseEntry(entry),
                          nullptr);
    }

private:
    using Lines = std::vector<std::pair<int, std::string>>;

    [[nodiscard]] std::filesystem::path write(std::string_view kind, std::string text,
                                              const Lines& lines, int first, int end) const {
        for (const auto& [day, line] : lines) {
            text += day >= trainingDays + first && day < trainingDays + end ? line : "";
        }
        return folder_.write(fmt::format("{} {} to {}.csv", kind, first, end), text);
    }

    const TempFolder& folder_;
    Lines payments_;
    Lines chargebacks_;
};

} // namespace fraudlens::test
