#include "core/explore/entity_view.h"

#include "core/base/error.h"
#include "core/explore/conditions.h"
#include "core/table/distinct.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace fraudlens {
namespace {

/// Every entity's rows and totals, by its code.
class EntityGraph {
public:
    struct Node {
        std::size_t kind = 0; ///< A place among the entity columns.
        std::uint32_t code = 0;

        auto operator<=>(const Node&) const = default;
    };

    EntityGraph(const GroupKeys& keys, const RowClasses& classes, const std::stop_token& stop)
        : data_(keys.data()), classes_(classes), keys_(keys.entities(stop)),
          groupings_(keys.entityRows(stop)) {}

    [[nodiscard]] const GroupKey& keyOf(Node node) const { return *keys_[node.kind]; }
    [[nodiscard]] std::span<const Row> rowsOf(Node node) const {
        return groupings_[node.kind][node.code];
    }

    [[nodiscard]] Node find(const EntityName& entity) const {
        for (Node node; node.kind < keys_.size(); ++node.kind) {
            if (keyOf(node).named.name != entity.column) {
                continue;
            }
            for (node.code = 0; node.code + 1 < keyOf(node).codeCount; ++node.code) {
                if (keyOf(node).text(rowsOf(node).front()) == entity.value) {
                    return node;
                }
            }
        }
        throw InputError(
            fmt::format("No row of {} has {} {}.", data_.table->name, entity.column, entity.value));
    }

    [[nodiscard]] std::vector<Node> neighboursOf(Node node) const {
        std::vector<Node> found;
        for (std::size_t kind = 0; kind < keys_.size(); ++kind) {
            if (kind == node.kind) {
                continue;
            }
            std::vector<bool> met(keys_[kind]->codeCount);
            for (const Row row : rowsOf(node)) {
                if (const std::uint32_t code = keys_[kind]->codes[row];
                    !keys_[kind]->isMissing(row) && !met[code]) {
                    met[code] = true;
                    found.push_back({kind, code});
                }
            }
        }
        return found;
    }

    /// The gravest few, with each kind among them, and then one for the rest.
    [[nodiscard]] std::vector<std::pair<Node, EntityLink>> linksTo(std::span<const Node> nodes,
                                                                   std::size_t most) const {
        struct Ranked {
            Node node;
            RowTotals totals;
            std::size_t placeInKind = 0;
        };
        std::vector<Ranked> ranked(nodes.size());
        std::ranges::transform(nodes, ranked.begin(), [&](Node node) {
            return Ranked{node, totalsOf(rowsOf(node), data_, classes_)};
        });
        std::ranges::stable_sort(ranked, std::greater(), [](const Ranked& one) {
            return std::pair(one.totals.positives, one.totals.rows);
        });
        std::vector<std::size_t> taken(keys_.size());
        for (Ranked& one : ranked) {
            one.placeInKind = taken[one.node.kind]++;
        }
        std::ranges::stable_sort(ranked, {}, &Ranked::placeInKind);
        const std::size_t shown = ranked.size() > most + 1 ? most : ranked.size();
        ranked.resize(shown);
        std::ranges::stable_sort(ranked, {}, [](const Ranked& one) { return one.node.kind; });

        std::vector<std::pair<Node, EntityLink>> links;
        links.reserve(shown + 1);
        for (const Ranked& one : ranked) {
            const GroupKey& key = keyOf(one.node);
            links.emplace_back(
                one.node,
                EntityLink{{key.named.name, key.text(rowsOf(one.node).front())}, one.totals});
        }
        if (shown < nodes.size()) {
            links.emplace_back(Node(), EntityLink{.others = nodes.size() - shown});
        }
        return links;
    }

private:
    const Dataset& data_;
    const RowClasses& classes_;
    const std::vector<std::shared_ptr<const GroupKey>>& keys_;
    const std::vector<Grouping>& groupings_;
};

} // namespace

EntityView viewOf(const GroupKeys& keys, const RowClasses& classes, const EntityName& entity,
                  const std::stop_token& stop) {
    constexpr std::size_t mostNear = 6;
    constexpr std::size_t mostFurther = 2;
    const Dataset& data = keys.data();
    const EntityGraph graph(keys, classes, stop);
    const EntityGraph::Node own = graph.find(entity);
    const std::span<const Row> rows = graph.rowsOf(own);
    const GroupKey& key = graph.keyOf(own);
    EntityView view{.entity = entity,

                    .condition = cellsCondition(key.named.term, *key.column, rows.first(1)),
                    .rows = data.times.empty() ? std::vector<Row>() : rowsByTime(rows, data.times),
                    .totals = totalsOf(rows, data, classes)};

    const std::vector<EntityGraph::Node> near = graph.neighboursOf(own);
    for (const EntityGraph::Node& node : near) {
        const std::string& column = graph.keyOf(node).named.name;
        if (view.distinct.empty() || view.distinct.back().first != column) {
            view.distinct.emplace_back(column, 0);
        }
        ++view.distinct.back().second;
    }
    std::set<EntityGraph::Node> met(near.begin(), near.end());
    met.insert(own);
    for (auto& [node, link] : graph.linksTo(near, mostNear)) {
        throwIfStopped(stop);
        if (link.others == 0) {
            std::vector<EntityGraph::Node> further = graph.neighboursOf(node);
            std::erase_if(further, [&](EntityGraph::Node one) { return met.contains(one); });
            for (auto& [beyond, next] : graph.linksTo(further, mostFurther)) {
                link.further.push_back(std::move(next));
            }
        }
        view.links.push_back(std::move(link));
    }
    return view;
}

} // namespace fraudlens
