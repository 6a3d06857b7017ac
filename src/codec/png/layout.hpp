#pragma once

#include "image/raster.hpp"

#include <array>

namespace fragbake {

// A PNG colour type is a sum of these.
constexpr int png_uses_palette = 1;
constexpr int png_uses_color = 2;
constexpr int png_uses_alpha = 4;
constexpr int png_indexed = png_uses_palette | png_uses_color;

// How a PNG file packs its samples.
struct PngLayout {
    int color_type = 0;
    int bit_depth = 8;

    [[nodiscard]] bool indexed() const { return color_type == png_indexed; }
    // The same samples with whole bytes for each.
    [[nodiscard]] Format format() const {
        return {indexed()
                    ? 1
                    : channels_for((color_type & png_uses_color) != 0, (color_type & png_uses_alpha) != 0),
                bit_depth == 16 ? Depth::u16 : Depth::u8};
    }
    [[nodiscard]] size_t row_bytes(int width) const {
        return (size_t(width) * format().channels * bit_depth + 7) / 8;
    }
    // What a grey sample of fewer than 8 bits is multiplied by to become a byte.
    [[nodiscard]] int scale() const { return indexed() || bit_depth >= 8 ? 1 : 255 / ((1 << bit_depth) - 1); }
};

// Between a row as the file has it and a row in `layout.format()`. Packing works in place.
void unpack_row(const uint8_t* packed, PngLayout layout, int width, uint8_t* row);
void pack_row(uint8_t* row, PngLayout layout, int width);

} // namespace fragbake
