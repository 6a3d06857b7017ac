#pragma once

#include "chain/binding.hpp"
#include "chain/graph.hpp"

namespace fragbake {

// All that lowering knows about the picture.
struct Canvas {
    Size frame{1, 1};
    Size sheet{1, 1};
    bool pixel_art = false; // the file has fewer than 8 alpha values

    auto operator<=>(const Canvas&) const = default;
};

Graph lower(const std::vector<Pass>& passes, Canvas canvas);

} // namespace fragbake
