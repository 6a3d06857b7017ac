#include "codec/fitting.hpp"
#include "codec/oiio/codecs.hpp"
#include "codec/oiio/library.hpp"
#include "codec/oiio/samples.hpp"
#include "codec/orientation.hpp"
#include "codec/tiff_tags.hpp"

#include <set>

// OpenImageIO rounds palettes down, inverts white-is-zero at one depth only, and half applies the orientation
// of YCbCr files. So it is shown such a file with those tags made neutral, and their meaning is applied here.

namespace fragbake {
namespace {

enum Photometric {
    white_is_zero = 0,
    black_is_zero = 1,
    rgb = 2,
    palette = 3,
    inks = 5,
    ycbcr = 6,
    unstated = 65535
};

void check_one_page(const TiffDirectory& first) {
    std::set<uint64_t> seen{first.at};
    size_t pages = 1;
    for (uint64_t at = first.next; at != 0 && seen.insert(at).second;) {
        const TiffDirectory directory = read_tiff_directory(first.file.bytes, at);
        const bool smaller_copy = (directory.value(TiffTag::subfile_type, 0) & 1) != 0;
        pages += smaller_copy ? 0 : 1;
        at = directory.next;
    }
    if (pages > 1)
        fail("it has {} pages; save each as a file of its own", pages);
}

Stored read_neutral(const TiffDirectory& tags, uint64_t photometric) {
    std::string changed;
    const auto set_to_one = [&](TiffTag tag) {
        if (tags.value(tag, 1) == 1)
            return;
        if (changed.empty())
            changed = tags.file.bytes;
        const TiffDirectory::Values place = tags.tags.at(tag);
        changed.replace(place.at, place.width, field(1, place.width, tags.file.big_endian));
    };
    set_to_one(TiffTag::orientation);
    if (photometric == white_is_zero || photometric == palette)
        set_to_one(TiffTag::photometric);

    // Its own inflating of whole strips does not report damage.
    constexpr int deflate = 8;
    const bool row_by_row =
        tags.value(TiffTag::compression, 1) == deflate && tags.value(TiffTag::planar_configuration, 1) == 1;
    return read_stored(changed.empty() ? tags.file.bytes : changed, "tiff",
                       {photometric == inks, row_by_row});
}

bool is_supported(const TiffDirectory& tags, uint64_t photometric, Format format) {
    switch (photometric) {
    case white_is_zero:
    case black_is_zero: return !format.has_color();
    case rgb: return format.has_color();
    case palette: return format.channels == 1 && format.depth != Depth::f32;
    case inks:
        return format.channels == 4 && tags.value(TiffTag::ink_set, 1) == 1 &&
               !tags.tags.contains(TiffTag::extra_samples);
    case ycbcr: return format.channels == 3;
    default: return photometric == unstated;
    }
}

// `levels` are indices that were stretched to the full range of a sample, as if they were grey.
Raster look_up_palette(const TiffDirectory& tags, const Image& levels) {
    const uint64_t bits = tags.value(TiffTag::bits_per_sample, 1);
    const auto map = tags.tags.find(TiffTag::color_map);
    if (bits < 1 || bits > 16 || map == tags.tags.end() || map->second.count < uint64_t{3} << bits)
        fail("its palette is missing or too short");
    const int count = 1 << bits;
    for_each_pixel(levels, [count]<class Sample>(Sample* level) {
        *level = Sample(double(*level) * (count - 1) / full_sample<Sample> + 0.5);
    });

    const Image colors = make_image({count, 1}, {3, Depth::u16});
    for (int i = 0; i < count; ++i)
        for (int c = 0; c < 3; ++c)
            colors.at<uint16_t>(i, 0)[c] = uint16_t(tags.value(TiffTag::color_map, 0, c * count + i));
    if (levels.format.depth == Depth::u16)
        return {flatten({levels, colors})};
    // Writers widen 8 bits by 257 or by 256, and old ones not at all.
    const bool widened = std::ranges::max(colors.as<uint16_t>()) > 255;
    for (uint16_t& sample : colors.as<uint16_t>())
        sample = uint16_t((widened ? sample >> 8 : sample) * 257);
    return {levels, convert(colors, rgba8)};
}

} // namespace

Picture decode_tiff(std::string_view bytes) {
    const TiffDirectory tags = read_tiff_directory(bytes);
    check_one_page(tags);
    const uint64_t photometric = tags.value(TiffTag::photometric, unstated);
    const Stored stored = read_neutral(tags, photometric);
    if (!is_supported(tags, photometric, stored.pixels.format))
        fail("its {} channels are of an unsupported kind; save it as grey or RGB, with or without alpha",
             stored.pixels.format.channels);

    Raster raster{upright(stored.pixels, int(tags.value(TiffTag::orientation, 1)))};
    constexpr int premultiplied = 1;
    if (tags.value(TiffTag::extra_samples, 0) == premultiplied)
        remove_matte(raster.pixels, 0);
    if (photometric == white_is_zero || photometric == inks)
        invert(raster.pixels, photometric == inks ? 4 : 1);
    if (photometric == inks)
        raster.pixels = mix_inks(raster.pixels);
    if (photometric == palette)
        raster = look_up_palette(tags, raster.pixels);
    return {.raster = raster, .icc_profile = stored.icc_profile};
}

std::string encode_tiff(const Picture& picture, Compression compression) {
    const Image pixels = direct_pixels(picture.raster);
    return write_stored(pixels, "tiff",
                        {zip_compression(compression), fitting_profile(picture.icc_profile, pixels.format)});
}

} // namespace fragbake
