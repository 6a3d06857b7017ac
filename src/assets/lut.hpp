#pragma once

#include "assets/source.hpp"
#include "image/color.hpp"

namespace fragbake {

struct LutTable {
    int size = 0; // entries along an axis; 0 if the file has no such table
    Vec4 least{0, 0, 0, 0};
    Vec4 most{1, 1, 1, 1}; // the input range of each channel
    std::vector<Vec4> entries{};
};

// A colour passes through the per-channel curves, and then through the cube, in which red varies fastest.
struct Lut {
    LutTable curves{};
    LutTable cube{};
};

// A .cube file or a Hald image.
Lut load_lut(const std::string& path, const AssetSource& source);

} // namespace fragbake
