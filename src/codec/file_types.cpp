#include "codec/file_types.hpp"

#include "codec/formats.hpp"
#include "codec/png/chunks.hpp"
#include "codec/png/png.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace fragbake {
namespace {

using namespace std::string_view_literals;

constexpr FileType types[] = {
    {"png", "png apng", Codec::png, true, Depth::u16},
    {"gif", "gif", Codec::gif},
    {"webp", "webp", Codec::webp},
    {"targa", "tga"},
    {"bmp", "bmp"},
    {"jpeg", "jpg jpeg"},
    {"tiff", "tif tiff", Codec::oiio, true, Depth::f32},
    {"openexr", "exr", Codec::oiio, true, Depth::f32},
    {"psd", "psd psb", Codec::oiio, false},
    {"hdr", "hdr", Codec::oiio, false},
};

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
    if (bytes.empty())
        fail("the file is empty");
    if (bytes.starts_with("version https://git-lfs"))
        fail("it is a Git LFS pointer, not the image; run `git lfs pull`");
    fail("it is damaged, or not an image that fragbake reads (unknown signature)");
}

} // namespace

std::span<const FileType> file_types() {
    return types;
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
    const FileType& type = type_by_content(bytes);
    switch (type.codec) {
    case Codec::png: return decode_png(bytes);
    case Codec::gif: return decode_gif(bytes);
    case Codec::webp: return decode_webp(bytes);
    default: return decode_with_oiio(bytes, std::string(type.name));
    }
}

size_t decoded_size_guess(std::string_view bytes) {
    constexpr size_t header = 26;
    if (bytes.size() >= header && bytes.starts_with(png_signature))
        return std::min<size_t>(size_t{number_at(bytes, 16)} * number_at(bytes, 20), most_pixels) *
               (bytes[24] == 16 ? 8 : 4);
    // The other formats' headers are their libraries' business, so this goes by a typical ratio.
    const bool raw = bytes.starts_with("BM") || (could_be_targa(bytes) && bytes[2] <= 3);
    return bytes.size() * (raw ? 2 : 32);
}

Picture load_picture(const std::string& path) {
    return within(path, [&] { return decode(read_file(path)); });
}

} // namespace fragbake
