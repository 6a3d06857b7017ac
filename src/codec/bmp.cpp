#include "codec/fields.hpp"
#include "codec/fitting.hpp"
#include "codec/formats.hpp"
#include "codec/oiio/library.hpp"
#include "codec/stored_color.hpp"
#include "image/indexing.hpp"

#include <bit>

// OpenImageIO expands palettes, ignores the channel masks of 32-bit files, and writes a header under which
// other programs see no alpha. Those parts are done here.

namespace fragbake {
namespace {

// Places in the file.
constexpr size_t pixels_offset_at = 10;
constexpr size_t header_at = 14;
constexpr size_t height_at = 22;
constexpr size_t masks_at = 54;
constexpr size_t color_space_at = 70;
constexpr size_t profile_at = 126;

// A header's size is its version.
constexpr size_t os2_header = 12;
constexpr size_t plain_header = 40;
constexpr size_t alpha_mask_header = 56;
constexpr size_t profile_header = 124;

enum class Coding { plain = 0, runs8 = 1, runs4 = 2, masks = 3, masks_with_alpha = 6 };

struct Header {
    size_t version = 0;
    Size size{};
    bool top_first = false;
    int bits = 0;
    Coding coding = Coding::plain;
    size_t colors = 0;
};

Header read_header(Fields file) {
    const size_t version = file.number(header_at, 4);
    if (version == os2_header)
        return {version, checked_size(int64_t(file.number(18, 2)), int64_t(file.number(20, 2))), false,
                int(file.number(24, 2))};
    const int64_t height = int32_t(file.number(height_at, 4));
    return {version,
            checked_size(int32_t(file.number(18, 4)), std::abs(height)),
            height < 0,
            int(file.number(28, 2)),
            Coding(file.number(30, 4)),
            file.number(46, 4)};
}

size_t padded_row_bytes(int width, int bits) {
    return (size_t(width) * bits + 31) / 32 * 4;
}

Raster read_indexed(Fields file, const Header& header) {
    const int entry_bytes = header.version == os2_header ? 3 : 4;
    const size_t most = size_t{1} << header.bits;
    std::string numbered(file.bytes); // with a palette in which each colour is its own index
    Palette palette;
    for (size_t i = 0; i < (header.colors == 0 ? most : std::min(header.colors, most)); ++i) {
        const size_t at = header_at + header.version + i * entry_bytes;
        if (at >= file.number(pixels_offset_at, 4))
            break;
        const std::string_view entry = file.part(at, 3);
        palette.push_back({uint8_t(entry[2]), uint8_t(entry[1]), uint8_t(entry[0])});
        numbered.replace(at, 3, 3, char(i));
    }
    // OpenImageIO 2.4 rejects the usual end of a run-length file, a line end after the last row, unless
    // there is a row to spare.
    const int spare = header.coding == Coding::plain ? 0 : 1;
    if (spare != 0)
        numbered.replace(height_at, 4, field(header.size.height + spare, 4));
    const Image stored = read_stored(numbered, "bmp").pixels;
    return with_palette(
        convert(crop(stored, {0, spare, header.size.width, header.size.height}), {1, Depth::u8}), palette);
}

template <class Sample>
void unpack_channel(Fields rows, const Header& header, uint32_t mask, int channel, const Image& pixels) {
    const int shift = std::countr_zero(mask) % 32;
    const double scale = double(full_sample<Sample>) / std::max(1U, mask >> shift);
    const size_t row_bytes = padded_row_bytes(header.size.width, header.bits);
    const int word = header.bits / 8;
    const int channels = pixels.format.channels;
    const auto [width, height] = header.size;
    for (int y = 0; y < height; ++y) {
        const auto* from = reinterpret_cast<const uint8_t*>(rows.bytes.data()) + y * row_bytes;
        Sample* to = pixels.row<Sample>(header.top_first ? y : height - 1 - y) + channel;
        if (mask >> shift == full_sample<Sample> && sizeof(Sample) == 1 && shift % 8 == 0 &&
            shift < header.bits)
            for (int x = 0; x < width; ++x)
                to[x * channels] = from[x * word + shift / 8];
        else
            for (int x = 0; x < width; ++x)
                to[x * channels] = Sample(
                    double((rows.number(y * row_bytes + x * word, word) & mask) >> shift) * scale + 0.5);
    }
}

Image read_masked(Fields file, const Header& header) {
    const Fields rows{file.part(file.number(pixels_offset_at, 4),
                                padded_row_bytes(header.size.width, header.bits) * header.size.height)};
    std::vector<uint32_t> masks;
    const bool states_alpha =
        header.version >= alpha_mask_header || header.coding == Coding::masks_with_alpha;
    for (size_t c = 0; c < (states_alpha ? 4 : 3); ++c)
        masks.push_back(uint32_t(file.number(masks_at + 4 * c, 4)));
    if (states_alpha && masks.back() == 0)
        masks.pop_back();
    const bool deep = std::ranges::any_of(masks, [](uint32_t mask) { return std::popcount(mask) > 8; });
    const Image pixels = make_image(header.size, {int(masks.size()), deep ? Depth::u16 : Depth::u8});
    for (int c = 0; c < pixels.format.channels; ++c)
        (deep ? unpack_channel<uint16_t> : unpack_channel<uint8_t>)(rows, header, masks[c], c, pixels);
    return pixels;
}

Raster read_raster(Fields file, const Header& header) {
    const bool plain = header.coding == Coding::plain;
    const bool runs =
        header.coding == (header.bits == 8 ? Coding::runs8 : Coding::runs4) && !header.top_first;
    const bool masked = header.coding == Coding::masks || header.coding == Coding::masks_with_alpha;
    if ((header.bits == 1 && plain) || ((header.bits == 4 || header.bits == 8) && (plain || runs)))
        return read_indexed(file, header);
    if ((header.bits == 16 || header.bits == 32) && masked)
        return {read_masked(file, header)};
    if (header.bits < 16 || !plain)
        fail("a BMP of {} bits with compression {} is not supported", header.bits, int(header.coding));
    return {without_padding(read_stored(file.bytes, "bmp").pixels)};
}

// All that precedes the pixels. The profile follows them.
std::string headers_for(const Image& pixels, const Palette& palette, size_t profile_size) {
    const bool alpha = pixels.format.has_alpha();
    const int bits = 8 * pixels.format.channels;
    const size_t version = alpha || profile_size != 0 ? profile_header : plain_header;
    const size_t pixels_at = header_at + version + 4 * palette.size();
    const size_t pixels_size = padded_row_bytes(pixels.size.width, bits) * pixels.size.height;
    const size_t file_size = pixels_at + pixels_size + profile_size;
    if (file_size > UINT32_MAX)
        fail("BMP holds at most 4 GiB; write PNG or TIFF");

    std::string bytes = "BM" + field(file_size, 4) + field(0, 4) + field(pixels_at, 4);
    bytes += field(version, 4) + field(pixels.size.width, 4) + field(pixels.size.height, 4) + field(1, 2);
    bytes += field(bits, 2) + field(int(alpha ? Coding::masks : Coding::plain), 4) + field(pixels_size, 4);
    bytes += field(0, 8) + field(palette.size(), 4) + field(0, 4);
    if (version == profile_header) {
        constexpr int perceptual_intent = 4;
        for (const uint32_t mask : {0xff0000U, 0xff00U, 0xffU, 0xff000000U})
            bytes += field(alpha ? mask : 0, 4);
        bytes += (profile_size != 0 ? "DEBM" : "BGRs") + std::string(48, '\0') + field(perceptual_intent, 4);
        bytes += field(profile_size != 0 ? pixels_at + pixels_size - header_at : 0, 4) +
                 field(profile_size, 4) + field(0, 4);
    }
    for (const Color color : palette)
        bytes += {char(color.b), char(color.g), char(color.r), 0};
    return bytes;
}

// Grey needs a palette, and alpha rules one out.
std::pair<Image, Palette> storable(const Raster& raster) {
    const Image& values = raster.values();
    if (needs_alpha(values))
        return {flatten(raster, rgba8), {}};
    if (raster.indexed())
        return {raster.pixels, palette_of(values)};
    Palette grays;
    for (int level = 0; level < 256 && !values.format.has_color(); ++level)
        grays.push_back({uint8_t(level), uint8_t(level), uint8_t(level)});
    return {opaque_pixels(raster, "BMP"), grays};
}

} // namespace

Picture decode_bmp(std::string_view bytes) {
    const Fields file{bytes};
    const Header header = read_header(file);
    Picture picture{read_raster(file, header)};
    if (header.version >= profile_header && file.part(color_space_at, 4) == "DEBM")
        picture.icc_profile =
            file.part(header_at + file.number(profile_at, 4), file.number(profile_at + 4, 4));
    return picture;
}

std::string encode_bmp(const Picture& picture, Compression /*compression*/) {
    const auto [pixels, palette] = storable(within_depth(picture.raster, Depth::u8, "BMP"));
    const std::string_view profile = fitting_profile(picture.icc_profile, rgba8);
    const int channels = pixels.format.channels;
    const size_t row_bytes = padded_row_bytes(pixels.size.width, 8 * channels);
    std::string bytes = headers_for(pixels, palette, profile.size());
    bytes.reserve(bytes.size() + row_bytes * pixels.size.height + profile.size());
    for (int y = pixels.size.height - 1; y >= 0; --y) {
        bytes.append(pixels.row<char>(y), pixels.row_bytes());
        if (pixels.format.has_color())
            for (char *end = bytes.data() + bytes.size(), *pixel = end - pixels.row_bytes(); pixel < end;
                 pixel += channels)
                std::swap(pixel[0], pixel[2]);
        bytes.append(row_bytes - pixels.row_bytes(), '\0');
    }
    bytes.append(profile);
    return bytes;
}

} // namespace fragbake
