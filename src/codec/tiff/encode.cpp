// libtiff compresses one strip after another. So the strips are compressed here, on all cores, and it is
// given them finished.
#include "codec/deflate.hpp"
#include "codec/fitting.hpp"
#include "codec/formats.hpp"
#include "codec/tiff/library.hpp"
#include "support/parallel.hpp"

#include <bit>

namespace fragbake {
namespace {

template <class Sample>
void write_differences(const Sample* row, size_t count, size_t stride, Sample* out) {
    std::copy_n(row, stride, out);
    for (size_t i = stride; i < count; ++i)
        out[i] = Sample(row[i] - row[i - stride]);
}

// TIFF's predictors: each sample less its left neighbour. Floats are first split into rows of their bytes,
// the highest first.
void write_predicted(const Image& pixels, int y, uint8_t* out) {
    const size_t channels = pixels.format.channels;
    const size_t count = pixels.size.width * channels;
    if (pixels.format.depth == Depth::u8)
        return write_differences(pixels.row(y), count, channels, out);
    if (pixels.format.depth == Depth::u16)
        return write_differences(pixels.row<uint16_t>(y), count, channels, reinterpret_cast<uint16_t*>(out));
    std::vector<uint8_t> split(4 * count);
    for (size_t byte = 0; byte < 4; ++byte)
        for (size_t i = 0; i < count; ++i)
            split[byte * count + i] =
                uint8_t(std::bit_cast<uint32_t>(pixels.row<float>(y)[i]) >> (24 - 8 * byte));
    write_differences(split.data(), split.size(), channels, out);
}

std::vector<std::string> compress_strips(const Image& pixels, int strip_rows, int level) {
    std::vector<std::string> strips((pixels.size.height + strip_rows - 1) / strip_rows);
    parallel_for(strips.size(), [&](size_t number) {
        const int top = int(number) * strip_rows;
        const int rows = std::min(strip_rows, pixels.size.height - top);
        const Buffer predicted = allocate(rows * pixels.row_bytes());
        for (int y = 0; y < rows; ++y)
            write_predicted(pixels, top + y, predicted.get() + y * pixels.row_bytes());
        strips[number] = zlib_stream_of({deflate_piece({predicted.get(), rows * pixels.row_bytes()}, level)});
    });
    return strips;
}

void describe(const Tiff& tiff, const Image& pixels, int strip_rows) {
    const Format format = pixels.format;
    const bool floats = format.depth == Depth::f32;
    tiff.set(TIFFTAG_IMAGEWIDTH, pixels.size.width);
    tiff.set(TIFFTAG_IMAGELENGTH, pixels.size.height);
    tiff.set(TIFFTAG_ROWSPERSTRIP, strip_rows);
    tiff.set(TIFFTAG_SAMPLESPERPIXEL, format.channels);
    tiff.set(TIFFTAG_BITSPERSAMPLE, 8 * int(format.depth));
    tiff.set(TIFFTAG_SAMPLEFORMAT, floats ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
    tiff.set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    tiff.set(TIFFTAG_PHOTOMETRIC, format.has_color() ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
    tiff.set(TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    tiff.set(TIFFTAG_PREDICTOR, floats ? PREDICTOR_FLOATINGPOINT : PREDICTOR_HORIZONTAL);
    if (const uint16_t straight = EXTRASAMPLE_UNASSALPHA; format.has_alpha())
        tiff.set(TIFFTAG_EXTRASAMPLES, 1, &straight);
}

} // namespace

std::string encode_tiff(const Picture& picture, Compression compression) {
    const Image pixels = direct_pixels(picture.raster);
    const std::string_view profile = fitting_profile(picture.icc_profile, pixels.format);
    const int strip_rows =
        int(std::clamp<size_t>((size_t{1} << 19) / pixels.row_bytes(), 1, pixels.size.height));
    const int level = compression == Compression::fast     ? isal_level
                      : compression == Compression::normal ? 4
                                                           : 9;
    std::vector<std::string> strips = compress_strips(pixels, strip_rows, level);

    constexpr size_t room_for_tags = 1024;
    size_t size = room_for_tags + profile.size();
    for (const std::string& strip : strips)
        size += strip.size() + 2 * sizeof(uint64_t);
    std::string bytes;
    bytes.reserve(size);
    {
        const Tiff tiff(bytes, size > UINT32_MAX);
        describe(tiff, pixels, strip_rows);
        if (!profile.empty())
            tiff.set(TIFFTAG_ICCPROFILE, uint32_t(profile.size()), profile.data());
        for (uint32_t number = 0; number < strips.size(); ++number) {
            std::string strip = std::move(strips[number]);
            Tiff::check(TIFFWriteRawStrip(tiff.get(), number, strip.data(), tmsize_t(strip.size())) >= 0);
        }
        Tiff::check(TIFFWriteDirectory(tiff.get()) != 0);
    }
    return bytes;
}

} // namespace fragbake
