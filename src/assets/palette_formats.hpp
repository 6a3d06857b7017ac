#pragma once

#include "image/color.hpp"

#include <span>

namespace fragbake {

constexpr std::string_view palette_extensions = ".gpl, .pal, .hex, .txt, .act, .json";

// Never empty. Nothing, if neither `path` nor the bytes are those of a palette format.
std::optional<Palette> parse_palette_file(std::string_view path, std::string_view bytes);

// Red, green, blue and perhaps alpha, each from 0 to 255.
Color color_of_levels(std::span<const std::string_view> levels);

// Refuses a palette with no colours or too many.
void check_palette_size(size_t count);

} // namespace fragbake
