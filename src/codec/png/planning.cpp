// By default a file is to be about as small as other programs would make it, in as little time as possible.
// So libdeflate gets only as many rows as it takes to reach that size, and ISA-L all the others.
#include "codec/png/planning.hpp"

#include "codec/png/sampling.hpp"
#include "image/indexing.hpp"

#include <cmath>

namespace fragbake {
namespace {

using enum Filter;

struct Trial {
    std::optional<Filter> filter{};
    std::vector<uint8_t> filtered{};
    double size = HUGE_VAL;

    [[nodiscard]] double size_at(int level) { return double(deflate_piece(filtered, level).blocks.size()); }
};

Trial best_of(const Sample& sample, const std::vector<std::optional<Filter>>& filters, int level) {
    Trial best;
    for (const auto filter : filters) {
        Trial trial{filter, sample.filtered(filter)};
        trial.size = trial.size_at(level);
        if (trial.size < best.size)
            best = std::move(trial);
    }
    return best;
}

// What the sample cannot tell about a kind of picture. These were fitted to real art of each kind.
struct Habits {
    int level = 5;
    bool smooth = true;         // so that Paeth's prediction is worth a trial
    double unfiltered_gain = 1; // how much more libdeflate makes of unfiltered rows than ISA-L does
    // Shares of the usual size to aim at: before the allowance for time, and at least after it.
    double unfiltered_aim = 0.85;
    double filtered_aim = 0.85;
    double lowest_aim = 0;
};
// If filters help it, its repeats lie further apart than a strip is high, and ISA-L loses more than it seems.
constexpr Habits pixel_art{.level = 4, .smooth = false, .filtered_aim = 0.5};
// In masks and distance fields, longer searches for repeats take much time and find few.
constexpr Habits gray{.level = 3, .unfiltered_aim = 1, .filtered_aim = 1};
constexpr Habits painting{.unfiltered_gain = 1.1};
// Only ISA-L can spread one image over the cores, which is worth some size.
constexpr Habits vast_painting{.level = 4, .unfiltered_gain = 1.1, .lowest_aim = 1.04};

Habits habits_of(const Sample& sample) {
    const PngRows& rows = sample.rows;
    if (rows.most_colors <= largest_palette)
        return pixel_art;
    if (rows.layout.color_type == 0)
        return gray;
    const auto has_few_colors = [&](int first) {
        const Image strip = crop(rows.pixels, {0, first, rows.size.width, sample.strip});
        return strip.format == rgba8 && distinct_colors(strip, largest_palette);
    };
    if (std::ranges::all_of(sample.starts, has_few_colors))
        return pixel_art;
    return rows.size.area() > size_t{12} << 20 ? vast_painting : painting;
}

// The share of the detail that ISA-L can take for the whole to come to `aim`, from each coder's size alone.
double quick_share(double quick, double thorough, double aim) {
    const double share = quick <= thorough ? 1 : (aim - thorough) / (quick - thorough);
    // The estimate is too rough for a small share to mean anything.
    constexpr double small = 0.3;
    return share < small ? 0 : share > 1 - small ? 1 : share;
}

} // namespace

DeflatePlan plan_deflate(const PngRows& rows, Compression compression) {
    const size_t bytes = rows.filtered_bytes(rows.size.height);
    const bool is_small = bytes <= size_t{1} << 17;
    // Setting up a higher level takes as long as compressing an icon, and saves it a few dozen bytes.
    const bool is_icon = rows.size.area() <= size_t{128} * 128;
    // Indices do not predict each other, and neither do the few colours of a small picture.
    const bool few_colors = rows.most_colors <= std::max(largest_palette, rows.size.area() / 4);
    if (compression == Compression::normal && (rows.layout.indexed() || (is_small && few_colors)))
        return {{none, is_icon ? 1 : 5}};

    const Detail detail(rows.pixels);
    const Sample sample = sample_of(rows, detail, compression == Compression::best ? 2 : 24);
    if (compression == Compression::best)
        return {{best_of(sample, {none, sub, up, paeth, std::nullopt}, 9).filter, 12}};

    const Habits habits = habits_of(sample);
    Trial unfiltered = best_of(sample, {none}, isal_level);
    Trial predicted =
        habits.smooth ? best_of(sample, {up, paeth}, isal_level) : best_of(sample, {up}, isal_level);
    const Trial& quick = unfiltered.size <= predicted.size ? unfiltered : predicted;
    const DeflatePlan all_quick{.quick = quick.filter, .quick_rows = rows.size.height};
    if (compression == Compression::fast)
        return all_quick;

    const double unfiltered_ratio = unfiltered.size / predicted.size / habits.unfiltered_gain;
    Coder thorough{unfiltered_ratio < 1 ? none : predicted.filter, habits.level};
    if (is_small)
        return {thorough};

    const double usual = predicted.size_at(habits.level);
    if (quick.size <= 1.03 * usual)
        return all_quick;
    double least = usual * std::min(1.0, unfiltered_ratio);
    // On unfiltered rows alone, libdeflate's first level is twice as fast as the others.
    if (habits.smooth && unfiltered_ratio < 1)
        if (const double light = unfiltered.size_at(1); light <= usual) {
            thorough.level = 1;
            least = light;
        }
    // libdeflate is as slow on empty space as on detail, so each of its bytes earns a little allowance.
    const double allowance = 0.0035 * sample.share * double(bytes);
    const double wish = thorough.filter == none ? habits.unfiltered_aim : habits.filtered_aim;
    const double aim = std::max(wish * usual + allowance, habits.lowest_aim * usual);
    return {thorough, quick.filter, detail.row_at(quick_share(quick.size, least, aim))};
}

} // namespace fragbake
