#include "fixtures/baking.hpp"
#include "fixtures/folder.hpp"
#include "image/convert.hpp"

#include <random>

namespace fragbake::test {
namespace {

using Steps = std::vector<std::string>;

// Each step leaves no mask behind, so they can follow one another in any order.
const Steps color_steps = {
    "tint color=#f80 mix=0.3",
    "adjust hue=70 saturation=1.3 gamma=1.2",
    "gradient-map gradient=fire mix=0.6",
    "premultiply",
    "hue-mask hue=20 range=30 softness=60 -p fill color=#0f08",
    "color-mask color=#888 range=0.3 softness=0.4 -p cut",
    "mask channel=g -p mask channel=b op=multiply -p adjust invert=true",
    "adjust value=0.5 as=dark -p blend from=@dark mode=screen",
    "mask as=m -p pack r=@m g=@image:b b=0.5 a=@image:a",
    "toon light=@image ramp=#333,#fff",
};

const Steps spatial_steps = {
    "outline width=2 color=#f0f edge=smooth",
    "outline side=inside shape=square edge=hard",
    "glow radius=3",
    "shadow offset=1.5,-1 blur=1",
    "bleed",
    "blur radius=0.8",
    "blur radius=3",
    "pad size=2,1 mode=extend",
    "resize scale=1.5 filter=cubic",
    "resize scale=0.7",
    "sdf spread=4",
    "sdf channel=alpha downscale=2",
    "circle radius=30% -p box size=80%,20% angle=20 smooth=2 feather=2 -p tint color=blue",
    "silhouette grow=1 stroke=2 -p cone opening=100 op=subtract -p fill color=red",
    "noise scale=4 octaves=2 -p radial op=multiply -p cut",
    "ellipse size=50%,70% -p glow radius=2",
};

Steps all_steps() {
    Steps steps = color_steps;
    steps.insert(steps.end(), spatial_steps.begin(), spatial_steps.end());
    return steps;
}

// Every step begins one chain, and random ones follow it.
Steps random_chains(const Steps& steps, unsigned seed) {
    std::mt19937 random(seed);
    Steps chains = steps;
    for (std::string& chain : chains)
        for (int more = 0; more < 2; ++more)
            chain += " -p " + steps[random() % steps.size()];
    return chains;
}

Image sprite(Size size, unsigned seed = 1) {
    return speckles(size, colors("0000 0000 0000 0000 1230 c33 3c3 36c fa09 fff3"), seed);
}

TEST(Properties, FusedEqualsUnfused) {
    for (const std::string& chain : random_chains(all_steps(), 1))
        EXPECT_THAT(
            baked(sprite({23, 14}), chain, {.depth = Depth::u16}),
            looks_like(baked(sprite({23, 14}), chain, {.depth = Depth::u16, .fusion = Fusion::off}), 0.05))
            << chain;
}

TEST(Properties, ShadingDistinctColorsEqualsShadingEveryPixel) {
    Steps chains = random_chains(color_steps, 2);
    chains.insert(chains.end(), {"gradient-map gradient=ice normalize=true", "swap from=#c33 to=#00f8",
                                 "remap palette=#000,#f00,#0f0", "hue-mask hue=0"});
    // The second has more colours than the shortcut takes, and long flat stretches that are not drawn twice.
    const Image painted = noise({300, 260});
    paste(filled({290, 9}, {1, 2, 3}), {0, 0, 290, 9}, painted, 3, 5);
    for (const std::string& chain : chains)
        for (const Image& image : {sprite({37, 9}), painted}) {
            const Result result = bake_picture({{image}}, chain);
            EXPECT_EQ(result.baked.raster.indexed(), image.size != painted.size) << chain;
            // A box that covers everything makes the chain depend on position, and changes nothing.
            EXPECT_THAT(flatten(result.baked.raster),
                        looks_like(baked(image, "box size=999,999 -p cut -p " + chain), 1))
                << chain;
        }
}

TEST(Properties, AChainOnASheetEqualsItOnEachFrameAlone) {
    const Grid grid{{9, 7}, 1, 2};
    const Size cells{3, 2};
    const Image sheet = sprite(sheet_size(grid, cells));
    for (const std::string& chain : random_chains(all_steps(), 1)) {
        const Result result = bake_picture({{sheet}}, chain, {.framing = grid});
        const std::vector<Frame> before = frames_of(grid, cells);
        const std::vector<Frame> after = frames_of(std::get<Grid>(result.framing), cells);
        for (size_t i = 0; i < before.size(); ++i)
            ASSERT_THAT(extract(flatten(result.baked.raster), after[i]),
                        looks_like(baked(extract(sheet, before[i]), chain)))
                << chain;
    }
}

TEST(Properties, TheStoredFormatDoesNotMatter) {
    for (const std::string& step : all_steps())
        for (const Format format : {Format{1, Depth::u8}, {2, Depth::u16}, {3, Depth::u8}}) {
            const Image image = noise({7, 5}, format);
            EXPECT_THAT(baked(image, step), looks_like(baked(convert(image, {4, format.depth}), step)))
                << step << " on " << format.channels << " channels";
        }
}

TEST(Properties, ANeutralChainChangesNoSampleAtAnyDepth) {
    const Image bright = image_of<float>({-0.5F, 7, 1000, 0.5F, 2, 3, 4, 0}, gray_float);
    for (const Image& image : {noise({67, 9}), noise({5, 3}, {4, Depth::u16}), bright})
        for (const char* chain :
             {"adjust -p gradient-map gradient=fire mix=0 -p circle -p tint color=red mix=0",
              "blur radius=0 -p resize scale=1 -p pad size=0", "fill color=#f000 -p outline width=0"})
            EXPECT_THAT(baked(image, chain), looks_like(image)) << chain;
}

TEST(Properties, AnImagePastTheLargestTextureHasNoSeams) {
    // The pattern repeats, so the result must too, and as it does on an image that needs no tiles.
    constexpr int period = 50;
    const auto strip = [](int repeats) {
        return join_images(std::vector(repeats, sprite({period, 3})), repeats);
    };
    const int repeats = shared_gpu().largest_texture() / period + 4;
    for (const char* chain :
         {"blur radius=1", "blur radius=3", "outline -p shadow offset=5,1", "pad size=0,1",
          "resize size=100%,200% filter=cubic", "line start=0,1 end=99999,1 -p cut"})
        for (const bool upright : {false, true}) {
            const auto result = [&](int count) {
                return upright ? turned(baked(turned(strip(count), true), "blur radius=1 -p outline"), false)
                               : baked(strip(count), chain);
            };
            const Image small = result(3);
            const int height = small.size.height;
            const Image middle = crop(small, {period, 0, period, height});
            EXPECT_THAT(crop(result(repeats), {period, 0, period * (repeats - 2), height}),
                        looks_like(join_images(std::vector(repeats - 2, middle), repeats - 2), 1))
                << chain;
        }
}

TEST(Properties, DegenerateInputNeverGivesNaN) {
    const Steps chains = {
        "circle radius=0",
        "circle radius=10000000 stroke=10000000",
        "ellipse size=0,0",
        "ellipse size=0,3",
        "box size=0,0 corner=9",
        "line start=2.5,1.5 end=2.5,1.5 width=0",
        "polygon points=1,1,1,1,1,1",
        "cone opening=0 length=0",
        "cone opening=360 -p cone opening=360 smooth=9 op=subtract",
        "linear start=1,1 end=1,1",
        "radial radius=0",
        "noise scale=0.01 octaves=12",
        "noise scale=10000000 tile=true",
        "silhouette -p silhouette invert=true smooth=9 feather=10000000",
        "outline width=10000000",
        "glow radius=0",
        "glow radius=10000000",
        "shadow offset=99999,-99999 blur=9999",
        "sdf spread=0.001 downscale=99",
        "sdf spread=10000000 border=wrap channel=alpha",
        "blur radius=2048",
        "resize size=1,1 filter=cubic",
        "gradient-map gradient=#000@1,#fff@1 normalize=true steps=1",
        "adjust gamma=0.001 saturation=1000 hue=1e20",
        "toon normals=@input direction=1e-25,0,0",
        "remap palette=#000,#000 dither=bayer4",
        "blend from=@input opacity=0",
    };
    for (const std::string& chain : chains)
        for (const Image& image :
             {blank_image({5, 3}, rgba8), filled({1, 1}, {128, 128, 128}), sprite({5, 3})}) {
            // Float files are not clamped, which would hide a NaN.
            const Image result = baked(convert(image, rgba_float), chain);
            EXPECT_TRUE(std::ranges::all_of(result.as<float>(), [](float sample) {
                return std::isfinite(sample);
            })) << chain;
        }
}

TEST(Properties, LongSearchesAreNotCutShortByTheDriver) {
    // Five of these in one shader would pass llvmpipe's limit on iterations.
    const Folder folder;
    std::string palette;
    for (int entry = 0; entry < 16000; ++entry)
        palette += to_hex({0, uint8_t(entry / 256), uint8_t(entry)}) + "\n";
    folder.write("long.hex", palette + "#ff0000\n");
    std::string chain;
    for (int pass = 0; pass < 5; ++pass)
        chain += " -p remap palette=long.hex -p swap from=long.hex to=long.hex tolerance=1";
    EXPECT_THAT(baked(pixels("e00"), chain, {.base = folder.path()}), looks_like(pixels("f00")));
}

} // namespace
} // namespace fragbake::test
