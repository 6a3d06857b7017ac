#pragma once

#include "image/image.hpp"

#include <string_view>

namespace fragbake {

// The orientation that EXIF data states. If it is silent or damaged, 1: stored upright.
int exif_orientation(std::string_view exif);

// Turns and mirrors stored pixels as an EXIF or TIFF orientation (1 to 8) asks. Each of the `frames`, which
// lie one below the other, is turned on its own.
Image upright(const Image& stored, int orientation, int frames = 1);

} // namespace fragbake
