#include "assets/palette_formats.hpp"

#include "assets/asset_file.hpp"
#include "assets/json_tree.hpp"
#include "assets/palette.hpp"
#include "codec/fields.hpp"
#include "codec/file_types.hpp"
#include "image/indexing.hpp"
#include "support/files.hpp"

#include <algorithm>

namespace fragbake {
namespace {

Palette parse_gimp(std::span<const Line> rows) {
    Palette palette;
    size_t channels = 3;
    for (const Line& row : rows.subspan(1))
        on_line(row.number, [&] {
            if (starts_with_words(row.text, "Channels RGBA")) {
                channels = 4;
            } else if (!starts_with_words(row.text, "Name") && !starts_with_words(row.text, "Columns") &&
                       !starts_with_words(row.text, "Channels RGB")) {
                // What follows the channels is the colour's name, even if it is a number.
                const auto fields = words(row.text);
                if (fields.size() < channels)
                    fail("a colour here takes {} numbers, not {}", channels, fields.size());
                palette.push_back(color_of_levels(std::span(fields).first(channels)));
            }
        });
    return palette;
}

// The signature, a version, the count, and the colours.
Palette parse_jasc(std::span<const Line> rows) {
    if (rows.size() < 3)
        fail_at(rows.back().number, "the file ends before the number of colours");
    const Line& count = rows[2];
    const size_t declared =
        on_line(count.number, [&] { return parse_integer(count.text, 1, most_palette_colors); });
    Palette palette;
    for (const Line& row : rows.subspan(3))
        palette.push_back(on_line(row.number, [&] { return color_of_levels(words(row.text)); }));
    if (palette.size() != declared)
        fail_at(count.number, "it declares {} but holds {}", counted(declared, "colour"), palette.size());
    return palette;
}

// Text formats with a signature go by it, since .pal and .txt stand for several.
Palette parse_signed_text(const std::string& text) {
    const std::vector<Line> rows = content_lines(text);
    if (!rows.empty() && starts_with_words(rows[0].text, "GIMP Palette"))
        return parse_gimp(rows);
    if (!rows.empty() && starts_with_words(rows[0].text, "JASC-PAL"))
        return parse_jasc(rows);
    fail_at(rows.empty() ? 1 : rows[0].number,
            "a .gpl file starts with 'GIMP Palette', and a .pal file with 'JASC-PAL'");
}

// Paint.NET writes AARRGGBB. With a '#', a colour is in the order that it has everywhere else.
Palette parse_hex_list(const std::string& text, bool alpha_first) {
    Palette palette;
    for (const Line& line : lines(text))
        for (const std::string_view word : words(line.text.substr(0, line.text.find(';')), " \t,")) {
            if (word == "#" || word.starts_with("##") || word.starts_with("//"))
                break;
            const Color color = on_line(line.number, [&] { return parse_color(word); });
            const bool rotated =
                alpha_first && word.size() == 8 && !word.starts_with('#') && spells_alpha(word);
            palette.push_back(rotated ? Color{color.g, color.b, color.a, color.r} : color);
        }
    return palette;
}

// A list, or an object with one under "colors", as Lospec serves them.
Palette parse_json(const std::string& text) {
    const JsonValue root = parse_json_tree(text);
    std::optional<Palette> palette;
    for (const JsonValue& member : root.items) {
        if (lowercase(member.key) != "colors")
            continue;
        if (palette && *palette != json_colors(member))
            fail_at(member.line, "'{}' is listed twice, with different colours", member.key);
        palette = json_colors(member);
    }
    return palette ? *palette : json_colors(root);
}

Palette opaque_entries(std::string_view bytes, size_t count, size_t stride) {
    if (count * stride > bytes.size())
        fail("it declares {} but holds {}", counted(count, "colour"), bytes.size() / stride);
    Palette palette;
    for (size_t at = 0; at < count * stride; at += stride)
        palette.push_back({uint8_t(bytes[at]), uint8_t(bytes[at + 1]), uint8_t(bytes[at + 2])});
    return palette;
}

// The "data" chunk holds a version, a count, and entries whose fourth byte is flags, not alpha.
Palette parse_riff(std::string_view bytes) {
    for (size_t at = 12; at + 12 <= bytes.size();) {
        if (bytes.substr(at, 4) == "data")
            return opaque_entries(bytes.substr(at + 12), Fields{bytes}.number(at + 10, 2), 4);
        const size_t size = Fields{bytes}.number(at + 4, 4);
        at += 8 + size + size % 2;
    }
    fail("the RIFF palette has no 'data' chunk");
}

// 256 entries, and perhaps the number in use and the number of the transparent one.
Palette parse_act(std::string_view bytes) {
    constexpr size_t table_size = 768;
    if (bytes.size() != table_size && bytes.size() != table_size + 4)
        fail("an .act file has 768 or 772 bytes, not {}", bytes.size());
    if (bytes.size() == table_size)
        return opaque_entries(bytes, 256, 3);
    const Fields file{bytes, true};
    const size_t count = file.number(table_size, 2);
    Palette palette = opaque_entries(bytes.substr(0, table_size), count == 0 ? 256 : count, 3);
    // "None" is 0xffff, but some programs write 0, and a palette that starts with black would lose it.
    const size_t transparent = file.number(table_size + 2, 2);
    if (transparent < palette.size() && (transparent != 0 || palette[0] != Color{0, 0, 0}))
        palette[transparent].a = 0;
    return palette;
}

Palette parse_image(std::string_view bytes) {
    const Image image = decode_still(bytes);
    if (image.size.height == 1)
        return palette_of(image);
    const auto distinct = distinct_colors(image, most_palette_colors);
    if (!distinct)
        fail("it has more than the {} colours that a palette may have", most_palette_colors);
    Palette palette = palette_of(distinct->colors);
    std::erase_if(palette, [](Color color) { return color.a == 0; });
    return palette;
}

std::optional<Palette> parse_any(std::string_view path, std::string_view bytes) {
    const std::string extension = extension_of(path);
    if (file_type_of(path) != nullptr)
        return parse_image(bytes);
    if (extension == "act")
        return parse_act(bytes);
    if (bytes.starts_with("RIFF") && bytes.substr(std::min<size_t>(8, bytes.size()), 4) == "PAL ")
        return parse_riff(bytes);
    if (extension == "gpl" || extension == "pal" || bytes.starts_with("GIMP Palette") ||
        bytes.starts_with("JASC-PAL"))
        return parse_signed_text(as_text(bytes));
    if (extension == "hex" || extension == "txt")
        return parse_hex_list(as_text(bytes), extension == "txt");
    if (extension == "json")
        return parse_json(as_text(bytes));
    return std::nullopt;
}

} // namespace

std::optional<Palette> parse_palette_file(std::string_view path, std::string_view bytes) {
    std::optional<Palette> palette = parse_any(path, bytes);
    if (palette)
        check_palette_size(palette->size());
    return palette;
}

Color color_of_levels(std::span<const std::string_view> levels) {
    if (levels.size() != 3 && levels.size() != 4)
        fail("a colour takes 3 numbers, or 4 with alpha, not {}", levels.size());
    const auto level = [&](size_t channel) {
        // 1.0 surely means full, and reading it as 1 of 255 would give black.
        if (levels[channel].find('.') != std::string_view::npos)
            fail("'{}' is not a whole number from 0 to 255", levels[channel]);
        return uint8_t(parse_integer(levels[channel], 0, 255));
    };
    return {level(0), level(1), level(2), levels.size() == 4 ? level(3) : uint8_t(255)};
}

void check_palette_size(size_t count) {
    if (count == 0)
        fail("the palette has no colours");
    if (count > most_palette_colors)
        fail("the palette has {} colours, and the limit is {}", count, most_palette_colors);
}

} // namespace fragbake
