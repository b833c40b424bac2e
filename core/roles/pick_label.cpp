#include "core/roles/classes.h"
#include "core/roles/picks.h"

#include <algorithm>

namespace fraudlens::guessing {
namespace {

constexpr std::size_t mostGuessedClasses = 20;

enum class LabelName { None, Possible, Likely, Certain };

LabelName rateLabelName(const NameWords& name) {
    if (name.is(hint::wholeLabel, hint::fraud, hint::fraudulent, hint::isFraud, hint::churn)) {
        return LabelName::Certain;
    }
    if (name.has(hint::aboutLabels, hint::prediction)) {
        return LabelName::None;
    }
    if (name.has(hint::likelyLabel, hint::fraud, hint::fraudulent, hint::foreignFraud,
                 hint::chargeback, hint::churn, hint::anomaly)) {
        return LabelName::Likely;
    }
    return name.has(hint::possibleLabel, hint::loanDefault, hint::leaving) ? LabelName::Possible
                                                                           : LabelName::None;
}

struct LabelCase {
    double score = 0;
    std::string reason;
    bool commonFlag = false; ///< All that speaks for it is that it holds yes and no.
};

/// Names outweigh content, and content outweighs place.
LabelCase weighAsLabel(const ColumnProfile& profile, std::span<const LabelClass> classes, bool last,
                       bool holdsPositive) {
    const LabelName name = rateLabelName(profile.name);
    const bool two = classes.size() == 2;
    const bool flag = affirmativeOf(classes) != nullptr;
    const bool discrete = profile.whole || profile.column->isCoded();
    const double rarity =
        two ? 1 - 2 * static_cast<double>(classes[1].count) / static_cast<double>(profile.filled)
            : 0;
    const double extras = (last ? 12 : 0) + 10 * rarity + (holdsPositive ? 15 : 0);
    if (name >= LabelName::Likely && discrete &&
        (classes.size() <= 2 || name == LabelName::Certain || profile.column->isCoded())) {
        // `class` and `y` also name ordinary features, which seldom hold just yes and no.
        const double base = flag ? 175 : two ? 130 : classes.size() > 2 ? 30 : 100;
        const double certain =
            name == LabelName::Certain ? (profile.name.has(hint::fraud) ? 30 : 25) : 0;
        return {base + certain + extras - static_cast<double>(profile.name.size()),
                two ? "Its name says so, and it has two values." : "Its name says so."};
    }
    if (!discrete || classes.size() < 2 || profile.name.has(hint::sex)) {
        return {};
    }
    if (two && name == LabelName::Possible) {
        return {70 + extras, "It has two values, and its name suggests an outcome."};
    }
    if (two && findClass(classes, "fraud") != nullptr) {
        return {170 + extras, "One of its two values is \"fraud\"."};
    }
    if (last && two) {
        return {(profile.column->unnamed || flag ? 40 : 15) + extras,
                "It is the last column and has two values."};
    }
    if (last && (profile.column->unnamed || holdsPositive) &&
        3 * classes.size() <= profile.filled) {
        return {(flag || classes.size() <= 10 ? 30 : 10) + extras,
                "It is the last column and has few values."};
    }
    if (flag) {
        const bool rare = 8 * affirmativeOf(classes)->count <= profile.filled;
        return {20 + extras, "It holds only yes and no, or 0 and 1.", !rare && !holdsPositive};
    }
    if (holdsPositive) {
        // A word is in few columns by chance; a number is in many.
        return {(profile.column->isCoded() ? 60
                 : two                     ? 20
                                           : 1) +
                    extras,
                "It holds the value that you named."};
    }
    return {two && rarity > 0.6 ? 10 * rarity : 0, "It has two values, and one of them is rare."};
}

} // namespace

bool isLabelName(const NameWords& name) {
    return rateLabelName(name) >= LabelName::Likely;
}

std::optional<Pick> pickLabel(const Candidates& from, const std::optional<std::string>& stated) {
    const std::size_t most = stated ? ColumnProfile::many : mostGuessedClasses;
    std::vector<LabelCase> cases(from.profiles.size());
    // A scored file has the label that it had before.
    std::size_t ownColumns = from.profiles.size();
    while (ownColumns > 0 && isScoringOutput(from.profiles, ownColumns - 1)) {
        --ownColumns;
    }
    for (const std::size_t column : from.columns) {
        const ColumnProfile& profile = from.profiles[column];
        if (profile.distinct > most || profile.is(ColumnKind::DateTime) ||
            isScoringOutput(from.profiles, column) || profile.name.has(hint::prediction)) {
            continue;
        }
        auto classes = classesOf(*profile.column, most, from.stop);
        // Many an attribute is yes, no or unknown, so the values must speak of fraud, or the name
        // of a label.
        if (findClass(*classes, "fraud") != nullptr || isLabelName(profile.name)) {
            takeUninspected(*classes, std::nullopt);
        }
        cases[column] = weighAsLabel(profile, *classes, column + 1 == ownColumns,
                                     stated && findClass(*classes, *stated) != nullptr);
    }
    // Several common flags are the attributes of a table with no label.
    const bool manyFlags = std::ranges::count_if(cases, &LabelCase::commonFlag) > 1;
    const auto best = bestColumn(from.columns, [&](std::size_t column) {
        return manyFlags && cases[column].commonFlag ? 0 : cases[column].score;
    });
    if (!best) {
        return std::nullopt;
    }
    constexpr double close = 15;
    const ColumnProfile& picked = from.profiles[*best];
    const bool rival = std::ranges::count_if(cases, [&](const LabelCase& one) {
                           return one.score > cases[*best].score - close;
                       }) > 1;
    const bool byCustom = picked.column->unnamed && *best + 1 == ownColumns;
    return Pick{*best, cases[*best].reason, !byCustom && (rival || !isLabelName(picked.name))};
}

} // namespace fraudlens::guessing
