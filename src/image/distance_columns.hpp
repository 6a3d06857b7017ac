// The column half of the distance transform; distance.cpp explains the method.
#pragma once

#include "image/distance.hpp"

#include <bit>
#include <cmath>
#include <cstring>

namespace fragbake {

// The first x from `x` on at which `differs(x)`, a word whose bytes have their top bit set for a change.
template <class Differs>
int next_change(int x, int end, Differs differs) {
    constexpr uint64_t top_bits = 0x8080808080808080;
    for (; x + 8 <= end; x += 8)
        if (const uint64_t changes = differs(x, 8) & top_bits; changes != 0)
            return x + std::countr_zero(changes) / 8;
    while (x < end && (differs(x, 1) & 0x80) == 0)
        ++x;
    return x;
}

inline uint64_t word_at(const uint8_t* bytes, size_t count) {
    uint64_t word = 0;
    std::memcpy(&word, bytes, count);
    return word;
}

// Where a column changes kind, between rows y - 1 and y. Edges are rare, so a list of them stands in for
// the full image of column distances that the method usually keeps.
struct Crossing {
    int x = 0;
    int y = 0;
    Shift upper;
    Shift lower;
    int next = -1; // in the same column
};

struct Crossings {
    std::vector<Crossing> all; // in reading order
    std::vector<int> first;    // of each column
};

Crossings find_crossings(const Shape& shape, bool subpixel);

struct Seed {
    double x = 0;
    float height = 0; // above the row, or below it if negative
    double from = 0;  // where it becomes the nearest
};

// The seeds above and below one row in each column, kept up to date as the row moves down.
class Columns {
public:
    Columns(const Crossings& crossings, size_t width)
        : crossings_(crossings), above_(width, -nowhere), below_(width), above_shift_(width),
          below_shift_(width), near_(width) {
        for (size_t x = 0; x < width; ++x)
            look_down(x, crossings.first[x]);
    }

    void move_to(int y, float limit) {
        for (; passed_ < crossings_.all.size() && crossings_.all[passed_].y <= y; ++passed_) {
            const Crossing& crossing = crossings_.all[passed_];
            above_[crossing.x] = float(crossing.y - 1) + crossing.upper.y;
            above_shift_[crossing.x] = crossing.upper.x;
            look_down(crossing.x, crossing.next);
        }
        const auto row = float(y);
        const float* __restrict above = above_.data();
        const float* __restrict below = below_.data();
        uint8_t* __restrict near = near_.data();
        for (size_t x = 0, width = near_.size(); x < width; ++x)
            near[x] = std::min(row - above[x], below[x] - row) <= limit ? 255 : 0;
        row_ = row;
    }

    // Calls `visit` with the seed of each column from `first` to before `end` that is within the limit.
    template <class Visit>
    void for_each_seed(int first, int end, Visit visit) const {
        const auto near = [&](int x, size_t count) { return word_at(&near_[x], count); };
        for (int x = next_change(first, end, near); x < end; x = next_change(x, end, near)) {
            for (; x < end && near_[x] != 0; ++x) {
                const bool up = row_ - above_[x] <= below_[x] - row_;
                visit(Seed{double(x) + (up ? above_shift_[x] : below_shift_[x]),
                           row_ - (up ? above_[x] : below_[x])});
            }
        }
    }

private:
    static constexpr float nowhere = 4 * far_away;

    void look_down(size_t x, int next) {
        below_[x] = next < 0 ? nowhere : float(crossings_.all[next].y) + crossings_.all[next].lower.y;
        below_shift_[x] = next < 0 ? 0 : crossings_.all[next].lower.x;
    }

    const Crossings& crossings_;
    size_t passed_ = 0;
    std::vector<float> above_, below_, above_shift_, below_shift_;
    std::vector<uint8_t> near_;
    float row_ = 0;
};

} // namespace fragbake
