#include "core/thresholds/workload.h"

#include "core/base/random.h"

#include <bit>
#include <unordered_map>

namespace fraudlens {
namespace {

using GroupDay = std::pair<std::uint32_t, std::uint64_t>;

struct GroupDayHash {
    std::size_t operator()(const GroupDay& key) const { return deriveSeed(key.second, key.first); }
};

} // namespace

std::vector<Workload::Step> Workload::steps(std::span<const ScoredRow> ranked, double most) const {
    // A group's day weighs as a negative until a positive of it is alerted.
    std::unordered_map<GroupDay, bool, GroupDayHash> hasPositive;
    std::vector<Step> steps;
    std::array<double, 2> cases{};
    double caught = 0;
    for (std::size_t index = 0; index < ranked.size(); ++index) {
        const Row row = ranked[index].row;
        const bool positive = data_.labels[row] != 0;
        caught += positive ? 1 : 0;
        if (!countsGroups_) {
            ++cases[positive ? 1 : 0];
        } else {
            const auto day =
                std::bit_cast<std::uint64_t>(data_.timeline->dayStart(data_.times[row]));
            const auto [known, added] = hasPositive.try_emplace({data_.groups[row], day}, false);
            cases[0] += added ? 1 : 0;
            if (positive && !std::exchange(known->second, true)) {
                --cases[0];
                ++cases[1];
            }
        }
        if (index + 1 == ranked.size() || ranked[index + 1].score != ranked[index].score) {
            steps.push_back({cases[1] + negativeWeight_ * cases[0], caught});
            if (steps.back().used > most) {
                break;
            }
        }
    }
    return steps;
}

double Workload::caughtWithin(std::span<const Step> steps, double budget) {
    Step before;
    for (const Step& step : steps) {
        if (step.used > budget) {
            return std::lerp(before.caught, step.caught,
                             (budget - before.used) / (step.used - before.used));
        }
        before = step;
    }
    return before.caught;
}

} // namespace fraudlens
