#include "codec/formats.hpp"
#include "codec/orientation.hpp"
#include "codec/stored_color.hpp"
#include "codec/tiff/library.hpp"
#include "codec/tiff/samples.hpp"
#include "support/error.hpp"

namespace fragbake {
namespace {

constexpr uint16_t unstated = 65535;

void check_one_page(std::string_view bytes) {
    const Tiff tiff(bytes);
    int pages = 1;
    while (tiff.next_directory())
        pages += (tiff.tag<uint32_t>(TIFFTAG_SUBFILETYPE, 0) & FILETYPE_REDUCEDIMAGE) != 0 ? 0 : 1;
    if (pages > 1)
        fail("it has {} pages; save each as a file of its own", pages);
}

// The value of a tag that is a list.
template <class Count, class Element>
std::span<const Element> list_of(const Tiff& tiff, uint32_t tag) {
    Count count = 0;
    const Element* elements = nullptr;
    TIFFGetField(tiff.get(), tag, &count, &elements);
    return {elements, count};
}

// Only this call of libtiff's undoes the subsampling of colour. Asked for the file's own orientation, it
// turns nothing.
Image read_ycbcr(const Tiff& tiff, int orientation) {
    const Size size = tiff.size();
    const Image pixels = make_image(size, rgba8);
    Tiff::check(TIFFReadRGBAImageOriented(tiff.get(), size.width, size.height, pixels.row<uint32_t>(0),
                                          orientation, 1) != 0);
    return convert(pixels, {3, Depth::u8});
}

bool is_supported(const Tiff& tiff, int photometric, Format format) {
    switch (photometric) {
    case PHOTOMETRIC_MINISWHITE:
    case PHOTOMETRIC_MINISBLACK: return !format.has_color();
    case PHOTOMETRIC_RGB:
    case PHOTOMETRIC_YCBCR: return format.has_color();
    case PHOTOMETRIC_PALETTE: return format.channels == 1 && format.depth != Depth::f32;
    case PHOTOMETRIC_SEPARATED:
        return format.channels == 4 && tiff.tag<uint16_t>(TIFFTAG_INKSET, INKSET_CMYK) == INKSET_CMYK &&
               list_of<uint16_t, uint16_t>(tiff, TIFFTAG_EXTRASAMPLES).empty();
    default: return photometric == unstated;
    }
}

// `levels` are indices that were stretched to the full range of a sample, as if they were grey.
Raster look_up_palette(const Tiff& tiff, const Image& levels) {
    const uint16_t* map[3] = {};
    if (TIFFGetField(tiff.get(), TIFFTAG_COLORMAP, &map[0], &map[1], &map[2]) == 0)
        fail("its palette is missing or too short");
    const int count = 1 << tiff.tag<uint16_t>(TIFFTAG_BITSPERSAMPLE, 1);
    for_each_pixel(levels, [count]<class Sample>(Sample* level) {
        *level = Sample(double(*level) * (count - 1) / full_sample<Sample> + 0.5);
    });

    const Image colors = make_image({count, 1}, {3, Depth::u16});
    for (int i = 0; i < count; ++i)
        for (int c = 0; c < 3; ++c)
            colors.at<uint16_t>(i, 0)[c] = map[c][i];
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
    check_one_page(bytes);
    const Tiff tiff(bytes);
    const int photometric = tiff.tag(TIFFTAG_PHOTOMETRIC, unstated);
    const int orientation = tiff.tag<uint16_t>(TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
    const Image stored =
        photometric == PHOTOMETRIC_YCBCR ? read_ycbcr(tiff, orientation) : read_tiff_samples(bytes);
    if (!is_supported(tiff, photometric, stored.format))
        fail("its {} channels are of an unsupported kind; save it as grey or RGB, with or without alpha",
             stored.format.channels);

    Raster raster{upright(stored, orientation)};
    const auto extras = list_of<uint16_t, uint16_t>(tiff, TIFFTAG_EXTRASAMPLES);
    if (!extras.empty() && extras[0] == EXTRASAMPLE_ASSOCALPHA)
        remove_matte(raster.pixels, 0);
    const bool inks = photometric == PHOTOMETRIC_SEPARATED;
    if (inks || photometric == PHOTOMETRIC_MINISWHITE)
        invert(raster.pixels, inks ? 4 : 1);
    if (inks)
        raster.pixels = mix_inks(raster.pixels);
    if (photometric == PHOTOMETRIC_PALETTE)
        raster = look_up_palette(tiff, raster.pixels);
    const auto profile = list_of<uint32_t, char>(tiff, TIFFTAG_ICCPROFILE);
    return {.raster = raster, .icc_profile = {profile.begin(), profile.end()}};
}

} // namespace fragbake
