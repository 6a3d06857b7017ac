#pragma once

#include "image/image.hpp"

namespace fragbake {

// In the order of the choices in kernels/lib/silhouette-options.glsl.
enum class Border { empty, extend, wrap };

struct Shift {
    float x = 0;
    float y = 0;
    float depth = -1; // of the pixel's centre from a soft edge; negative at a hard one
};

// How much of each pixel a shape covers, as bytes scaled so that the threshold lies at 127.5, with a margin
// that holds what lies beyond the frame.
struct Shape {
    Image levels;
    int margin_x = 0;
    int margin_y = 0;
    bool soft = false; // some pixel is partly covered

    static bool inside(uint8_t level) { return level >= 128; }

    // For a pixel that borders on the other kind: how far to move it so that it lies half a pixel from the
    // true edge, as it does beside a hard one. Less than half a pixel each way.
    [[nodiscard]] Shift shift(int x, int y) const;
};

// `reach` is how far beyond the frame a wrapped shape matters.
Shape shape_of(const Image& image, bool from_alpha, float threshold, Border border, float reach);

} // namespace fragbake
