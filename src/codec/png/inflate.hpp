#pragma once

#include "codec/png/layout.hpp"

#include <string_view>

namespace fragbake {

// The samples, in `layout.format()`, of one picture's compressed pixel data.
Image inflate_pixels(std::string_view stream, Size size, PngLayout layout, bool interlaced);

} // namespace fragbake
