#include "codec/encoder.hpp"
#include "fixtures/folder.hpp"
#include "fixtures/png.hpp"
#include "support/error.hpp"

#include <random>

namespace fragbake::test {
namespace {

using Chunks = std::vector<Chunk>;

Image decoded(const std::string& file) {
    return flatten(decode(file).raster);
}

std::string rewritten(const std::string& file, Compression compression = Compression::normal) {
    const Picture picture = decode(file);
    return Encoder(picture, picture.raster.indexed() ? picture.raster : Raster{},
                   {.compression = compression})
        .encode({picture.raster, picture.animation}, *file_type_of(".png"));
}

Chunks without_pixels(const std::string& file) {
    Chunks chunks = chunks_of(file);
    for (Chunk& chunk : chunks)
        if (chunk.type == "IDAT")
            chunk.data.clear();
    return chunks;
}

// Random samples in every legal colour type and depth. Palette entry n is grey, as sample n would be.
std::vector<HandmadePng> every_layout(Size size) {
    const std::vector<std::pair<int, std::vector<int>>> depths = {
        {0, {1, 2, 4, 8, 16}}, {2, {8, 16}}, {3, {1, 2, 4, 8}}, {4, {8, 16}}, {6, {8, 16}}};
    std::mt19937 random(size.width);
    std::vector<HandmadePng> files;
    for (const auto& [type, bit_depths] : depths)
        for (const int bits : bit_depths) {
            HandmadePng png{size, type, bits, std::vector<int>(size.area() * samples_per_pixel(type))};
            std::ranges::generate(png.samples, [&, count = 1 << bits] { return int(random() % count); });
            if (type == 3) {
                png.before = {{"PLTE"}};
                for (int entry = 0; entry < 1 << bits; ++entry)
                    png.before[0].data.append(3, char(entry * 255 / ((1 << bits) - 1)));
            }
            files.push_back(png);
        }
    return files;
}

Image meaning_of(const HandmadePng& png) {
    Image image = make_image(png.size, {samples_per_pixel(png.color_type), Depth::f32});
    std::ranges::transform(png.samples, image.row<float>(0),
                           [&](int sample) { return float(sample) / float((1 << png.bit_depth) - 1); });
    return image;
}

TEST(Png, ReadsEveryColorTypeDepthFilterAndInterlacing) {
    for (const Size size : {Size{1, 1}, {3, 2}, {2, 9}, {37, 11}})
        for (HandmadePng png : every_layout(size))
            for (png.filter = 0; png.filter < 5; ++png.filter)
                for (const bool interlaced : {false, true}) {
                    png.interlaced = interlaced;
                    ASSERT_THAT(decoded(png_file(png)), looks_like(meaning_of(png)))
                        << "type " << png.color_type << ", " << png.bit_depth << " bits, filter "
                        << png.filter << ", interlaced " << interlaced;
                }
}

TEST(Png, WritesEveryColorTypeAndDepthBackAtEveryCompression) {
    for (const Size size : {Size{1, 1}, {37, 11}})
        for (const HandmadePng& png : every_layout(size))
            for (const Compression compression :
                 {Compression::fast, Compression::normal, Compression::best}) {
                const std::string file = rewritten(png_file(png), compression);
                ASSERT_EQ(without_pixels(file), without_pixels(png_file(png)));
                ASSERT_THAT(decoded(file), looks_like(meaning_of(png)));
            }
}

TEST(Png, ALargeImageSurvivesBeingCompressedInPieces) {
    for (const Image& image : {noise({900, 700}), speckles({1500, 1000}, colors("0000 0000 0000 f00"))})
        for (const Compression compression : {Compression::fast, Compression::normal})
            EXPECT_TRUE(decoded(rewritten(encode_image(image, *file_type_of(".png")), compression)).view() ==
                        image.view());
}

TEST(Png, TheTwoCodersCanShareTheRowsAnywhere) {
    const Image image = speckles({700, 400}, colors("0000 0000 f00 12345678"));
    const PngRows rows({image}, {6, 8});
    for (const int quick_rows : {0, 1, 187, 188, 399, 400}) {
        const std::string stream = deflate_rows(rows, {{Filter::paeth, 1}, Filter::up, quick_rows});
        const std::string header = numbers({700, 400}, 4) + numbers({8, 6, 0, 0, 0});
        EXPECT_TRUE(decoded(file_of_chunks({{"IHDR", header}, {"IDAT", stream}, {"IEND"}})).view() ==
                    image.view())
            << quick_rows;
    }
}

TEST(Png, AColorKeyIsTransparentAndIsWrittenBackAsAKey) {
    const std::pair<HandmadePng, const char*> cases[] = {
        {{{2, 1}, 0, 2, {1, 2}, {{"tRNS", numbers({1}, 2)}}}, "5550 aaa"},
        {{{2, 1}, 0, 16, {257, 258}, {{"tRNS", numbers({258}, 2)}}}, "010101 01010100"},
        {{{2, 1}, 2, 8, {255, 0, 255, 255, 0, 0}, {{"tRNS", numbers({255, 0, 255}, 2)}}}, "f0f0 f00"},
    };
    for (const auto& [png, expected] : cases) {
        const std::string file = png_file(png);
        EXPECT_THAT(decoded(file), looks_like(pixels(expected), 0.01));
        EXPECT_EQ(without_pixels(rewritten(file)), without_pixels(file));
    }
}

TEST(Png, ChunksKeepTheirContentAndPlace) {
    const std::string file = png_file({.size = {2, 1},
                                       .color_type = 3,
                                       .samples = {2, 0},
                                       .before = {{"gAMA", numbers({45455}, 4)},
                                                  {"PLTE", numbers({9, 9, 9, 1, 2, 3, 9, 9, 9})},
                                                  {"tRNS", numbers({0, 128})},
                                                  {"bKGD", numbers({1})},
                                                  {"pHYs", numbers({2835, 2835}, 4) + numbers({1})},
                                                  {"grAb", numbers({4, 8}, 4)}},
                                       .after = {{"tEXt", std::string("Author\0me", 9)}},
                                       .interlaced = true});
    EXPECT_THAT(decoded(file), looks_like(pixels("090909 09090900")));
    EXPECT_EQ(rewritten(file), file);
}

TEST(Png, AnIndexPastThePaletteIsBlackAsInBrowsers) {
    EXPECT_THAT(decoded(png_file({{2, 1}, 3, 8, {0, 5}, {{"PLTE", numbers({255, 0, 0})}}})),
                looks_like(drawing("rk")));
}

struct Patch {
    Image image;
    int x = 0;
    int disposal = 0; // 1: to transparent, 2: to what was there
    int blends = 0;
};

// One row high. It plays twice, and frame n shows for n / 30 seconds.
Chunks animated_chunks(const std::vector<Patch>& patches) {
    Chunks chunks = {{"IHDR", numbers({patches[0].image.size.width, 1}, 4) + numbers({8, 6, 0, 0, 0})},
                     {"acTL", numbers({int(patches.size()), 2}, 4)}};
    int sequence = 0;
    int frame = 0;
    for (const auto& [image, x, disposal, blends] : patches) {
        chunks.push_back({"fcTL", numbers({sequence++, image.size.width, 1, x, 0}, 4) +
                                      numbers({++frame, 30}, 2) + numbers({disposal, blends})});
        const std::string stream = pixel_stream({image.size, 6, 8, {image.row(0), image.row(1)}});
        chunks.push_back(frame == 1 ? Chunk{"IDAT", stream}
                                    : Chunk{"fdAT", numbers({sequence++}, 4) + stream});
    }
    chunks.push_back({"IEND"});
    return chunks;
}

TEST(Png, AnimationFramesAreComposedAndKeepTheirTiming) {
    const std::string file = file_of_chunks(animated_chunks(
        {{drawing("rrr")}, {drawing("g."), 1, 2, 0}, {drawing("b."), 0, 1, 1}, {drawing("+"), 2, 0, 1}}));
    for (const Picture& picture : {decode(file), decode(rewritten(file))}) {
        EXPECT_THAT(flatten(picture.raster),
                    looks_like(pixels("f00 f00 f00 / f00 0f0 0000 / 00f f00 f00 / 0000 0000 ff8080")));
        ASSERT_EQ(picture.frame_count(), 4);
        EXPECT_EQ(picture.animation->plays, 2);
        EXPECT_EQ(picture.animation->delays[3].numerator, 4);
        EXPECT_EQ(picture.animation->delays[3].denominator, 30);
    }
}

TEST(Png, MalformedFilesAreRefusedWithTheCause) {
    const Chunks good = animated_chunks({{drawing("rr")}, {drawing("g"), 1}});
    const auto with = [&](size_t position, Chunk chunk) {
        Chunks chunks = good;
        chunks[position] = std::move(chunk);
        return file_of_chunks(chunks);
    };
    const auto header = [&](int width, int bits, int type) {
        return with(0, {"IHDR", numbers({width, 1}, 4) + numbers({bits, type, 0, 0, 0})});
    };
    const std::pair<std::string, const char*> cases[] = {
        {header(0, 8, 6), "0x1"},
        {header(1 << 30, 8, 6), "limit"},
        {header(2, 4, 6), "bit depth 4"},
        {header(2, 8, 5), "colour type 5"},
        {header(2, 8, 3), "no palette"},
        {header(1, 8, 6), "outside"},
        {with(0, {"tEXt", "a"}), "header"},
        {with(1, {"ABCD"}), "ABCD"},
        {with(1, {"acTL", numbers({3, 0}, 4)}), "declares 3"},
        {with(3, {"tEXt", "a"}), "no pixel data"},
        {with(3, {"IDAT", "not deflate"}), "pixel data"},
        {with(3, {"IDAT", pixel_stream({{1, 1}, 6, 8, {1, 2, 3, 4}})}), "pixel data"},
        {with(5, {"fdAT", numbers({7}, 4)}), "out of order"},
    };
    for (const auto& one : cases)
        EXPECT_THAT([&] { decode(one.first); }, fails_with(one.second));
}

TEST(Png, DamageAnywhereIsRefusedOrHarmless) {
    for (const std::string& file : {png_file({{2, 1}, 2, 8, {1, 2, 3, 4, 5, 6}, {}, {{"tEXt", "note"}}}),
                                    file_of_chunks(animated_chunks({{drawing("rr")}, {drawing("g"), 1}}))})
        for (size_t at = 0; at < file.size(); ++at) {
            std::string flipped = file;
            flipped[at] ^= 0x10;
            for (const std::string& damaged : {flipped, file.substr(0, at)}) {
                try {
                    EXPECT_THAT(decoded(damaged), looks_like(decoded(file))) << "at byte " << at;
                } catch (const Error& error) {
                    EXPECT_STRNE(error.what(), "");
                }
            }
        }
}

} // namespace
} // namespace fragbake::test
