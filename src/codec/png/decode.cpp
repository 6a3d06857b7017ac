#include "codec/png/animation.hpp"
#include "codec/png/chunks.hpp"
#include "codec/png/inflate.hpp"
#include "codec/png/png.hpp"
#include "image/convert.hpp"
#include "image/indexing.hpp"
#include "support/error.hpp"

#include <bit>

namespace fragbake {
namespace {

// A PNG file, taken apart.
struct Parts {
    Size size;
    PngLayout layout;
    PngDetails details;
    Palette palette;
    std::string_view transparency;
    std::string stream;
};

void read_header(std::string_view data, Parts& parts) {
    parts.size = checked_size(number_at(data, 0), number_at(data, 4));
    const int depth = int(number_at(data, 8, 1));
    const int type = int(number_at(data, 9, 1));
    if (type > 6 || type == 1 || type == 5)
        fail("PNG has no colour type {}", type);
    const int least = type == 0 || type == png_indexed ? 1 : 8;
    if (!std::has_single_bit(unsigned(depth)) || depth < least || depth > (type == png_indexed ? 8 : 16))
        fail("PNG has no bit depth {} for colour type {}", depth, type);
    if (number_at(data, 10, 2) != 0 || number_at(data, 12, 1) > 1)
        fail("it names an unknown compression, filter or interlace method");
    parts.layout = {type, depth};
    parts.details = {.color_type = type, .bit_depth = depth, .interlaced = data[12] == 1};
}

Parts take_apart(const std::vector<ChunkView>& chunks) {
    if (chunks.empty() || chunks[0].type != "IHDR")
        fail("it does not begin with a PNG header");
    Parts parts;
    read_header(chunks[0].data, parts);
    int position = 0;
    for (const auto& [type, data] : std::span(chunks).subspan(1)) {
        if (type == "IDAT") {
            parts.stream += data;
            position = 2;
        } else if (type == "PLTE" && position == 0 && parts.layout.indexed()) {
            for (size_t at = 0; at + 2 < std::min<size_t>(data.size(), 768); at += 3)
                parts.palette.push_back({uint8_t(data[at]), uint8_t(data[at + 1]), uint8_t(data[at + 2])});
            position = 1;
        } else if (type == "tRNS") {
            parts.transparency = position < 2 ? data : parts.transparency;
        } else if (type[0] < 'a' && type != "PLTE") {
            fail("it has a {} chunk, which a reader must understand and this one does not", type);
        } else if (type != "acTL" && type != "fcTL" && type != "fdAT") {
            parts.details.chunks.push_back({std::string(type), std::string(data), position});
        }
    }
    if (position < 2)
        fail("it has no pixel data");
    if (parts.layout.indexed() && parts.palette.empty())
        fail("it is indexed but has no palette");
    parts.details.color_key = !parts.layout.indexed() && !parts.layout.format().has_alpha() &&
                              parts.transparency.size() == size_t(parts.layout.format().channels) * 2;
    return parts;
}

Raster with_palette(const Image& indices, const Parts& parts) {
    Palette palette = parts.palette;
    for (size_t i = 0; i < std::min(palette.size(), parts.transparency.size()); ++i)
        palette[i].a = uint8_t(parts.transparency[i]);
    uint8_t highest = 0;
    for (const uint8_t index : indices.as<uint8_t>())
        highest = std::max(highest, index);
    // Browsers show an index past the palette as opaque black.
    palette.resize(
        std::min(std::max(palette.size(), size_t{highest} + 1), size_t{1} << parts.layout.bit_depth));
    return {indices, image_of(palette, rgba8)};
}

Image with_color_key(const Image& opaque, const Parts& parts) {
    const int colors = opaque.format.channels;
    Image keyed = convert(opaque, {colors + 1, opaque.format.depth});
    with_sample_type(keyed.format.depth, [&]<class Sample>(Sample) {
        std::array<Sample, 3> key{};
        const uint32_t bits = (1U << parts.layout.bit_depth) - 1;
        for (size_t c = 0; c < size_t(colors); ++c)
            key[c] = Sample((number_at(parts.transparency, c * 2, 2) & bits) * parts.layout.scale());
        const std::span<Sample> samples = keyed.as<Sample>();
        for (size_t at = 0; at < samples.size(); at += colors + 1)
            if (std::equal(key.begin(), key.begin() + colors, &samples[at]))
                samples[at + colors] = 0;
    });
    return keyed;
}

Raster decode_pixels(std::string_view stream, Size size, const Parts& parts) {
    const Image samples = inflate_pixels(stream, size, parts.layout, parts.details.interlaced);
    if (parts.layout.indexed())
        return with_palette(samples, parts);
    return {parts.details.color_key ? with_color_key(samples, parts) : samples};
}

} // namespace

Picture decode_png(std::string_view bytes) {
    const std::vector<ChunkView> chunks = read_chunks(bytes);
    Parts parts = take_apart(chunks);
    Image palette;
    std::optional<Picture> picture =
        decode_animation(chunks, parts.size, [&](std::string_view stream, Size size) {
            const Raster frame = decode_pixels(stream, size, parts);
            palette = frame.colors;
            return flatten(frame);
        });
    if (!picture) {
        picture = Picture{decode_pixels(parts.stream, parts.size, parts)};
        if (parts.layout.indexed())
            parts.details.compressed_indices = std::move(parts.stream);
    } else if (!palette.empty()) {
        picture->raster = onto_palette(picture->raster, palette_of(palette)).value_or(picture->raster);
    }
    picture->png = std::make_shared<PngDetails>(std::move(parts.details));
    return *picture;
}

} // namespace fragbake
