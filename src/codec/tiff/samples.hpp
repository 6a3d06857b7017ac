#pragma once

#include "image/image.hpp"

namespace fragbake {

// The first image's samples, whatever they mean, from strips or tiles and from planes or whole pixels. Whole
// numbers are stretched to the full range of 8 or 16 bits, or else become floats.
Image read_tiff_samples(std::string_view bytes);

} // namespace fragbake
