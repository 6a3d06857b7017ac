#pragma once

#include "image/frames.hpp"

#include <string_view>

namespace fragbake {

struct Grid {
    Size cell{};
    int margin = 0;  // around the whole sheet
    int spacing = 0; // between cells

    auto operator<=>(const Grid&) const = default;
};

// "WxH" and "WxH[+MARGIN[+SPACING]]".
Size parse_size(std::string_view text);
Grid parse_grid(std::string_view text);
std::string to_string(const Grid& grid);

// How many cells across and down; fails with the numbers if the grid does not fit.
Size cells_of(const Grid& grid, Size sheet);
Size sheet_size(const Grid& grid, Size cells);
// In reading order.
std::vector<Frame> frames_of(const Grid& grid, Size cells);

// Images of one size in reading order, `columns` to a row, in a format that holds them all.
Image join_images(const std::vector<Image>& images, int columns);

} // namespace fragbake
