#pragma once

#include "core/learn/trees/kernels.h"

#include <deque>

namespace fraudlens::trees {

/// CART's exact split search. It finds a node's best cut without sorting its rows. It counts them
/// into buckets, tries the cuts between buckets, and looks inside only those buckets that could
/// hold a better one.
class CutSearch {
public:
    struct Cut {
        double gain = noGain;
        std::size_t turn = 0; ///< The feature's place in the node's order.
        Counts left;
        Position end = 0; ///< The ranks below this go left.
    };

    void start(const Gini& gini) {
        gini_ = gini;
        best_ = {};
    }

    [[nodiscard]] bool found() const { return best_.gain != noGain; }
    [[nodiscard]] const Cut& best() const { return best_; }

    /// Equal gains go to the earlier feature, then to the lower cut.
    void offer(const Cut& cut) {
        if (cut.gain > best_.gain ||
            (cut.gain == best_.gain &&
             std::pair(cut.turn, cut.left.total()) < std::pair(best_.turn, best_.left.total()))) {
            best_ = cut;
        }
    }

    /// Whether a bucket with this bound needs a look. The margin is far wider than any rounding.
    [[nodiscard]] bool couldWin(double bound) const {
        return bound >= std::max(0.0, best_.gain * (1 - 1e-9));
    }

    /// Offers the best cut among rows that are neighbours in the node's order, with `before` to
    /// their left. The cuts on either side of them must have been offered.
    void search(std::size_t turn, const RankedRows& rows, Counts before, std::size_t level = 0);

private:
    struct Level {
        BucketScan scan;
        std::vector<Position> ranks;
        std::vector<Tally> tallies;
    };

    static constexpr std::size_t fewRows = 64;

    void searchFew(std::size_t turn, const RankedRows& rows, Counts before);

    const Kernels& kernels_ = kernels();
    Gini gini_{};
    Cut best_;
    std::deque<Level> levels_;
};

} // namespace fraudlens::trees
