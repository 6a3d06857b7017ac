#pragma once

#include "support/error.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace fragbake {

// A file's bytes, read as whole numbers at given places. Reading past the end is an Error.
struct Fields {
    std::string_view bytes;
    bool big_endian = false;

    [[nodiscard]] std::string_view part(uint64_t at, uint64_t length) const {
        if (at > bytes.size() || length > bytes.size() - at)
            fail("it is cut short or damaged");
        return bytes.substr(at, length);
    }
    [[nodiscard]] uint64_t number(uint64_t at, int width) const {
        const std::string_view digits = part(at, width);
        uint64_t value = 0;
        for (int i = 0; i < width; ++i)
            value = value << 8 | uint8_t(digits[big_endian ? i : width - 1 - i]);
        return value;
    }
};

// The bytes that `Fields::number` reads as `value`.
inline std::string field(uint64_t value, int width, bool big_endian = false) {
    std::string digits(width, '\0');
    for (int i = 0; i < width; ++i)
        digits[big_endian ? width - 1 - i : i] = char(value >> (8 * i));
    return digits;
}

} // namespace fragbake
