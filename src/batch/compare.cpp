#include "batch/compare.hpp"

#include "support/error.hpp"
#include "support/text.hpp"

#include <cmath>

namespace fragbake {
namespace {

// Not-a-number equals only itself, and is otherwise as far away as can be.
float distance(float a, float b) {
    if (std::isnan(a) || std::isnan(b))
        return std::isnan(a) == std::isnan(b) ? 0 : INFINITY;
    return a == b ? 0 : std::abs(a - b);
}

// Calls `visit(x, y, first, levels)` for each pixel, with how far the two are apart if beyond the tolerance.
template <class Visit>
void for_each_pixel(const Picture& a, const Picture& b, double tolerance, bool hidden, Visit visit) {
    const Size size = a.raster.size();
    const RowReader first(a.raster, rgba_float);
    const RowReader second(b.raster, rgba_float);
    const Image rows = make_image({size.width, 2}, rgba_float);
    const Vec4* p = rows.row<Vec4>(0);
    const Vec4* q = rows.row<Vec4>(1);
    const auto allowed = float(tolerance + 1e-3); // well under one 16-bit level
    for (int y = 0; y < size.height; ++y) {
        first.read(y, rows.row(0));
        second.read(y, rows.row(1));
        for (int x = 0; x < size.width; ++x) {
            float apart = distance(p[x][3], q[x][3]);
            if (hidden || (p[x][3] > 0 && q[x][3] > 0))
                apart = std::max({apart, distance(p[x][0], q[x][0]), distance(p[x][1], q[x][1]),
                                  distance(p[x][2], q[x][2])});
            visit(x, y, p[x], apart * 255 > allowed ? apart * 255 : 0);
        }
    }
}

bool same_timing(const Animation& a, const Animation& b) {
    const auto milliseconds = [](Delay delay) {
        return std::lround(1000.0 * delay.numerator / delay.denominator);
    };
    return a.plays == b.plays && std::ranges::equal(a.delays, b.delays, {}, milliseconds, milliseconds);
}

} // namespace

std::optional<std::string> difference(const Picture& a, const Picture& b, double tolerance, bool hidden) {
    if (a.frame_count() != b.frame_count())
        return fmt::format("{} against {}", counted(a.frame_count(), "frame"), b.frame_count());
    if (a.frame_size() != b.frame_size())
        return fmt::format("size {} against {}", to_string(a.frame_size()), to_string(b.frame_size()));
    size_t count = 0;
    float most = 0;
    std::string first;
    for_each_pixel(a, b, tolerance, hidden, [&](int x, int y, const Vec4&, float levels) {
        if (levels > 0 && count++ == 0)
            first = position_in(a, x, y);
        most = std::max(most, levels);
    });
    if (count > 0)
        return fmt::format("{} different, by up to {:.3g} of 255, first at {}", counted(count, "pixel"), most,
                           first);
    if (a.animation && b.animation && !same_timing(*a.animation, *b.animation))
        return "different timing or loop count";
    return std::nullopt;
}

Image difference_picture(const Picture& a, const Picture& b, double tolerance) {
    Image picture = make_image(a.raster.size(), rgba8);
    for_each_pixel(a, b, tolerance, false, [&](int x, int y, const Vec4& pixel, float levels) {
        const float darkness = (1 - (pixel[0] + pixel[1] + pixel[2]) / 3) * 0.75F + 0.25F;
        const auto faded = uint8_t(255 - 80 * std::clamp(darkness * pixel[3], 0.0F, 1.0F));
        *picture.at<Color>(x, y) = levels > 0 ? Color{255, 0, 0} : Color{faded, faded, faded};
    });
    return picture;
}

} // namespace fragbake
