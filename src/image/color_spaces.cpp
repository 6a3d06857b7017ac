#include "image/color_spaces.hpp"

#include <cmath>

namespace fragbake {
namespace {

Channels each_rgb(const Channels& color, double (*change)(double)) {
    return {change(color[0]), change(color[1]), change(color[2]), color[3]};
}

Channels times(const double (&matrix)[3][3], const Channels& color) {
    Channels product{0, 0, 0, color[3]};
    for (size_t row = 0; row < 3; ++row)
        for (size_t column = 0; column < 3; ++column)
            product[row] += matrix[row][column] * color[column];
    return product;
}

// Björn Ottosson's definition of Oklab.
constexpr double rgb_to_cones[3][3] = {{0.4122214708, 0.5363325363, 0.0514459929},
                                       {0.2119034982, 0.6806995451, 0.1073969566},
                                       {0.0883024619, 0.2817188376, 0.6299787005}};
constexpr double cones_to_rgb[3][3] = {{4.0767416621, -3.3077115913, 0.2309699292},
                                       {-1.2684380046, 2.6097574011, -0.3413193965},
                                       {-0.0041960863, -0.7034186147, 1.7076147010}};
constexpr double roots_to_oklab[3][3] = {{0.2104542553, 0.7936177850, -0.0040720468},
                                         {1.9779984951, -2.4285922050, 0.4505937099},
                                         {0.0259040371, 0.7827717662, -0.8086757660}};

} // namespace

Channels to_linear(const Channels& srgb) {
    return each_rgb(srgb,
                    [](double v) { return v <= 0.04045 ? v / 12.92 : std::pow((v + 0.055) / 1.055, 2.4); });
}

Channels from_linear(const Channels& linear) {
    return each_rgb(
        linear, [](double v) { return v < 0.0031308 ? v * 12.92 : 1.055 * std::pow(v, 1 / 2.4) - 0.055; });
}

Channels to_cone_roots(const Channels& linear) {
    return each_rgb(times(rgb_to_cones, linear), [](double v) { return std::cbrt(v); });
}

Channels from_cone_roots(const Channels& roots) {
    return times(cones_to_rgb, each_rgb(roots, [](double v) { return v * v * v; }));
}

Vec4 to_oklab(Vec4 srgb) {
    const Channels lab =
        times(roots_to_oklab, to_cone_roots(to_linear({srgb[0], srgb[1], srgb[2], srgb[3]})));
    return {float(lab[0]), float(lab[1]), float(lab[2]), srgb[3]};
}

} // namespace fragbake
