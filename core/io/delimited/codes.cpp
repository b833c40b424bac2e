#include "core/io/delimited/codes.h"

#include "core/table/distinct.h"
#include "core/table/name_words.h"

#include <algorithm>
#include <cmath>

namespace fraudlens::reading {
namespace {

bool isCodeName(const NameWords& name, double least) {
    constexpr double leastBankNumber = 1e5;
    if (name.has(hint::quantity) || (name.has(hint::of) && name.has(hint::numbering))) {
        return false;
    }
    const bool longNumbers = least >= leastBankNumber;
    const bool owner = name.has(Owner::Person, Owner::Account, Owner::Card, Owner::Counterparty,
                                Owner::Device, hint::codedPlace);
    const bool alone =
        owner && name.size() == 1 && (longNumbers || !name.is(hint::ownerOrQuantity));
    const bool numbered = (owner || name.has(hint::codedThing)) && name.size() == 2 &&
                          name.endsWith(hint::numbering, hint::key, hint::name);
    return alone || numbered ||
           name.endsWith(hint::id, hint::code, hint::postcode, hint::otherCode) ||
           name.has(hint::standardCode) || (name.has(hint::codeIfLong) && longNumbers);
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

bool holdsCodes(const std::string& name, const CellTally& tally) {
    return tally.codes > 0 && isCodeName(NameWords(name), 0);
}

} // namespace fraudlens::reading
