#include "assets/gimp_gradient.hpp"

#include "assets/asset_file.hpp"
#include "assets/knots.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace fragbake {
namespace {

// Both are in the order of their numbers in the file.
enum class Blend { linear, curved, sine, sphere_increasing, sphere_decreasing, step };
enum class Coloring { rgb, hsv_counterclockwise, hsv_clockwise };

struct Segment {
    double left = 0;
    double middle = 0;
    double right = 0;
    Channels left_color{};
    Channels right_color{};
    Blend blend = Blend::linear;
    Coloring coloring = Coloring::rgb;
};

// An end may follow GIMP's foreground or background colour, which here are its defaults.
Channels end_color(const Channels& fixed, std::string_view kind) {
    const Channels colors[] = {fixed, {0, 0, 0, 1}, {0, 0, 0, 0}, {1, 1, 1, 1}, {1, 1, 1, 0}};
    return colors[within("colour type", [&] { return parse_integer(kind, 0, 4); })];
}

Segment parse_segment(std::string_view text) {
    const auto fields = words(text);
    if (fields.size() != 13 && fields.size() != 15)
        fail("a segment has 13 or 15 numbers, not {}", fields.size());
    Segment segment{parse_number(fields[0]), parse_number(fields[1]), parse_number(fields[2])};
    if (segment.left > segment.right || segment.left < -0.001 || segment.right > 1.001)
        fail("a segment must run forwards within 0 to 1, not from {} to {}", fields[0], fields[2]);
    segment.middle = std::clamp(segment.middle, segment.left, segment.right);
    for (size_t c = 0; c < 4; ++c) {
        segment.left_color[c] = parse_number(fields[3 + c]);
        segment.right_color[c] = parse_number(fields[7 + c]);
    }
    segment.blend = Blend(within("blend function", [&] { return parse_integer(fields[11], 0, 5); }));
    segment.coloring = Coloring(within("colouring", [&] { return parse_integer(fields[12], 0, 2); }));
    if (fields.size() == 15) {
        segment.left_color = end_color(segment.left_color, fields[13]);
        segment.right_color = end_color(segment.right_color, fields[14]);
    }
    return segment;
}

// Hue is in turns.
Channels to_hsv(const Channels& color) {
    const auto [r, g, b, alpha] = color;
    const double value = std::max({r, g, b});
    const double chroma = value - std::min({r, g, b});
    if (chroma <= 0 || value <= 0)
        return {0, 0, value, alpha};
    const double sixths = value == r   ? (g - b) / chroma
                          : value == g ? 2 + (b - r) / chroma
                                       : 4 + (r - g) / chroma;
    return {sixths / 6 + (sixths < 0 ? 1 : 0), chroma / value, value, alpha};
}

Channels from_hsv(const Channels& color) {
    const auto channel = [&](double own_hue) {
        const double sixths_away = 6 * std::abs(std::remainder(color[0] - own_hue, 1.0));
        return color[2] * (1 - color[1] * std::clamp(sixths_away - 1, 0.0, 1.0));
    };
    return {channel(0), channel(1.0 / 3), channel(2.0 / 3), color[3]};
}

Channels color_of(const Segment& segment, double share) {
    if (share <= 0 || share >= 1)
        return share <= 0 ? segment.left_color : segment.right_color;
    if (segment.coloring == Coloring::rgb)
        return mix(segment.left_color, segment.right_color, share);
    // Between equal hues it goes once round the wheel.
    const Channels from = to_hsv(segment.left_color);
    Channels to = to_hsv(segment.right_color);
    if (segment.coloring == Coloring::hsv_counterclockwise && to[0] <= from[0])
        to[0] += 1;
    if (segment.coloring == Coloring::hsv_clockwise && to[0] >= from[0])
        to[0] -= 1;
    return from_hsv(mix(from, to, share));
}

double progress(double from, double to, double offset) {
    return to > from ? std::clamp((offset - from) / (to - from), 0.0, 1.0) : 1;
}

// How much of the right colour shows at `offset`. The caller names the half, because a step, or a middle
// that lies on an end, has two values there.
double share_at(const Segment& segment, double offset, bool second_half) {
    const double linear = second_half ? 0.5 + progress(segment.middle, segment.right, offset) / 2
                                      : progress(segment.left, segment.middle, offset) / 2;
    switch (segment.blend) {
    case Blend::linear: return linear;
    case Blend::sine: return (1 - std::cos(std::numbers::pi * linear)) / 2;
    case Blend::sphere_increasing: return std::sqrt(linear * (2 - linear));
    case Blend::sphere_decreasing: return 1 - std::sqrt(1 - linear * linear);
    case Blend::curved:
        if (const double middle = progress(segment.left, segment.right, segment.middle);
            middle > 0 && middle < 1)
            return std::pow(progress(segment.left, segment.right, offset), -1 / std::log2(middle));
        break; // with its middle on an end, the curve is a step
    case Blend::step: break;
    }
    return second_half ? 1 : 0;
}

// Segments should meet. Where they do not, an offset belongs to the first segment that ends after it.
Gradient draw(const std::vector<Segment>& segments) {
    Gradient knots;
    double reached = 0;
    for (const Segment& segment : segments) {
        if (reached < segment.left) {
            add_knot(knots, reached, segment.left_color);
            add_knot(knots, segment.left, segment.left_color);
            reached = segment.left;
        }
        for (const bool second_half : {false, true}) {
            const double end = second_half ? segment.right : segment.middle;
            if (reached >= end)
                continue;
            add_curve(knots, reached, end, [&](double offset) {
                return color_of(segment, share_at(segment, offset, second_half));
            });
            reached = end;
        }
    }
    if (segments.back().right == reached || knots.empty())
        add_knot(knots, reached, segments.back().right_color);
    return finished(std::move(knots));
}

} // namespace

Gradient parse_gimp_gradient(std::string_view text) {
    const std::vector<Line> rows = content_lines(text);
    if (rows.empty() || !starts_with_words(rows[0].text, "GIMP Gradient"))
        fail_at(rows.empty() ? 1 : rows[0].number, "a .ggr file starts with 'GIMP Gradient'");
    const size_t count_row = rows.size() > 1 && starts_with_words(rows[1].text, "Name") ? 2 : 1;
    if (count_row >= rows.size())
        fail_at(rows.back().number, "the file ends before the number of segments");
    const Line& count = rows[count_row];
    const size_t declared = on_line(count.number, [&] { return parse_integer(count.text, 1, most_knots); });

    std::vector<Segment> segments;
    for (const Line& row : std::span(rows).subspan(count_row + 1))
        segments.push_back(on_line(row.number, [&] { return parse_segment(row.text); }));
    if (segments.size() != declared)
        fail_at(count.number, "it declares {} but holds {}", counted(declared, "segment"), segments.size());
    return draw(segments);
}

} // namespace fragbake
