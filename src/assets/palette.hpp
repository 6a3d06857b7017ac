#pragma once

#include "assets/source.hpp"
#include "image/color.hpp"

namespace fragbake {

constexpr size_t most_palette_colors = 65536;

// A file, or colours such as "#000,#f80,#fff". Never empty.
Palette load_palette(const std::string& text, const AssetSource& source);

// The bytes of a palette file in the format that the extension of `path` names.
std::string encode_palette(const Palette& palette, const std::string& path);

} // namespace fragbake
