#pragma once

#include "image/image.hpp"

#include <functional>

namespace fragbake {

// Fills `output` from `inputs` of its size, each pixel from the pixels at the same place and nothing else.
using Shader = std::function<void(const std::vector<Image>& inputs, const Image& output)>;

// Does the same for single rows, but shows `shade` as few pixels as it can, packed into a block: where the
// inputs repeat, so does the output. Sprites are mostly repeats, and shading costs far more than finding
// them.
void shade_without_repeats(const std::vector<Image>& inputs, const Image& output, const Shader& shade);

} // namespace fragbake
