#include "core/io/delimited/codes.h"

#include "core/table/distinct.h"
#include "core/table/words.h"

#include <algorithm>
#include <cmath>

namespace fraudlens::reading {
namespace {

bool isCodeName(const NameWords& name, double least) {
    constexpr std::string_view owners =
        "merchant terminal store shop device branch card cc account acct customer cust "
        "client user bank issuer acquirer vendor supplier provider agent product";
    constexpr double leastBankNumber = 1e5;
    if (name.has("time date day days month year amount score count total fold age is has n") ||
        (name.has("of") && name.has("no num number"))) {
        return false;
    }
    const bool numbered =
        name.size() == 2 && name.has(owners) && name.endsWith("no nr num number key name ref");
    return name.endsWith("id code zip zipcode postcode plz") || name.has("mcc naics sic iin") ||
           (name.has("bin") && least >= leastBankNumber) || numbered ||
           name.is("merchant terminal store shop device branch card account customer client user "
                   "pan vendor "
                   "mid tid karte händler kunde customerid userid merchantid terminalid deviceid "
                   "cardid accountid");
}

} // namespace

void readCodesAsCategory(Column& column, const std::stop_token& stop) {
    const std::size_t filled =
        std::max(column.numbers.size(), column.codes.size()) - column.missing;
    const std::size_t most = filled - filled / 10;
    const NameWords name(column.name);
    if (column.kind == ColumnKind::Text && isCodeName(name, 0) && column.levels.size() < most) {
        column.kind = ColumnKind::Category;
    }
    if (column.kind != ColumnKind::Number ||
        !isCodeName(name, std::numeric_limits<double>::max())) {
        return;
    }
    double least = std::numeric_limits<double>::max();
    for (const double value : column.numbers) {
        if (value > std::floor(value)) {
            return;
        }
        least = value < least && value > 0 ? value : least;
    }
    std::vector<std::uint32_t> codes;
    const std::vector<DistinctValue> values = distinctValues(column, most, stop, &codes);
    // Two values are a flag, which is the same either way.
    if (!isCodeName(name, least) || values.size() <= 2 || values.size() >= most) {
        return;
    }
    for (const DistinctValue& value : values) {
        column.levels.push_back(column.text(value.firstRow));
    }
    column.kind = ColumnKind::Category;
    column.numericCodes = true;
    column.codes = std::move(codes);
    column.numbers = {};
}

} // namespace fraudlens::reading
