#include "fixtures/baking.hpp"

#include <cmath>
#include <numbers>

namespace fragbake::test {
namespace {

TEST(Masks, SelectByChannelColorAndHue) {
    const Image image = pixels("f00 ff000080 f000 cc0000 ff8000 ff0040 fee 333");
    const std::pair<const char*, const char*> cases[] = {
        {"mask", "76 38 0 61 151 84 243 51"},
        {"mask channel=g", "0 0 0 0 128 0 238 51"},
        {"mask channel=a invert=true", "0 127 255 0 0 0 0 0"},
        {"mask channel=b threshold=0.2", "0 0 0 0 0 255 255 0"},
        {"color-mask color=red", "255 255 0 0 0 0 0 0"},
        {"color-mask color=#f00f", "255 0 0 0 0 0 0 0"},
        {"color-mask color=#f000", "0 0 255 0 0 0 0 0"},
        {"color-mask color=red range=0.2", "255 255 0 255 0 0 0 0"},
        {"color-mask color=red range=0.1 softness=0.4", "255 255 0 191 0 159 0 0"},
        {"hue-mask hue=360 range=16", "255 255 0 255 0 255 0 0"},
        {"hue-mask hue=0 range=0 min-saturation=0", "255 255 0 255 0 0 255 0"},
        {"hue-mask hue=0 range=0 softness=60", "255 255 0 255 127 191 0 0"},
        {"tint color=blue -p color-mask color=red from=@input", "255 255 0 0 0 0 0 0"},
    };
    for (const auto& [chain, expected] : cases)
        EXPECT_THAT(baked(image, chain), looks_like(grays(expected))) << chain;
}

TEST(Masks, CoveragesJoinByTheirOp) {
    const std::pair<std::string, const char*> cases[] = {
        {"union", "204 204 51"}, {"intersect", "102 102 0"}, {"subtract", "102 0 51"},
        {"add", "255 255 51"},   {"multiply", "82 82 0"},    {"multiply edge=hard", "0 0 0"},
    };
    for (const auto& [op, expected] : cases)
        EXPECT_THAT(baked(pixels("c60 6c0 300"), "mask channel=r op=subtract -p mask channel=g op=" + op),
                    looks_like(grays(expected)))
            << op;
}

TEST(Masks, AreShapedJoinedAndCoveredInOrder) {
    // The box's edge is at x = 3.25, so d runs -2.75, -1.75 ... over the row.
    const std::string edge = "box center=-96.75,0 size=200,200 ";
    const std::pair<std::string, const char*> cases[] = {
        {edge, "255 255 255 64 0 0"},
        {edge + "edge=hard", "255 255 255 0 0 0"},
        {edge + "feather=4", "255 239 175 112 48 0"},
        {edge + "grow=-1", "255 255 64 0 0 0"},
        {edge + "grow=1 stroke=2 invert=true", "255 255 255 64 0 191"},
        {edge + "-p " + edge + "grow=-2 op=subtract", "0 191 255 64 0 0"},
        {edge + "-p " + edge + "op=add", "255 255 255 128 0 0"},
        {edge + "as=a -p mask from=@a feather=4", "255 239 175 112 48 0"},
        {edge + "as=a -p linear start=1,0 end=5,0", "0 32 96 159 223 255"},
        {edge + "edge=hard -p fill color=red -p color-mask color=red grow=1.25", "255 255 255 255 64 0"},
        {"linear start=100%,0 end=0,0", "234 191 149 106 64 21"},
        {"radial center=1.5,0.5 radius=3", "85 0 85 170 255 255"},
    };
    for (const auto& [chain, expected] : cases)
        EXPECT_THAT(baked(Size{6, 1}, chain), looks_like(grays(expected))) << chain;
}

TEST(Masks, ASilhouetteHasAThresholdAndABorder) {
    const std::pair<std::string, const char*> cases[] = {
        {"border=empty", "255 255 255 0 0 0"},           {"threshold=0.6", "255 255 0 0 0 0"},
        {"grow=-1 border=empty", "0 0 0 0 0 0"},         {"grow=-1.6 border=extend", "255 0 0 0 0 0"},
        {"grow=0.6 border=wrap", "255 255 255 0 0 255"},
    };
    for (const auto& [settings, expected] : cases)
        EXPECT_THAT(baked(drawing("##+..."), "silhouette edge=hard " + settings), looks_like(grays(expected)))
            << settings;
}

using Point = std::array<double, 2>;

// Signed, to a closed line through the corners.
double distance_to(const std::vector<Point>& corners, double x, double y) {
    double least = INFINITY;
    double winding = 0;
    for (size_t i = 0; i < corners.size(); ++i) {
        const Point& next = corners[(i + 1) % corners.size()];
        const double ax = corners[i][0] - x, ay = corners[i][1] - y, bx = next[0] - x, by = next[1] - y;
        const double along = std::clamp(
            (ax * (ax - bx) + ay * (ay - by)) / std::pow(std::hypot(ax - bx, ay - by), 2), 0.0, 1.0);
        least = std::min(least, std::hypot(std::lerp(ax, bx, along), std::lerp(ay, by, along)));
        winding += std::atan2(ax * by - ay * bx, ax * bx + ay * by);
    }
    return std::abs(winding) > 1 ? -least : least;
}

// Points of an ellipse around 12,8 between two angles, with the whole turned clockwise by `turn`.
std::vector<Point> arc(double a, double b, int first, int last, double turn = 0) {
    constexpr double degree = std::numbers::pi / 180;
    const double cosine = std::cos(turn * degree), sine = std::sin(turn * degree);
    std::vector<Point> points;
    for (int angle = first; angle <= last; angle += 2) {
        const double x = a * std::cos(angle * degree), y = b * std::sin(angle * degree);
        points.push_back({12 + x * cosine - y * sine, 8 + x * sine + y * cosine});
    }
    return points;
}

std::vector<Point> wedge(int first, int last) {
    std::vector<Point> points = arc(7, 7, first, last);
    points.push_back({12, 8});
    return points;
}

TEST(Shapes, GiveTrueDistances) {
    const struct {
        std::string chain;
        std::vector<Point> corners;
        double rounding = 0;
    } cases[] = {
        {"circle radius=25%", arc(4, 4, 0, 358)},
        {"ellipse size=75%,25% angle=30", arc(9, 2, 0, 358, 30)},
        {"ellipse size=6,14", arc(3, 7, 0, 358)},
        {"box center=10,7 size=4,10 angle=90", {{5, 5}, {15, 5}, {15, 9}, {5, 9}}},
        {"box size=50%,50% corner=3", {{9, 7}, {15, 7}, {15, 9}, {9, 9}}, 3},
        {"polygon points=50%,1,20,15,12,9.5,3,15", {{12, 1}, {20, 15}, {12, 9.5}, {3, 15}}},
        {"line start=3,4 end=75%,75% width=3", {{3, 4}, {18, 12}}, 1.5},
        {"cone angle=90 opening=60 length=7", wedge(60, 120)},
        {"cone opening=300 length=7", wedge(-150, 150)},
        {"cone apex=2,8 opening=90", {{2, 8}, {102, -92}, {102, 108}}},
    };
    constexpr Size size{24, 16};
    for (const auto& [chain, corners, rounding] : cases) {
        const Image wanted = make_image(size, gray_float);
        for (int y = 0; y < size.height; ++y)
            for (int x = 0; x < size.width; ++x)
                *wanted.at<float>(x, y) =
                    float(0.5 - (distance_to(corners, x + 0.5, y + 0.5) - rounding) / 64);
        // A level is a quarter of a pixel.
        EXPECT_THAT(baked(size, chain + " -p sdf spread=32", {.depth = Depth::f32}), looks_like(wanted, 0.02))
            << chain;
    }
}

TEST(Shapes, SmoothFillsTheJointAndLeavesTheRest) {
    const std::string discs =
        "circle center=6,4.5 radius=4 -p circle center=15,4.5 radius=4 edge=hard smooth=";
    const Image sharp = baked(Size{21, 9}, discs + "0");
    const Image rounded = baked(Size{21, 9}, discs + "4");
    EXPECT_EQ(color_at(sharp, 10, 4).r, 0);
    EXPECT_EQ(color_at(rounded, 10, 4).r, 255);
    EXPECT_THAT(crop(rounded, {0, 0, 6, 9}), looks_like(crop(sharp, {0, 0, 6, 9})));
}

TEST(Masks, StoppingTheTransformAtTheDistanceNeededChangesNothing) {
    const Image image = baked(Size{60, 40}, "ellipse size=30,14 angle=20 -p fill color=red");
    for (const std::string mask : {"silhouette grow=6 stroke=5 feather=7",
                                   "silhouette grow=-3 -p circle radius=18 op=subtract smooth=9",
                                   "mask channel=a grow=2 -p box center=5,5 size=9,9 smooth=14 feather=4"}) {
        const std::string aside = mask + " as=m -p mask from=@m";
        EXPECT_THAT(baked(image, aside),
                    looks_like(baked(image, aside + " -p sdf spread=99 as=far -p mask from=@m")))
            << mask;
    }
}

TEST(Noise, IsSpreadEvenlyWhateverItsKindAndOctaves) {
    for (const std::string kind : {"perlin", "cells", "white"})
        for (const char* octaves : {"1", "2", "3", "12"}) {
            const std::vector<float> levels =
                levels_of(baked(Size{400, 400}, "noise scale=8 kind=" + kind + " octaves=" + octaves));
            std::vector<double> eighths(8);
            for (const float level : levels)
                eighths[std::lround(level) / 32] += 1.0 / double(levels.size());
            EXPECT_THAT(eighths, testing::Each(testing::DoubleNear(0.125, 0.015))) << kind << octaves;
        }
}

TEST(Noise, TilesWithoutASeam) {
    const auto steepest_step = [](const Image& image, int x, int next) {
        int step = 0;
        for (int y = 0; y < image.size.height; ++y)
            step = std::max(step, std::abs(*image.at(x, y) - *image.at(next, y)));
        return step;
    };
    for (const std::string settings :
         {"scale=150", "scale=150 octaves=2 kind=cells", "scale=999", "scale=999 kind=cells"}) {
        const Image image = baked(Size{400, 500}, "noise tile=true " + settings);
        EXPECT_LE(steepest_step(image, 399, 0), 12) << settings;
        EXPECT_LE(steepest_step(turned(image, true), 499, 0), 12) << settings;
    }
    EXPECT_GT(steepest_step(baked(Size{400, 500}, "noise scale=150"), 399, 0), 50);
}

TEST(Noise, FollowsItsSeedAndIsNeverFlat) {
    const Image image = baked(Size{16, 16}, "noise seed=1 scale=0.5");
    EXPECT_GT(std::ranges::max(levels_of(image)) - std::ranges::min(levels_of(image)), 128);
    EXPECT_THAT(baked(Size{8, 8}, "noise seed=1 scale=0.5"), looks_like(crop(image, {0, 0, 8, 8})));
    for (const std::string seed : {"2", "-1", "65537"})
        EXPECT_THAT(baked(Size{16, 16}, "noise scale=0.5 seed=" + seed), Not(looks_like(image, 50)));
}

} // namespace
} // namespace fragbake::test
