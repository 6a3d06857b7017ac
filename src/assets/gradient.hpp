#pragma once

#include "assets/source.hpp"
#include "image/color.hpp"

namespace fragbake {

struct Knot {
    float offset = 0;
    Vec4 color{};
};

// Straight lines between knots: every format's curves and colour spaces are brought to this one form.
// There are at least two, in order, the first at 0 and the last at 1, with colours within 0..1. Knots that
// share an offset make a hard step, and exactly there the later one holds.
using Gradient = std::vector<Knot>;

// A file, a built-in name, or stops such as "#000,#f80@0.3,#fff".
Gradient load_gradient(const std::string& text, const AssetSource& source);

std::vector<std::string> builtin_gradients();

} // namespace fragbake
