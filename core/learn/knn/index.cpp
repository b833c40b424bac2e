#include "core/learn/knn/index.h"

#include <algorithm>

namespace fraudlens::knn {

Index::Index(const Space& space, const ClassRows& rows, const std::stop_token& stop,
             std::size_t treeRows)
    : rowCount_(rows[0].size() + rows[1].size()) {
    trees_.emplace_back(space, rows[1], stop);

    const std::span<const Row> negatives = rows[0];
    const bool rare = rows[1].size() < rowCount_ / 20;
    const std::size_t parts = rare ? (negatives.size() + treeRows - 1) / treeRows : 1;
    // Runs of rows go round the trees, so that each is a fair sample even of a sorted file.
    const std::size_t run = treeRows / 128 + 1;
    for (std::size_t part = 0; part < parts; ++part) {
        std::vector<Row> dealt;
        for (std::size_t first = part * run; first < negatives.size(); first += parts * run) {
            const auto some = negatives.subspan(first, std::min(run, negatives.size() - first));
            dealt.insert(dealt.end(), some.begin(), some.end());
        }
        trees_.emplace_back(space, std::move(dealt), stop);
    }
}

ClassRows Index::rows() const {
    ClassRows rows;
    for (const PointTree& tree : trees_) {
        auto& members = rows[&tree == &positives() ? 1 : 0];
        members.insert(members.end(), tree.rows().begin(), tree.rows().end());
    }
    for (auto& members : rows) {
        std::ranges::sort(members);
    }
    return rows;
}

} // namespace fraudlens::knn
