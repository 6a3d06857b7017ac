#include "codec/stored_color.hpp"

#include "support/error.hpp"

#include <type_traits>

namespace fragbake {
namespace {

template <class Sample>
Sample nearest_sample(double value) {
    if constexpr (std::is_same_v<Sample, float>)
        return float(value);
    else
        return Sample(std::clamp<double>(value, 0, full_sample<Sample>) + 0.5);
}

} // namespace

void remove_matte(const Image& image, float matte) {
    if (!image.format.has_alpha())
        return;
    const int colors = image.format.channels - 1;
    for_each_pixel(image, [=]<class Sample>(Sample* pixel) {
        constexpr double full = full_sample<Sample>;
        const double alpha = pixel[colors];
        if (alpha != 0 && alpha != full)
            for (int c = 0; c < colors; ++c)
                pixel[c] = nearest_sample<Sample>((pixel[c] - matte * (full - alpha)) * full / alpha);
    });
}

void invert(const Image& image, int channels) {
    for_each_pixel(image, [channels]<class Sample>(Sample* pixel) {
        for (int c = 0; c < channels; ++c)
            pixel[c] = Sample(full_sample<Sample> - pixel[c]);
    });
}

Image mix_inks(const Image& inks) {
    for_each_pixel(inks, []<class Sample>(Sample* pixel) {
        for (int c = 0; c < 3; ++c)
            pixel[c] = nearest_sample<Sample>(double(pixel[c]) * pixel[3] / full_sample<Sample>);
    });
    return convert(inks, {3, inks.format.depth});
}

Image without_padding(const Image& image) {
    if (!image.format.has_alpha())
        return image;
    const int colors = image.format.channels - 1;
    bool used = false;
    for_each_pixel(image, [&](const auto* pixel) { used |= pixel[colors] != 0; });
    return used ? image : convert(image, {colors, image.format.depth});
}

Raster with_palette(const Image& indices, const Palette& palette) {
    const size_t highest = std::ranges::max(indices.as<uint8_t>());
    if (highest >= palette.size())
        fail("it uses colour {} of a palette of {}", highest, palette.size());
    return {indices, image_of(palette, rgba8)};
}

} // namespace fragbake
