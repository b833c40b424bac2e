#include "core/base/number_array.h"

#include "core/base/random.h"

#include <bit>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

namespace fraudlens {
namespace {

/// Numbers different bit patterns in the order in which they are met.
class DictionaryBuilder {
public:
    /// Nothing once there are more than two bytes can tell apart.
    std::optional<std::uint16_t> codeOf(double value) {
        std::uint32_t& slot = slotOf(value);
        if (slot != 0) {
            return slot - 1;
        }
        if (values_.size() > std::numeric_limits<std::uint16_t>::max()) {
            return std::nullopt;
        }
        values_.push_back(value);
        slot = static_cast<std::uint32_t>(values_.size());
        if (4 * values_.size() > slots_.size()) {
            grow();
        }
        return values_.size() - 1;
    }

    [[nodiscard]] std::vector<double> finish() && { return std::move(values_); }

private:
    std::uint32_t& slotOf(double value) {
        const auto bits = std::bit_cast<std::uint64_t>(value);
        std::size_t place = (bits ^ (bits >> 32U)) * goldenStep >> (64 - slotBits_);
        while (slots_[place] != 0 &&
               std::bit_cast<std::uint64_t>(values_[slots_[place] - 1]) != bits) {
            place = (place + 1) & (slots_.size() - 1);
        }
        return slots_[place];
    }

    void grow() {
        slotBits_ += 2;
        slots_.assign(std::size_t{1} << slotBits_, 0);
        for (std::uint32_t code = 0; code < values_.size(); ++code) {
            slotOf(values_[code]) = code + 1;
        }
    }

    std::vector<double> values_;
    unsigned slotBits_ = 11;
    /// One more than a code; 0 is free.
    std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(std::size_t{1} << slotBits_);
};

template <class Cell>
std::vector<Cell> cellsOfRows(const Cell* cells, std::span<const Row> rows) {
    std::vector<Cell> taken(rows.size());
    std::ranges::transform(rows, taken.begin(), [cells](Row row) { return cells[row]; });
    return taken;
}

} // namespace

template <class Cell>
void NumberArray::hold(std::vector<Cell> cells) {
    const auto owner = std::make_shared<const std::vector<Cell>>(std::move(cells));
    cells_ = {owner, owner->data()};
    size_ = owner->size();
    width_ = sizeof(Cell);
    decoded_ = isPacked() ? std::make_shared<Decoded>() : nullptr;
}

NumberArray::NumberArray(std::vector<double> values) {
    hold(std::move(values));
}

NumberArray::NumberArray(std::vector<std::uint8_t> codes, std::vector<double> dictionary) {
    hold(std::move(codes));
    *this = withDictionary(std::move(dictionary));
}

NumberArray::NumberArray(std::vector<std::uint16_t> codes, std::vector<double> dictionary) {
    if (dictionary.size() <= std::numeric_limits<std::uint8_t>::max() + 1) {
        hold(std::vector<std::uint8_t>(codes.begin(), codes.end()));
    } else {
        hold(std::move(codes));
    }
    *this = withDictionary(std::move(dictionary));
}

NumberArray NumberArray::borrowing(std::span<const double> values) {
    NumberArray view;
    view.cells_ = {std::shared_ptr<void>(), values.data()};
    view.size_ = values.size();
    return view;
}

NumberArray NumberArray::packed(std::vector<double> values) {
    DictionaryBuilder builder;
    std::vector<std::uint16_t> codes;
    codes.reserve(values.size());
    for (const double value : values) {
        const std::optional<std::uint16_t> code = builder.codeOf(value);
        if (!code) {
            return values;
        }
        codes.push_back(*code);
    }
    std::vector<double> dictionary = std::move(builder).finish();
    if (2 * dictionary.size() >= values.size()) {
        return values;
    }
    return {std::move(codes), std::move(dictionary)};
}

NumberArray NumberArray::withDictionary(std::vector<double> dictionary) const {
    const auto owner = std::make_shared<const std::vector<double>>(std::move(dictionary));
    NumberArray changed = *this;
    changed.dictionary_ = *owner;
    changed.dictionaryOwner_ = owner;
    changed.decoded_ = std::make_shared<Decoded>();
    return changed;
}

NumberArray NumberArray::part(std::size_t first, std::size_t count) const {
    NumberArray some = *this;
    some.cells_ = {cells_, cellsAs<std::byte>() + first * width_};
    some.size_ = count;
    some.decoded_ = isPacked() ? std::make_shared<Decoded>() : nullptr;
    return some;
}

NumberArray NumberArray::take(std::span<const Row> rows) const {
    NumberArray taken = *this;
    if (!isPacked()) {
        taken.hold(cellsOfRows(cellsAs<double>(), rows));
    } else if (width_ == 1) {
        taken.hold(cellsOfRows(cellsAs<std::uint8_t>(), rows));
    } else {
        taken.hold(cellsOfRows(cellsAs<std::uint16_t>(), rows));
    }
    return taken;
}

std::size_t NumberArray::countNan() const {
    const auto isNan = [](double value) { return std::isnan(value); };
    if (isPacked() && dictionary_.size() < size_ && std::ranges::none_of(dictionary_, isNan)) {
        return 0;
    }
    return visit([&](const auto values) {
        std::size_t count = 0;
        for (std::size_t row = 0; row < size_; ++row) {
            count += isNan(values[row]) ? 1 : 0;
        }
        return count;
    });
}

std::span<const double> NumberArray::read(std::size_t first, std::size_t count,
                                          std::vector<double>& scratch) const {
    if (!isPacked()) {
        return doubles().subspan(first, count);
    }
    scratch.resize(count);
    visit([&](const auto values) {
        for (std::size_t place = 0; place < count; ++place) {
            scratch[place] = values[first + place];
        }
    });
    return scratch;
}

std::vector<double> NumberArray::toVector() const {
    std::vector<double> scratch;
    const std::span<const double> values = read(0, size_, scratch);
    return isPacked() ? std::move(scratch) : std::vector(values.begin(), values.end());
}

std::span<const double> NumberArray::decoded() const {
    std::call_once(decoded_->once, [this] { decoded_->values = toVector(); });
    return decoded_->values;
}

bool NumberArray::operator==(const NumberArray& other) const {
    return std::equal(begin(), end(), other.begin(), other.end());
}

} // namespace fraudlens
