#include "fixtures/images.hpp"
#include "image/convert.hpp"
#include "image/distance.hpp"
#include "image/frames.hpp"
#include "image/indexing.hpp"
#include "image/statistic.hpp"

#include <cmath>
#include <numeric>

namespace fragbake::test {
namespace {

using testing::ElementsAre;

TEST(Colors, HaveManySpellings) {
    for (const char* text : {"#f80", "F80", "#F80f", "ff8800", "#FF8800ff"})
        EXPECT_EQ(parse_color(text), (Color{255, 136, 0})) << text;
    EXPECT_EQ(to_hex(parse_color("RebeccaPurple")), "#663399");
    EXPECT_EQ(to_hex(parse_color("#1234")), "#11223344");
    for (const char* text : {"", "#", "#12345", "#ggg", "#red"})
        EXPECT_EQ(to_color(text), std::nullopt) << text;
}

TEST(Convert, WideningLosesNothingAndNarrowingRoundsToNearest) {
    for (int channels = 1; channels <= 4; ++channels)
        for (const Depth depth : {Depth::u8, Depth::u16})
            for (const Format wide : {Format{4, Depth::u16}, rgba_float}) {
                const Image image = noise({33, 7}, {channels, depth});
                EXPECT_EQ(convert(convert(image, wide), image.format).view(), image.view());
            }
    EXPECT_THAT(convert(image_of<uint16_t>({128, 129, 65406, 65407}, {1, Depth::u16}), {1, Depth::u8}),
                looks_like(grays("0 1 254 255")));
    EXPECT_THAT(convert(image_of<float>({-1, 0.5F, 7, NAN}, gray_float), {1, Depth::u8}),
                looks_like(grays("0 128 255 0")));
}

TEST(Rasters, DistinctColorsComeInReadingOrderAndRebuildTheImage) {
    EXPECT_EQ(palette_of(distinct_colors(drawing("rrg b.r"), 4)->colors), colors("f00 0f0 00f 0000"));
    EXPECT_FALSE(distinct_colors(drawing("rrg b.r"), 3));
    for (const Image& image : {noise({40, 30}), noise({40, 30}, {2, Depth::u8}), filled({70, 2}, {1, 2, 3})})
        EXPECT_THAT(flatten(*distinct_colors(image, 65536)), looks_like(image));
}

TEST(Rasters, NumberingKeepsOldEntriesFirst) {
    const auto numbering = number_colors(colors("00f f00 0f0"), colors("f00 f00 000"));
    EXPECT_EQ(numbering->palette, colors("f00 f00 000 00f 0f0"));
    EXPECT_THAT(numbering->entries, ElementsAre(3, 0, 4));
    EXPECT_FALSE(number_colors(colors("f00"), Palette(256)));
}

TEST(Frames, ComeOutUprightAndUntrimmedAndGoBack) {
    const Image sheet = drawing(".br .yg");
    const Frame frame{.size = {3, 2}, .content = {1, 0, 2, 2}, .sheet_x = 1, .rotated = true};
    EXPECT_THAT(extract(sheet, frame), looks_like(drawing(".rg .by")));
    const Image again = blank_image(sheet.size, rgba8);
    insert(drawing(".rg .by"), frame, again);
    EXPECT_THAT(again, looks_like(sheet));
}

TEST(Statistics, PixelArtHasFewerThanEightAlphas) {
    EXPECT_TRUE(is_pixel_art(pixels("0000 0001 0002 0003 0004 0005 0006 0000")));
    EXPECT_FALSE(is_pixel_art(pixels("0000 0001 0002 0003 0004 0005 0006 0007")));
}

bool is_inside(const Image& image, int x, int y, Border border) {
    const auto [width, height] = image.size;
    if (border == Border::empty && !contains(whole(image.size), {x, y, 1, 1}))
        return false;
    const auto fold = [&](int at, int side) {
        return border == Border::wrap ? (at + side) % side : std::clamp(at, 0, side - 1);
    };
    return image.at<Color>(fold(x, width), fold(y, height))->a > 0;
}

float brute_force_distance(const Image& image, int x, int y, const DistanceOptions& options) {
    const bool inside = is_inside(image, x, y, options.border);
    float least = options.limit;
    for (int dy = -image.size.height; dy <= image.size.height; ++dy)
        for (int dx = -image.size.width; dx <= image.size.width; ++dx) {
            const float apart = options.metric == Metric::round    ? std::hypot(float(dx), float(dy))
                                : options.metric == Metric::square ? float(std::max(abs(dx), abs(dy)))
                                                                   : float(abs(dx) + abs(dy));
            if (apart - 0.5F < least && is_inside(image, x + dx, y + dy, options.border) != inside)
                least = apart - 0.5F;
        }
    return inside ? -least : least;
}

// From all opaque to all clear, with lone pixels of either kind among them.
std::vector<Image> random_sprites() {
    std::vector<Image> sprites;
    for (const Size size : {Size{1, 1}, {1, 9}, {11, 1}, {19, 13}})
        for (const int clear : {0, 1, 20, 39, 40}) {
            Palette odds = colors_of(noise({40, 1}, {3, Depth::u8}));
            std::fill_n(odds.begin(), clear, Color{9, 9, 9, 0});
            sprites.push_back(speckles(size, odds, unsigned(sprites.size())));
        }
    return sprites;
}

TEST(Distance, EqualsBruteForceForEveryMetricBorderAndLimit) {
    for (const Image& image : random_sprites())
        for (const Metric metric : {Metric::round, Metric::square, Metric::diamond})
            for (const Border border : {Border::empty, Border::extend, Border::wrap})
                for (const float limit : {2.75F, 100.0F}) {
                    const DistanceOptions options{metric, border, 0.5F, true, true, limit};
                    const Image wanted = make_image(image.size, gray_float);
                    for (int y = 0; y < image.size.height; ++y)
                        for (int x = 0; x < image.size.width; ++x)
                            *wanted.at<float>(x, y) = brute_force_distance(image, x, y, options);
                    ASSERT_THAT(signed_distance(image, options), looks_like(wanted, 0.01))
                        << "metric " << int(metric) << ", border " << int(border) << ", limit " << limit
                        << ", " << testing::PrintToString(image);
                }
}

TEST(Distance, AnAntiAliasedDiscsEdgeIsFoundInsideItsPixels) {
    constexpr int side = 96;
    constexpr int fine = 16;
    const auto true_distance = [](double x, double y) { return std::hypot(x - 48.3, y - 48.3) - 30.4; };
    const Image disc = make_image({side, side}, {1, Depth::u8});
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x) {
            double covered = 0;
            for (int row = 0; row < fine; ++row)
                for (int column = 0; column < fine; ++column)
                    covered += true_distance(x + (column + 0.5) / fine, y + (row + 0.5) / fine) < 0 ? 1 : 0;
            *disc.at(x, y) = uint8_t(std::lround(255 * covered / (fine * fine)));
        }
    const Image field = signed_distance(disc, {.limit = 9});
    std::vector<double> errors;
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            if (const double wanted = true_distance(x + 0.5, y + 0.5); std::abs(wanted) < 7)
                errors.push_back(std::abs(*field.at<float>(x, y) - wanted));
    EXPECT_LE(std::reduce(errors.begin(), errors.end()) / double(errors.size()), 0.08);
    EXPECT_LE(std::ranges::max(errors), 0.35);
}

TEST(Distance, TheThresholdDecidesTheSignOnSoftAlpha) {
    const Image image = noise({23, 17});
    for (const float threshold : {0.1F, 0.5F, 0.9F, 1.0F}) {
        const Image field = signed_distance(image, {.threshold = threshold, .from_alpha = true, .limit = 4});
        for (size_t i = 0; i < image.size.area(); ++i)
            ASSERT_EQ(field.as<float>()[i] < 0, image.as<Color>()[i].a >= threshold * 255) << threshold;
    }
}

// The colours that pixel x,y may take: of several visible pixels that are equally near, any.
Palette nearest_colors(const Image& image, int x, int y, double radius) {
    Palette nearest{*image.at<Color>(x, y)};
    double least = INFINITY;
    for (int v = 0; v < image.size.height; ++v)
        for (int u = 0; u < image.size.width; ++u) {
            const double apart = std::sqrt((u - x) * (u - x) + (v - y) * (v - y));
            if (image.at<Color>(u, v)->a == 0 || apart > std::min(least, radius))
                continue;
            if (std::exchange(least, apart) > apart)
                nearest.clear();
            nearest.push_back(*image.at<Color>(u, v));
        }
    return nearest;
}

TEST(Distance, TheNearestVisiblePixelIsTheOneThatBruteForceFinds) {
    for (const Image& image : random_sprites())
        for (const float radius : {2.0F, far_away}) {
            const Image bled = nearest_visible(image, radius);
            for (int y = 0; y < image.size.height; ++y)
                for (int x = 0; x < image.size.width; ++x)
                    ASSERT_THAT(nearest_colors(image, x, y, radius), testing::Contains(color_at(bled, x, y)));
        }
}

} // namespace
} // namespace fragbake::test
