#include "codec/tiff/samples.hpp"

#include "codec/deflate.hpp"
#include "codec/tiff/library.hpp"
#include "image/convert.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"

#include <cmath>
#include <cstring>

namespace fragbake {
namespace {

struct Layout {
    Size size;
    Size block; // a strip or a tile
    bool tiled = false;
    int channels = 1;
    int planes = 1;
    int bits = 8;
    int kind = SAMPLEFORMAT_UINT;

    [[nodiscard]] Depth depth() const {
        return kind != SAMPLEFORMAT_UINT || bits > 16 ? Depth::f32 : bits > 8 ? Depth::u16 : Depth::u8;
    }
    [[nodiscard]] int samples_together() const { return channels / planes; }
    [[nodiscard]] size_t block_row_bytes() const {
        return (size_t(block.width) * samples_together() * bits + 7) / 8;
    }
    // Whether a block's pixels are as an Image has them.
    [[nodiscard]] bool is_native() const {
        return planes == 1 && bits == 8 * int(depth()) &&
               (depth() != Depth::f32 || kind == SAMPLEFORMAT_IEEEFP);
    }
};

Layout layout_of(const Tiff& tiff) {
    const auto number = [&](uint32_t tag, uint32_t otherwise) { return tiff.tag(tag, otherwise); };
    const auto small_number = [&](uint32_t tag, uint16_t otherwise) { return int(tiff.tag(tag, otherwise)); };
    const Size size = tiff.size();
    const bool tiled = TIFFIsTiled(tiff.get()) != 0;
    const int channels = small_number(TIFFTAG_SAMPLESPERPIXEL, 1);
    const int kind = small_number(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    const Layout layout{
        size,
        tiled ? checked_size(number(TIFFTAG_TILEWIDTH, 0), number(TIFFTAG_TILELENGTH, 0))
              : checked_size(size.width, std::min<uint32_t>(number(TIFFTAG_ROWSPERSTRIP, ~0U), size.height)),
        tiled,
        channels,
        small_number(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) == PLANARCONFIG_SEPARATE ? channels : 1,
        small_number(TIFFTAG_BITSPERSAMPLE, 1),
        kind == SAMPLEFORMAT_VOID ? SAMPLEFORMAT_UINT : kind};

    if (number(TIFFTAG_IMAGEDEPTH, 1) > 1)
        fail("it is a volume; export one flat picture from it");
    if (channels < 1 || channels > 4)
        fail("it has {} channels; save it as grey or RGB, with or without alpha", channels);
    const int bits = layout.bits;
    if (layout.kind == SAMPLEFORMAT_IEEEFP ? bits != 16 && bits != 32 && bits != 64
                                           : layout.kind > SAMPLEFORMAT_INT || bits < 1 || bits > 32)
        fail("its samples of {} bits are of an unsupported kind; save it with 8 or 16 bits, or floats", bits);
    return layout;
}

// libtiff puts samples of several whole bytes into native order. Others are packed, highest bit first.
uint64_t bits_at(const uint8_t* row, size_t index, int bits) {
    uint64_t value = 0;
    const size_t first = index * bits;
    const size_t end = first + bits;
    const bool reversed = bits % 8 == 0 && std::endian::native == std::endian::little;
    for (size_t from = first / 8, to = (end + 7) / 8, i = 0; i < to - from; ++i)
        value = value << 8 | row[reversed ? to - 1 - i : from + i];
    return value >> (-end % 8) & ~uint64_t{0} >> (64 - bits);
}

double half_float(uint64_t bits) {
    const int exponent = int(bits >> 10 & 31);
    const auto fraction = double(bits & 1023);
    const double size = exponent == 31  ? (fraction == 0 ? INFINITY : NAN)
                        : exponent == 0 ? std::ldexp(fraction, -24)
                                        : std::ldexp(fraction + 1024, exponent - 25);
    return bits >> 15 != 0 ? -size : size;
}

// 1 is full.
double level_of(uint64_t sample, const Layout& layout) {
    const int bits = layout.bits;
    if (layout.kind == SAMPLEFORMAT_IEEEFP)
        return bits == 16   ? half_float(sample)
               : bits == 32 ? std::bit_cast<float>(uint32_t(sample))
                            : std::bit_cast<double>(sample);
    const uint64_t largest = (uint64_t{1} << bits) - 1;
    if (layout.kind == SAMPLEFORMAT_UINT)
        return double(sample) / double(largest);
    return double(int64_t(sample << (64 - bits)) >> (64 - bits)) / double(std::max<uint64_t>(1, largest / 2));
}

template <class Sample>
void unpack_row(const uint8_t* from, Sample* to, int width, const Layout& layout) {
    const int together = layout.samples_together();
    if (layout.is_native())
        return void(std::memcpy(to, from, width * sizeof(Sample) * together));
    constexpr double rounding = std::is_integral_v<Sample> ? 0.5 : 0;
    for (size_t i = 0, count = size_t(width) * together; i < count; ++i)
        to[i * layout.planes] =
            Sample(level_of(bits_at(from, i, layout.bits), layout) * full_sample<Sample> + rounding);
}

// libtiff stops inflating once a block is full, before the checksum that would show damage.
void check_deflated(const Tiff& tiff, uint32_t block, size_t needed, size_t row_bytes) {
    const auto compression = tiff.tag<uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE);
    if (compression != COMPRESSION_ADOBE_DEFLATE && compression != COMPRESSION_DEFLATE)
        return;
    std::string stream(tiff.stored(block));
    if (tiff.tag<uint16_t>(TIFFTAG_FILLORDER, FILLORDER_MSB2LSB) == FILLORDER_LSB2MSB)
        TIFFReverseBits(reinterpret_cast<uint8_t*>(stream.data()), tmsize_t(stream.size()));
    // Some writers make the last strip as high as the others.
    const size_t room =
        needed + row_bytes * std::min<uint32_t>(tiff.tag<uint32_t>(TIFFTAG_ROWSPERSTRIP, 0), 4096);
    const std::optional<size_t> size = inflate_into({allocate(room).get(), room}, stream);
    if (size < needed)
        fail("its pixel data is damaged or cut short");
    // With libdeflate, libtiff would leave the end of such a strip unwritten.
    if (size > needed)
        tiff.set(TIFFTAG_DEFLATE_SUBCODEC, DEFLATE_SUBCODEC_ZLIB);
}

void read_block(const Tiff& tiff, const Layout& layout, int left, int top, int plane, const Image& onto) {
    const int rows = std::min(layout.block.height, layout.size.height - top);
    const auto bytes = tmsize_t(layout.block_row_bytes() * (layout.tiled ? layout.block.height : rows));
    const bool in_place = layout.is_native() && !layout.tiled;
    const Buffer spare = in_place ? Buffer{} : allocate(bytes);
    uint8_t* block = in_place ? onto.row(top) : spare.get();
    TIFF* file = tiff.get();
    const uint32_t number =
        layout.tiled ? TIFFComputeTile(file, left, top, 0, plane) : TIFFComputeStrip(file, top, plane);
    check_deflated(tiff, number, bytes, layout.block_row_bytes());
    fill_with_zeros(block, bytes); // Some decoders leave out rows that the data does not mention.
    Tiff::check((layout.tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(file, number, block, bytes) ==
                bytes);
    for (int y = 0; y < rows && !in_place; ++y)
        with_sample_type(onto.format.depth, [&]<class Sample>(Sample) {
            unpack_row(block + y * layout.block_row_bytes(), onto.at<Sample>(left, top + y) + plane,
                       std::min(layout.block.width, layout.size.width - left), layout);
        });
}

} // namespace

Image read_tiff_samples(std::string_view bytes) {
    const Layout layout = layout_of(Tiff(bytes));
    const Image image = make_image(layout.size, {layout.channels, layout.depth()});
    const size_t block_rows = (layout.size.height + layout.block.height - 1) / layout.block.height;
    // Each share opens the file for itself, which reads its list of blocks again, so there are only a few.
    const size_t shares = std::min({block_rows, image.byte_count() / (size_t{1} << 20) + 1, size_t{16}});
    parallel_for(shares, [&](size_t share) {
        const Tiff tiff(bytes);
        for (size_t row = block_rows * share / shares; row < block_rows * (share + 1) / shares; ++row)
            for (int left = 0; left < layout.size.width; left += layout.block.width)
                for (int plane = 0; plane < layout.planes; ++plane)
                    read_block(tiff, layout, left, int(row) * layout.block.height, plane, image);
    });
    return image;
}

} // namespace fragbake
