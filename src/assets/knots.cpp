#include "assets/knots.hpp"

#include "support/error.hpp"

#include <algorithm>
#include <cmath>

namespace fragbake {
namespace {

using Curve = std::function<Channels(double)>;

void check_count(const Gradient& knots) {
    if (knots.size() > most_knots)
        fail("the gradient is too detailed: it takes more than {} straight pieces", most_knots);
}

Channels clamped(Channels color) {
    for (double& channel : color)
        channel = channel > 0 ? std::min(channel, 1.0) : 0; // NaN too becomes 0
    return color;
}

bool is_straight(const Curve& color_at, double from, double to) {
    // The tolerance is under 0.05 of a level, to leave room for what lies between the probes.
    constexpr int probes = 16;
    constexpr double tolerance = 0.04 / 255;
    const Channels first = clamped(color_at(from));
    const Channels last = clamped(color_at(to));
    for (int probe = 1; probe < probes; ++probe) {
        const double share = double(probe) / probes;
        const Channels on_line = mix(first, last, share);
        const Channels on_curve = clamped(color_at(std::lerp(from, to, share)));
        for (size_t c = 0; c < 4; ++c)
            if (std::abs(on_line[c] - on_curve[c]) > tolerance)
                return false;
    }
    return true;
}

// Appends the knots after `from`.
void subdivide(Gradient& knots, const Curve& color_at, double from, double to) {
    constexpr double finest = 1.0 / (1 << 22); // about what a float offset can tell apart
    if (to - from < finest || is_straight(color_at, from, to))
        return add_knot(knots, to, color_at(to));
    subdivide(knots, color_at, from, (from + to) / 2);
    subdivide(knots, color_at, (from + to) / 2, to);
}

// The last knot that one line from `start` reaches without missing any on the way. Each knot passed
// narrows the slopes that the line may have, which keeps this linear.
size_t end_of_line(const Gradient& knots, size_t start) {
    constexpr double tolerance = 2e-7; // rounding in floats, far below a 16-bit level
    Channels least;
    Channels most;
    least.fill(-HUGE_VAL);
    most.fill(HUGE_VAL);
    for (size_t next = start + 1; next < knots.size(); ++next) {
        const double run = double(knots[next].offset) - knots[start].offset;
        if (run == 0)
            return next;
        for (size_t c = 0; c < 4; ++c) {
            const double slope = (double(knots[next].color[c]) - knots[start].color[c]) / run;
            if (slope < least[c] || slope > most[c])
                return next - 1;
            least[c] = std::max(least[c], slope - tolerance / run);
            most[c] = std::min(most[c], slope + tolerance / run);
        }
    }
    return knots.size() - 1;
}

} // namespace

Channels mix(const Channels& from, const Channels& to, double share) {
    Channels mixed;
    for (size_t c = 0; c < 4; ++c)
        mixed[c] = std::lerp(from[c], to[c], share);
    return mixed;
}

void add_curve(Gradient& knots, double from, double to, const Curve& color_at) {
    from = std::max(from, 0.0);
    to = std::min(to, 1.0);
    if (from > to)
        return;
    add_knot(knots, from, color_at(from));
    subdivide(knots, color_at, from, to);
}

void add_knot(Gradient& knots, double offset, const Channels& color) {
    Knot knot{float(std::clamp(offset, 0.0, 1.0))};
    std::ranges::copy(clamped(color), knot.color.begin());
    if (knots.empty() || knots.back().offset != knot.offset || knots.back().color != knot.color)
        knots.push_back(knot);
    check_count(knots);
}

Gradient finished(Gradient knots) {
    if (knots.front().offset > 0)
        knots.insert(knots.begin(), {0, knots.front().color});
    if (knots.back().offset < 1)
        knots.push_back({1, knots.back().color});
    Gradient kept{knots.front()};
    for (size_t at = 0; at + 1 < knots.size();) {
        at = end_of_line(knots, at);
        kept.push_back(knots[at]);
    }
    check_count(kept);
    return kept;
}

} // namespace fragbake
