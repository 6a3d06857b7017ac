#include "codec/png/inflate.hpp"

#include "codec/deflate.hpp"
#include "codec/png/filters.hpp"
#include "support/error.hpp"

#include <cstring>

namespace fragbake {
namespace {

// The pixels from (x, y) on, at every `dx`-th column and `dy`-th row.
struct Lattice {
    int x, y, dx, dy;

    [[nodiscard]] Size size_in(Size image) const {
        const Size size{(image.width - x + dx - 1) / dx, (image.height - y + dy - 1) / dy};
        return size.area() == 0 ? Size{} : size;
    }
};

constexpr std::array<Lattice, 1> every_pixel{{{0, 0, 1, 1}}};
constexpr std::array<Lattice, 7> adam7{
    {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}}};

Buffer inflate_exactly(std::string_view stream, size_t needed) {
    constexpr size_t best_ratio = 1032;         // of the deflate format
    constexpr size_t surplus = size_t{1} << 16; // some writers add rows, and browsers ignore them
    if (needed > stream.size() * best_ratio)
        fail("its pixel data is cut short");
    Buffer rows = allocate(needed + surplus);
    const std::optional<size_t> filled = inflate_into({rows.get(), needed + surplus}, stream);
    if (!filled)
        fail("its pixel data is damaged or cut short");
    if (*filled < needed)
        fail("its pixel data is cut short");
    return rows;
}

} // namespace

Image inflate_pixels(std::string_view stream, Size size, PngLayout layout, bool interlaced) {
    const auto lattices =
        interlaced ? std::span<const Lattice>(adam7) : std::span<const Lattice>(every_pixel);
    size_t needed = 0;
    for (const Lattice& lattice : lattices) {
        const Size part = lattice.size_in(size);
        needed += part.height * (1 + layout.row_bytes(part.width));
    }
    const Buffer rows = inflate_exactly(stream, needed);

    // Rows of whole bytes only lose their filter byte, so they can close up where they are.
    const bool in_place = !interlaced && layout.bit_depth >= 8;
    Image image = in_place ? Image{size, layout.format(), rows} : make_image(size, layout.format());
    const size_t step = image.format.pixel_bytes();
    const std::vector<uint8_t> zeros(layout.row_bytes(size.width));
    std::vector<uint8_t> sparse(interlaced ? image.row_bytes() : 0);

    uint8_t* next = rows.get();
    for (const Lattice& lattice : lattices) {
        const Size part = lattice.size_in(size);
        const size_t bytes = layout.row_bytes(part.width);
        const uint8_t* above = zeros.data();
        // A row is unpacked one turn late, when the row below no longer needs it.
        for (int y = 0; y <= part.height; ++y) {
            if (y < part.height)
                unfilter_row(Filter(next[0]), next + 1, above, bytes, step);
            if (y > 0) {
                uint8_t* row = image.at(lattice.x, lattice.y + (y - 1) * lattice.dy);
                unpack_row(above, layout, part.width, interlaced ? sparse.data() : row);
                for (size_t x = 0; interlaced && x < size_t(part.width); ++x)
                    std::memcpy(row + x * lattice.dx * step, &sparse[x * step], step);
            }
            if (y < part.height) {
                above = next + 1;
                next += bytes + 1;
            }
        }
    }
    return image;
}

} // namespace fragbake
