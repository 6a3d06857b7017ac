#include "batch/census.hpp"

#include "image/numbers.hpp"

namespace fragbake {

std::vector<ColorCount> count_colors(const Picture& picture) {
    const Size size = picture.raster.size();
    const RowReader reader(picture.raster, rgba8);
    const Image line = make_image({size.width, 1}, rgba8);
    const Color* row = line.row<Color>(0);
    ColorNumbers numbers;
    std::vector<ColorCount> counts;
    for (int y = 0; y < size.height; ++y) {
        reader.read(y, line.row(0));
        for (int x = 0, end = 0; x < size.width; x = end) {
            while (end < size.width && row[end].bits() == row[x].bits())
                ++end;
            if (row[x].a == 0)
                continue;
            const uint32_t number = numbers.number_of(row[x].bits());
            if (number == counts.size())
                counts.push_back({row[x], 0, x, y});
            counts[number].pixels += end - x;
        }
    }
    return counts;
}

std::vector<ColorCount> strays_of(std::vector<ColorCount> colors, const Palette& palette) {
    Palette sorted = palette;
    std::ranges::sort(sorted);
    std::erase_if(colors, [&](const ColorCount& count) {
        const Color color = count.color;
        return std::ranges::binary_search(sorted, color) ||
               std::ranges::binary_search(sorted, Color{color.r, color.g, color.b});
    });
    return colors;
}

} // namespace fragbake
