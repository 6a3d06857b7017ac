#pragma once

#include "image/shape.hpp"

namespace fragbake {

// Euclidean, Chebyshev and Manhattan distance, in the order of `outline`'s choices.
enum class Metric { round, square, diamond };

// Stands for an infinite distance, which would turn into NaN in shaders.
constexpr float far_away = 1e8F;

struct DistanceOptions {
    Metric metric = Metric::round;
    Border border = Border::empty;
    float threshold = 0.5F;
    bool subpixel = true;     // lets partial coverage place the edge inside a pixel
    bool from_alpha = false;  // or else from the first channel
    float limit = 1;          // distances are clamped to this, which saves the work beyond it
    bool skips_solid = false; // a wholly opaque run of pixels may be given as far inside
};

// For each pixel, the distance to the nearest pixel of the other kind less 0.5, negative inside. It is exact,
// and takes time linear in the number of pixels whatever the limit. The result is gray_float.
Image signed_distance(const Image& image, const DistanceOptions& options);

// Each pixel of alpha 0 is replaced by the nearest visible one, if there is one within `radius`.
Image nearest_visible(const Image& image, float radius);

} // namespace fragbake
