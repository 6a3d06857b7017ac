#include "fixtures/baking.hpp"
#include "fixtures/folder.hpp"
#include "fixtures/png.hpp"
#include "support/text.hpp"

namespace fragbake::test {
namespace {

using enum ColorType;

std::string through(const HandmadePng& source, std::string_view chain, ColorType wish = keep) {
    Recipe recipe = recipe_of(chain);
    const Subject subject = analyse(decode(png_file(source)), {}, {&recipe});
    return Encoder(subject.picture, subject.table, {wish})
        .encode(bake(&shared_gpu(), recipe, subject).baked, *file_type_of(".png"));
}

// Such as "rgb8 tRNS": the layout, and every chunk that is not in all files.
std::string form_of(const std::string& file) {
    const std::vector<Chunk> chunks = chunks_of(file);
    constexpr const char* types[] = {"gray", "", "rgb", "indexed", "gray-alpha", "", "rgba"};
    std::string form = types[uint8_t(chunks[0].data[9])] + std::to_string(chunks[0].data[8]);
    for (const Chunk& chunk : chunks)
        if (chunk.type != "IHDR" && chunk.type != "PLTE" && chunk.type != "IDAT" && chunk.type != "IEND")
            form += " " + chunk.type;
    return form;
}

Palette palette_in(const std::string& file) {
    return colors_of(decode(file).raster.colors);
}

Image indices_in(const std::string& file) {
    return decode(file).raster.pixels;
}

const HandmadePng gray{{2, 1}, 0, 8, {10, 200}};
const HandmadePng two_bits{{2, 1}, 0, 2, {0, 2}};
const HandmadePng deep{{2, 1}, 2, 16, {1, 2, 3, 4, 5, 6}};
const HandmadePng opaque{{2, 1}, 6, 8, {255, 0, 0, 255, 0, 0, 255, 255}};
const HandmadePng keyed{{2, 1}, 2, 8, {255, 0, 255, 0, 0, 255}, {{"tRNS", numbers({255, 0, 255}, 2)}}};
const HandmadePng tagged{{2, 1}, 0, 8, {10, 200}, {{"gAMA", numbers({45455}, 4)}, {"tEXt", "note"}}};
// Clear, red, an unused green, and red again.
const HandmadePng sprite{
    {4, 1},
    3,
    4,
    {3, 1, 0, 0},
    {{"PLTE", numbers({0, 0, 0, 255, 0, 0, 0, 255, 0, 255, 0, 0})}, {"tRNS", numbers({0})}}};

HandmadePng every_gray_and_clear() {
    HandmadePng png{{257, 1}, 4, 8, {0, 0}};
    for (int level = 0; level < 256; ++level)
        png.samples.insert(png.samples.end(), {level, 255});
    return png;
}

TEST(Encoder, ChoosesTheColorTypeAndTheChunksThatStillHold) {
    const HandmadePng many = every_gray_and_clear();
    const struct {
        const HandmadePng& source;
        const char* chain;
        ColorType wish;
        const char* form;
    } cases[] = {
        {gray, "adjust invert=true", keep, "gray8"},
        {gray, "tint color=red mix=0.5", keep, "rgb8"},
        {gray, "pad size=1", keep, "gray-alpha8"},
        {gray, "", rgba, "rgba8"},
        {gray, "", indexed, "indexed1"},
        {two_bits, "adjust invert=true", keep, "gray2"},
        {two_bits, "adjust value=0.9", keep, "gray8"},
        {deep, "adjust invert=true", keep, "rgb16"},
        {deep, "", smallest, "rgb16"},
        {deep, "circle", keep, "gray16"},
        {opaque, "tint color=gray", keep, "rgba8"},
        {opaque, "tint color=gray", smallest, "indexed1"},
        {opaque, "mask", smallest, "gray8"},
        {opaque, "sdf", keep, "gray8"},
        {keyed, "adjust invert=true", keep, "rgb8 tRNS"},
        {keyed, "tint color=red", keep, "rgba8"},
        {keyed, "fill color=red", keep, "rgb8"},
        {tagged, "tint color=red", keep, "rgb8 gAMA tEXt"},
        {tagged, "mask", keep, "gray8 tEXt"},
        {tagged, "pack r=@input -p pad size=1 mode=extend", keep, "rgb8 tEXt"},
        {sprite, "tint color=blue", keep, "indexed4 tRNS"},
        {sprite, "", indexed, "indexed2 tRNS"},
        {sprite, "", rgba, "rgba8"},
        {sprite, "index palette=#000,#f00", keep, "rgba8"},
        {sprite,
         "resize size=600x1 -p noise kind=white as=a -p noise as=b -p mask from=@a -p tint color=blue "
         "-p mask from=@b -p fill color=lime",
         keep, "rgba8"},
        {many, "", smallest, "gray-alpha8"},
    };
    for (const auto& [source, chain, wish, form] : cases) {
        SCOPED_TRACE(std::string(chain) + " to " + form);
        const std::string file = through(source, chain, wish);
        EXPECT_EQ(form_of(file), form);
        EXPECT_THAT(flatten(decode(file).raster),
                    looks_like(flatten(bake_picture(decode(png_file(source)), chain).baked.raster)));
    }
}

TEST(Encoder, RecoloringAPaletteLeavesItsOrderAndTheCompressedPixels) {
    const std::string file = through(sprite, "swap from=#f00,#0f0 to=#00f,#ff0");
    EXPECT_EQ(palette_in(file), colors("0000 00f ff0 00f"));
    EXPECT_THAT(chunks_of(file), testing::Contains(Chunk{"IDAT", pixel_stream(sprite)}));
}

TEST(Encoder, NewColorsGoAfterTheOldEntriesAndDuplicatesKeepTheirPixels) {
    const std::string file = through(sprite, "outline color=#fff");
    EXPECT_EQ(palette_in(file), colors("0000 f00 0f0 f00 fff"));
    EXPECT_THAT(indices_in(file), looks_like(grays("3 1 4 0")));
}

TEST(Encoder, RemapGivesItsPaletteInOrder) {
    const std::string added = through(sprite, "remap palette=#00f,#e00,#fff");
    EXPECT_EQ(palette_in(added), colors("00f e00 fff 0000"));
    EXPECT_THAT(indices_in(added), looks_like(grays("1 1 3 3")));

    const std::string chosen = through(keyed, "remap palette=#fff,#00f,#00a transparent=1", indexed);
    EXPECT_EQ(palette_in(chosen), colors("fff 00f0 00a"));
    EXPECT_THAT(indices_in(chosen), looks_like(grays("1 2")));
}

TEST(Encoder, IndexedFailsRatherThanLoseColorsOrThePalettesOrder) {
    EXPECT_THAT([] { through(every_gray_and_clear(), "", indexed); }, fails_with("256"));
    EXPECT_THAT([] { through(deep, "", indexed); }, fails_with("--depth 8"));
    std::vector<std::string> full;
    for (const Color color : colors_of(noise({256, 1}, {3, Depth::u8})))
        full.push_back(to_hex(color));
    EXPECT_THAT([&] { through(sprite, "remap palette=" + join(full, ","), indexed); },
                fails_with("transparent=N"));
}

TEST(Encoder, AnIndexedAnimationKeepsItsPalette) {
    const Folder folder;
    folder.save("a.png", Picture{{grays("2 0 / 0 2"), drawing("rgb")}, Animation{{{1, 10}, {1, 10}}}});
    EXPECT_EQ(palette_in(folder.read("a.png")), colors("f00 0f0 00f"));
    EXPECT_THAT(indices_in(folder.read("a.png")), looks_like(grays("2 0 / 0 2")));
}

TEST(FileTypes, ASmallFileOfManyPixelsIsNotTakenForASmallPicture) {
    const Image empty = blank_image({512, 512}, rgba8);
    for (const char* extension : {".png", ".gif", ".webp", ".tga"})
        EXPECT_GE(decoded_size_guess(encode_image(empty, *file_type_of(extension))), empty.byte_count())
            << extension;
}

} // namespace
} // namespace fragbake::test
