#include "core/features/wording.h"

#include "core/roles/classes.h"
#include "core/table/presets.h"

namespace fraudlens {

Wording wordingFor(const Table& table, const Roles& roles) {
    Wording wording;
    if (roles.group) {
        const NameWords name(table.columns[*roles.group].name);
        for (const auto& [words, plural] : {std::pair{"card cc pan cardid cardnumber", "cards"},
                                            {"account acct accountid", "accounts"},
                                            {"customer cust client customerid", "customers"},
                                            {"user userid", "users"},
                                            {"patient", "patients"}}) {
            wording.groups = name.has(words) ? plural : wording.groups;
        }
    }
    if (!roles.positive) {
        return wording;
    }
    const NameWords label(table.columns[*roles.label].name);
    const std::string positive = guessing::classKey(*roles.positive);
    const bool saysYes = isOneOf(positive, "1 y t");
    const auto about = [&](std::string_view words) {
        return isOneOf(positive, words) ||
               (saysYes && label.has(words) && !label.has("not non no"));
    };
    if (about("fraud fraudulent isfraud chargeback cbk") || (saysYes && presetLabelsFraud(table))) {
        return {"fraud", "frauds", "legitimate", wording.groups};
    }
    if (about("churn churned exited attrition")) {
        return {"churner", "churners", "retained", wording.groups};
    }
    if (about("default defaulted")) {
        return {"default", "defaults", "repaid", wording.groups};
    }
    if (about("anomaly outlier")) {
        return {"anomaly", "anomalies", "normal", wording.groups};
    }
    return wording;
}

} // namespace fraudlens
