#pragma once

#include "codec/deflate.hpp"
#include "codec/png/filters.hpp"
#include "codec/png/layout.hpp"

namespace fragbake {

// A raster's rows as a PNG file packs them. For an indexed layout the raster is the indices alone.
struct PngRows {
    PngRows(const Raster& raster, PngLayout packing)
        : size(raster.size()), layout(packing), pixels(raster.pixels), reader(raster, packing.format()),
          most_colors(raster.values().size.area()) {}

    [[nodiscard]] size_t filtered_bytes(int rows) const { return rows * (layout.row_bytes(size.width) + 1); }
    // Writes `filtered_bytes(end - first)` bytes. Without a filter, each row gets the likeliest one.
    void write_filtered(std::optional<Filter> filter, int first, int end, uint8_t* out) const;

    Size size;
    PngLayout layout;
    Image pixels; // or the indices that stand for them
    RowReader reader;
    size_t most_colors; // as far as is known without counting
};

struct Coder {
    std::optional<Filter> filter = Filter::none;
    int level = isal_level;
};

// ISA-L takes the first rows and libdeflate the rest.
struct DeflatePlan {
    Coder thorough{};
    std::optional<Filter> quick = Filter::none;
    int quick_rows = 0;
};

// The zlib stream of all the rows.
std::string deflate_rows(const PngRows& rows, const DeflatePlan& plan);

} // namespace fragbake
