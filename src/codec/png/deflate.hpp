#pragma once

#include "codec/picture.hpp"
#include "codec/png/filters.hpp"
#include "codec/png/layout.hpp"

namespace fragbake {

// A raster's rows as a PNG file packs them. For an indexed layout the raster is the indices alone.
struct PngRows {
    PngRows(const Raster& raster, PngLayout packing)
        : size(raster.size()), layout(packing), reader(raster, packing.format()),
          few_colors(raster.indexed() && raster.colors.size.width <= 256) {}

    [[nodiscard]] size_t filtered_bytes(int rows) const { return rows * (layout.row_bytes(size.width) + 1); }
    // Writes `filtered_bytes(end - first)` bytes. Without a filter, each row gets the likeliest one.
    void write_filtered(std::optional<Filter> filter, int first, int end, uint8_t* out) const;

    Size size;
    PngLayout layout;
    RowReader reader;
    bool few_colors;
};

struct DeflatePlan {
    std::optional<Filter> filter = Filter::none;
    int level = 0; // libdeflate's; 0 stands for ISA-L, which is many times faster and less thorough
};

// Chooses by trying a sample of the rows. It never looks at the clock, so the bytes are reproducible.
DeflatePlan plan_deflate(const PngRows& rows, Compression compression);

// The zlib stream of all the rows.
std::string deflate_rows(const PngRows& rows, DeflatePlan plan);

// The zlib stream of a small text, such as a colour profile.
std::string deflate_text(std::string_view text);

} // namespace fragbake
