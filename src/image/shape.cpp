#include "image/shape.hpp"

#include "image/convert.hpp"
#include "support/parallel.hpp"

#include <array>
#include <atomic>
#include <cmath>
#include <cstring>

namespace fragbake {
namespace {

uint8_t level_of(float coverage, float threshold) {
    if (!(coverage >= threshold))
        return coverage > 0 ? uint8_t(std::min(127.0F, coverage / threshold * 127.5F + 0.5F)) : 0;
    return coverage >= 1 ? 255 : uint8_t(128 + (coverage - threshold) / (1 - threshold) * 127.5F);
}

void read_levels(const Image& image, int y, bool from_alpha, float threshold, uint8_t* __restrict levels) {
    const size_t width = image.size.width;
    const size_t channels = image.format.channels;
    if (from_alpha && !image.format.has_alpha()) {
        std::memset(levels, 255, width);
    } else if (from_alpha && image.format == rgba8 && threshold == 0.5F) { // The usual case needs no scaling.
        std::transform(image.row<uint32_t>(y), image.row<uint32_t>(y) + width, levels,
                       [](uint32_t pixel) { return pixel >> 24; });
    } else {
        with_sample_type(image.format.depth, [&]<class Sample>(Sample) {
            const Sample* samples = image.row<Sample>(y) + (from_alpha ? channels - 1 : 0);
            for (size_t x = 0; x < width; ++x)
                levels[x] = level_of(float(samples[x * channels]) / full_sample<Sample>, threshold);
        });
    }
}

// How far from a pixel's centre the edge crosses the way to its neighbour. The four levels lie in a line,
// and are turned so that the pixel's own kind is high.
float crossing(int before, int own, int other, int beyond) {
    constexpr float threshold = 127.5F;
    if ((own == 255 || own == before) && (other == 0 || other == beyond))
        return 0.5F; // a hard edge, perhaps of something translucent
    if (own == 255 || other == 0)
        return (float(own + other) - threshold) / 255; // the one partly covered pixel tells its area
    return (float(own) - threshold) / float(own - other);
}

} // namespace

Shift Shape::shift(int x, int y) const {
    const int flip = inside(*levels.at(x, y)) ? 0 : 255;
    constexpr int reach = 2;
    const uint8_t* centre = levels.at(x, y);
    ptrdiff_t stride = levels.size.width;
    // Near the sides it reads a copy, in which the edge repeats.
    std::array<uint8_t, 25> patch;
    if (!contains(whole(levels.size), {x - reach, y - reach, 5, 5})) {
        for (int i = 0; i < 25; ++i)
            patch[i] = *levels.at(std::clamp(x + i % 5 - reach, 0, levels.size.width - 1),
                                  std::clamp(y + i / 5 - reach, 0, levels.size.height - 1));
        centre = &patch[12];
        stride = 5;
    }
    const auto at = [=](int dx, int dy) { return centre[dy * stride + dx] ^ flip; };
    // Sobel's operator, pointing towards the other kind.
    const int nx = at(-1, -1) + 2 * at(-1, 0) + at(-1, 1) - at(1, -1) - 2 * at(1, 0) - at(1, 1);
    const int ny = at(-1, -1) + 2 * at(0, -1) + at(1, -1) - at(-1, 1) - 2 * at(0, 1) - at(1, 1);
    const int step_x = nx > 0 ? 1 : -1;
    const int step_y = ny > 0 ? 1 : -1;
    const bool across = nx != 0 && !inside(at(step_x, 0));
    const bool down = ny != 0 && !inside(at(0, step_y));
    if (!across && !down)
        return {}; // a speck or a hairline, which has no one direction
    const bool by_x = across && (!down || std::abs(nx) >= std::abs(ny));
    const int dx = by_x ? step_x : 0;
    const int dy = by_x ? 0 : step_y;
    const float way = crossing(at(-dx, -dy), at(0, 0), at(dx, dy), at(2 * dx, 2 * dy));
    if (way == 0.5F)
        return {};
    const float unit = 1 / std::sqrt(float(nx * nx + ny * ny));
    const float depth = way * float(std::abs(by_x ? nx : ny)) * unit;
    const float move = std::clamp(depth - 0.5F, -0.499F, 0.499F) * unit;
    return {float(nx) * move, float(ny) * move, depth};
}

Shape shape_of(const Image& image, bool from_alpha, float threshold, Border border, float reach) {
    const int width = image.size.width;
    const int height = image.size.height;
    const auto margin = [&](int side) {
        return border == Border::wrap    ? int(std::min(reach, float(side) / 2)) + 4
               : border == Border::empty ? 1
                                         : 0;
    };
    const int left = margin(width);
    const int top = margin(height);
    const Image levels = make_image({width + 2 * left, height + 2 * top}, {1, Depth::u8});
    const auto wrapped = [](int at, int side) { return (at % side + side) % side; };
    std::atomic<bool> soft = false;
    parallel_rows(levels.size.height, levels.size.width, [&](int first, int end) {
        for (int y = first - top; y < end - top; ++y) {
            uint8_t* row = levels.at(left, y + top);
            if (border == Border::wrap || (y >= 0 && y < height))
                read_levels(image, wrapped(y, height), from_alpha, threshold, row);
            else
                std::memset(row, 0, width);
            for (int i = 0; i < left; ++i)
                for (const int x : {-1 - i, width + i})
                    row[x] = border == Border::wrap ? row[wrapped(x, width)] : 0;
        }
        uint8_t partial = 0; // Only 0 and 255 become 1 and 0.
        for (const uint8_t level : std::span(levels.row(first), levels.row(end)))
            partial |= uint8_t(level + 1);
        if (partial > 1)
            soft = true;
    });
    return {levels, left, top, soft};
}

} // namespace fragbake
