#pragma once

#include <xxhash.h>

#include <cstdint>
#include <string_view>

namespace fragbake {

// The same on every machine. Pass one hash as the `seed` of the next to cover several texts.
inline uint64_t hash_of(std::string_view bytes, uint64_t seed = 0) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

} // namespace fragbake
