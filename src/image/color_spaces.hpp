#pragma once

#include "image/color.hpp"

namespace fragbake {

// For preparing tables; pixels are converted in GLSL. All of these leave alpha as it is.

// A colour in the middle of a calculation: it may lie outside 0..1, or in another space than sRGB.
using Channels = std::array<double, 4>;

Channels to_linear(const Channels& srgb);
Channels from_linear(const Channels& linear);

// Oklab but for its last step, which is a matrix, and so makes no difference to interpolation.
Channels to_cone_roots(const Channels& linear);
Channels from_cone_roots(const Channels& roots);

Vec4 to_oklab(Vec4 srgb);

} // namespace fragbake
