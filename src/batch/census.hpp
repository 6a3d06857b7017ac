#pragma once

#include "codec/picture.hpp"

namespace fragbake {

struct ColorCount {
    Color color;
    size_t pixels = 0;
    int x = 0; // where it first stands in the raster
    int y = 0;
};

// A picture's visible colours at 8 bits, in reading order.
std::vector<ColorCount> count_colors(const Picture& picture);

// Those that are not in the palette. As in `swap`, an opaque entry stands for its colour at any alpha.
std::vector<ColorCount> strays_of(std::vector<ColorCount> colors, const Palette& palette);

} // namespace fragbake
