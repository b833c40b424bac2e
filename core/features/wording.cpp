#include "core/features/wording.h"

#include "core/roles/classes.h"
#include "core/table/name_words.h"
#include "core/table/presets.h"

namespace fraudlens {

Wording wordingFor(const Table& table, const Roles& roles) {
    Wording wording;
    if (roles.group) {
        if (const OwnerKind* kind = NameWords(table.columns[*roles.group].name).owner(hint::code)) {
            wording.groups = kind->groups;
        }
    }
    if (!roles.positive) {
        return wording;
    }
    const NameWords label(table.columns[*roles.label].name);
    const std::string positive = guessing::classKey(*roles.positive);
    const bool saysYes = hintsAt(positive, hint::yes);
    const auto about = [&](auto... hints) {
        return hintsAtAny(positive, hints...) ||
               (saysYes && label.has(hints...) && !label.has(hint::negation));
    };
    if (about(hint::fraud, hint::fraudulent, hint::isFraud, hint::chargeback) ||
        (saysYes && presetLabelsFraud(table))) {
        return {"fraud", "frauds", "legitimate", wording.groups};
    }
    if (about(hint::churn, hint::leaving)) {
        return {"churner", "churners", "retained", wording.groups};
    }
    if (about(hint::loanDefault)) {
        return {"default", "defaults", "repaid", wording.groups};
    }
    if (about(hint::anomaly)) {
        return {"anomaly", "anomalies", "normal", wording.groups};
    }
    return wording;
}

} // namespace fraudlens
