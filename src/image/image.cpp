#include "image/image.hpp"

#include "support/error.hpp"

#include <cstring>

namespace fragbake {

Size checked_size(int64_t width, int64_t height) {
    if (width <= 0 || height <= 0)
        fail("a size of {}x{} holds no pixels", width, height);
    if (width > largest_side || height > largest_side || width * height > most_pixels)
        fail("a size of {}x{} is past the limit of {} pixels a side and {} in all", width, height,
             largest_side, most_pixels);
    return {int(width), int(height)};
}

Image make_image(Size size, Format format) {
    return {size, format, allocate(size.area() * format.pixel_bytes())};
}

Image blank_image(Size size, Format format) {
    Image image = make_image(size, format);
    fill_with_zeros(image.row(0), image.byte_count());
    return image;
}

Image crop(const Image& image, Rect part) {
    if (part.x == 0 && part.width == image.size.width)
        return {part.size(), image.format, Buffer(image.bytes, image.row(part.y))};
    Image cropped = make_image(part.size(), image.format);
    paste(image, part, cropped, 0, 0);
    return cropped;
}

void paste(const Image& from, Rect part, const Image& onto, int x, int y) {
    for (int row = 0; row < part.height; ++row)
        std::memcpy(onto.at(x, y + row), from.at(part.x, part.y + row),
                    part.width * from.format.pixel_bytes());
}

Image turned(const Image& image, bool clockwise) {
    const auto [width, height] = image.size;
    Image result = make_image({height, width}, image.format);
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x)
            std::memcpy(clockwise ? result.at(height - 1 - y, x) : result.at(y, width - 1 - x),
                        image.at(x, y), image.format.pixel_bytes());
    return result;
}

} // namespace fragbake
