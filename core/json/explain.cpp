#include "core/json/commands.h"
#include "core/json/parts.h"

namespace fraudlens {

std::string importanceJson(const Importance& importance, const std::optional<Learned>& learned) {
    Json json;
    for (const auto& [column, drop, shown] : importance) {
        json["importance"].push_back({{"feature", column}, {"mean", drop.mean}, {"std", drop.std}});
    }
    if (learned && !learned->table.empty()) {
        json["learned"] = learned->table;
    }
    if (learned) {
        for (const NewColumn& column : learned->found) {
            json["found"].push_back({{"feature", column.name}, {"formula", column.formula}});
        }
    }
    if (learned && learned->reasons) {
        for (const ColumnWeight& column : learned->reasons->columns) {
            json["reason_summary"].push_back({{"feature", column.column},
                                              {"positives", column.weight[1]},
                                              {"negatives", column.weight[0]},
                                              {"trend", column.trend}});
        }
    }
    return jsonText(json);
}

std::string explanationJson(const RowExplanation& explanation, const Wording& words) {
    Json json{{"score", explanation.score}, {"sentence", reasonSentence(explanation, words)}};
    for (const Neighbour& neighbour : explanation.neighbours) {
        json["neighbours"].push_back({{"row", neighbour.row},
                                      {"label", neighbour.positive ? 1 : 0},
                                      {"distance", neighbour.distance},
                                      {"share", neighbour.share},
                                      {"made_by_smote", neighbour.made}});
    }
    if (!explanation.neighbours.empty()) {
        return jsonText(json);
    }
    if (explanation.scale != ReasonScale::NoSum) {
        json["scale"] = explanation.scale == ReasonScale::Score ? "score" : "log-odds";
        json["base"] = explanation.base;
        json["total"] = explanation.total;
    }
    json["reasons"] = Json::array();
    for (const Reason& reason : explanation.reasons) {
        json["reasons"].push_back(
            {{"feature", reason.column},
             {"words", reason.words},
             {"value", reason.number ? Json(*reason.number) : Json(reason.value)},
             {"contribution", reason.contribution}});
    }
    return jsonText(json);
}

std::string unusualJson(const RowList& ranked, std::span<const std::string> reasons) {
    Json json;
    for (std::size_t place = 0; place < reasons.size(); ++place) {
        json["rows"].push_back({{"row", ranked.table->lineOf(ranked.rows[place])},
                                {"score", ranked.scores[place]},
                                {"why", reasons[place]}});
    }
    return jsonText(json);
}

} // namespace fraudlens
