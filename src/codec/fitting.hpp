#pragma once

#include "codec/picture.hpp"

#include <string_view>

namespace fragbake {

// Fits a picture to what a file format holds, or says what to do. `format` is its name in messages.

void check_sides(Size size, int largest, std::string_view format);

// The raster with samples no deeper than `deepest`, if that changes none of its values.
Raster within_depth(const Raster& raster, Depth deepest, std::string_view format);

// The pixels without an alpha channel, if all of them are opaque.
Image opaque_pixels(const Raster& raster, std::string_view format);

// The pixels with colours looked up, and with no alpha channel that only a palette's form brought in.
Image direct_pixels(const Raster& raster);

// The nearest whole number of ticks, which must be `most` or fewer.
int delay_in_ticks(Delay delay, int ticks_per_second, int most, std::string_view format);

// The profile if it describes pixels of this kind, else nothing: readers reject one that does not.
std::string_view fitting_profile(std::string_view icc_profile, Format pixels);

} // namespace fragbake
