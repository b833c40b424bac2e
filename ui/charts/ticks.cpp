#include "ui/charts/ticks.h"

#include "core/base/format.h"
#include "core/table/table.h"
#include "ui/common/text.h"

#include <QDateTime>
#include <QLocale>

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

double roundStep(double rough) {
    const double power = std::pow(10.0, std::floor(std::log10(rough)));
    const double leading = rough / power;
    return power * (leading <= 1.2 ? 1 : leading <= 2.6 ? 2 : leading <= 6 ? 5 : 10);
}

double dateStep(double rough) {
    for (const double hours : {1. / 60, 1. / 6, 1., 3., 6., 12., 24., 48., 168.}) {
        if (hours * 3600 >= rough) {
            return hours * 3600;
        }
    }
    return 14 * secondsPerDay;
}

/// The starts of every few months or years.
std::vector<Tick> monthTicks(const Axis& axis, double roughMonths) {
    const int step = roughMonths < 2   ? 1
                     : roughMonths < 4 ? 3
                     : roughMonths < 9
                         ? 6
                         : 12 * static_cast<int>(std::max(1.0, roundStep(roughMonths / 12)));
    std::vector<Tick> ticks;
    const int year = QDateTime::fromSecsSinceEpoch(std::llround(axis.min), Qt::UTC).date().year();
    for (QDate day(year - year % std::max(1, step / 12), 1, 1); day.isValid();
         day = day.addMonths(step)) {
        const auto time = static_cast<double>(day.startOfDay(Qt::UTC).toSecsSinceEpoch());
        if (time > axis.max) {
            break;
        }
        if (time >= axis.min) {
            ticks.push_back({time, QLocale::c().toString(day, step < 12 ? "MMM yyyy" : "yyyy")});
        }
    }
    return ticks;
}

QString tickLabel(double value, double step, Axis::Format format) {
    if (format == Axis::Format::Date) {
        return QLocale::c().toString(QDateTime::fromSecsSinceEpoch(std::llround(value), Qt::UTC),
                                     step < secondsPerDay ? "d MMM HH:mm" : "d MMM");
    }
    if (format == Axis::Format::Percent) {
        return qs(formatNumber(100 * value, 6) + "%");
    }
    if (format == Axis::Format::Whole && step < 1000 && std::abs(value) < 1e4) {
        return QString::number(value); // A year has no thousands mark.
    }
    for (const auto& [unit, letter] : {std::pair(1e9, "bn"), {1e6, "M"}, {1e3, "k"}}) {
        if (value != 0 && step >= unit && std::abs(value) < 1e4 * unit) {
            return qs(formatNumber(value / unit, 6) + letter);
        }
    }
    return qs(formatNumber(value, step >= 1 ? 4 : 12));
}

/// Zero and the powers of ten beyond the knee, every few if there are many.
std::vector<Tick> powerTicks(const Axis& axis, double wanted) {
    const double reach = std::max(-axis.scale.value(axis.min), axis.scale.value(axis.max));
    const int first = static_cast<int>(std::ceil(std::log10(axis.scale.knee * 1.5)));
    const int last = static_cast<int>(std::clamp(std::log10(reach), -308.0, 308.0));
    const int stride = static_cast<int>(
        std::max(1.0, std::ceil((last - first + 1) * (axis.min < 0 ? 2 : 1) / (1.5 * wanted))));
    std::vector<Tick> ticks{{0, "0"}};
    for (int exponent = last; exponent >= first; exponent -= stride) {
        const double power = std::pow(10.0, exponent);
        for (const double value : {-power, power}) {
            ticks.push_back({axis.scale.position(value), tickLabel(value, power, axis.format)});
        }
    }
    std::erase_if(ticks, [&](const Tick& tick) {
        return tick.position < axis.min || tick.position > axis.max;
    });
    std::ranges::sort(ticks, {}, &Tick::position);
    return ticks;
}

} // namespace

std::vector<Tick> makeTicks(const Axis& axis, double wanted) {
    if (!axis.names.empty() || axis.format == Axis::Format::Hidden) {
        return axis.names;
    }
    if (axis.aside) {
        Axis numbers = axis;
        numbers.min = axis.aside->end;
        numbers.aside.reset();
        std::vector<Tick> ticks = makeTicks(numbers, wanted);
        ticks.insert(ticks.begin(), axis.aside->tick);
        return ticks;
    }
    wanted = std::clamp(wanted, 2.0, 10.0);
    std::vector<Tick> ticks = axis.scale.isLog() ? powerTicks(axis, wanted) : std::vector<Tick>();
    if (ticks.size() > 1) {
        return ticks;
    }
    ticks.clear();
    const double low = axis.scale.value(axis.min);
    const double high = axis.scale.value(axis.max);
    const double rough = high / wanted - low / wanted;
    if (const double months = rough / (30 * secondsPerDay);
        axis.format == Axis::Format::Date && months > 0.8) {
        return monthTicks(axis, months);
    }
    const double step = axis.format == Axis::Format::Date    ? dateStep(rough)
                        : axis.format == Axis::Format::Whole ? std::max(1.0, roundStep(rough))
                                                             : roundStep(rough);
    for (int count = 0; count <= 2 * wanted + 2; ++count) {
        const double value = (std::ceil(low / step) + count) * step;
        if (value <= high + step * 1e-9) {
            ticks.push_back({axis.scale.position(value), tickLabel(value, step, axis.format)});
        }
    }
    return ticks;
}

} // namespace fraudlens
