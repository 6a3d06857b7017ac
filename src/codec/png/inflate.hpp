#pragma once

#include "codec/png/layout.hpp"

#include <string_view>

namespace fragbake {

// The samples, in `layout.format()`, of one picture's compressed pixel data.
Image inflate_pixels(std::string_view stream, Size size, PngLayout layout, bool interlaced);

// The content of a small zlib stream, such as a colour profile; empty if it is damaged.
std::string inflate_text(std::string_view stream);

} // namespace fragbake
