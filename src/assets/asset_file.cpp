#include "assets/asset_file.hpp"

#include "codec/file_types.hpp"
#include "support/files.hpp"

#include <algorithm>

namespace fragbake {
namespace {

struct ForeignFormat {
    std::string_view extension;
    std::string_view name;
    std::string_view remedy;
};

constexpr std::string_view as_palette = "export the colours as .gpl, .act or .png";
constexpr std::string_view as_strip = "export the gradient as a .png strip";
constexpr std::string_view as_cube = "export it as .cube";

constexpr ForeignFormat foreign_formats[] = {
    {"aco", "Photoshop swatches", as_palette},
    {"acb", "Adobe colour books", as_palette},
    {"ase", "Adobe Swatch Exchange or Aseprite files", as_palette},
    {"aseprite", "Aseprite files", as_palette},
    {"kpl", "Krita palettes", as_palette},
    {"swatches", "Procreate swatches", as_palette},
    {"grd", "Photoshop gradients", as_strip},
    {"svg", "SVG files", as_strip},
    {"res", "binary Godot resources", "save it as .tres"},
    {"scn", "binary Godot scenes", "save it as .tscn"},
    {"3dl", "Autodesk LUTs", as_cube},
    {"csp", "cineSpace LUTs", as_cube},
    {"look", "SpeedGrade looks", as_cube},
    {"clf", "Common LUT Format files", as_cube},
    {"spi1d", "Imageworks LUTs", as_cube},
    {"spi3d", "Imageworks LUTs", as_cube},
};

} // namespace

void refuse_foreign_format(std::string_view path) {
    const std::string extension = extension_of(path);
    for (const ForeignFormat& format : foreign_formats)
        if (format.extension == extension)
            fail("fragbake does not read {} (.{}); {}", format.name, extension, format.remedy);
}

bool names_file(const std::string& text, const AssetSource& source) {
    // A dot in a list of stops is a decimal point.
    const std::string extension = extension_of(text);
    const bool has_extension =
        !extension.empty() && !to_number(extension) && extension.find_first_of(",%@") == std::string::npos;
    if (has_extension || text.find('/') != std::string::npos)
        return true;
    return !to_color(text) && is_file(resolve(source.base, text));
}

void refuse_decimal_channels(std::string_view text) {
    const auto is_level = [](std::string_view part) {
        return part.size() <= 3 && part.find_first_not_of("0123456789") == std::string_view::npos &&
               (part.size() == 1 || !part.starts_with('0')) && to_number(part).value_or(256) <= 255;
    };
    const auto parts = split(text, ',');
    if ((parts.size() % 3 == 0 || parts.size() % 4 == 0) && std::ranges::all_of(parts, is_level))
        fail("'{}' looks like decimal channels; write each colour as #rrggbb", text);
}

std::vector<Line> content_lines(std::string_view text) {
    std::vector<Line> found = lines(text);
    for (Line& line : found)
        line.text = trim(line.text.substr(0, line.text.find_first_of("#;")));
    std::erase_if(found, [](const Line& line) { return line.text.empty(); });
    return found;
}

bool starts_with_words(std::string_view line, std::string_view heading) {
    const auto expected = words(heading);
    auto found = words(line, " \t:");
    found.resize(expected.size());
    return std::ranges::equal(found, expected, {}, lowercase, lowercase);
}

Image decode_still(std::string_view bytes) {
    const Picture picture = decode(bytes);
    const Image frames = flatten(picture.raster);
    return picture.animation ? crop(frames, picture.frame(0)) : frames;
}

} // namespace fragbake
