#include "codec/fitting.hpp"

#include "image/convert.hpp"
#include "support/error.hpp"

#include <cmath>

namespace fragbake {
namespace {

bool holds_same_values(const Image& narrow, const Image& wide) {
    const Image widened = make_image({wide.size.width, 1}, wide.format);
    const size_t samples = size_t(wide.size.width) * wide.format.channels;
    return with_sample_type(wide.format.depth, [&]<class Sample>(Sample) {
        // Shaders leave floats a few units in the last place away from the level that they stand for.
        const auto same = [](Sample a, Sample b) { return std::abs(float(a) - float(b)) <= 2.5e-7F; };
        for (int y = 0; y < wide.size.height; ++y) {
            convert_pixels(narrow.row(y), narrow.format, widened.row(0), wide.format, wide.size.width);
            if (!std::equal(wide.row<Sample>(y), wide.row<Sample>(y) + samples, widened.row<Sample>(0), same))
                return false;
        }
        return true;
    });
}

} // namespace

void check_sides(Size size, int largest, std::string_view format) {
    if (size.width > largest || size.height > largest)
        fail("{} holds at most {} pixels a side, and the picture is {}; write PNG or TIFF", format, largest,
             to_string(size));
}

Raster within_depth(const Raster& raster, Depth deepest, std::string_view format) {
    if (raster.values().format.depth <= deepest)
        return raster;
    const Image wide = flatten(raster);
    const Image narrow = convert(wide, {wide.format.channels, deepest});
    if (!holds_same_values(narrow, wide))
        fail(
            "{0} holds {1} bits a channel, and the picture's {2} values do not fit; add --depth {1} to round "
            "them, or write {3}",
            format, 8 * int(deepest), wide.format.depth == Depth::u16 ? "16-bit" : "float",
            wide.format.depth == Depth::u16 ? "PNG or TIFF" : "EXR or TIFF");
    return {narrow};
}

Image opaque_pixels(const Raster& raster, std::string_view format) {
    const Image pixels = direct_pixels(raster);
    if (needs_alpha(pixels))
        fail("{} has no alpha, and the picture is not opaque; write PNG or WebP, or add `--preset flatten`",
             format);
    return convert(pixels, {channels_for(pixels.format.has_color(), false), pixels.format.depth});
}

Image direct_pixels(const Raster& raster) {
    if (!raster.indexed())
        return raster.pixels;
    const Format format = raster.colors.format;
    return flatten(raster, {channels_for(format.has_color(), needs_alpha(raster.colors)), format.depth});
}

int delay_in_ticks(Delay delay, int ticks_per_second, int most, std::string_view format) {
    const double seconds = double(delay.numerator) / delay.denominator;
    const double ticks = std::round(seconds * ticks_per_second);
    if (!(ticks <= most))
        fail("{} shows a frame for at most {} seconds, and one lasts {:g}; write PNG", format,
             most / ticks_per_second, seconds);
    return int(ticks);
}

std::string_view fitting_profile(std::string_view icc_profile, Format pixels) {
    constexpr size_t color_space_at = 16;
    const bool fits = icc_profile.size() > color_space_at &&
                      icc_profile.substr(color_space_at).starts_with(pixels.has_color() ? "RGB " : "GRAY");
    return fits ? icc_profile : "";
}

} // namespace fragbake
