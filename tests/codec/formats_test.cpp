#include "codec/format_fixtures.hpp"

#include "codec/deflate.hpp"
#include "codec/encoder.hpp"
#include "codec/fields.hpp"

#include <map>
#include <thread>

namespace fragbake::format_fixtures {
namespace {

using testing::ElementsAre;

const FileType& type_named(const std::string& format) {
    return *std::ranges::find(file_types(), format, &FileType::name);
}

std::string write(const Picture& picture, const std::string& format) {
    return type_named(format).encode(picture, Compression::normal);
}

Image read(const std::string& bytes, const std::string& format) {
    return flatten(type_named(format).decode(bytes).raster);
}

// One strip of 8-bit grey, unless `tags` say otherwise. A second page shares the first one's pixels.
std::string tiff(Size size, const std::string& data, std::map<int, std::vector<int>> tags,
                 std::optional<int> second_page_type = {}) {
    tags.insert({{256, {size.width}},
                 {257, {size.height}},
                 {258, {8}},
                 {262, {1}},
                 {273, {8}},
                 {279, {int(data.size())}}});
    std::string bytes = hex("4949 2a00 00000000") + data + std::string(data.size() % 2, '\0');
    const auto add_directory = [&](bool last) {
        std::string entries;
        for (const auto& [tag, values] : tags) {
            std::string packed;
            for (const int value : values)
                packed += field(value, 2);
            entries += field(tag, 2) + field(3, 2) + field(values.size(), 4);
            entries += packed.size() > 4 ? field(bytes.size(), 4) : (packed + field(0, 2)).substr(0, 4);
            bytes += packed.size() > 4 ? packed : "";
        }
        const size_t at = bytes.size();
        bytes += field(tags.size(), 2) + entries + field(last ? 0 : at + 6 + entries.size(), 4);
        return at;
    };
    const size_t first = add_directory(!second_page_type);
    if (second_page_type) {
        tags[254] = {*second_page_type};
        add_directory(true);
    }
    return bytes.replace(4, 4, field(first, 4));
}

// `table` is what follows a header of 40 bytes: masks or a palette.
std::string bmp(Size size, int bits, int coding, const std::string& table, const std::string& data) {
    return "BM" + field(0, 8) + field(54 + table.size(), 4) + field(40, 4) + field(size.width, 4) +
           field(size.height, 4) + field(1, 2) + field(bits, 2) + field(coding, 4) + std::string(12, '\0') +
           field(bits <= 8 ? table.size() / 4 : 0, 8) + table + data;
}

// RGB, 2x1 pixels.
std::string psd(int channels, int bits, const std::string& layers, const std::string& data) {
    return "8BPS" + hex("0001 000000000000") + field(channels, 2, true) + hex("00000001 00000002") +
           field(bits, 2, true) + hex("0003 00000000 00000000") + field(layers.size(), 4, true) + layers +
           data;
}

TEST(Formats, LosslessFormatsAreExact) {
    for (const std::string format : {"targa", "bmp", "tiff"})
        for (const Depth depth : {Depth::u8, Depth::u16, Depth::f32})
            for (int channels = 1; channels <= 4 && (depth == Depth::u8 || format == "tiff"); ++channels) {
                const Image image = noise({301, 70}, {channels, depth});
                const Raster again = decode(write({{image}}, format)).raster;
                EXPECT_TRUE(flatten(again, image.format).view() == image.view()) << format << channels;
            }
}

TEST(Formats, AWhollyTransparentPictureStaysSo) {
    for (const std::string format : {"targa", "bmp", "tiff"})
        EXPECT_THAT(samples(read(write({{pixels({1, 1}, 4, {9, 8, 7, 0})}}, format), format)),
                    ElementsAre(9, 8, 7, 0));
}

TEST(Formats, PalettesKeepTheirOrder) {
    for (const auto& [format, alpha] : {std::pair{"bmp", 255}, {"targa", 255}, {"targa", 7}}) {
        const Raster raster{pixels({2, 1}, 1, {2, 0}),
                            image_of(Palette{{9, 8, 7, uint8_t(alpha)}, {1, 2, 3}, {1, 2, 3}}, rgba8)};
        const Raster again = decode(write({raster}, format)).raster;
        EXPECT_EQ(again.pixels.view(), raster.pixels.view());
        EXPECT_EQ(again.colors.view(), raster.colors.view());
    }
}

TEST(Formats, ProfilesTravel) {
    const Picture picture{{noise({2, 2}, {3, Depth::u8})}, {}, rgb_profile(70000)};
    for (const std::string format : {"bmp", "jpeg", "tiff"})
        EXPECT_TRUE(decode(write(picture, format)).icc_profile == picture.icc_profile) << format;
}

TEST(Formats, NothingIsStampedAndThreadsAgree) {
    const Picture picture{{noise({40, 40}, {3, Depth::u8})}};
    for (const std::string format : {"targa", "bmp", "tiff", "jpeg", "openexr"}) {
        const std::string bytes = write(picture, format);
        for (const std::string& stamp :
             {std::string("OpenImageIO"), std::string("capDate"), std::string("Exif"), hex("3201 0200")})
            EXPECT_EQ(bytes.find(stamp), std::string::npos) << format << " " << stamp;
        std::vector<std::jthread> threads(4);
        for (std::jthread& thread : threads)
            thread = std::jthread(
                [&] { EXPECT_TRUE(write(picture, format) == bytes && !read(bytes, format).empty()); });
    }
}

TEST(Formats, ShortFilesAreRefusedQuietly) {
    testing::internal::CaptureStderr();
    for (const std::string format : {"targa", "bmp", "tiff", "jpeg", "openexr"}) {
        const std::string bytes = write({{noise({40, 40}, {3, Depth::u8})}}, format);
        for (size_t tenths = 0; tenths < 10; ++tenths)
            EXPECT_THROW(read(bytes.substr(0, bytes.size() * tenths / 10), format), Error)
                << format << tenths;
    }
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(Formats, WhatAFormatCannotHoldIsRefused) {
    EXPECT_THAT([] { write({{pixels({1, 1}, 2, {1, 254})}}, "jpeg"); }, fails_with("no alpha"));
    EXPECT_THAT([] { write({{pixels<uint16_t>({1, 1}, 1, {300})}}, "bmp"); }, fails_with("--depth 8"));
    EXPECT_THAT([] { write({{blank_image({65501, 1}, {1, Depth::u8})}}, "jpeg"); }, fails_with("65500"));
    EXPECT_THAT(
        [] {
            encode_image(blank_image({1, 1}, rgba8), type_named("psd"));
        },
        fails_with("read but not written"));
}

TEST(Tga, AlphaIsKeptUnlessItIsPadding) {
    EXPECT_THAT(samples(read(hex("00 00 03 0000000000 00000000 0100 0100 10 00  c8 03"), "targa")),
                ElementsAre(200, 3));
    EXPECT_THAT(samples(read(hex("00 00 02 0000000000 00000000 0100 0100 20 00  07080900"), "targa")),
                ElementsAre(9, 8, 7));
}

TEST(Tga, APaletteMayStartLateButNotEndEarly) {
    const std::string start = hex("00 01 01 0200 0100 20 00000000 0100 0100 08 08  07080940");
    EXPECT_THAT(samples(read(start + '\2', "targa")), ElementsAre(9, 8, 7, 64));
    EXPECT_THAT([&] { read(start + '\3', "targa"); }, fails_with("palette of 3"));
}

TEST(Bmp, ZeroPaddingIsOpaqueAndMasksAreObeyed) {
    EXPECT_THAT(samples(read(bmp({1, 1}, 32, 0, "", hex("07080900")), "bmp")), ElementsAre(9, 8, 7));
    EXPECT_THAT(samples(read(bmp({1, 1}, 32, 3, hex("000000ff 0000ff00 00ff0000"), hex("01070809")), "bmp")),
                ElementsAre(9, 8, 7));
    EXPECT_THAT(samples(read(bmp({1, 1}, 16, 3, hex("00f80000 e0070000 1f000000"), hex("01f8 0000")), "bmp")),
                ElementsAre(255, 0, 8));
}

TEST(Bmp, RunsMayEndWithALineEnd) {
    const std::string bytes = bmp({2, 2}, 8, 1, hex("05050500 09090900"), hex("0200 0000 0201 0000 0001"));
    EXPECT_THAT(samples(decode(bytes).raster.pixels), ElementsAre(1, 1, 0, 0));
}

TEST(Tiff, StoredColorBecomesStraightRgb) {
    EXPECT_THAT(samples(read(tiff({1, 1}, hex("11 33"), {{277, {2}}, {338, {1}}}), "tiff")),
                ElementsAre(85, 51));
    EXPECT_THAT(samples(read(tiff({1, 1}, hex("00 ff 33 33"), {{262, {5}}, {277, {4}}}), "tiff")),
                ElementsAre(204, 0, 163));
    EXPECT_THAT(samples<uint16_t>(read(tiff({1, 1}, hex("0100"), {{258, {16}}, {262, {0}}}), "tiff")),
                ElementsAre(65534));
    EXPECT_THAT(samples(read(tiff({1, 1}, hex("80"),
                                  {{258, {1}}, {262, {3}}, {320, {0, 200 * 256, 0, 100 * 257, 0, 0}}}),
                             "tiff")),
                ElementsAre(200, 100, 0, 255));
}

TEST(Tiff, SamplesOfAnyWidthAndKindAreRead) {
    const auto level = [](const char* data, int bits, int kind) {
        return samples<float>(read(tiff({2, 1}, hex(data), {{258, {bits}}, {339, {kind}}}), "tiff"));
    };
    EXPECT_THAT(samples<uint16_t>(read(tiff({2, 1}, hex("fff 555"), {{258, {12}}}), "tiff")),
                ElementsAre(65535, 0x5555));
    EXPECT_THAT(level("ffffff 333333", 24, 1), ElementsAre(1, 0.2F));
    EXPECT_THAT(level("7f 81", 8, 2), ElementsAre(1, -1));
    EXPECT_THAT(level("00c1 0100", 16, 3), ElementsAre(-2.5F, 0x1p-24F));
    EXPECT_THAT(level("000000000000e03f 0000000000000040", 64, 3), ElementsAre(0.5F, 2));
    EXPECT_THAT([&] { level("000000 000000", 24, 3); }, fails_with("24 bits"));
}

TEST(Tiff, PlanesAndTilesAreJoined) {
    const std::string planes =
        tiff({2, 1}, hex("0102 0304 0506"),
             {{262, {2}}, {273, {8, 10, 12}}, {277, {3}}, {279, {2, 2, 2}}, {284, {2}}});
    EXPECT_THAT(samples(read(planes, "tiff")), ElementsAre(1, 3, 5, 2, 4, 6));
    const std::string tiles =
        tiff({17, 2}, std::string(256, 'a') + std::string(16, 'b') + std::string(240, 'c'),
             {{273, {8, 264}}, {279, {256, 256}}, {322, {16}}, {323, {16}}});
    EXPECT_EQ(read(tiles, "tiff").view(), "aaaaaaaaaaaaaaaabaaaaaaaaaaaaaaaac");
}

TEST(Tiff, ALargeImageSurvivesBeingSplitIntoStrips) {
    const Image image = noise({1001, 700}, {3, Depth::u16});
    for (const Compression compression : {Compression::fast, Compression::normal})
        EXPECT_TRUE(read(encode_tiff({{image}}, compression), "tiff").view() == image.view());
}

TEST(Tiff, ADeflatedStripMayHoldRowsToSpare) {
    const std::string strip = deflate_text(std::string(800, 'a'));
    EXPECT_EQ(read(tiff({100, 5}, strip, {{259, {8}}, {278, {8}}}), "tiff").view(), std::string(500, 'a'));
}

TEST(Tiff, AFlippedBitInDeflatedPixelsIsRefusedOrHarmless) {
    const Image image = noise({32, 32}, {1, Depth::u8});
    const std::string bytes = write({{image}}, "tiff");
    const size_t directory = Fields{bytes}.number(4, 4);
    size_t refused = 0;
    for (size_t at = 8; at < directory; ++at) {
        std::string damaged = bytes;
        damaged[at] = char(damaged[at] ^ 1 << at % 8);
        try {
            EXPECT_TRUE(read(damaged, "tiff").view() == image.view()) << at;
        } catch (const Error&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, directory / 2);
}

TEST(Tiff, AJpegStripMustFillItsRows) {
    const std::string strip = write({{noise({16, 16}, {1, Depth::u8})}}, "jpeg");
    EXPECT_EQ(read(tiff({16, 16}, strip, {{259, {7}}}), "tiff").view(), read(strip, "jpeg").view());
    EXPECT_THAT([&] { read(tiff({16, 32}, strip, {{259, {7}}}), "tiff"); }, fails_with("damaged"));
}

TEST(Tiff, AThumbnailsBadTagDoesNoHarm) {
    EXPECT_EQ(read(tiff({1, 1}, "a", {{274, {0}}}, 1), "tiff").view(), "a");
}

TEST(Tiff, OrientationIsApplied) {
    EXPECT_THAT(samples(read(tiff({2, 2}, hex("01 02 03 04"), {{274, {6}}}), "tiff")),
                ElementsAre(3, 1, 4, 2));
}

TEST(Tiff, NothingIsLeftOutButThumbnails) {
    EXPECT_THAT([] { read(tiff({1, 1}, "a", {}, 0), "tiff"); }, fails_with("2 pages"));
    EXPECT_THAT(
        [] {
            read(tiff({1, 1}, "abcde", {{262, {2}}, {277, {5}}, {338, {2, 0}}}), "tiff");
        },
        fails_with("5 channels"));
    EXPECT_EQ(read(tiff({1, 1}, "a", {}, 1), "tiff").view(), "a");
}

TEST(Tiff, DamageAndAbsurdSizesAreRefused) {
    EXPECT_THROW(read(tiff({2, 2}, "not deflated", {{259, {8}}, {278, {2}}}), "tiff"), Error);
    EXPECT_THAT([] { read(tiff({65535, 65535}, "a", {}), "tiff"); }, fails_with("65535x65535"));
}

TEST(Jpeg, KeepsSingleColoredPixelsAndAppliesOrientation) {
    std::string bytes = write({{pixels({2, 1}, 4, {255, 0, 0, 255, 0, 0, 255, 255})}}, "jpeg");
    bytes.insert(
        2, hex("ffe1 0022 457869660000  4d4d 002a 00000008  0001  0112 0003 00000001 0008 0000  00000000"));
    const Image image = read(bytes, "jpeg");
    EXPECT_EQ(image.size, (Size{1, 2}));
    EXPECT_GT(image.at(0, 0)[2], 240);
    EXPECT_GT(image.at(0, 1)[0], 240);
    EXPECT_THAT([] { read(hex("ffd8 ffc2 000b 08 ffdc ffdc 01 011100 ffda 0008 01 0100 000000"), "jpeg"); },
                fails_with("65500x65500"));
}

TEST(Jpeg, MissingPixelsAreRefusedButStrayBytesAreNot) {
    const std::string bytes = write({{noise({40, 40}, {3, Depth::u8})}}, "jpeg");
    EXPECT_THAT([&] { read(bytes.substr(0, bytes.size() - 300) + hex("ffd9"), "jpeg"); },
                fails_with("damaged"));
    const std::string stray = std::string(bytes).insert(bytes.find(hex("ffdb")), "xyz");
    EXPECT_EQ(read(stray, "jpeg").view(), read(bytes, "jpeg").view());
}

TEST(Exr, IsStoredPremultipliedAndReadStraight) {
    const Picture picture{{pixels<float>({1, 1}, 4, {6, -1, 0.1F, 0.5F})}};
    // One pixel is too small to be compressed: the file ends with A, B, G and R.
    const std::string bytes = write(picture, "openexr");
    EXPECT_TRUE(bytes.ends_with(pixels<float>({4, 1}, 1, {0.5F, 0.05F, -0.5F, 3}).view()));
    EXPECT_EQ(read(bytes, "openexr").view(), picture.raster.pixels.view());
}

TEST(Exr, AGlowSurvivesAndHiddenColorDoesNotBecomeOne) {
    std::string bytes = write({{pixels<float>({1, 1}, 2, {0.5F, 0})}}, "openexr");
    EXPECT_TRUE(bytes.ends_with(hex("0000 0000")));
    bytes.replace(bytes.size() - 2, 2, hex("0040"));
    EXPECT_THAT(samples<float>(read(bytes, "openexr")), ElementsAre(2, 0));
    EXPECT_EQ(write(decode(bytes), "openexr"), bytes);
}

TEST(Psd, TheWhiteMatteIsRemoved) {
    const std::string planes = hex("0001 0002 0003 0002 0002  ffff  01dd05  ffcc  ff33");
    EXPECT_THAT(samples(read(psd(4, 8, hex("00000002 ffff"), planes), "psd")),
                ElementsAre(255, 85, 0, 51, 255, 0, 0, 51));
    EXPECT_THAT(samples(read(psd(4, 8, hex("00000002 0001"), planes), "psd")),
                ElementsAre(255, 221, 204, 255, 5, 204));
    EXPECT_THROW(read(psd(4, 8, "", planes.substr(0, planes.size() - 1)), "psd"), Error);
}

TEST(Psd, DeepFilesStateTransparencyInATaggedBlock) {
    const std::string layers = hex("00000000 00000000") + "8BIMLr16" + hex("00000002 ffff");
    const std::string planes = hex("0000  ffff 0001  dddd 0002  cccc 0003  3333 ffff");
    EXPECT_THAT(samples<uint16_t>(read(psd(4, 16, layers, planes), "psd")),
                ElementsAre(65535, 0x5555, 0, 0x3333, 1, 2, 3, 65535));
}

TEST(Hdr, IsReadAsFloats) {
    const std::string bytes = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n" + hex("80 40 00 83");
    EXPECT_THAT(samples<float>(read(bytes, "hdr")), ElementsAre(4, 2, 0));
}

} // namespace
} // namespace fragbake::format_fixtures
