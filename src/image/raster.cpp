#include "image/raster.hpp"

#include "image/convert.hpp"
#include "image/numbers.hpp"
#include "support/parallel.hpp"

#include <array>
#include <cstring>

namespace fragbake {
namespace {

template <size_t pixel_bytes, class Index>
void look_up(const Index* __restrict indices, int count, const uint8_t* __restrict colors,
             uint8_t* __restrict row) {
    using Pixel = std::array<uint8_t, pixel_bytes>;
    const auto* table = reinterpret_cast<const Pixel*>(colors);
    auto* out = reinterpret_cast<Pixel*>(row);
    constexpr int block = 16;
    int x = 0;
    for (; x + block < count; x += block) {
        // Sprites are mostly flat, and a fill is several times faster than a gather.
        if (std::memcmp(indices + x, indices + x + 1, block * sizeof(Index)) == 0)
            std::fill_n(out + x, block, Pixel(table[indices[x]]));
        else
            for (int i = x; i < x + block; ++i)
                out[i] = table[indices[i]];
    }
    for (; x < count; ++x)
        out[x] = table[indices[x]];
}

template <class Index, size_t... pixel_bytes>
void look_up_row(const Image& indices, int y, const Image& colors, uint8_t* row) {
    const auto attempt = [&]<size_t bytes>() {
        if (colors.format.pixel_bytes() == bytes)
            look_up<bytes>(indices.row<Index>(y), indices.size.width, colors.row(0), row);
    };
    (attempt.template operator()<pixel_bytes>(), ...);
}

// `above` is the row before, whose indices lie just before `indices`; null if there is none at hand.
void number_row(const uint32_t* row, const uint32_t* above, int width, ColorNumbers& numbers,
                uint16_t* indices) {
    constexpr int block = 8;
    int x = 0;
    for (; x + block < width; x += block) {
        if (above != nullptr && std::memcmp(row + x, above + x, block * sizeof(uint32_t)) == 0)
            std::memcpy(indices + x, indices + x - width, block * sizeof(uint16_t));
        else if (std::memcmp(row + x, row + x + 1, block * sizeof(uint32_t)) == 0)
            std::fill_n(indices + x, block, uint16_t(numbers.number_of(row[x])));
        else
            for (int i = x; i < x + block; ++i)
                indices[i] = uint16_t(numbers.number_of(row[i]));
    }
    for (; x < width; ++x)
        indices[x] = uint16_t(numbers.number_of(row[x]));
}

// Whether `test` holds for some pixel, given a pointer to its first sample.
template <class Test>
bool any_pixel(const Image& image, Test test) {
    return with_sample_type(image.format.depth, [&]<class Sample>(Sample) {
        const std::span<Sample> samples = image.as<Sample>();
        for (size_t at = 0; at < samples.size(); at += image.format.channels)
            if (test(&samples[at]))
                return true;
        return false;
    });
}

} // namespace

RowReader::RowReader(const Raster& raster, Format format)
    : pixels_(raster.pixels), colors_(raster.indexed() ? convert(raster.colors, format) : Image()),
      format_(format) {}

void RowReader::read(int y, uint8_t* row) const {
    if (colors_.empty())
        convert_pixels(pixels_.row(y), pixels_.format, row, format_, pixels_.size.width);
    else if (pixels_.format.depth == Depth::u8)
        look_up_row<uint8_t, 1, 2, 3, 4, 6, 8, 12, 16>(pixels_, y, colors_, row);
    else
        look_up_row<uint16_t, 1, 2, 3, 4, 6, 8, 12, 16>(pixels_, y, colors_, row);
}

Image flatten(const Raster& raster, Format format) {
    if (!raster.indexed())
        return convert(raster.pixels, format);
    const RowReader reader(raster, format);
    Image image = make_image(raster.size(), format);
    parallel_rows(image.size.height, image.size.width, [&](int first, int end) {
        for (int y = first; y < end; ++y)
            reader.read(y, image.row(y));
    });
    return image;
}

std::optional<Raster> distinct_colors(const Image& image, size_t most) {
    const Image indices = make_image(image.size, {1, Depth::u16});
    const Image widened = image.format == rgba8 ? Image() : make_image({image.size.width, 1}, rgba8);
    ColorNumbers numbers;
    for (int y = 0; y < image.size.height; ++y) {
        if (!widened.empty())
            convert_pixels(image.row(y), image.format, widened.row(0), rgba8, image.size.width);
        const uint32_t* row = widened.empty() ? image.row<uint32_t>(y) : widened.row<uint32_t>(0);
        number_row(row, widened.empty() && y > 0 ? row - image.size.width : nullptr, image.size.width,
                   numbers, indices.row<uint16_t>(y));
        if (numbers.keys().size() > most)
            return std::nullopt;
    }
    return Raster{indices, image_of(numbers.keys(), rgba8)};
}

std::vector<bool> used_colors(const Raster& raster) {
    std::vector<uint8_t> used(raster.colors.size.width);
    const auto mark = [&](auto indices) {
        constexpr size_t block = 32;
        for (size_t at = 0; at < indices.size(); at += block) {
            const auto part = indices.subspan(at, std::min(block, indices.size() - at));
            const bool repeats = at != 0 && part.size() == block &&
                                 std::memcmp(&part[0], &indices[at - block], block * sizeof part[0]) == 0;
            for (size_t i = 0; i < part.size() && !repeats; ++i)
                used[part[i]] = 1;
        }
    };
    if (raster.pixels.format.depth == Depth::u8)
        mark(raster.pixels.as<uint8_t>());
    else
        mark(raster.pixels.as<uint16_t>());
    return {used.begin(), used.end()};
}

bool needs_color(const Image& image) {
    return image.format.has_color() &&
           any_pixel(image, [](const auto* pixel) { return pixel[0] != pixel[1] || pixel[0] != pixel[2]; });
}

bool needs_alpha(const Image& image) {
    const int last = image.format.channels - 1;
    return image.format.has_alpha() && any_pixel(image, [last]<class Sample>(Sample* pixel) {
               return pixel[last] != full_sample<Sample>;
           });
}

} // namespace fragbake
