#pragma once

#include "image/image.hpp"

namespace fragbake {

// `cubic` is Catmull-Rom, and `spline` the smoother B-spline.
enum class Weighting { area, linear, cubic, spline, gaussian };

// One axis of a separable filter. Output position `p` lies at `p * scale + move` of the input, whose edge
// repeats.
struct Sweep {
    Weighting weighting = Weighting::area;
    int size = 0;
    double scale = 1;
    double move = 0;
    double width = 1; // the filter's unit, in input pixels
};

struct Resampling {
    struct Round {
        Sweep across;
        Sweep down;
    };
    std::vector<Round> rounds{};
    bool by_alpha = true;      // colours count by their alpha; otherwise the channels are independent
    bool keeps_hidden = false; // where nothing is visible, the colour that was there stays
};

// With `bounded`, values are clamped to 0..1.
Image resample(const Image& image, const Resampling& resampling, Format format, bool bounded);

} // namespace fragbake
