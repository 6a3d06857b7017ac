#include "image/distance_columns.hpp"

#include <utility>

namespace fragbake {

Crossings find_crossings(const Shape& shape, bool subpixel) {
    const auto [width, height] = shape.levels.size;
    Crossings crossings{{}, std::vector<int>(width, -1)};
    for (int y = 1; y < height; ++y) {
        const uint8_t* upper = shape.levels.row(y - 1);
        const uint8_t* lower = shape.levels.row(y);
        const auto differs = [&](int x, size_t count) {
            return word_at(upper + x, count) ^ word_at(lower + x, count);
        };
        for (int x = next_change(0, width, differs); x < width; x = next_change(x + 1, width, differs))
            crossings.all.push_back(
                {x, y, subpixel ? shape.shift(x, y - 1) : Shift{}, subpixel ? shape.shift(x, y) : Shift{}});
    }
    for (int i = int(crossings.all.size()); i-- > 0;)
        crossings.all[i].next = std::exchange(crossings.first[crossings.all[i].x], i);
    return crossings;
}

} // namespace fragbake
