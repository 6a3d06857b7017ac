#pragma once

#include "image/image.hpp"

namespace fragbake {

// Changes how pixels are stored, rounding to nearest. A missing alpha is opaque. Dropping colour keeps
// red and dropping alpha ignores it, so callers narrow only what they know to be grey or opaque.
void convert_pixels(const uint8_t* from, Format from_format, uint8_t* to, Format to_format, size_t count);

// Shares the pixels if the format is the same.
Image convert(const Image& image, Format format);

// Calls `work` with a value of the type that holds one sample of `depth`.
template <class Work>
auto with_sample_type(Depth depth, Work&& work) {
    if (depth == Depth::u8)
        return work(uint8_t{});
    if (depth == Depth::u16)
        return work(uint16_t{});
    return work(float{});
}

// The sample that stands for 1.
template <class Sample>
constexpr Sample full_sample = sizeof(Sample) == 1   ? Sample(255)
                               : sizeof(Sample) == 2 ? Sample(65535)
                                                     : Sample(1);

} // namespace fragbake
