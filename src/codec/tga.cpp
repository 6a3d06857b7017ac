#include "codec/fields.hpp"
#include "codec/fitting.hpp"
#include "codec/formats.hpp"
#include "codec/oiio/library.hpp"
#include "codec/stored_color.hpp"

// OpenImageIO expands palettes, drops their alpha and does not check indices against them, so it is shown a
// palette file as a grey one.

namespace fragbake {
namespace {

// Places in the header.
constexpr size_t has_palette_at = 1;
constexpr size_t type_at = 2;
constexpr size_t first_entry_at = 3;
constexpr size_t entry_count_at = 5;
constexpr size_t entry_bits_at = 7;
constexpr size_t origin_at = 8;
constexpr size_t pixel_bits_at = 16;
constexpr size_t descriptor_at = 17;
constexpr size_t header_size = 18;

constexpr int palette_type = 1;
constexpr int gray_type = 3;
constexpr int run_length_flag = 8;

constexpr std::string_view signature("TRUEVISION-XFILE.\0", 18);
constexpr size_t footer_size = 8 + signature.size();

enum class AlphaKind { unstated = 0, ignored = 1, premultiplied = 4 };

// Where the extension area of version 2 starts; 0 if there is none.
uint64_t extension_start(Fields file) {
    return file.bytes.ends_with(signature) ? file.number(file.bytes.size() - footer_size, 4) : 0;
}

AlphaKind alpha_kind(Fields file) {
    constexpr size_t kind_at = 494;
    const uint64_t extension = extension_start(file);
    return extension != 0 ? AlphaKind(file.number(extension + kind_at, 1)) : AlphaKind::unstated;
}

bool declares_alpha(Fields file) {
    return (file.number(descriptor_at, 1) & 15) != 0;
}

Image with_straight_alpha(const Image& stored, Fields file) {
    const AlphaKind kind = alpha_kind(file);
    if (kind == AlphaKind::ignored)
        return convert(stored, {channels_for(stored.format.has_color(), false), Depth::u8});
    if (kind == AlphaKind::premultiplied)
        remove_matte(stored, 0);
    return declares_alpha(file) ? stored : without_padding(stored);
}

// The part of the file from the pixels on, after a header that makes them grey and keeps all else.
std::string as_gray(Fields file, size_t pixels_at) {
    std::string gray(file.part(0, header_size));
    gray.replace(0, origin_at, origin_at, '\0');
    gray[type_at] = char((file.number(type_at, 1) & run_length_flag) | gray_type);
    if (file.number(pixel_bits_at, 1) == 16)
        gray[descriptor_at] |= 8;
    const size_t end = file.bytes.size() - (file.bytes.ends_with(signature) ? footer_size : 0);
    return gray.append(file.part(pixels_at, end - pixels_at));
}

Raster read_indexed(Fields file, size_t palette_at) {
    const int entry_bytes = (int(file.number(entry_bits_at, 1)) + 7) / 8;
    if (file.number(has_palette_at, 1) != 1 || file.number(pixel_bits_at, 1) != 8 || entry_bytes < 2 ||
        entry_bytes > 4)
        fail("its kind of palette is not supported; save it as RGB");
    const size_t count = file.number(entry_count_at, 2);
    Palette palette(file.number(first_entry_at, 2));
    for (size_t i = 0; i < count; ++i) {
        const uint64_t entry = file.number(palette_at + i * entry_bytes, entry_bytes);
        const auto five_bits = [entry](int shift) {
            return uint8_t(((entry >> shift & 31) * 255 + 15) / 31);
        };
        palette.push_back(entry_bytes == 2 ? Color{five_bits(10), five_bits(5), five_bits(0)}
                                           : Color{uint8_t(entry >> 16), uint8_t(entry >> 8), uint8_t(entry),
                                                   uint8_t(entry_bytes == 4 ? entry >> 24 : 255)});
    }
    palette.resize(std::min<size_t>(palette.size(), 256));
    Raster raster =
        with_palette(read_stored(as_gray(file, palette_at + count * entry_bytes), "targa").pixels, palette);
    raster.colors = convert(with_straight_alpha(raster.colors, file), rgba8);
    return raster;
}

void add_palette(std::string& gray, const Image& colors) {
    const bool alpha = needs_alpha(colors);
    std::string entries;
    for (const Color color : colors.as<Color>())
        entries +=
            std::string{char(color.b), char(color.g), char(color.r), char(color.a)}.substr(0, alpha ? 4 : 3);
    gray[has_palette_at] = 1;
    gray[type_at] = char((gray[type_at] & run_length_flag) | palette_type);
    gray.replace(entry_count_at, 2, field(colors.size.width, 2));
    gray[entry_bits_at] = alpha ? 32 : 24;
    gray[descriptor_at] |= alpha ? 8 : 0;
    gray.insert(header_size, entries);
}

} // namespace

Picture decode_tga(std::string_view bytes) {
    const Fields file{bytes};
    const uint64_t type = file.number(type_at, 1) & ~run_length_flag;
    const size_t after_name = header_size + file.number(0, 1);
    if (type == palette_type)
        return {read_indexed(file, after_name)};
    const bool gray_alpha = type == gray_type && file.number(pixel_bits_at, 1) == 16;
    if (type == gray_type && !gray_alpha && file.number(pixel_bits_at, 1) != 8)
        fail("its grey pixels have {} bits, not 8 or 16", file.number(pixel_bits_at, 1));
    // OpenImageIO drops the alpha of a grey file that does not declare it.
    const Image stored =
        (gray_alpha ? read_stored(as_gray(file, after_name), "targa") : read_stored(bytes, "targa")).pixels;
    return {{with_straight_alpha(stored, file)}};
}

std::string encode_tga(const Picture& picture, Compression compression) {
    check_sides(picture.raster.size(), 65535, "TGA");
    const Raster raster = within_depth(picture.raster, Depth::u8, "TGA");
    std::string bytes =
        write_stored(raster.pixels, "targa", compression == Compression::fast ? "none" : "rle");
    // The extension area holds OpenImageIO's version and nothing of the picture's.
    bytes.resize(extension_start({bytes}));
    bytes.append(field(0, 8)).append(signature);
    if (raster.indexed())
        add_palette(bytes, raster.colors);
    return bytes;
}

} // namespace fragbake
