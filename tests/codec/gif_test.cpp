#include "codec/format_fixtures.hpp"

#include "codec/fields.hpp"

namespace fragbake::format_fixtures {
namespace {

using testing::ElementsAre;

constexpr Color red{255, 0, 0};
constexpr Color green{0, 255, 0};
constexpr Color blue{0, 0, 255};
constexpr Color white{255, 255, 255};

std::string gif(Size screen, const std::string& blocks) {
    return "GIF89a" + field(screen.width, 2) + field(screen.height, 2) +
           hex("81 00 00  ff0000 00ff00 0000ff ffffff") + blocks + ";";
}

std::string control(int disposal, int clear = -1, int delay = 0) {
    return hex("21 f9 04") + char(disposal << 2 | int(clear >= 0)) + field(delay, 2) + char(clear) + '\0';
}

// With 8-bit codes and a reset before each, LZW is one byte for each index.
std::string frame(Rect place, const std::vector<int>& indices,
                  const std::string& flags_and_palette = hex("00")) {
    std::string bytes = "," + field(place.x, 2) + field(place.y, 2) + field(place.width, 2) +
                        field(place.height, 2) + flags_and_palette + '\7';
    for (const int index : indices)
        bytes += hex("02 80") + char(index);
    return bytes + hex("01 81 00");
}

std::string gif_of(const Picture& picture) {
    return encode_gif(picture, Compression::normal);
}

TEST(Gif, AStillKeepsItsPaletteInOrder) {
    const Picture picture = decode_gif(gif({3, 1}, control(0, 1) + frame({0, 0, 3, 1}, {3, 1, 0})));
    EXPECT_FALSE(picture.animation);
    EXPECT_THAT(samples(picture.raster.pixels), ElementsAre(3, 1, 0));
    EXPECT_THAT(samples<Color>(picture.raster.colors), ElementsAre(red, Color{0, 255, 0, 0}, blue, white));

    const Picture again = decode_gif(gif_of(picture));
    EXPECT_EQ(again.raster.pixels.view(), picture.raster.pixels.view());
    EXPECT_EQ(again.raster.colors.view(), picture.raster.colors.view());
}

TEST(Gif, InterlacedRowsAreSorted) {
    const Picture picture = decode_gif(gif({1, 5}, frame({0, 0, 1, 5}, {0, 0, 2, 1, 3}, hex("40"))));
    EXPECT_THAT(samples(picture.raster.pixels), ElementsAre(0, 1, 2, 3, 0));
}

TEST(Gif, FramesAreKeptRestoredOrCleared) {
    const Picture picture = decode_gif(gif(
        {3, 1}, control(1, 3) + frame({0, 0, 2, 1}, {0, 0}) + control(3, 3) + frame({0, 0, 3, 1}, {1, 3, 1}) +
                    control(2, 3) + frame({1, 0, 1, 1}, {2}) + control(1, 3) + frame({2, 0, 2, 1}, {1, 2})));
    EXPECT_THAT(samples(picture.raster.pixels), ElementsAre(0, 0, 3, 1, 0, 1, 0, 2, 3, 0, 3, 1));
}

TEST(Gif, ALocalPaletteMakesItDirect) {
    const Picture picture = decode_gif(
        gif({2, 1}, frame({0, 0, 2, 1}, {0, 1}) + frame({1, 0, 1, 1}, {1}, hex("80 010203 040506"))));
    EXPECT_THAT(samples<Color>(picture.raster.pixels), ElementsAre(red, green, red, Color{4, 5, 6}));
}

TEST(Gif, AnIndexThatIsOpaqueInOneFrameStaysSo) {
    const Picture picture =
        decode_gif(gif({1, 1}, frame({0, 0, 1, 1}, {2}) + control(0, 2) + frame({0, 0, 1, 1}, {2})));
    EXPECT_THAT(samples<Color>(flatten(picture.raster)), ElementsAre(blue, blue));
}

TEST(Gif, TheLoopCountIsRepeats) {
    const std::string frames = frame({0, 0, 1, 1}, {0}) + frame({0, 0, 1, 1}, {1});
    const auto loop = [](int repeats) { return "!\xff\x0bNETSCAPE2.0\3\1" + field(repeats, 2) + '\0'; };
    EXPECT_EQ(decode_gif(gif({1, 1}, frames)).animation->plays, 1);
    EXPECT_EQ(decode_gif(gif({1, 1}, loop(0) + frames)).animation->plays, 0);
    EXPECT_EQ(decode_gif(gif({1, 1}, loop(2) + frames)).animation->plays, 3);
}

TEST(Gif, EqualFramesDelaysAndPlaysSurvive) {
    const Image frames = pixels({1, 3}, 4, {1, 2, 3, 255, 1, 2, 3, 255, 7, 8, 9, 0});
    for (const int plays : {0, 1, 5}) {
        const Picture picture =
            decode_gif(gif_of({{frames}, Animation{{{1, 10}, {0, 1}, {33, 1000}}, plays}}));
        EXPECT_EQ(flatten(picture.raster).view(), frames.view());
        EXPECT_EQ(picture.animation->plays, plays);
        EXPECT_EQ(picture.animation->delays[0].numerator, 10);
        EXPECT_EQ(picture.animation->delays[2].numerator, 3);
    }
}

TEST(Gif, EachFrameMayHaveItsOwnColors) {
    const Raster frames{noise({64, 16}, {3, Depth::u8})};
    const Picture picture = decode_gif(gif_of({frames, Animation{std::vector<Delay>(4)}}));
    EXPECT_EQ(flatten(picture.raster).view(), flatten(frames, rgba8).view());
    EXPECT_THAT([&] { gif_of({frames}); }, fails_with("remap"));
}

TEST(Gif, AllInvisibleColorsBecomeOne) {
    const Raster raster{pixels({3, 1}, 1, {1, 2, 3}),
                        image_of(Palette{{1, 1, 1, 0}, {2, 2, 2, 0}, red, {3, 3, 3, 0}}, rgba8)};
    EXPECT_THAT(samples(decode_gif(gif_of({raster})).raster.pixels), ElementsAre(1, 2, 1));
}

TEST(Gif, WhatItCannotHoldIsRefused) {
    EXPECT_THAT([] { gif_of({{pixels({1, 1}, 4, {1, 2, 3, 4})}}); }, fails_with("partial alpha"));
    EXPECT_THAT([] { gif_of({{pixels<uint16_t>({1, 1}, 1, {300})}}); }, fails_with("--depth 8"));
    EXPECT_THAT([] { gif_of({{blank_image({65536, 1}, rgba8)}}); }, fails_with("65535"));
}

TEST(Gif, ShortAndAbsurdFilesAreRefused) {
    const std::string bytes = gif({2, 1}, frame({0, 0, 2, 1}, {0, 1}) + frame({0, 0, 1, 1}, {2}));
    for (size_t length = 0; length < bytes.size(); ++length)
        EXPECT_THROW(decode_gif(bytes.substr(0, length)), Error) << length;
    EXPECT_THAT([] { decode_gif(gif({65535, 65535}, frame({0, 0, 1, 1}, {0}))); }, fails_with("65535x65535"));
}

} // namespace
} // namespace fragbake::format_fixtures
