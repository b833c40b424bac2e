#include "core/roles/zones.h"

#include "core/table/cell_values.h"
#include "core/table/words.h"

#include <unicode/timezone.h>

#include <algorithm>
#include <array>
#include <memory>

namespace fraudlens {

std::span<const ZoneAbbreviation> zoneAbbreviations() {
    static constexpr auto all = std::to_array<ZoneAbbreviation>(
        {{"utc", 0},    {"gmt", 0},     {"z", 0},       {"wet", 0},    {"west", 60},  {"bst", 60},
         {"cet", 60},   {"cest", 120},  {"mez", 60},    {"mesz", 120}, {"eet", 120},  {"eest", 180},
         {"sast", 120}, {"msk", 180},   {"ist", 330},   {"sgt", 480},  {"hkt", 480},  {"awst", 480},
         {"jst", 540},  {"kst", 540},   {"acst", 570},  {"acdt", 630}, {"aest", 600}, {"aedt", 660},
         {"nzst", 720}, {"nzdt", 780},  {"brt", -180},  {"ast", -240}, {"adt", -180}, {"est", -300},
         {"edt", -240}, {"cst", -360},  {"cdt", -300},  {"mst", -420}, {"mdt", -360}, {"pst", -480},
         {"pdt", -420}, {"akst", -540}, {"akdt", -480}, {"hst", -600}});
    return all;
}

std::optional<int> fixedZone(std::string_view cell) {
    const auto known =
        std::ranges::find(zoneAbbreviations(), lowerCase(cell), &ZoneAbbreviation::name);
    if (known != zoneAbbreviations().end()) {
        return known->minutes;
    }
    const reading::Readings moment =
        reading::readDateTime("2000-01-01 00:00:00 " + std::string(cell));
    const bool hasSign = cell.find_first_of("+-") != std::string_view::npos;
    return hasSign && moment.any() && moment.zoned ? std::optional<int>(moment.mark) : std::nullopt;
}

std::optional<int> zoneOfPlace(const std::string& cell, double localTime) {
    if (cell.find('/') == std::string::npos) {
        return std::nullopt;
    }
    const std::unique_ptr<icu::TimeZone> zone(
        icu::TimeZone::createTimeZone(icu::UnicodeString::fromUTF8(cell)));
    std::int32_t standard = 0;
    std::int32_t summer = 0;
    UErrorCode status = U_ZERO_ERROR;
    zone->getOffset(1000 * localTime, 1, standard, summer, status);
    if (U_FAILURE(status) != 0 || *zone == icu::TimeZone::getUnknown()) {
        return std::nullopt;
    }
    return (standard + summer) / 60'000;
}

} // namespace fraudlens
