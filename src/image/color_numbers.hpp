#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace fragbake {

// Numbers colours in the order in which they are first seen. It is asked for every pixel, which
// std::unordered_map is several times too slow for.
class ColorNumbers {
public:
    uint32_t number_of(uint32_t color) {
        Slot* slot = find(color);
        if (slot->number != vacant)
            return slot->number;
        *slot = {color, uint32_t(colors_.size())};
        colors_.push_back(color);
        if (colors_.size() * 4 > slots_.size())
            grow();
        return uint32_t(colors_.size() - 1);
    }
    [[nodiscard]] const std::vector<uint32_t>& colors() const { return colors_; }

private:
    static constexpr uint32_t vacant = UINT32_MAX;
    struct Slot {
        uint32_t color = 0;
        uint32_t number = vacant;
    };

    Slot* find(uint32_t color) {
        size_t at = (color * 0x9e3779b97f4a7c15ULL) >> (64 - bits_);
        while (slots_[at].color != color && slots_[at].number != vacant)
            at = (at + 1) & (slots_.size() - 1);
        return &slots_[at];
    }
    void grow() {
        bits_ += 2;
        slots_.assign(size_t{1} << bits_, {});
        for (uint32_t number = 0; number < colors_.size(); ++number)
            *find(colors_[number]) = {colors_[number], number};
    }

    int bits_ = 8;
    std::vector<Slot> slots_ = std::vector<Slot>(256);
    std::vector<uint32_t> colors_;
};

} // namespace fragbake
