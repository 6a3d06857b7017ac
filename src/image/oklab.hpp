#pragma once

#include "image/color.hpp"

#include <cmath>

namespace fragbake {

// For preparing tables; pixels are converted in GLSL. Alpha is left as it is.
inline Vec4 to_oklab(Vec4 srgb) {
    const auto light = [&](size_t c) {
        return srgb[c] <= 0.04045 ? srgb[c] / 12.92 : std::pow((srgb[c] + 0.055) / 1.055, 2.4);
    };
    const double l = std::cbrt(0.4122214708 * light(0) + 0.5363325363 * light(1) + 0.0514459929 * light(2));
    const double m = std::cbrt(0.2119034982 * light(0) + 0.6806995451 * light(1) + 0.1073969566 * light(2));
    const double s = std::cbrt(0.0883024619 * light(0) + 0.2817188376 * light(1) + 0.6299787005 * light(2));
    return {float(0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s),
            float(1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s),
            float(0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s), srgb[3]};
}

} // namespace fragbake
