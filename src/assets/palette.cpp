#include "assets/palette.hpp"

#include "assets/asset_file.hpp"
#include "assets/palette_formats.hpp"
#include "codec/encoder.hpp"
#include "support/files.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace fragbake {
namespace {

constexpr std::string_view roomy_formats = "use .gpl, .hex, .json or .png";

bool is_opaque(Color color) {
    return color.a == 255;
}

std::string encode_gimp(const Palette& palette, const std::string& path) {
    const bool alpha = !std::ranges::all_of(palette, is_opaque);
    const std::string file_name = path.substr(path.rfind('/') + 1);
    // GIMP wants the name on the second line, and Aseprite, which brought alpha, takes it anywhere.
    std::string text = fmt::format("GIMP Palette\nName: {}\n{}#\n", file_name.substr(0, file_name.rfind('.')),
                                   alpha ? "Channels: RGBA\n" : "");
    for (const Color color : palette)
        text += fmt::format("{:3} {:3} {:3}{}\t{}\n", color.r, color.g, color.b,
                            alpha ? fmt::format(" {:3}", color.a) : "", to_hex(color).substr(1));
    return text;
}

std::string encode_jasc(const Palette& palette) {
    std::string text = fmt::format("JASC-PAL\r\n0100\r\n{}\r\n", palette.size());
    for (const Color color : palette)
        text += fmt::format("{} {} {}\r\n", color.r, color.g, color.b);
    return text;
}

std::string encode_hex(const Palette& palette) {
    std::string text;
    for (const Color color : palette)
        text += to_hex(color).substr(1) + "\n";
    return text;
}

std::string encode_json(const Palette& palette) {
    std::vector<std::string> colors;
    for (const Color color : palette)
        colors.push_back(to_hex(color));
    return nlohmann::json(colors).dump(2) + "\n";
}

void check_room(const Palette& palette, size_t room, std::string_view format) {
    if (palette.size() > room)
        fail("{} holds {} colours, and there are {}; {}", format, room, palette.size(), roomy_formats);
}

std::string encode_paint_net(const Palette& palette) {
    check_room(palette, 96, "a Paint.NET palette");
    std::string text = "; Paint.NET Palette File\r\n";
    for (const Color color : palette)
        text += fmt::format("{:02X}{:02X}{:02X}{:02X}\r\n", color.a, color.r, color.g, color.b);
    return text;
}

std::string encode_act(const Palette& palette) {
    check_room(palette, 256, "an .act file");
    std::string bytes;
    for (const Color color : palette)
        bytes += {char(color.r), char(color.g), char(color.b)};
    bytes.resize(768);
    const auto clear = std::ranges::find(palette, 0, &Color::a);
    const size_t transparent = clear == palette.end() ? 0xffff : size_t(clear - palette.begin());
    for (const size_t number : {palette.size(), transparent})
        bytes += {char(number >> 8), char(number)};
    return bytes;
}

std::string encode_any(const Palette& palette, const std::string& path) {
    const std::string extension = extension_of(path);
    if (extension == "gpl")
        return encode_gimp(palette, path);
    if (extension == "pal")
        return encode_jasc(palette);
    if (extension == "hex")
        return encode_hex(palette);
    if (extension == "txt")
        return encode_paint_net(palette);
    if (extension == "act")
        return encode_act(palette);
    if (extension == "json")
        return encode_json(palette);
    if (const FileType* type = file_type_of(path); type != nullptr && type->writable())
        return encode_image(image_of(palette, rgba8), *type);
    fail("a palette is saved as {} or an image", palette_extensions);
}

} // namespace

Palette load_palette(const std::string& text, const AssetSource& source) {
    if (names_file(text, source)) {
        const std::string path = resolve(source.base, text);
        return read_asset(path, source, [&](const std::string& bytes) {
            auto palette = parse_palette_file(path, bytes);
            if (!palette)
                fail("a palette file is a {} or an image", palette_extensions);
            return std::move(*palette);
        });
    }
    // DawnBringer's palettes go by names that would pass for one translucent colour.
    if (lowercase(text) == "db16" || lowercase(text) == "db32")
        fail("there are no built-in palettes; name a file such as {0}.gpl, or write the colour as #{0}",
             text);
    refuse_decimal_channels(text);
    Palette palette;
    for (const std::string_view color : split(text, ','))
        palette.push_back(parse_color(color));
    check_palette_size(palette.size());
    return palette;
}

std::string encode_palette(const Palette& palette, const std::string& path) {
    return within(path, [&] {
        check_palette_size(palette.size());
        std::string bytes = encode_any(palette, path);
        // Reading it back finds whatever a format cannot hold, from alpha in .pal to JPEG's rounding.
        const Palette kept = parse_palette_file(path, bytes).value();
        const auto [wanted, got] = std::ranges::mismatch(palette, kept);
        if (wanted != palette.end())
            fail("a .{} file would lose {}{}; {}", extension_of(path),
                 is_opaque(*wanted) ? "" : "the alpha of ", to_hex(*wanted), roomy_formats);
        return bytes;
    });
}

} // namespace fragbake
