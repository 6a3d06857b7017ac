#pragma once

#include "image/color.hpp"
#include "image/raster.hpp"

namespace fragbake {

constexpr size_t largest_palette = 256;

Palette palette_of(const Image& colors);

// 1, 2, 4 or 8.
int index_bits(size_t entries);

// A palette, and for each of a raster's colours its entry in it.
struct Numbering {
    Palette palette{};
    std::vector<uint8_t> entries{};
};

// Finds each colour in `palette`, or adds it at the end. Nothing, if that takes more than 256 entries.
std::optional<Numbering> number_colors(const Palette& colors, Palette palette);

// The u8 indices that `entries` gives for u8 or u16 `indices`.
Image renumbered(const Image& indices, const std::vector<uint8_t>& entries);

// A raster as indices into rgba8 colours; nothing if 8 bits would lose something, or if it has to be
// searched and has more than 256.
std::optional<Raster> as_color_table(const Raster& raster);

// All three steps above.
std::optional<Raster> onto_palette(const Raster& raster, const Palette& palette);

} // namespace fragbake
