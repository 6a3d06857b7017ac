#include "image/indexing.hpp"

#include "image/convert.hpp"

#include <unordered_map>

namespace fragbake {

Palette palette_of(const Image& colors) {
    const Image bytes = convert(colors, rgba8);
    const std::span<Color> entries = bytes.as<Color>();
    return {entries.begin(), entries.end()};
}

int index_bits(size_t entries) {
    int bits = 1;
    while (entries > size_t{1} << bits)
        bits *= 2;
    return bits;
}

std::optional<Numbering> number_colors(const Palette& colors, Palette palette) {
    std::unordered_map<uint32_t, size_t> known;
    for (size_t entry = 0; entry < palette.size(); ++entry)
        known.emplace(palette[entry].bits(), entry);
    std::vector<uint8_t> entries;
    for (const Color color : colors) {
        const auto [found, is_new] = known.emplace(color.bits(), palette.size());
        if (is_new)
            palette.push_back(color);
        if (palette.size() > largest_palette)
            return std::nullopt;
        entries.push_back(uint8_t(found->second));
    }
    return Numbering{std::move(palette), std::move(entries)};
}

Image renumbered(const Image& indices, const std::vector<uint8_t>& entries) {
    return flatten({indices, image_of(entries, {1, Depth::u8})});
}

std::optional<Raster> as_color_table(const Raster& raster) {
    const Image& values = raster.values();
    const Image bytes = convert(values, {values.format.channels, Depth::u8});
    if (values.format.depth != Depth::u8 && convert(bytes, values.format).view() != values.view())
        return std::nullopt;
    if (raster.indexed())
        return Raster{raster.pixels, convert(bytes, rgba8)};
    return distinct_colors(bytes, largest_palette);
}

std::optional<Raster> onto_palette(const Raster& raster, const Palette& palette) {
    const auto table = as_color_table(raster);
    const auto numbering = table ? number_colors(palette_of(table->colors), palette) : std::nullopt;
    if (!numbering)
        return std::nullopt;
    return Raster{renumbered(table->pixels, numbering->entries), image_of(numbering->palette, rgba8)};
}

} // namespace fragbake
