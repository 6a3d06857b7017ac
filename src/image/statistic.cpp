#include "image/statistic.hpp"

#include "image/convert.hpp"

#include <set>

namespace fragbake {

Statistic statistic_of(const Image& values, Region region, const std::vector<bool>& counted) {
    Statistic statistic;
    const auto [width, height] = values.size;
    for (int y = 0; y < height; ++y) {
        const float* row = values.row<float>(y);
        const int step = region == Region::all || y == 0 || y == height - 1 ? 1 : std::max(1, width - 1);
        for (int x = 0; x < width; x += step)
            if (row[x] > -1e29F && (counted.empty() || counted[size_t(y) * width + x]))
                statistic = merged(statistic, {row[x], row[x], 1});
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
