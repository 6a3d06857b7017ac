#include "image/resample.hpp"

#include "fixtures/images.hpp"

#include <cmath>

namespace fragbake::test {
namespace {

// Large enough to be split into bands, and of a width that the vectors do not divide.
TEST(Resample, AnAreaReductionIsTheMeanOfEachBlockWeightedByAlpha) {
    const Image image = noise({3 * 301, 2 * 499});
    const Resampling halving{{{{Weighting::area, 301, 3, 0, 3}, {Weighting::area, 499, 2, 0, 2}}}};
    const Image expected = make_image({301, 499}, rgba_float);
    for (int y = 0; y < 499; ++y)
        for (int x = 0; x < 301; ++x) {
            double sums[4] = {};
            for (int i = 0; i < 6; ++i) {
                const uint8_t* pixel = image.at(3 * x + i % 3, 2 * y + i / 3);
                for (int c = 0; c < 4; ++c)
                    sums[c] += c < 3 ? pixel[c] * pixel[3] : pixel[3];
            }
            for (int c = 0; c < 4; ++c)
                expected.at<float>(x, y)[c] = float(sums[c] / (c < 3 ? sums[3] : 6) / 255);
        }
    EXPECT_THAT(resample(image, halving, rgba_float, true), looks_like(expected, 0.001));
}

TEST(Resample, AFlatImageStaysFlatAndExactlyOpaque) {
    using enum Weighting;
    const Image image = filled({37, 29}, {200, 100, 3});
    for (const Weighting weighting : {area, linear, cubic, spline, gaussian})
        for (const int side : {1, 11, 90}) {
            const auto sweep = [&](double from) {
                return Sweep{weighting, side, from / side, 0, std::max(1.0, from / side)};
            };
            const Image result = resample(image, {{{sweep(37), sweep(29)}}}, rgba_float, false);
            EXPECT_THAT(result, looks_like(filled({side, side}, {200, 100, 3}), 0.001));
            EXPECT_THAT(levels_of(result, 3), testing::Each(255)) << int(weighting) << " to " << side;
        }
}

} // namespace
} // namespace fragbake::test
