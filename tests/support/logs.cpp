#include "tests/support/logs.h"

#include "core/base/random.h"
#include "core/table/table.h"

#include <fmt/format.h>

namespace fraudlens::test {

std::string simulatedLog(const LogShape& shape) {
    Random random(shape.seed);
    std::string csv = shape.header ? "time,card,shop,signal,amount,fraud\n" : "";
    for (int row = 0; row < shape.days * shape.perDay; ++row) {
        const double day = (row + random.uniform()) / shape.perDay;
        const bool fraud = random.uniform() < shape.fraudShare;
        const std::uint64_t card = random.below(shape.cards);
        const std::uint64_t shop = random.below(shape.shops);
        const double signal = random.normal() + (fraud ? shape.strength : 0);
        csv += fmt::format("{},c{},s{},{:.4f},{:.2f},{:d}\n",
                           dateTimeText(86400 * (firstLogDay + shape.firstDay + day)), card, shop,
                           signal, 100 * random.uniform(),
                           fraud && day < shape.days - shape.unripeDays);
    }
    return csv;
}

} // namespace fraudlens::test
