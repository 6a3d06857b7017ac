#include "codec/file_types.hpp"

#include "codec/fields.hpp"
#include "codec/fitting.hpp"
#include "codec/oiio/library.hpp"
#include "codec/png/chunks.hpp"
#include "codec/png/png.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

#include <webp/decode.h>

namespace fragbake {
namespace {

using namespace std::string_view_literals;

Picture decode_hdr(std::string_view bytes) {
    return {{read_stored(bytes, "hdr").pixels}};
}

// clang-format off
constexpr FileType types[] = {
    // name     extensions  decode       encode       deepest     palettes animates OpenImageIO
    {"png",     "png apng", decode_png,  nullptr,     Depth::u16, true,    true,    false},
    {"gif",     "gif",      decode_gif,  encode_gif,  Depth::u8,  true,    true,    false},
    {"webp",    "webp",     decode_webp, encode_webp, Depth::u8,  false,   true,    false},
    {"targa",   "tga",      decode_tga,  encode_tga,  Depth::u8,  true,    false,   true},
    {"bmp",     "bmp",      decode_bmp,  encode_bmp,  Depth::u8,  true,    false,   true},
    {"jpeg",    "jpg jpeg", decode_jpeg, encode_jpeg, Depth::u8,  false,   false,   false},
    {"tiff",    "tif tiff", decode_tiff, encode_tiff, Depth::f32, false,   false,   false},
    {"openexr", "exr",      decode_exr,  encode_exr,  Depth::f32, false,   false,   true},
    {"psd",     "psd psb",  decode_psd,  nullptr,     Depth::u8,  false,   false,   false},
    {"hdr",     "hdr",      decode_hdr,  nullptr,     Depth::u8,  false,   false,   true},
};
// clang-format on

constexpr std::pair<std::string_view, std::string_view> signatures[] = {
    {"\x89PNG", ".png"},      {"GIF8", ".gif"},    {"RIFF", ".webp"},   {"BM", ".bmp"},
    {"\xff\xd8\xff", ".jpg"}, {"II*\0"sv, ".tif"}, {"MM\0*"sv, ".tif"}, {"II+\0"sv, ".tif"},
    {"MM\0+"sv, ".tif"},      {"v/1\x01", ".exr"}, {"8BPS", ".psd"},    {"#?", ".hdr"},
};

// Its header starts with the length of a label, whether there is a palette, and the kind of image.
bool could_be_targa(std::string_view bytes) {
    return bytes.size() >= 18 && uint8_t(bytes[1]) <= 1 &&
           "\1\2\3\11\12\13"sv.find(bytes[2]) != std::string_view::npos;
}

const FileType& type_by_content(std::string_view bytes) {
    for (const auto& [signature, extension] : signatures)
        if (bytes.starts_with(signature))
            return *file_type_of(extension);
    if (could_be_targa(bytes))
        return *file_type_of(".tga");
    if (bytes.size() > 6 && bytes.substr(4, 2) == "\xe0\xa5")
        fail("it is an Aseprite document; export a sprite sheet, and give its JSON with --atlas");
    if (bytes.starts_with('{') || bytes.starts_with("<?xml") || bytes.starts_with("<TextureAtlas"))
        fail("it is JSON or XML, not an image that fragbake reads; an atlas's metadata goes after --atlas");
    if (bytes.empty())
        fail("the file is empty");
    if (bytes.starts_with("version https://git-lfs"))
        fail("it is a Git LFS pointer, not the image; run `git lfs pull`");
    fail("it is damaged, or not an image that fragbake reads (unknown signature)");
}

// The pixels of one frame, for the formats in which a small file can hold a great many; else 0.
size_t declared_pixels(std::string_view bytes) {
    const Fields fields{bytes};
    if (bytes.starts_with("GIF8") && bytes.size() >= 10)
        return fields.number(6, 2) * fields.number(8, 2);
    if (Size size; bytes.starts_with("RIFF") && WebPGetInfo(reinterpret_cast<const uint8_t*>(bytes.data()),
                                                            bytes.size(), &size.width, &size.height) != 0)
        return size.area();
    return could_be_targa(bytes) ? fields.number(12, 2) * fields.number(14, 2) : 0;
}

} // namespace

std::span<const FileType> file_types() {
    return types;
}

std::vector<std::string> writable_extensions() {
    std::vector<std::string> extensions;
    for (const FileType& type : types)
        for (const std::string_view extension : words(type.writable() ? type.extensions : ""))
            extensions.emplace_back(extension);
    return extensions;
}

const FileType* file_type_of(std::string_view path) {
    const std::string extension = extension_of(path);
    for (const FileType& type : types)
        for (const std::string_view known : words(type.extensions))
            if (known == extension)
                return &type;
    return nullptr;
}

Picture decode(std::string_view bytes) {
    Picture picture = type_by_content(bytes).decode(bytes);
    // The profile of a CMYK file says nothing about the RGB that it became.
    picture.icc_profile = std::string(fitting_profile(picture.icc_profile, picture.raster.values().format));
    return picture;
}

size_t decoded_size_guess(std::string_view bytes) {
    constexpr size_t header = 26;
    if (bytes.size() >= header && bytes.starts_with(png_signature))
        return std::min<size_t>(size_t{number_at(bytes, 16)} * number_at(bytes, 20), most_pixels) *
               (bytes[24] == 16 ? 8 : 4);
    // Most headers are their libraries' business, and few count an animation's frames, so a typical ratio
    // helps.
    const bool raw = bytes.starts_with("BM") || (could_be_targa(bytes) && bytes[2] <= 3);
    return std::max(bytes.size() * (raw ? 2 : 32), std::min<size_t>(declared_pixels(bytes), most_pixels) * 4);
}

Picture load_picture(const std::string& path) {
    return within(path, [&] { return decode(read_file(path)); });
}

} // namespace fragbake
