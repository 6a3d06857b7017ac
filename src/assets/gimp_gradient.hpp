#pragma once

#include "assets/gradient.hpp"

namespace fragbake {

// The text of a .ggr file.
Gradient parse_gimp_gradient(std::string_view text);

} // namespace fragbake
