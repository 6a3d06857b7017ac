#pragma once

#include "codec/formats.hpp"
#include "support/error.hpp"

#include <gmock/gmock.h>

#include <random>

namespace fragbake::format_fixtures {

// Bytes from pairs of hexadecimal digits; spaces are ignored.
inline std::string hex(std::string digits) {
    std::erase(digits, ' ');
    std::string bytes;
    for (size_t at = 0; at < digits.size(); at += 2)
        bytes += char(std::stoi(digits.substr(at, 2), nullptr, 16));
    return bytes;
}

template <class Sample = uint8_t>
Image pixels(Size size, int channels, const std::vector<Sample>& samples) {
    const Image image = make_image(size, {channels, Depth(sizeof(Sample))});
    std::ranges::copy(samples, image.row<Sample>(0));
    return image;
}

template <class Sample = uint8_t>
std::vector<Sample> samples(const Image& image) {
    return {image.as<Sample>().begin(), image.as<Sample>().end()};
}

// Random values in runs, so that run-length coders meet both kinds of packet. Floats lie in -2..6.
inline Image noise(Size size, Format format, unsigned seed = 1) {
    std::mt19937 random(seed);
    const Image image = make_image(size, format);
    if (format.depth == Depth::f32)
        std::ranges::generate(image.as<float>(), [&] { return float(random() % 80001) / 10000 - 2; });
    else
        std::ranges::generate(image.as<uint8_t>(), [&] { return uint8_t(random()); });
    for (int y = 0; y < size.height; ++y)
        for (int x = 1; x < size.width; ++x)
            if (int(random() % size.height) < y)
                paste(image, {x - 1, y, 1, 1}, image, x, y);
    return image;
}

// Just enough of a profile to say that it is for RGB.
inline std::string rgb_profile(int size) {
    return std::string(noise({size, 1}, {1, Depth::u8}).view()).replace(16, 4, "RGB ");
}

inline auto fails_with(const std::string& words) {
    return testing::ThrowsMessage<Error>(testing::HasSubstr(words));
}

} // namespace fragbake::format_fixtures
