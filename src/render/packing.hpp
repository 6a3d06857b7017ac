#pragma once

#include "image/frames.hpp"

namespace fragbake {

struct PackedSheet {
    Image image;
    std::vector<Frame> frames;
};

// Puts each of an atlas's baked frames back where it was, onto `background`, if nothing is lost that way.
// Otherwise it trims them and packs them anew. In `data`, alpha 0 hides nothing.
PackedSheet pack_results(const std::vector<Image>& results, const std::vector<Frame>& frames,
                         const Image& background, bool data);

} // namespace fragbake
