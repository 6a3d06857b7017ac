#pragma once

#include "render/layout.hpp"
#include "render/recipe.hpp"

#include <variant>

namespace fragbake {

// How a picture divides into frames: not at all (an animation brings its own), by a grid, or by an atlas.
using Framing = std::variant<std::monostate, Grid, std::vector<Frame>>;

// A decoded input, and what is worked out about it once for all its variants.
struct Subject {
    Picture picture{};
    Framing framing{};
    Raster table{}; // its distinct colours, if some recipe reads colour only and they are few enough
    std::vector<bool> used{}; // which of a palette's entries its pixels have, if some recipe counts them
    Image pixels{};           // if some recipe cannot use the table
    bool pixel_art = false;
};

Subject analyse(Picture picture, Framing framing, const std::vector<const Recipe*>& recipes);

struct Result {
    Baked baked{};
    Framing framing{}; // of the result
    std::vector<Finding> findings{};
    bool fills_hidden = false; // colour under alpha 0 is something that the chain set out to make
};

// `gpu` may be null for a recipe that does not draw. Without a `depth`, the result has the input's.
Result bake(Gpu* gpu, Recipe& recipe, const Subject& subject, std::optional<Depth> depth = {});

} // namespace fragbake
