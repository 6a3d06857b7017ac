#include "codec/png/sampling.hpp"

#include <cmath>
#include <cstring>

namespace fragbake {

Detail::Detail(const Image& pixels) : above_(pixels.size.height + 1) {
    constexpr int rows_alike = 4;
    constexpr size_t word = 8;
    size_t changes = 0;
    for (int y = 0; y < pixels.size.height; ++y) {
        if (y % rows_alike == 1) {
            changes = 0;
            const uint8_t* upper = pixels.row(y - 1);
            const uint8_t* lower = pixels.row(y);
            for (size_t at = 0, end = pixels.row_bytes(); at + word <= end; at += word)
                changes += size_t(std::memcmp(upper + at, lower + at, word) != 0);
        }
        above_[y + 1] = above_[y] + double(changes + 1);
    }
}

double Detail::share_in(int first, int end) const {
    return (above_[end] - above_[first]) / above_.back();
}

int Detail::row_at(double share) const {
    return int(std::ranges::lower_bound(above_, share * above_.back()) - above_.begin());
}

std::vector<uint8_t> Sample::filtered(std::optional<Filter> filter) const {
    std::vector<uint8_t> bytes(starts.size() * rows.filtered_bytes(strip));
    for (size_t i = 0; i < starts.size(); ++i)
        rows.write_filtered(filter, starts[i], starts[i] + strip, &bytes[i * rows.filtered_bytes(strip)]);
    return bytes;
}

Sample sample_of(const PngRows& rows, const Detail& detail, int fraction) {
    // A strip must be long enough for the coders to find repeats in it.
    constexpr size_t fewest_rows = 12;
    constexpr size_t fewest_bytes = 16384;
    const int height = rows.size.height;
    Sample sample{rows, std::min(height, int(std::max(fewest_rows, fewest_bytes / rows.filtered_bytes(1))))};
    const int room = height / sample.strip;
    const int strips = std::clamp(std::max(room / fraction, std::min(4, room / 4)), 1, 16);
    for (int i = 0; i < strips; ++i) {
        // Steps of the golden ratio never fall in with a sheet's rows of frames, as even steps can.
        const int middle = detail.row_at((i + std::fmod(0.45 + i * 0.6180339887, 1.0)) / strips);
        const int first = std::clamp(middle - sample.strip / 2, 0, height - sample.strip);
        if (i > 0 && first < sample.starts.back() + sample.strip)
            continue;
        sample.starts.push_back(first);
        sample.share += detail.share_in(first, first + sample.strip);
    }
    return sample;
}

} // namespace fragbake
