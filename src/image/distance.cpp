// The distance transform of Meijster, Roerdink and Hesselink, for both sides of an edge at once.
//
// Each column offers a pixel one seed: the nearest pixel of the other kind above or below. Along a row, the
// distance to a seed is a curve, and the answer is the lower envelope of those curves. A run of pixels of
// one kind needs only its own columns and the two pixels that end it, which hide everything behind them.
// On a soft edge the seeds are shifted, by less than half a pixel, so they stay in order.

#include "image/distance.hpp"

#include "support/parallel.hpp"

#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

namespace fragbake {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

struct Seed {
    double x = 0;
    float height = 0; // above the row, or below it if negative
    double from = 0;  // where it becomes the nearest
};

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

// The first x from `x` on at which `differs(x)`, a word whose bytes have their top bit set for a change.
template <class Differs>
int next_change(int x, int end, Differs differs) {
    constexpr uint64_t top_bits = 0x8080808080808080;
    for (; x + 8 <= end; x += 8)
        if (const uint64_t changes = differs(x, 8) & top_bits; changes != 0)
            return x + std::countr_zero(changes) / 8;
    while (x < end && (differs(x, 1) & 0x80) == 0)
        ++x;
    return x;
}

uint64_t word_at(const uint8_t* bytes, size_t count) {
    uint64_t word = 0;
    std::memcpy(&word, bytes, count);
    return word;
}

// Where a column changes kind, between rows y - 1 and y. Edges are rare, so a list of them stands in for
// the full image of column distances that the method usually keeps.
struct Crossing {
    int x = 0;
    int y = 0;
    Shift upper;
    Shift lower;
    int next = -1; // in the same column
};

struct Crossings {
    std::vector<Crossing> all; // in reading order
    std::vector<int> first;    // of each column
};

Crossings find_crossings(const Shape& shape, bool subpixel) {
    const auto [width, height] = shape.levels.size;
    Crossings crossings{{}, std::vector<int>(width, -1)};
    for (int y = 1; y < height; ++y) {
        const uint8_t* upper = shape.levels.row(y - 1);
        const uint8_t* lower = shape.levels.row(y);
        const auto differs = [&](int x, size_t count) {
            return word_at(upper + x, count) ^ word_at(lower + x, count);
        };
        for (int x = next_change(0, width, differs); x < width; x = next_change(x + 1, width, differs))
            crossings.all.push_back(
                {x, y, subpixel ? shape.shift(x, y - 1) : Shift{}, subpixel ? shape.shift(x, y) : Shift{}});
    }
    for (int i = int(crossings.all.size()); i-- > 0;)
        crossings.all[i].next = std::exchange(crossings.first[crossings.all[i].x], i);
    return crossings;
}

// The seeds above and below one row in each column, kept up to date as the row moves down.
class Columns {
public:
    Columns(const Crossings& crossings, size_t width)
        : crossings_(crossings), above_(width, -nowhere), below_(width), above_shift_(width),
          below_shift_(width), heights_(width) {
        for (size_t x = 0; x < width; ++x)
            look_down(x, crossings.first[x]);
    }

    void move_to(int y) {
        for (; passed_ < crossings_.all.size() && crossings_.all[passed_].y <= y; ++passed_) {
            const Crossing& crossing = crossings_.all[passed_];
            above_[crossing.x] = float(crossing.y - 1) + crossing.upper.y;
            above_shift_[crossing.x] = crossing.upper.x;
            look_down(crossing.x, crossing.next);
        }
        std::ranges::transform(above_, below_, heights_.begin(), [row = float(y)](float above, float below) {
            return row - above <= below - row ? row - above : row - below;
        });
    }

    // The first column from `x` on whose seed is within `limit`.
    [[nodiscard]] int next_within(int x, int end, float limit) const {
        constexpr int block = 16;
        const auto within = [limit](float height) { return std::abs(height) <= limit; };
        if (x < end && within(heights_[x]))
            return x;
        while (x + block <= end && std::count_if(&heights_[x], &heights_[x] + block, within) == 0)
            x += block;
        while (x < end && !within(heights_[x]))
            ++x;
        return x;
    }

    [[nodiscard]] Seed seed(int x) const {
        return {double(x) + (heights_[x] > 0 ? above_shift_[x] : below_shift_[x]), heights_[x]};
    }

private:
    static constexpr float nowhere = 4 * far_away;

    void look_down(size_t x, int next) {
        below_[x] = next < 0 ? nowhere : float(crossings_.all[next].y) + crossings_.all[next].lower.y;
        below_shift_[x] = next < 0 ? 0 : crossings_.all[next].lower.x;
    }

    const Crossings& crossings_;
    size_t passed_ = 0;
    std::vector<float> above_, below_, above_shift_, below_shift_, heights_;
};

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
        for (int x = columns.next_within(first, end, limit); x < end;
             x = columns.next_within(x + 1, end, limit))
            offer(columns.seed(x));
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
void scan(const Shape& shape, float limit, bool subpixel, Begin begin, Emit emit) {
    const Crossings crossings = find_crossings(shape, subpixel);
    const int rows = shape.levels.size.height - 2 * shape.margin_y;
    // Each band replays the crossings above it, so there are only a few.
    const size_t bands = std::clamp<size_t>(shape.levels.size.area() >> 19, 1, 32);
    parallel_for(bands, [&](size_t band) {
        Columns columns(crossings, shape.levels.size.width);
        std::vector<Seed> stack(shape.levels.size.width + 2);
        for (size_t y = band * rows / bands; y < (band + 1) * rows / bands; ++y) {
            columns.move_to(int(y) + shape.margin_y);
            scan_row<metric>(shape, columns, int(y) + shape.margin_y, limit, subpixel, stack.data(), begin,
                             emit);
        }
    });
}

template <Metric metric>
Image measure(const Image& image, const DistanceOptions& options) {
    // A pixel exactly on the edge still has to be on its own side of it.
    static constexpr float least = 1e-3F;
    const float limit = std::min(options.limit, far_away);
    Image field = make_image(image.size, gray_float);
    const auto begin = [&](const Run& run) {
        std::fill(field.at<float>(run.first, run.y), field.at<float>(run.end, run.y),
                  run.inside ? -limit : limit);
        return true;
    };
    const auto emit = [&, width = size_t(field.size.width), values = field.row<float>(0)](const Run& part,
                                                                                          const Seed& seed) {
        float* row = values + part.y * width;
        const float sign = part.inside ? -1 : 1;
        for (int x = part.first; x < part.end; ++x)
            row[x] =
                sign *
                std::min(std::max(length_of<metric>(float(x - seed.x), seed.height) - 0.5F, least), limit);
    };
    const Shape shape = shape_of(image, options.from_alpha, options.threshold, options.border, limit + 1);
    scan<metric>(shape, limit + 0.5F, options.subpixel, begin, emit);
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
    scan<Metric::round>(shape_of(image, true, any_alpha, Border::extend, 0), std::min(radius, far_away),
                        false, begin, emit);
    return result;
}

} // namespace fragbake
