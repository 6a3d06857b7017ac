#include "codec/fitting.hpp"
#include "codec/formats.hpp"
#include "codec/oiio/library.hpp"
#include "codec/stored_color.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <cmath>

// EXR is premultiplied, so colour under alpha 0 is not hidden: it glows. A glow that was read must be written
// again, but colour that a mask hid must not become one. The sign of the zero tells them apart: a pixel that
// glows is read with an alpha of -0, which equals 0 in every comparison.

namespace fragbake {
namespace {

void check_channels(const Stored& stored) {
    const bool chroma = std::ranges::count(stored.channel_names, "RY") != 0;
    const bool stray_alpha =
        stored.pixels.format.channels > 1 && stored.last_is_alpha != stored.pixels.format.has_alpha();
    if (chroma || stray_alpha || stored.whole_numbers)
        fail("its channels ({}) are not grey or RGB floats with or without alpha; export those from it",
             join(stored.channel_names, ", "));
}

// Files often store only the part of the picture that is not empty, and at times a margin around it.
Image on_canvas(const Stored& stored) {
    const Rect data = stored.data_window;
    const Rect display = stored.display_window;
    if (data == display)
        return stored.pixels;
    const int64_t left = std::min(data.x, display.x);
    const int64_t top = std::min(data.y, display.y);
    const int64_t right = std::max(int64_t{data.x} + data.width, int64_t{display.x} + display.width);
    const int64_t bottom = std::max(int64_t{data.y} + data.height, int64_t{display.y} + display.height);
    const Image canvas = blank_image(checked_size(right - left, bottom - top), stored.pixels.format);
    paste(stored.pixels, whole(data.size()), canvas, int(data.x - left), int(data.y - top));
    return canvas;
}

void mark_glows(const Image& pixels) {
    const int colors = pixels.format.channels - 1;
    for (float* pixel = pixels.row<float>(0); pixel != pixels.row<float>(pixels.size.height);
         pixel += colors + 1)
        if (pixel[colors] == 0 && std::any_of(pixel, pixel + colors, [](float value) { return value != 0; }))
            pixel[colors] = -0.0F;
}

Image premultiplied(const Image& straight) {
    const Format format{straight.format.channels, Depth::f32};
    if (!format.has_alpha())
        return convert(straight, format);
    const Image pixels = make_image(straight.size, format);
    convert_pixels(straight.row(0), straight.format, pixels.row(0), format, pixels.size.area());
    const int colors = format.channels - 1;
    for (float* pixel = pixels.row<float>(0); pixel != pixels.row<float>(pixels.size.height);
         pixel += colors + 1) {
        float& alpha = pixel[colors];
        if (alpha == 0 && std::signbit(alpha))
            alpha = 0;
        else
            for (int c = 0; c < colors; ++c)
                pixel[c] = alpha == 0 ? 0 : pixel[c] * alpha;
    }
    return pixels;
}

} // namespace

Picture decode_exr(std::string_view bytes) {
    const Stored stored = read_stored(bytes, "openexr");
    if (stored.has_more_images)
        fail("it has several parts; save each as a file of its own");
    check_channels(stored);
    if (stored.pixels.format.has_alpha()) {
        remove_matte(stored.pixels, 0);
        mark_glows(stored.pixels);
    }
    return {{on_canvas(stored)}};
}

std::string encode_exr(const Picture& picture, Compression compression) {
    const int level = compression == Compression::fast ? 1 : compression == Compression::normal ? 4 : 9;
    return write_stored(premultiplied(direct_pixels(picture.raster)), "openexr",
                        fmt::format("zip:{}", level));
}

} // namespace fragbake
