#include "codec/png/filters.hpp"

#include "support/error.hpp"
#include "support/simd.hpp"

#include <algorithm>
#include <cstring>
#include <functional>

namespace fragbake {
namespace {

// The bytes of one pixel, widened so that they can be predicted together.
using Lanes = int16_t __attribute__((vector_size(16)));
using Bytes = uint8_t __attribute__((vector_size(16)));

// `T` is one sample or Lanes of them.
template <Filter filter, class T>
T predict(T left, T above, T corner) {
    if constexpr (filter == Filter::sub) {
        return left;
    } else if constexpr (filter == Filter::up) {
        return above;
    } else if constexpr (filter == Filter::average) {
        return T((left + above) >> 1);
    } else {
        const auto magnitude = [](T value) { return value > T(-value) ? value : T(-value); };
        const T to_left = magnitude(T(above - corner));
        const T to_above = magnitude(T(left - corner));
        const T to_corner = magnitude(T(left + above - corner - corner));
        const T other = to_above <= to_corner ? above : corner;
        return to_left <= (to_above < to_corner ? to_above : to_corner) ? left : other;
    }
}

template <Filter filter>
void subtract(const uint8_t* __restrict row, const uint8_t* __restrict above, size_t bytes, size_t step,
              uint8_t* __restrict out) {
    for (size_t i = 0; i < step; ++i)
        out[i] = uint8_t(row[i] - predict<filter, int16_t>(0, above[i], 0));
    for (size_t i = step; i < bytes; ++i)
        out[i] = uint8_t(row[i] - predict<filter, int16_t>(row[i - step], above[i], above[i - step]));
}

template <size_t step>
Lanes load(const uint8_t* pixel) {
    using Words = uint64_t __attribute__((vector_size(16)));
    uint64_t word = 0;
    std::memcpy(&word, pixel, step);
    return Lanes(__builtin_shufflevector(Bytes(Words{word, 0}), Bytes{}, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5,
                                         21, 6, 22, 7, 23));
}

template <size_t step>
void store(Lanes lanes, uint8_t* pixel) {
    using Narrow = uint8_t __attribute__((vector_size(8)));
    const Narrow narrow = __builtin_convertvector(lanes, Narrow);
    std::memcpy(pixel, &narrow, step);
}

// Each pixel waits for the one before it, which makes this the slow part of decoding. But where a stretch
// of the file is all zero, as most of a sprite sheet is, the result is known at once.
template <Filter filter, size_t step>
void add(uint8_t* __restrict row, const uint8_t* __restrict above, size_t bytes) {
    constexpr size_t stretch = step * (step < 4 ? 16 : 8);
    static constexpr uint8_t zeros[stretch] = {};
    Lanes left{};
    Lanes corner{};
    for (size_t at = 0; at < bytes;) {
        const size_t end = std::min(bytes, at + stretch);
        if (at > 0 && end == at + stretch && std::memcmp(row + at, zeros, stretch) == 0) {
            if (filter == Filter::sub) {
                for (; at < end; at += step)
                    store<step>(left, row + at);
                continue;
            }
            if (filter == Filter::paeth && std::memcmp(row + at - step, above + at - step, step) == 0) {
                std::memcpy(row + at, above + at, stretch);
                at = end;
                left = corner = load<step>(above + at - step);
                continue;
            }
        }
        for (; at < end; at += step) {
            const Lanes up = load<step>(above + at);
            left = (load<step>(row + at) + predict<filter>(left, up, corner)) & 255;
            corner = up;
            store<step>(left, row + at);
        }
    }
}

template <Filter filter>
void add(uint8_t* row, const uint8_t* above, size_t bytes, size_t step) {
    switch (step) {
    case 1: return add<filter, 1>(row, above, bytes);
    case 2: return add<filter, 2>(row, above, bytes);
    case 3: return add<filter, 3>(row, above, bytes);
    case 4: return add<filter, 4>(row, above, bytes);
    case 6: return add<filter, 6>(row, above, bytes);
    default: return add<filter, 8>(row, above, bytes);
    }
}

} // namespace

void filter_row(Filter filter, const uint8_t* row, const uint8_t* above, size_t bytes, size_t step,
                uint8_t* out) {
    vectorised([=] {
        switch (filter) {
        case Filter::none: std::memcpy(out, row, bytes); return;
        case Filter::sub: return subtract<Filter::sub>(row, above, bytes, step, out);
        case Filter::up: return subtract<Filter::up>(row, above, bytes, step, out);
        case Filter::average: return subtract<Filter::average>(row, above, bytes, step, out);
        case Filter::paeth: return subtract<Filter::paeth>(row, above, bytes, step, out);
        }
    });
}

void unfilter_row(Filter filter, uint8_t* row, const uint8_t* above, size_t bytes, size_t step) {
    vectorised([=] {
        switch (filter) {
        case Filter::none: return;
        case Filter::sub: return add<Filter::sub>(row, above, bytes, step);
        case Filter::up: std::transform(row, row + bytes, above, row, std::plus<>()); return;
        case Filter::average: return add<Filter::average>(row, above, bytes, step);
        case Filter::paeth: return add<Filter::paeth>(row, above, bytes, step);
        }
        fail("its pixel data is damaged (row filter {})", int(filter));
    });
}

} // namespace fragbake
