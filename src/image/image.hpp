#pragma once

#include "image/geometry.hpp"
#include "support/memory.hpp"

#include <span>
#include <string_view>
#include <vector>

namespace fragbake {

// The value is the size of a sample in bytes.
enum class Depth { u8 = 1, u16 = 2, f32 = 4 };

// Channels are 1: grey, 2: grey and alpha, 3: RGB, 4: RGBA. Alpha is always straight.
struct Format {
    int channels = 4;
    Depth depth = Depth::u8;

    [[nodiscard]] size_t pixel_bytes() const { return size_t(channels) * size_t(depth); }
    [[nodiscard]] bool has_alpha() const { return channels % 2 == 0; }
    [[nodiscard]] bool has_color() const { return channels >= 3; }
    auto operator<=>(const Format&) const = default;
};

constexpr Format rgba8{4, Depth::u8};
constexpr Format rgba_float{4, Depth::f32};
constexpr Format gray_float{1, Depth::f32};

constexpr int channels_for(bool color, bool alpha) {
    return (color ? 3 : 1) + (alpha ? 1 : 0);
}

// Tightly packed rows, top first, in native byte order. Copies share their pixels, so whoever makes an
// image fills it, and nobody changes it after that.
struct Image {
    Size size{};
    Format format{};
    Buffer bytes{};

    [[nodiscard]] bool empty() const { return !bytes; }
    [[nodiscard]] size_t row_bytes() const { return size_t(size.width) * format.pixel_bytes(); }
    [[nodiscard]] size_t byte_count() const { return size.area() * format.pixel_bytes(); }

    template <class Sample = uint8_t>
    [[nodiscard]] Sample* at(int x, int y) const {
        return reinterpret_cast<Sample*>(bytes.get() + y * row_bytes() + x * format.pixel_bytes());
    }
    template <class Sample = uint8_t>
    [[nodiscard]] Sample* row(int y) const {
        return at<Sample>(0, y);
    }
    template <class Element>
    [[nodiscard]] std::span<Element> as() const {
        return {row<Element>(0), byte_count() / sizeof(Element)};
    }
    [[nodiscard]] std::string_view view() const { return {row<char>(0), byte_count()}; }
};

// Uninitialised.
Image make_image(Size size, Format format);
// All zero: transparent black.
Image blank_image(Size size, Format format);

// One row, of one pixel for each element.
template <class Pixel>
Image image_of(const std::vector<Pixel>& pixels, Format format) {
    Image image = make_image({int(pixels.size()), 1}, format);
    std::copy(pixels.begin(), pixels.end(), image.row<Pixel>(0));
    return image;
}

Image crop(const Image& image, Rect part);
// Copies `part` of `from` to (x, y) of `onto`, which has the same format.
void paste(const Image& from, Rect part, const Image& onto, int x, int y);
// A quarter turn.
Image turned(const Image& image, bool clockwise);

} // namespace fragbake
