#pragma once

#include "assets/gradient.hpp"
#include "image/color_spaces.hpp"

namespace fragbake {

constexpr size_t most_knots = 65536;

Channels mix(const Channels& from, const Channels& to, double share);

// Appends the knots that follow `color_at`, clamped to 0..1, to within 0.05 of an 8-bit level. Only the
// part of `from`..`to` that lies in 0..1 is drawn, and the curve must have no jump in it.
void add_curve(Gradient& knots, double from, double to, const std::function<Channels(double)>& color_at);

// Appends one knot, with its offset and colour clamped to 0..1.
void add_knot(Gradient& knots, double offset, const Channels& color);

// Makes a Gradient of one or more knots in order: the end colours hold out to 0 and 1, and knots on a
// straight line are dropped, since the shader searches them for every pixel.
Gradient finished(Gradient knots);

} // namespace fragbake
