// A shader fetches every tap anew for each pixel, which on llvmpipe takes ten times as long as this does.
#include "image/resample.hpp"

#include "image/color.hpp"
#include "image/convert.hpp"
#include "support/parallel.hpp"
#include "support/simd.hpp"

#include <cmath>
#include <numeric>

namespace fragbake {
namespace {

using Pixel = float __attribute__((vector_size(sizeof(Vec4))));

// Rows are padded to a multiple of this many pixels.
constexpr int stretch = 8;

double support_of(const Sweep& sweep) {
    switch (sweep.weighting) {
    case Weighting::area: return sweep.width / 2 + 0.5;
    case Weighting::linear: return sweep.width;
    case Weighting::gaussian: return sweep.width * 3.25;
    default: return sweep.width * 2;
    }
}

// Of a pixel whose centre is `apart` from the sample.
double weight_of(const Sweep& sweep, double apart) {
    const double x = apart / sweep.width;
    const double near = std::max(1 - x, 0.0);
    const double far = std::max(2 - x, 0.0);
    switch (sweep.weighting) {
    case Weighting::area: return std::clamp(support_of(sweep) - apart, 0.0, std::min(sweep.width, 1.0));
    case Weighting::linear: return near;
    case Weighting::gaussian: return std::exp(-x * x / 2);
    case Weighting::spline: return far * far * far - 4 * near * near * near;
    default: return x < 1 ? 1 + x * x * (1.5 * x - 2.5) : far * far * (far - 1) / 2;
    }
}

// For each output position, the weights of some input positions in a row.
struct Taps {
    std::vector<int> firsts{};
    std::vector<size_t> starts{0}; // in `weights`
    std::vector<float> weights{};
    int most = 1;

    [[nodiscard]] std::span<const float> at(int position) const {
        return {weights.data() + starts[position], weights.data() + starts[position + 1]};
    }
};

Taps taps_of(const Sweep& sweep, int side) {
    Taps taps;
    const double support = support_of(sweep);
    std::vector<double> shares;
    for (int position = 0; position < sweep.size; ++position) {
        const double center = (position + 0.5) * sweep.scale + sweep.move;
        // The pixel that holds the sample always counts, however narrow the filter.
        const int low = int(std::min(std::floor(center - support + 0.5), std::floor(center)));
        const int high = int(std::max(std::ceil(center + support - 1.5), std::floor(center)));
        const auto inside = [side](int at) { return std::clamp(at, 0, side - 1); };
        shares.assign(inside(high) - inside(low) + 1, 0);
        for (int at = low; at <= high; ++at)
            shares[inside(at) - inside(low)] += weight_of(sweep, std::abs(at + 0.5 - center));

        // Floats add multiples of this without rounding, so the sum is exactly 1 and what is opaque stays so.
        constexpr double unit = 0x1p-23;
        const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
        double so_far = 0;
        double given = 0;
        for (const double share : shares) {
            so_far += share;
            given += taps.weights.emplace_back(std::round(so_far / total / unit) * unit - given);
        }
        taps.firsts.push_back(inside(low));
        taps.starts.push_back(taps.weights.size());
        taps.most = std::max(taps.most, int(shares.size()));
    }
    return taps;
}

void filter_across(const Pixel* __restrict row, const Taps& taps, Pixel* __restrict out) {
    for (int x = 0, width = int(taps.firsts.size()); x < width; ++x) {
        const Pixel* next = row + taps.firsts[x];
        Pixel sum{};
        for (const float weight : taps.at(x))
            sum += weight * *next++;
        out[x] = sum;
    }
}

// Several vectors at a time, so that no addition waits for the one before it.
void filter_down(std::span<const Pixel* const> rows, std::span<const float> weights, std::span<Pixel> out) {
    using Pair = float __attribute__((vector_size(2 * sizeof(Pixel)), aligned(sizeof(Pixel))));
    constexpr size_t pairs = stretch / 2;
    for (size_t x = 0; x < out.size(); x += stretch) {
        Pair sums[pairs]{};
        for (size_t tap = 0; tap < weights.size(); ++tap)
            for (size_t i = 0; i < pairs; ++i)
                sums[i] += weights[tap] * reinterpret_cast<const Pair*>(rows[tap] + x)[i];
        for (size_t i = 0; i < pairs; ++i)
            reinterpret_cast<Pair*>(&out[x])[i] = sums[i];
    }
}

void multiply_by_alpha(std::span<Pixel> row) {
    for (Pixel& pixel : row)
        pixel *= Pixel{pixel[3], pixel[3], pixel[3], 1};
}

void divide_by_alpha(std::span<Pixel> row) {
    for (Pixel& pixel : row) {
        const Pixel alpha{pixel[3], pixel[3], pixel[3], pixel[3]};
        const Pixel straight = pixel / Pixel{alpha[0], alpha[0], alpha[0], std::max(alpha[0], 1.0F)};
        pixel = alpha > 1e-6F ? straight : Pixel{};
    }
}

void read_row(const Image& image, int y, std::span<Pixel> row) {
    convert_pixels(image.row(y), image.format, reinterpret_cast<uint8_t*>(row.data()), rgba_float,
                   row.size());
}

// Calls `start(row)` on each input row before it is filtered, and `finish(y, row)` on each result.
template <class Start, class Finish>
Image run_round(const Image& image, const Resampling::Round& round, Format format, Start start,
                Finish finish) {
    const Taps across = taps_of(round.across, image.size.width);
    const Taps down = taps_of(round.down, image.size.height);
    Image result = make_image({round.across.size, round.down.size}, format);

    // Each band filters some rows that the one above it did too, so bands are several filters high.
    const size_t bands =
        std::clamp<size_t>(std::min<size_t>(std::max(image.size.area(), result.size.area()) >> 18,
                                            image.size.height / (8 * down.most)),
                           1, result.size.height);
    parallel_for(bands, [&](size_t band) {
        const int padded = (result.size.width + stretch - 1) / stretch * stretch;
        const Image ring = blank_image({padded, down.most}, rgba_float); // the last rows filtered across
        std::vector<Pixel> input(image.size.width);
        std::vector<Pixel> padded_output(padded);
        const std::span output = std::span(padded_output).first(result.size.width);
        std::vector<const Pixel*> rows(down.most);
        int next = 0;
        const int end = int((band + 1) * result.size.height / bands);
        for (int y = int(band * result.size.height / bands); y < end; ++y) {
            const int first = down.firsts[y];
            const int count = int(down.at(y).size());
            for (int tap = 0; tap < count; ++tap)
                rows[tap] = ring.row<Pixel>((first + tap) % down.most);
            vectorised([&] {
                for (next = std::max(next, first); next < first + count; ++next) {
                    read_row(image, next, input);
                    start(input);
                    filter_across(input.data(), across, ring.row<Pixel>(next % down.most));
                }
                filter_down(rows, down.at(y), padded_output);
                finish(y, output);
            });
            convert_pixels(reinterpret_cast<uint8_t*>(output.data()), rgba_float, result.row(y), format,
                           output.size());
        }
    });
    return result;
}

void put_back_hidden(const Image& before, int y, std::span<Pixel> row) {
    std::array<Pixel, 64> old;
    for (size_t at = 0; at < row.size(); at += old.size()) {
        const std::span part = row.subspan(at, std::min(old.size(), row.size() - at));
        convert_pixels(before.at(int(at), y), before.format, reinterpret_cast<uint8_t*>(old.data()),
                       rgba_float, part.size());
        for (size_t i = 0; i < part.size(); ++i)
            part[i] = Pixel{part[i][3], part[i][3], part[i][3], 1} > 0 ? part[i] : old[i];
    }
}

} // namespace

Image resample(const Image& image, const Resampling& resampling, Format format, bool bounded) {
    Image result = image;
    for (const Resampling::Round& round : resampling.rounds) {
        const bool is_first = &round == &resampling.rounds.front();
        const bool is_last = &round == &resampling.rounds.back();
        const auto start = [&](std::span<Pixel> row) {
            if (is_first && resampling.by_alpha)
                multiply_by_alpha(row);
        };
        const auto finish = [&](int y, std::span<Pixel> row) {
            if (is_last && resampling.by_alpha)
                divide_by_alpha(row);
            if (is_last && resampling.keeps_hidden)
                put_back_hidden(image, y, row);
            if (is_last && bounded && format.depth == Depth::f32)
                for (Pixel& pixel : row)
                    pixel = pixel > 0 ? pixel < 1 ? pixel : 1 : 0;
        };
        result = run_round(result, round, is_last ? format : rgba_float, start, finish);
    }
    return result;
}

} // namespace fragbake
