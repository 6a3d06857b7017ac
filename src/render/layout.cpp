#include "render/layout.hpp"

#include "image/convert.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace fragbake {

Size parse_size(std::string_view text) {
    const std::string lower = lowercase(text);
    const auto sides = split(lower, 'x');
    if (sides.size() != 2)
        fail("'{}' is not a size such as 64x32", text);
    return checked_size(parse_integer(sides[0], 1, INT32_MAX), parse_integer(sides[1], 1, INT32_MAX));
}

Grid parse_grid(std::string_view text) {
    const auto parts = split(text, '+');
    if (parts.size() > 3)
        fail("'{}' is not a grid such as 16x16 or 16x16+1+2", text);
    const auto gap = [&](size_t part) {
        return part < parts.size() ? parse_integer(parts[part], 0, largest_side) : 0;
    };
    return {parse_size(parts[0]), gap(1), gap(2)};
}

std::string to_string(const Grid& grid) {
    return to_string(grid.cell) +
           (grid.margin + grid.spacing > 0 ? fmt::format("+{}+{}", grid.margin, grid.spacing) : "");
}

Size cells_of(const Grid& grid, Size sheet) {
    const auto count = [&](int side, int cell, std::string_view direction) {
        const int room = side - 2 * grid.margin + grid.spacing;
        const int step = cell + grid.spacing;
        const int cells = std::max(1, room / step);
        if (room != cells * step)
            fail("the grid {} does not fit the {} image: {} {} would take {} pixels, not {}", to_string(grid),
                 to_string(sheet), counted(cells, "cell"), direction, side - room + cells * step, side);
        return cells;
    };
    return {count(sheet.width, grid.cell.width, "across"), count(sheet.height, grid.cell.height, "down")};
}

Size sheet_size(const Grid& grid, Size cells) {
    const auto side = [&](int64_t count, int cell) {
        return count * (cell + grid.spacing) - grid.spacing + int64_t{2} * grid.margin;
    };
    return checked_size(side(cells.width, grid.cell.width), side(cells.height, grid.cell.height));
}

std::vector<Frame> frames_of(const Grid& grid, Size cells) {
    constexpr size_t most_cells = size_t{1} << 22;
    if (cells.area() > most_cells)
        fail("a grid of {} cells is past the limit of {}", cells.area(), most_cells);
    std::vector<Frame> frames;
    for (int row = 0; row < cells.height; ++row)
        for (int column = 0; column < cells.width; ++column)
            frames.push_back(frame_at({grid.margin + column * (grid.cell.width + grid.spacing),
                                       grid.margin + row * (grid.cell.height + grid.spacing), grid.cell.width,
                                       grid.cell.height}));
    return frames;
}

Image join_images(const std::vector<Image>& images, int columns) {
    const Grid grid{images.at(0).size};
    Format format = images[0].format;
    for (const Image& image : images) {
        if (image.size != grid.cell)
            fail("--sheet joins images of one size, and these are {} and {}", to_string(grid.cell),
                 to_string(image.size));
        format = image.format == format ? format : Format{4, std::max(format.depth, image.format.depth)};
    }
    const Size cells{columns, int((images.size() + columns - 1) / columns)};
    // Spare cells are transparent, not black.
    if (cells.area() > images.size() && format.has_color())
        format.channels = 4;
    Image sheet = blank_image(sheet_size(grid, cells), format);
    const std::vector<Frame> frames = frames_of(grid, cells);
    for (size_t i = 0; i < images.size(); ++i)
        insert(convert(images[i], format), frames[i], sheet);
    return sheet;
}

} // namespace fragbake
