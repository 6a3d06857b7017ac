#include "codec/format_fixtures.hpp"

#include "codec/fields.hpp"
#include "codec/orientation.hpp"

namespace fragbake::format_fixtures {
namespace {

using testing::ElementsAre;

TEST(Webp, IsExactAtEveryEffort) {
    const Image image = noise({33, 21}, rgba8);
    for (int x = 0; x < 33; ++x)
        image.at(x, 0)[3] = 0;
    for (const Compression compression : {Compression::fast, Compression::normal, Compression::best}) {
        const Picture picture = decode_webp(encode_webp({{image}}, compression));
        EXPECT_EQ(picture.raster.pixels.view(), image.view());
        EXPECT_FALSE(picture.animation);
    }
}

TEST(Webp, WidensGrayAndNarrowsWhatFits) {
    const Picture picture =
        decode_webp(encode_webp({{pixels<uint16_t>({1, 1}, 1, {9 * 257})}}, Compression::fast));
    EXPECT_THAT(samples(picture.raster.pixels), ElementsAre(9, 9, 9));
}

TEST(Webp, EqualFramesDelaysPlaysAndProfileSurvive) {
    const Image frames = pixels({1, 3}, 4, {1, 2, 3, 40, 1, 2, 3, 40, 7, 8, 9, 0});
    const Picture picture = decode_webp(encode_webp(
        {{frames}, Animation{{{1, 10}, {0, 1}, {1, 30}}, 4}, rgb_profile(201)}, Compression::normal));
    EXPECT_EQ(picture.raster.pixels.view(), frames.view());
    EXPECT_EQ(picture.icc_profile, rgb_profile(201));
    EXPECT_EQ(picture.animation->plays, 4);
    EXPECT_THAT(picture.animation->delays,
                ElementsAre(testing::FieldsAre(100, 1000), testing::FieldsAre(0, 1000),
                            testing::FieldsAre(33, 1000)));
}

TEST(Webp, OrientationIsApplied) {
    std::string bytes = encode_webp({{pixels({2, 1}, 1, {1, 2})}, {}, rgb_profile(200)}, Compression::fast);
    const std::string exif = hex("4d4d 002a 00000008  0001  0112 0003 00000001 0008 0000  00000000");
    bytes += "EXIF" + field(exif.size(), 4) + exif;
    bytes.replace(4, 4, field(bytes.size() - 8, 4));
    bytes[20] |= 8; // The flag that announces EXIF data.
    const Image image = decode_webp(bytes).raster.pixels;
    EXPECT_EQ(image.size, (Size{1, 2}));
    EXPECT_THAT(samples(image), ElementsAre(2, 2, 2, 1, 1, 1));
}

TEST(Webp, WhatItCannotHoldIsRefused) {
    EXPECT_THAT(
        [] {
            encode_webp({{pixels<float>({1, 1}, 1, {2})}}, Compression::fast);
        },
        fails_with("--depth 8"));
    EXPECT_THAT(
        [] {
            encode_webp({{blank_image({16384, 1}, rgba8)}}, Compression::fast);
        },
        fails_with("16383"));
}

TEST(Webp, ShortFilesAreRefused) {
    const std::string bytes =
        encode_webp({{noise({4, 4}, rgba8)}, Animation{std::vector<Delay>(2)}}, Compression::fast);
    for (size_t length = 0; length < bytes.size(); ++length)
        EXPECT_THROW(decode_webp(bytes.substr(0, length)), Error) << length;
}

TEST(Orientation, AllEight) {
    const Image stored = pixels({3, 2}, 1, {1, 2, 3, 4, 5, 6});
    const std::vector<std::vector<uint8_t>> expected = {
        {1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1}, {4, 5, 6, 1, 2, 3},
        {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3}, {6, 3, 5, 2, 4, 1}, {3, 6, 2, 5, 1, 4}};
    for (int orientation = 1; orientation <= 8; ++orientation)
        EXPECT_EQ(samples(upright(stored, orientation)), expected[orientation - 1]) << orientation;
    EXPECT_THAT(samples(upright(stored, 8, 2)), ElementsAre(3, 2, 1, 6, 5, 4));
    EXPECT_EQ(exif_orientation("MM"), 1);
}

} // namespace
} // namespace fragbake::format_fixtures
