#include "assets/godot_gradient.hpp"

#include "assets/asset_file.hpp"
#include "assets/knots.hpp"

#include <algorithm>
#include <cmath>

namespace fragbake {
namespace {

// Both are in the order of their numbers in the file.
enum class Mode { linear, constant, cubic };
enum class Space { srgb, linear_srgb, oklab };

struct Stop {
    double offset = 0;
    Channels color{};
};

struct Ramp {
    std::vector<Stop> stops{};
    Mode mode = Mode::linear;
    Space space = Space::srgb;
};

// Godot 3 says Pool...Array, and Godot 4 Packed...Array.
std::vector<double> parse_array(std::string_view value) {
    const GodotCall call = to_godot_call(value);
    if (!call.function.ends_with("array"))
        fail("expected an array of numbers, such as PackedFloat32Array(0, 1)");
    std::vector<double> numbers;
    for (const std::string_view argument : call.arguments)
        numbers.push_back(parse_number(argument));
    return numbers;
}

Ramp parse_ramp(const GodotSection& section) {
    // Godot leaves out each property that has its default.
    Ramp ramp;
    std::vector<double> offsets{0, 1};
    std::vector<double> colors{0, 0, 0, 1, 1, 1, 1, 1};
    int last_array_line = section.line;
    for (const GodotProperty& property : section.properties)
        on_line(property.line, [&] {
            if (property.name == "offsets" || property.name == "colors") {
                (property.name == "offsets" ? offsets : colors) = parse_array(property.value);
                last_array_line = property.line;
            } else if (property.name == "interpolation_mode") {
                ramp.mode = Mode(parse_integer(property.value, 0, 2));
            } else if (property.name == "interpolation_color_space") {
                ramp.space = Space(parse_integer(property.value, 0, 2));
            }
        });
    if (colors.size() % 4 != 0)
        fail_at(last_array_line, "'colors' has {}, but each colour takes 4",
                counted(colors.size(), "number"));
    if (colors.size() != 4 * offsets.size() || offsets.empty())
        fail_at(last_array_line, "the gradient has {} and {}", counted(offsets.size(), "offset"),
                counted(colors.size() / 4, "colour"));
    for (size_t i = 0; i < offsets.size(); ++i)
        ramp.stops.push_back(
            {offsets[i], {colors[4 * i], colors[4 * i + 1], colors[4 * i + 2], colors[4 * i + 3]}});
    std::ranges::stable_sort(ramp.stops, {}, &Stop::offset);
    return ramp;
}

Channels into_space(Space space, const Channels& color) {
    return space == Space::srgb    ? color
           : space == Space::oklab ? to_cone_roots(to_linear(color))
                                   : to_linear(color);
}

Channels out_of_space(Space space, const Channels& color) {
    return space == Space::srgb ? color : from_linear(space == Space::oklab ? from_cone_roots(color) : color);
}

// From points[1] to points[2]. It is uniform: how far apart the stops lie does not shape it.
Channels catmull_rom(const std::array<Channels, 4>& points, double t) {
    const double rest = 1 - t;
    const double weights[] = {-t * rest * rest / 2, rest * (1 + t - 1.5 * t * t),
                              t * (1 + rest - 1.5 * rest * rest), -t * t * rest / 2};
    Channels sum{};
    for (size_t point = 0; point < 4; ++point)
        for (size_t c = 0; c < 4; ++c)
            sum[c] += weights[point] * points[point][c];
    return sum;
}

void add_segment(Gradient& knots, const Ramp& ramp, size_t first) {
    const Stop& from = ramp.stops[first];
    const Stop& to = ramp.stops[first + 1];
    const Stop& before = ramp.stops[first == 0 ? 0 : first - 1];
    const Stop& after = ramp.stops[std::min(first + 2, ramp.stops.size() - 1)];
    const std::array points{into_space(ramp.space, before.color), into_space(ramp.space, from.color),
                            into_space(ramp.space, to.color), into_space(ramp.space, after.color)};
    add_curve(knots, from.offset, to.offset, [&](double offset) {
        if (ramp.mode == Mode::constant || offset <= from.offset)
            return from.color;
        if (offset >= to.offset)
            return to.color;
        const double share = (offset - from.offset) / (to.offset - from.offset);
        return out_of_space(ramp.space, ramp.mode == Mode::cubic ? catmull_rom(points, share)
                                                                 : mix(points[1], points[2], share));
    });
}

} // namespace

Gradient godot_gradient(const GodotSection& section) {
    const Ramp ramp = parse_ramp(section);
    Gradient knots;
    for (size_t first = 0; first + 1 < ramp.stops.size(); ++first)
        add_segment(knots, ramp, first);
    // With no knots yet, there is one stop, or all lie to one side of 0..1 and the nearest holds.
    const Stop& last = ramp.stops.back();
    if (last.offset <= 1)
        add_knot(knots, last.offset, last.color);
    else if (knots.empty())
        add_knot(knots, 1, ramp.stops.front().color);
    return finished(std::move(knots));
}

} // namespace fragbake
