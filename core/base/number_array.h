#pragma once

#include "core/base/row.h"

#include <algorithm>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

namespace fraudlens {

/// An immutable array of doubles, which its copies share. One with few different values may be
/// dictionary-encoded: it then holds a byte or two for each row, and gives the same bits.
class NumberArray {
public:
    NumberArray() = default;
    /// A move copies, which is cheap and leaves no array without its cells.
    NumberArray(const NumberArray&) = default;
    NumberArray& operator=(const NumberArray&) = default;
    ~NumberArray() = default;
    NumberArray(std::vector<double> values);
    NumberArray(std::initializer_list<double> values) : NumberArray(std::vector(values)) {}
    /// Each code is a place in the dictionary.
    NumberArray(std::vector<std::uint8_t> codes, std::vector<double> dictionary);
    NumberArray(std::vector<std::uint16_t> codes, std::vector<double> dictionary);

    /// The values must outlive it and its copies.
    [[nodiscard]] static NumberArray borrowing(std::span<const double> values);
    /// Dictionary-encoded, unless it has too many different values for that to save memory.
    [[nodiscard]] static NumberArray packed(std::vector<double> values);

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] double operator[](std::size_t row) const {
        if (!isPacked()) {
            return cellsAs<double>()[row];
        }
        return dictionary_[width_ == 1 ? cellsAs<std::uint8_t>()[row]
                                       : cellsAs<std::uint16_t>()[row]];
    }
    [[nodiscard]] double front() const { return (*this)[0]; }
    [[nodiscard]] double back() const { return (*this)[size_ - 1]; }

    class Iterator;
    using const_iterator = Iterator;
    using value_type = double;
    [[nodiscard]] Iterator begin() const;
    [[nodiscard]] Iterator end() const;

    /// Calls `work` with something that has `[]`, so that a loop does not ask at each row how the
    /// values are held.
    template <class Work>
    decltype(auto) visit(const Work& work) const {
        if (width_ == sizeof(double)) {
            return work(cellsAs<double>());
        }
        if (width_ == 1) {
            return work(Decoder<std::uint8_t>{cellsAs<std::uint8_t>(), dictionary_.data()});
        }
        return work(Decoder<std::uint16_t>{cellsAs<std::uint16_t>(), dictionary_.data()});
    }

    /// Writes `change(value)` for each of the rows. Where the dictionary is the shorter, it changes
    /// that instead.
    template <class Result, class Change>
    void gather(std::span<const Row> rows, Result* out, const Change& change) const {
        if (!isPacked() || 4 * dictionary_.size() > rows.size()) {
            visit([&](const auto values) {
                std::ranges::transform(rows, out, [=](Row row) { return change(values[row]); });
            });
            return;
        }
        std::vector<Result> changed(dictionary_.size());
        std::ranges::transform(dictionary_, changed.begin(), change);
        const auto lookUp = [&](const auto* codes) {
            std::ranges::transform(rows, out, [codes, results = changed.data()](Row row) {
                return results[codes[row]];
            });
        };
        if (width_ == 1) {
            lookUp(cellsAs<std::uint8_t>());
        } else {
            lookUp(cellsAs<std::uint16_t>());
        }
    }

    /// With `change(value)` for each value. An encoded array shares its codes with the result.
    template <class Change>
    [[nodiscard]] NumberArray mapped(const Change& change) const {
        const std::span<const double> from = isPacked() ? dictionary_ : doubles();
        std::vector<double> changed(from.size());
        std::ranges::transform(from, changed.begin(), change);
        return isPacked() ? withDictionary(std::move(changed)) : NumberArray(std::move(changed));
    }

    /// Some consecutive rows, which it shares.
    [[nodiscard]] NumberArray part(std::size_t first, std::size_t count) const;
    /// A copy of these rows, in this order.
    [[nodiscard]] NumberArray take(std::span<const Row> rows) const;
    /// Some consecutive rows as doubles, which are decoded into `scratch` if need be.
    [[nodiscard]] std::span<const double> read(std::size_t first, std::size_t count,
                                               std::vector<double>& scratch) const;
    [[nodiscard]] std::size_t countNan() const;
    [[nodiscard]] std::vector<double> toVector() const;

    /// As plain doubles, for as long as it or a copy lives. An encoded array decodes itself on the
    /// first call, and keeps the result.
    [[nodiscard]] std::span<const double> doubles() const {
        return isPacked() ? decoded() : std::span(cellsAs<double>(), size_);
    }

    [[nodiscard]] bool isPacked() const { return width_ != sizeof(double); }
    /// The doubles or the codes. With the dictionary, they are all that it holds.
    [[nodiscard]] std::span<const std::byte> bytes() const {
        return {cellsAs<std::byte>(), size_ * width_};
    }
    [[nodiscard]] std::span<const double> dictionary() const { return dictionary_; }
    [[nodiscard]] std::size_t cellWidth() const { return width_; }

    bool operator==(const NumberArray& other) const;

private:
    template <class Code>
    struct Decoder {
        const Code* codes;
        const double* dictionary;

        double operator[](std::size_t row) const { return dictionary[codes[row]]; }
    };
    struct Decoded {
        std::once_flag once;
        std::vector<double> values;
    };

    template <class Cell>
    [[nodiscard]] const Cell* cellsAs() const {
        return static_cast<const Cell*>(cells_.get());
    }
    template <class Cell>
    void hold(std::vector<Cell> cells);
    [[nodiscard]] NumberArray withDictionary(std::vector<double> dictionary) const;
    [[nodiscard]] std::span<const double> decoded() const;

    std::shared_ptr<const void> cells_;
    std::size_t size_ = 0;
    std::size_t width_ = sizeof(double); ///< Of a cell.
    std::span<const double> dictionary_;
    std::shared_ptr<const void> dictionaryOwner_;
    std::shared_ptr<Decoded> decoded_; ///< Null unless it is encoded.
};

class NumberArray::Iterator {
public:
    using iterator_category = std::random_access_iterator_tag;
    using value_type = double;
    using reference = double;
    using pointer = void;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    Iterator(const NumberArray* array, difference_type row) : array_(array), row_(row) {}

    double operator*() const { return (*array_)[static_cast<std::size_t>(row_)]; }
    double operator[](difference_type steps) const { return *(*this + steps); }
    Iterator& operator+=(difference_type steps) {
        row_ += steps;
        return *this;
    }
    Iterator& operator-=(difference_type steps) { return *this += -steps; }
    Iterator& operator++() { return *this += 1; }
    Iterator& operator--() { return *this -= 1; }
    Iterator operator++(int) { return {array_, row_++}; }
    Iterator operator--(int) { return {array_, row_--}; }
    friend Iterator operator+(Iterator from, difference_type steps) { return from += steps; }
    friend Iterator operator+(difference_type steps, Iterator from) { return from += steps; }
    friend Iterator operator-(Iterator from, difference_type steps) { return from -= steps; }
    difference_type operator-(const Iterator& other) const { return row_ - other.row_; }
    bool operator==(const Iterator& other) const { return row_ == other.row_; }
    std::strong_ordering operator<=>(const Iterator& other) const { return row_ <=> other.row_; }

private:
    const NumberArray* array_ = nullptr;
    difference_type row_ = 0;
};

inline NumberArray::Iterator NumberArray::begin() const {
    return {this, 0};
}

inline NumberArray::Iterator NumberArray::end() const {
    return {this, static_cast<std::ptrdiff_t>(size_)};
}

} // namespace fraudlens
