#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fragbake {

// One pixel of an rgba8 image.
struct Color {
    uint8_t r = 0;
    uint8_t g = 0;
    uint8_t b = 0;
    uint8_t a = 255;

    [[nodiscard]] uint32_t bits() const { return std::bit_cast<uint32_t>(*this); }
    auto operator<=>(const Color&) const = default;
};

using Palette = std::vector<Color>;

// One pixel of an rgba_float image, or one GLSL vec4.
using Vec4 = std::array<float, 4>;

inline Vec4 to_vec4(Color c) {
    return {float(c.r) / 255, float(c.g) / 255, float(c.b) / 255, float(c.a) / 255};
}

// Hexadecimal with 3, 4, 6 or 8 digits and an optional '#', or a CSS name.
std::optional<Color> to_color(std::string_view text);
Color parse_color(std::string_view text);
// Whether a valid colour's `text` states an alpha.
bool spells_alpha(std::string_view text);

// "#rrggbb", with alpha only if it is not opaque.
std::string to_hex(Color color);

} // namespace fragbake
