#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <string>

namespace fragbake {

struct Size {
    int width = 0;
    int height = 0;

    [[nodiscard]] size_t area() const { return size_t(width) * size_t(height); }
    auto operator<=>(const Size&) const = default;
};

// The origin is top-left, and y runs down.
struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    [[nodiscard]] Size size() const { return {width, height}; }
    [[nodiscard]] int right() const { return x + width; }
    [[nodiscard]] int bottom() const { return y + height; }
    auto operator<=>(const Rect&) const = default;
};

inline Rect whole(Size size) {
    return {0, 0, size.width, size.height};
}

inline Rect intersection(Rect a, Rect b) {
    const int x = std::max(a.x, b.x);
    const int y = std::max(a.y, b.y);
    return {x, y, std::max(0, std::min(a.right(), b.right()) - x),
            std::max(0, std::min(a.bottom(), b.bottom()) - y)};
}

inline bool contains(Rect outer, Rect inner) {
    return inner.x >= outer.x && inner.y >= outer.y && inner.right() <= outer.right() &&
           inner.bottom() <= outer.bottom();
}

inline std::string to_string(Size size) {
    return std::to_string(size.width) + "x" + std::to_string(size.height);
}

constexpr int largest_side = 1 << 22;
constexpr int64_t most_pixels = int64_t{1} << 30;

// Refuses an empty size and one past the limits above. Call it on a header's numbers before allocating.
Size checked_size(int64_t width, int64_t height);

} // namespace fragbake
