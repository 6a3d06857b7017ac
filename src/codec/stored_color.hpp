#pragma once

#include "image/color.hpp"
#include "image/convert.hpp"
#include "image/raster.hpp"

namespace fragbake {

// From the ways in which files store colour to straight RGB, for images that nobody shares yet.

// Calls `work` with a pointer to each pixel's first sample.
template <class Work>
void for_each_pixel(const Image& image, Work work) {
    with_sample_type(image.format.depth, [&]<class Sample>(Sample) {
        const std::span<Sample> samples = image.as<Sample>();
        const int channels = image.format.channels;
        for (size_t at = 0; at < samples.size(); at += channels)
            work(&samples[at]);
    });
}

// Undoes drawing over a grey `matte`, which is 0 for premultiplied alpha. Colour under alpha 0 stays.
void remove_matte(const Image& image, float matte);

// Turns the first `channels` of each pixel upside down.
void invert(const Image& image, int channels);

// RGB from four channels that say how much light each of the CMYK inks lets through.
Image mix_inks(const Image& inks);

// Drops an alpha channel that is 0 throughout: such a file meant it as padding.
Image without_padding(const Image& image);

// Pairs 8-bit indices with their palette. An index past its end is an Error.
Raster with_palette(const Image& indices, const Palette& palette);

} // namespace fragbake
