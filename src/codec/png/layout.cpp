#include "codec/png/layout.hpp"

#include <bit>
#include <cstring>

namespace fragbake {
namespace {

static_assert(std::endian::native == std::endian::little, "16-bit samples are swapped unconditionally");

void swap_bytes(uint8_t* row, size_t bytes) {
    for (size_t i = 0; i < bytes; i += 2)
        std::swap(row[i], row[i + 1]);
}

template <int bits>
void unpack_bits(const uint8_t* __restrict packed, int width, int scale, uint8_t* __restrict row) {
    constexpr int per_byte = 8 / bits;
    const auto sample = [&](int byte, int i) {
        return uint8_t((packed[byte] >> (8 - bits - i * bits) & ((1 << bits) - 1)) * scale);
    };
    for (int byte = 0; byte < width / per_byte; ++byte)
        for (int i = 0; i < per_byte; ++i)
            row[byte * per_byte + i] = sample(byte, i);
    for (int x = width - width % per_byte; x < width; ++x)
        row[x] = sample(x / per_byte, x % per_byte);
}

// A scaled grey sample repeats its bits, so the low ones serve for indices and greys alike.
template <int bits>
void pack_bits(uint8_t* row, int width) {
    constexpr int per_byte = 8 / bits;
    const auto pack = [row](int byte, int count) {
        int packed = 0;
        for (int i = 0; i < count; ++i)
            packed |= (row[byte * per_byte + i] & ((1 << bits) - 1)) << (8 - bits - i * bits);
        row[byte] = uint8_t(packed);
    };
    for (int byte = 0; byte < width / per_byte; ++byte)
        pack(byte, per_byte);
    if (width % per_byte != 0)
        pack(width / per_byte, width % per_byte);
}

} // namespace

void unpack_row(const uint8_t* packed, PngLayout layout, int width, uint8_t* row) {
    switch (layout.bit_depth) {
    case 1: return unpack_bits<1>(packed, width, layout.scale(), row);
    case 2: return unpack_bits<2>(packed, width, layout.scale(), row);
    case 4: return unpack_bits<4>(packed, width, layout.scale(), row);
    default: std::memmove(row, packed, layout.row_bytes(width));
    }
    if (layout.bit_depth == 16)
        swap_bytes(row, layout.row_bytes(width));
}

void pack_row(uint8_t* row, PngLayout layout, int width) {
    switch (layout.bit_depth) {
    case 1: return pack_bits<1>(row, width);
    case 2: return pack_bits<2>(row, width);
    case 4: return pack_bits<4>(row, width);
    case 16: return swap_bytes(row, layout.row_bytes(width));
    default: return;
    }
}

} // namespace fragbake
