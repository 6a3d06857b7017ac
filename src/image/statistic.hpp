#pragma once

#include "image/image.hpp"

namespace fragbake {

struct Statistic {
    float least = 1e30F;
    float most = -1e30F;
    size_t count = 0;
};

inline Statistic merged(Statistic a, Statistic b) {
    return {std::min(a.least, b.least), std::max(a.most, b.most), a.count + b.count};
}

// Of the values of a gray_float image, except those in `left_out` and those of -1e30, which mark pixels that
// do not count. If `counted` is not empty, it says for each pixel whether it counts.
Statistic statistic_of(const Image& values, Rect left_out, const std::vector<bool>& counted);

// Whether the image has fewer than 8 alpha values.
bool is_pixel_art(const Image& image);

} // namespace fragbake
