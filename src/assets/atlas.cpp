#include "assets/asset_file.hpp"
#include "assets/atlas_formats.hpp"
#include "support/files.hpp"

#include <cmath>

namespace fragbake {

int atlas_number(double value, std::string_view name) {
    if (value != std::floor(value) || std::abs(value) > largest_side)
        fail("{} is {}, and must be a whole number of at most {}", name, value, largest_side);
    return int(value);
}

Frame checked_frame(Frame frame, Size sheet) {
    const Rect stored = frame.in_sheet();
    if (stored.width < 0 || stored.height < 0 || !contains(whole(sheet), stored))
        fail("{} at {},{} lies outside the {} image", to_string(stored.size()), stored.x, stored.y,
             to_string(sheet));
    if (!contains(whole(frame.size), frame.content))
        fail("{} at {},{} lies outside its untrimmed size of {}", to_string(frame.content.size()),
             frame.content.x, frame.content.y, to_string(frame.size));
    // Exporters write a blank frame with no size at all.
    frame.size = checked_size(std::max(1, frame.size.width), std::max(1, frame.size.height));
    return frame;
}

Atlas parse_atlas(std::string_view bytes, const std::string& path, Size sheet) {
    const AssetSource given{"", [bytes](const std::string&) { return std::string(bytes); }};
    return read_asset(path, given, [sheet](const std::string& content) {
        const std::string text = as_text(content);
        if (trim(text).find_first_of("<{/") != 0)
            fail("it is not Aseprite or TexturePacker JSON, nor Sparrow XML");
        Atlas atlas =
            trim(text).starts_with('<') ? parse_sparrow_atlas(text, sheet) : parse_json_atlas(text, sheet);
        size_t pixels = 0;
        for (const Frame& frame : atlas.frames)
            pixels += frame.size.area();
        if (atlas.frames.empty())
            fail("it has no frames");
        if (pixels > size_t(most_pixels))
            fail("untrimmed, its frames have {} pixels, which is past the limit of {}", pixels, most_pixels);
        return atlas;
    });
}

} // namespace fragbake
