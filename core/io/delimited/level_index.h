#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

namespace fraudlens::reading {

/// Dictionary encoding: numbers texts in order of first appearance. The texts themselves stay in
/// the caller's list.
class LevelIndex {
public:
    template <class Text>
    std::uint32_t codeOf(std::string_view text, std::vector<Text>& levels) {
        if (2 * levels.size() >= slots_.size()) {
            grow();
        }
        const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>()(text));
        const std::size_t mask = slots_.size() - 1;
        for (std::size_t place = hash & mask;; place = (place + 1) & mask) {
            LevelSlot& slot = slots_[place];
            if (slot.code == vacant) {
                slot = {hash, static_cast<std::uint32_t>(levels.size())};
                levels.emplace_back(text);
                return slot.code;
            }
            if (slot.hash == hash && levels[slot.code] == text) {
                return slot.code;
            }
        }
    }

    void clear() { std::ranges::fill(slots_, LevelSlot{}); }

private:
    static constexpr std::uint32_t vacant = ~std::uint32_t{0};

    struct LevelSlot {
        std::uint32_t hash = 0;
        std::uint32_t code = vacant;
    };

    void grow() {
        std::vector<LevelSlot> larger(std::max<std::size_t>(8, 2 * slots_.size()));
        const std::size_t mask = larger.size() - 1;
        for (const LevelSlot& slot : slots_) {
            if (slot.code != vacant) {
                std::size_t place = slot.hash & mask;
                while (larger[place].code != vacant) {
                    place = (place + 1) & mask;
                }
                larger[place] = slot;
            }
        }
        slots_ = std::move(larger);
    }

    std::vector<LevelSlot> slots_;
};

} // namespace fraudlens::reading
