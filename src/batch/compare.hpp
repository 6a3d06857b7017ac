#pragma once

#include "codec/picture.hpp"

namespace fragbake {

// How the visible pixels or the timing of two pictures differ, or nothing. The tolerance is in 8-bit levels.
// With `hidden`, colour under alpha 0 counts too.
std::optional<std::string> difference(const Picture& a, const Picture& b, double tolerance,
                                      bool hidden = false);

// For two pictures of one size: the first, faded, with the pixels that differ in red.
Image difference_picture(const Picture& a, const Picture& b, double tolerance);

} // namespace fragbake
