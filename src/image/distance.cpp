// The distance transform of Meijster, Roerdink and Hesselink, for both sides of an edge at once.
//
// Each column offers a pixel one seed: the nearest pixel of the other kind above or below. Along a row, the
// distance to a seed is a curve, and the answer is the lower envelope of those curves. A run of pixels of
// one kind needs only its own columns and the two pixels that end it, which hide everything behind them.
// On a soft edge the seeds are shifted, by less than half a pixel, so they stay in order.

#include "image/distance.hpp"

#include "image/distance_columns.hpp"
#include "support/parallel.hpp"
#include "support/simd.hpp"

#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

namespace fragbake {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

template <Metric metric>
float length_of(float dx, float dy) {
    if constexpr (metric == Metric::round)
        return std::sqrt(dx * dx + dy * dy);
    else if constexpr (metric == Metric::square)
        return std::max(std::abs(dx), std::abs(dy));
    else
        return std::abs(dx) + std::abs(dy);
}

// Where along the row `right` becomes at least as near as `left`.
template <Metric metric>
double overtaking(const Seed& left, const Seed& right) {
    const double a = std::abs(left.height);
    const double b = std::abs(right.height);
    const double gap = right.x - left.x;
    const double middle = (left.x + right.x) / 2;
    if constexpr (metric == Metric::round)
        return middle + (b * b - a * a) / (2 * gap);
    else if constexpr (metric == Metric::square)
        return a <= b ? std::max(left.x + b, middle) : std::min(right.x - a, middle);
    else
        return b >= a + gap ? endless : a > b + gap ? -endless : middle + (b - a) / 2;
}

// A row's pixels from `first` to before `end` are of one kind, in the frame's coordinates.
struct Run {
    int y, first, end;
    bool inside;
};

// Calls `begin(run)` for each run, and if that returns true, `emit(part, seed)` for each part of it that may
// be within `limit` of its nearest seed.
template <Metric metric, class Begin, class Emit>
void scan_row(const Shape& shape, const Columns& columns, int y, float limit, bool subpixel, Seed* stack,
              Begin& begin, Emit& emit) {
    const int width = shape.levels.size.width;
    const uint8_t* row = shape.levels.row(y);
    for (int first = 0, end = 0; first < width; first = end) {
        const bool inside = Shape::inside(row[first]);
        end = next_change(first, width, [&](int x, size_t count) {
            return word_at(row + x, count) ^ (inside ? UINT64_MAX : 0);
        });
        const Run run{y - shape.margin_y, std::max(first, shape.margin_x) - shape.margin_x,
                      std::min(end, width - shape.margin_x) - shape.margin_x, inside};
        if (run.first >= run.end || !begin(run))
            continue;

        int count = 0;
        const auto offer = [&](Seed seed) {
            seed.x -= shape.margin_x;
            while (count > 0 &&
                   (seed.from = overtaking<metric>(stack[count - 1], seed)) <= stack[count - 1].from)
                --count;
            if (count == 0)
                seed.from = run.first;
            stack[count++] = seed;
        };
        const auto offer_neighbour = [&](int x) {
            const Shift shift = subpixel ? shape.shift(x, y) : Shift{};
            offer({double(x) + shift.x, -shift.y});
        };
        if (first > 0)
            offer_neighbour(first - 1);
        columns.for_each_seed(first, end, offer);
        if (end < width)
            offer_neighbour(end);

        for (int i = 0, x = run.first; i < count && x < run.end; ++i) {
            const double until =
                i + 1 < count ? std::min<double>(stack[i + 1].from, run.end - 1) : run.end - 1;
            const int stop = int(until) + 1;
            const int near = int(stack[i].x);
            emit(
                Run{run.y, std::max(x, near - int(limit) - 1), std::min(stop, near + int(limit) + 2), inside},
                stack[i]);
            x = stop;
        }
    }
}

template <Metric metric, class Begin, class Emit>
void scan(const Shape& shape, const Crossings& crossings, float limit, bool subpixel, Begin begin,
          Emit emit) {
    const int rows = shape.levels.size.height - 2 * shape.margin_y;
    // Each band replays the crossings above it, so there are only a few.
    const size_t bands = std::clamp<size_t>(shape.levels.size.area() >> 19, 1, 32);
    parallel_for(bands, [&](size_t band) {
        Columns columns(crossings, shape.levels.size.width);
        std::vector<Seed> stack(shape.levels.size.width + 2);
        for (size_t y = band * rows / bands; y < (band + 1) * rows / bands; ++y) {
            vectorised([&] {
                columns.move_to(int(y) + shape.margin_y, limit);
                scan_row<metric>(shape, columns, int(y) + shape.margin_y, limit, subpixel, stack.data(),
                                 begin, emit);
            });
        }
    });
}

// A pixel exactly on the edge still has to be on its own side of it.
constexpr float least_distance = 1e-3F;

// On a steep soft edge the whole column holds seeds, each shifted differently, and from afar the one that
// juts out most is nearer than the one that the column offered. Calls `improve` for each that is.
template <class Improve>
void try_column(const Shape& shape, const Run& part, const Seed& seed, Improve improve) {
    const int far_end = part.first > seed.x ? part.end - 1 : part.first;
    const auto across = float(far_end - seed.x);
    if (std::abs(across) < 3 + 2 * std::abs(seed.height) || part.first >= part.end)
        return;
    const int column = int(seed.x + shape.margin_x + 0.5);
    const int row = int(float(part.y + shape.margin_y) - seed.height + 0.5F);
    if (seed.x + shape.margin_x == column && seed.height == float(part.y + shape.margin_y - row))
        return; // a hard edge
    float best = length_of<Metric::round>(across, seed.height);
    for (const int step : {-2, 2}) {
        for (int y = row + step; y >= 0 && y < shape.levels.size.height && std::abs(y - row) <= 32;
             y += step) {
            if (Shape::inside(*shape.levels.at(column, y)) == part.inside)
                break;
            const Shift shift = shape.shift(column, y);
            const Seed other{double(column - shape.margin_x) + shift.x,
                             float(part.y + shape.margin_y - y) - shift.y};
            const float length = length_of<Metric::round>(float(far_end - other.x), other.height);
            if (length >= best)
                break;
            best = length;
            improve(other);
        }
    }
}

// Next to a slanted edge the other kind's seeds lie off to the side, and a pixel's own coverage knows better:
// for itself, and if the edge runs through its middle, for the diagonal neighbour behind it.
void settle_soft_edges(const Shape& shape, const Crossings& crossings, const Image& field) {
    const auto at_most = [&](int x, int y, float distance) {
        const Rect pixel{x - shape.margin_x, y - shape.margin_y, 1, 1};
        if (contains(whole(field.size), pixel)) {
            float& d = *field.at<float>(pixel.x, pixel.y);
            d = std::copysign(std::min(std::max(distance, least_distance), std::abs(d)), d);
        }
    };
    for (const Crossing& crossing : crossings.all) {
        for (const auto& [y, shift] :
             {std::pair(crossing.y - 1, crossing.upper), {crossing.y, crossing.lower}}) {
            if (shift.depth >= 0)
                at_most(crossing.x, y, shift.depth);
            if (shift.depth >= 0 && shift.depth < 0.25F) // So shallow a pixel is shifted away from the edge.
                at_most(crossing.x + (shift.x > 0 ? 1 : -1), y + (shift.y > 0 ? 1 : -1),
                        std::sqrt(2.0F) + shift.depth);
        }
    }
}

template <Metric metric>
Image measure(const Image& image, const DistanceOptions& options) {
    const float limit = std::min(options.limit, far_away);
    const Shape shape = shape_of(image, options.from_alpha, options.threshold, options.border, limit + 1);
    const bool subpixel = options.subpixel && shape.soft;
    const Crossings crossings = find_crossings(shape, subpixel);
    Image field = make_image(image.size, gray_float);
    const auto begin = [&](const Run& run) {
        std::fill(field.at<float>(run.first, run.y), field.at<float>(run.end, run.y),
                  run.inside ? -limit : limit);
        const std::span levels(shape.levels.at(run.first + shape.margin_x, run.y + shape.margin_y),
                               run.end - run.first);
        const auto opaque = [](uint8_t level) { return level == 255; };
        return !(options.skips_solid && run.inside && (!shape.soft || std::ranges::all_of(levels, opaque)));
    };
    const auto emit = [&, width = size_t(field.size.width), values = field.row<float>(0)](const Run& part,
                                                                                          const Seed& seed) {
        float* row = values + part.y * width;
        const float sign = part.inside ? -1 : 1;
        const auto approach = [=](Seed to, int first, int count, auto known) {
            const auto across = float(first - to.x);
#pragma GCC unroll 1 // Unrolled first, it is not vectorised.
            for (int i = 0; i < count; ++i)
                row[first + i] =
                    sign *
                    std::min(std::max(length_of<metric>(across + float(i), to.height) - 0.5F, least_distance),
                             known(first + i));
        };
        // Most parts are a pixel or two, and a loop of that length is mostly mispredicted. So whole vectors
        // are written, and what they spill is written over by the parts and runs that follow.
        constexpr int lanes = 8;
        const auto unknown = [limit](int) { return limit; };
        int x = part.first;
        for (; x < part.end && size_t(x) + lanes <= width; x += lanes)
            approach(seed, x, lanes, unknown);
        approach(seed, x, part.end - x, unknown);
        if (metric == Metric::round && subpixel)
            try_column(shape, part, seed, [&](const Seed& other) {
                approach(other, part.first, part.end - part.first, [=](int at) { return sign * row[at]; });
            });
    };
    scan<metric>(shape, crossings, limit + 0.5F, subpixel, begin, emit);
    if (metric == Metric::round)
        settle_soft_edges(shape, crossings, field);
    return field;
}

} // namespace

Image signed_distance(const Image& image, const DistanceOptions& options) {
    switch (options.metric) {
    case Metric::square: return measure<Metric::square>(image, options);
    case Metric::diamond: return measure<Metric::diamond>(image, options);
    default: return measure<Metric::round>(image, options);
    }
}

Image nearest_visible(const Image& image, float radius) {
    const size_t bytes = image.format.pixel_bytes();
    Image result = make_image(image.size, image.format);
    const auto begin = [&](const Run& run) {
        paste(image, {run.first, run.y, run.end - run.first, 1}, result, run.first, run.y);
        return !run.inside;
    };
    const auto emit = [&](const Run& part, const Seed& seed) {
        const uint8_t* nearest = image.at(int(seed.x), part.y - int(seed.height));
        for (int x = part.first; x < part.end; ++x)
            if (length_of<Metric::round>(float(x - seed.x), seed.height) <= radius)
                std::memcpy(result.at(x, part.y), nearest, bytes);
    };
    const float any_alpha = std::numeric_limits<float>::min();
    const Shape shape = shape_of(image, true, any_alpha, Border::extend, 0);
    scan<Metric::round>(shape, find_crossings(shape, false), std::min(radius, far_away), false, begin, emit);
    return result;
}

} // namespace fragbake
