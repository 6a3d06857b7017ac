#include "image/convert.hpp"

#include "support/parallel.hpp"
#include "support/simd.hpp"

#include <array>
#include <cstring>
#include <type_traits>

namespace fragbake {
namespace {

template <class To, class From>
To rescaled(From sample) {
    if constexpr (std::is_same_v<To, float>)
        return float(sample) / float(full_sample<From>);
    else if constexpr (std::is_same_v<From, float>) // Written so that NaN becomes 0.
        return To(int((sample > 0 ? std::min(sample, 1.0F) : 0.0F) * full_sample<To> + 0.5F));
    else
        return To((uint32_t(sample) * full_sample<To> + full_sample<From> / 2) / full_sample<From>);
}

void change_depth(const uint8_t* from, Depth from_depth, uint8_t* to, Depth to_depth, size_t samples) {
    with_sample_type(from_depth, [&]<class From>(From) {
        with_sample_type(to_depth, [&]<class To>(To) {
            const auto* source = reinterpret_cast<const From*>(from);
            vectorised([=] {
                std::transform(source, source + samples, reinterpret_cast<To*>(to),
                               [](From sample) { return rescaled<To>(sample); });
            });
        });
    });
}

// Channel counts are template arguments so that the compiler turns each case into shuffles.
template <class Sample, int from_channels, int to_channels>
void change_channels(const Sample* __restrict from, Sample* __restrict to, size_t count) {
    for (size_t i = 0; i < count; ++i, from += from_channels, to += to_channels) {
        for (int c = 0; c < (to_channels >= 3 ? 3 : 1); ++c)
            to[c] = from[from_channels >= 3 ? c : 0];
        if constexpr (to_channels % 2 == 0)
            to[to_channels - 1] = from_channels % 2 == 0 ? from[from_channels - 1] : full_sample<Sample>;
    }
}

template <class Sample, int... pair>
constexpr auto channel_changers(std::integer_sequence<int, pair...> /*pairs*/) {
    return std::array{&change_channels<Sample, pair / 4 + 1, pair % 4 + 1>...};
}

void change_channels(const uint8_t* from, Format format, uint8_t* to, int to_channels, size_t count) {
    with_sample_type(format.depth, [&]<class Sample>(Sample) {
        static constexpr auto changers = channel_changers<Sample>(std::make_integer_sequence<int, 16>());
        changers[(format.channels - 1) * 4 + to_channels - 1](reinterpret_cast<const Sample*>(from),
                                                              reinterpret_cast<Sample*>(to), count);
    });
}

} // namespace

void convert_pixels(const uint8_t* from, Format from_format, uint8_t* to, Format to_format, size_t count) {
    if (from_format == to_format) {
        std::memcpy(to, from, count * from_format.pixel_bytes());
    } else if (from_format.depth == to_format.depth) {
        change_channels(from, from_format, to, to_format.channels, count);
    } else if (from_format.channels == to_format.channels) {
        change_depth(from, from_format.depth, to, to_format.depth, count * from_format.channels);
    } else {
        constexpr size_t step = 256;
        const Format halfway{to_format.channels, from_format.depth};
        alignas(float) std::array<uint8_t, step * sizeof(float) * 4> between;
        for (size_t done = 0; done < count; done += step) {
            const size_t now = std::min(step, count - done);
            change_channels(from + done * from_format.pixel_bytes(), from_format, between.data(),
                            halfway.channels, now);
            change_depth(between.data(), halfway.depth, to + done * to_format.pixel_bytes(), to_format.depth,
                         now * halfway.channels);
        }
    }
}

Image convert(const Image& image, Format format) {
    if (image.format == format)
        return image;
    Image converted = make_image(image.size, format);
    parallel_rows(image.size.height, image.size.width, [&](int first, int end) {
        convert_pixels(image.row(first), image.format, converted.row(first), format,
                       size_t(end - first) * image.size.width);
    });
    return converted;
}

} // namespace fragbake
