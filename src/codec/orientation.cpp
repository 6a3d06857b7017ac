#include "codec/orientation.hpp"

#include "codec/fields.hpp"

#include <cstring>

namespace fragbake {
namespace {

void paste_upright(const Image& stored, int orientation, const Image& onto) {
    const bool from_right = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    const bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const uint8_t* origin =
        stored.at(from_right ? stored.size.width - 1 : 0, from_bottom ? stored.size.height - 1 : 0);
    const size_t pixel_bytes = stored.format.pixel_bytes();
    ptrdiff_t step_x = ptrdiff_t(pixel_bytes) * (from_right ? -1 : 1);
    ptrdiff_t step_y = ptrdiff_t(stored.row_bytes()) * (from_bottom ? -1 : 1);
    if (orientation >= 5)
        std::swap(step_x, step_y);

    // Narrow columns, so that a quarter turn finds its source rows in the cache.
    constexpr int column = 64;
    for (int left = 0; left < onto.size.width; left += column)
        for (int y = 0; y < onto.size.height; ++y) {
            uint8_t* to = onto.at(left, y);
            for (int x = left, end = std::min(left + column, onto.size.width); x < end;
                 ++x, to += pixel_bytes)
                std::memcpy(to, origin + x * step_x + y * step_y, pixel_bytes);
        }
}

} // namespace

int exif_orientation(std::string_view exif) {
    if (exif.starts_with(std::string_view("Exif\0\0", 6)))
        exif.remove_prefix(6);
    // It has the form of a TIFF file: a list of tags, each with a type, a count and a value.
    const Fields tiff{exif, exif.starts_with("MM")};
    constexpr uint64_t orientation_tag = 274;
    constexpr uint64_t short_type = 3;
    try {
        const uint64_t list = tiff.number(4, 4);
        for (uint64_t i = 0; i < tiff.number(list, 2); ++i)
            if (const uint64_t entry = list + 2 + 12 * i; tiff.number(entry, 2) == orientation_tag)
                return int(tiff.number(entry + 8, tiff.number(entry + 2, 2) == short_type ? 2 : 4));
        return 1;
    } catch (const Error&) {
        return 1;
    }
}

Image upright(const Image& stored, int orientation, int frames) {
    if (orientation < 2 || orientation > 8)
        return stored;
    const Size before{stored.size.width, stored.size.height / frames};
    const Size after = orientation >= 5 ? Size{before.height, before.width} : before;
    const Image result = make_image(checked_size(after.width, int64_t{after.height} * frames), stored.format);
    for (int frame = 0; frame < frames; ++frame)
        paste_upright(crop(stored, {0, frame * before.height, before.width, before.height}), orientation,
                      crop(result, {0, frame * after.height, after.width, after.height}));
    return result;
}

} // namespace fragbake
