#pragma once

#include "image/image.hpp"

#include <optional>

namespace fragbake {

// A picture's pixels, either as they are or as numbers into a row of colours. The second form serves
// palette files and the distinct-colour shortcut alike: to recolour it, replace the row.
struct Raster {
    Image pixels{}; // with `colors`: one channel of u8 or u16 indices
    Image colors{}; // N x 1, or empty

    [[nodiscard]] bool indexed() const { return !colors.empty(); }
    [[nodiscard]] Size size() const { return pixels.size; }
    // The image that holds the colour values, whichever form this is.
    [[nodiscard]] const Image& values() const { return indexed() ? colors : pixels; }
};

// Hands out a raster's rows in any format, without ever holding all of them.
class RowReader {
public:
    RowReader(const Raster& raster, Format format);
    void read(int y, uint8_t* row) const;

private:
    Image pixels_;
    Image colors_;
    Format format_;
};

Image flatten(const Raster& raster, Format format);
inline Image flatten(const Raster& raster) {
    return flatten(raster, raster.values().format);
}

// An 8-bit image as indices into its rgba8 colours in reading order, unless it has more than `most`
// (at most 65,536).
std::optional<Raster> distinct_colors(const Image& image, size_t most);

// For each colour of an indexed raster, whether some pixel has it.
std::vector<bool> used_colors(const Raster& raster);

// What an image's values need in order to be stored without loss.
bool needs_color(const Image& image);
bool needs_alpha(const Image& image);

} // namespace fragbake
