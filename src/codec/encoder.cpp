#include "codec/encoder.hpp"

#include "codec/deflate.hpp"
#include "image/indexing.hpp"
#include "support/error.hpp"

#include <numeric>

namespace fragbake {
namespace {

// The table's colours with alpha 0 sent to the target's transparent entry, and the target's entries.
std::pair<Palette, Palette> aim_at(const TargetPalette& target, const Raster& table) {
    Palette colors = palette_of(table.colors);
    Palette entries = target.colors;
    Color clear{0, 0, 0, 0};
    if (target.transparent) {
        entries[*target.transparent].a = 0;
        clear = entries[*target.transparent];
    }
    const std::vector<bool> used = used_colors(table);
    for (size_t i = 0; i < colors.size(); ++i)
        colors[i] = !used[i] ? entries[0] : colors[i].a == 0 ? clear : colors[i];
    return {colors, entries};
}

// Among a palette's duplicates, gives each pixel whose colour stayed the entry that it had.
Raster with_old_indices(const Raster& indexed, const Raster& source) {
    if (indexed.size() != source.size())
        return indexed;
    const std::span<Color> palette = indexed.colors.as<Color>();
    const Image indices = make_image(indexed.size(), indexed.pixels.format);
    std::ranges::transform(
        indexed.pixels.as<uint8_t>(), source.pixels.as<uint8_t>(), indices.row(0),
        [&](uint8_t now, uint8_t old) { return palette[now].bits() == palette[old].bits() ? old : now; });
    return {indices, indexed.colors};
}

std::string icc_profile_of(const Picture& picture) {
    if (!picture.png)
        return picture.icc_profile;
    for (const PngChunk& chunk : picture.png->chunks) {
        const size_t name_end = chunk.data.find('\0');
        if (chunk.type == "iCCP" && name_end != std::string::npos && name_end + 2 < chunk.data.size())
            return inflate_text(chunk.data.substr(name_end + 2));
    }
    return "";
}

} // namespace

Format Encoder::format_for(const Baked& baked) const {
    const Image& values = baked.raster.values();
    if (options_.color_type == ColorType::rgba)
        return {4, values.format.depth};
    Format least{1};
    if (options_.color_type == ColorType::keep && values.format.channels > 1) {
        const Image& source = source_.raster.values();
        least.channels =
            source_.raster.indexed() ? channels_for(true, needs_alpha(source)) : source.format.channels;
    }
    return {channels_for(least.has_color() || needs_color(values), least.has_alpha() || needs_alpha(values)),
            values.format.depth};
}

std::optional<Raster> Encoder::index(const Raster& table, const Palette& colors,
                                     const Palette& first_entries) {
    std::optional<Numbering> numbering = number_colors(colors, first_entries);
    if (!numbering)
        return std::nullopt;
    // Unless merging equal colours saves bits, leave them apart: then all recolourings share their indices.
    if (first_entries.empty() && colors.size() <= largest_palette &&
        index_bits(colors.size()) == index_bits(numbering->palette.size())) {
        numbering->palette = colors;
        std::iota(numbering->entries.begin(), numbering->entries.end(), 0);
    }
    const auto renumber = [&] { return renumbered(table.pixels, numbering->entries); };
    const bool shared = table.pixels.bytes == table_.pixels.bytes;
    return Raster{shared ? shared_indices_.get(numbering->entries, renumber) : renumber(),
                  image_of(numbering->palette, rgba8)};
}

std::optional<Raster> Encoder::palette_form(const Baked& baked) {
    const Raster& source = source_.raster;
    const std::optional<Raster> table = as_color_table(baked.raster);
    if (!table)
        return std::nullopt;
    std::optional<Raster> indexed;
    if (baked.palette) {
        const auto [colors, entries] = aim_at(*baked.palette, *table);
        indexed = index(*table, colors, entries);
        // Whoever remaps and asks for indices relies on their numbers, so another palette will not do.
        if (!indexed && options_.color_type == ColorType::indexed && entries.size() <= largest_palette)
            fail("remap's palette of {} has no room for the result's other colours; give it transparent=N if "
                 "they are transparent, add `--preset hard-alpha` if they are partly so, or drop "
                 "`--color-type indexed`",
                 entries.size());
    } else if (source.indexed() && !baked.data) {
        if (table->pixels.bytes == source.pixels.bytes)
            return table;
        indexed = index(*table, palette_of(table->colors), palette_of(source.colors));
        if (indexed)
            indexed = with_old_indices(*indexed, source);
    }
    if (indexed || options_.color_type == ColorType::keep)
        return indexed;
    return index(*table, palette_of(table->colors), {});
}

std::string Encoder::encode(const Baked& baked, const FileType& type) {
    if (!type.writable())
        fail("{} files can be read but not written; choose another with --format", type.name);
    if (baked.animation && !type.animates)
        fail("it is an animation of {} frames, which a {} file cannot hold; write png, gif or webp, or lay "
             "the frames out with --sheet COLUMNS",
             baked.animation->delays.size(), type.name);

    const ColorType wish = options_.color_type;
    const bool may_index =
        !baked.data && baked.raster.values().format.depth == Depth::u8 &&
        (wish == ColorType::smallest || (wish == ColorType::keep && source_.raster.indexed()));
    const std::optional<Raster> indexed =
        may_index || wish == ColorType::indexed ? palette_form(baked) : std::nullopt;
    if (wish == ColorType::indexed && !indexed)
        fail("the result does not fit a palette of 256 8-bit colours; add `-p remap`, `--preset hard-alpha` "
             "or `--depth 8`, or use `--color-type smallest`");
    if (wish == ColorType::indexed && !type.has_palettes)
        fail("{} files are not written indexed; write png, gif, tga or bmp", type.name);

    if (type.is_png())
        return png_.encode({.raster = indexed.value_or(baked.raster),
                            .palette = indexed.has_value(),
                            .format = indexed ? rgba8 : format_for(baked),
                            .animation = baked.animation,
                            .like_source = wish == ColorType::keep && !baked.data,
                            .data = baked.data});

    Picture picture{indexed && type.has_palettes ? *indexed
                                                 : Raster{flatten(baked.raster, format_for(baked))},
                    baked.animation};
    if (!baked.data &&
        picture.raster.values().format.has_color() == source_.raster.values().format.has_color())
        picture.icc_profile = icc_profile_of(source_);
    return type.encode(picture, options_.compression);
}

std::string encode_image(const Image& image, const FileType& type) {
    const Picture picture{{image}};
    return Encoder(picture, {}, {}).encode({picture.raster}, type);
}

} // namespace fragbake
