#include "image/statistic.hpp"

#include "image/convert.hpp"

#include <set>

namespace fragbake {

Statistic statistic_of(const Image& values, Rect left_out, const std::vector<bool>& counted) {
    Statistic statistic;
    const auto take_in = [&](int y, int first, int end) {
        const float* row = values.row<float>(y);
        for (int x = first; x < end; ++x)
            if (row[x] > -1e29F && (counted.empty() || counted[size_t(y) * values.size.width + x]))
                statistic = merged(statistic, {row[x], row[x], 1});
    };
    const Rect gap = intersection(left_out, whole(values.size));
    for (int y = 0; y < values.size.height; ++y) {
        const bool crosses_gap = gap.width > 0 && y >= gap.y && y < gap.bottom();
        take_in(y, 0, crosses_gap ? gap.x : 0);
        take_in(y, crosses_gap ? gap.right() : 0, values.size.width);
    }
    return statistic;
}

bool is_pixel_art(const Image& image) {
    constexpr size_t soft_art = 8;
    const size_t channels = image.format.channels;
    return !image.format.has_alpha() || with_sample_type(image.format.depth, [&]<class Sample>(Sample) {
        const std::span<Sample> samples = image.as<Sample>();
        std::set<Sample> alphas{samples[channels - 1]};
        for (size_t at = 2 * channels - 1; at < samples.size() && alphas.size() < soft_art; at += channels)
            if (samples[at] != samples[at - channels])
                alphas.insert(samples[at]);
        return alphas.size() < soft_art;
    });
}

} // namespace fragbake
