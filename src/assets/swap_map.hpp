#pragma once

#include "assets/source.hpp"
#include "image/color.hpp"

namespace fragbake {

// Each colour of `from` becomes the one at the same place in `to`. No key stands twice.
struct Swap {
    std::string name{}; // empty if the file holds one unnamed swap
    Palette from{};
    Palette to{};
};

// Refuses palettes of unequal length and a key that disagrees with itself; drops keys that repeat.
Swap pair_up(const Palette& from, const Palette& to);

// The targets of a JSON or image map, in the file's order. Never empty.
std::vector<Swap> load_swap_map(const std::string& path, const AssetSource& source);

} // namespace fragbake
