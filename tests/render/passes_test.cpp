#include "fixtures/baking.hpp"
#include "fixtures/folder.hpp"

#include <cmath>

#include <cmath>

namespace fragbake::test {
namespace {

struct Case {
    std::string input;
    std::string chain;
    std::string expected;
    double levels = 0;
};

void check(Image (*parse)(std::string_view), const std::vector<Case>& cases, const std::string& base = "") {
    for (const auto& [input, chain, expected, levels] : cases)
        EXPECT_THAT(baked(parse(input), chain, {.base = base}), looks_like(parse(expected), levels)) << chain;
}

TEST(Passes, GradientMap) {
    const std::string map = "gradient-map gradient=";
    check(pixels, {
                      {"000 333 fff f000", map + "#f00,#00f", "f00 c03 00f b3004c00"},
                      {"333 999", map + "#000,#f00@0.2,#fff", "f00 ff8080", 1},
                      {"fff", map + "#000,#00f mix=0.2", "ccf"},
                      {"000 444 666 bbb fff", map + "#000,#c00 steps=3", "000 000 600 c00 c00"},
                      {"fff 0008", map + "#0000,#f003 alpha=true", "f003 0000"},
                      {"444 555 777 fff0", map + "#000,#f00 normalize=true", "000 500 f00 f000"},
                      {"444 444", map + "#000,#c00 normalize=true", "600 600"},
                      {"400 800 0f0", "hue-mask hue=0 -p " + map + "#000,#00f normalize=true", "000 00f 0f0"},
                  });
}

TEST(Passes, Swap) {
    check(pixels, {
                      {"f00 00f 0f0", "swap from=#f00,#00f to=#00f,#f00", "00f f00 0f0"},
                      {"f00 f005 f000 fe0000", "swap from=#f00 to=#0f09", "0f09 0f03 0f00 fe0000"},
                      {"f008 f007", "swap from=#f00,#f008 to=#0f0,#00fc", "00fc 0f07"},
                      {"0c0c0c 0e0e0e 141414 150f0f", "swap from=#0a0a0a,#0f0f0f to=#f00,#00f tolerance=5",
                       "f00 00f 00f 150f0f"},
                      {"f008 f00", "swap from=#f00,#fe000087 to=#0f0,#00fc tolerance=1", "00fc 0f0"},
                      {"f00 f00", "box center=0,0 size=2,9 -p swap from=#f00 to=#00f", "00f f00"},
                  });
}

TEST(Passes, RemapAndIndex) {
    check(pixels, {
                      {"e11 11e8 eee0", "remap palette=#00f,#f00,#fff", "f00 00f8 fff0"},
                      // Oklab puts the middle between black and white at level 99.
                      {"555 777 888", "remap palette=#000,#fff", "000 fff fff"},
                      {"555 777 888", "remap palette=#000,#fff space=rgb", "000 000 fff"},
                      {"f00", "remap palette=#f00,#800 transparent=0", "800"},
                      {"00f f008 e11", "index palette=#000,#f00,#00f", "020202 01010188 010101"},
                  });
}

TEST(Passes, DitherMixesColorsInProportion) {
    for (const std::string dither : {"bayer4", "bayer8"})
        for (const int whites : {0, 16, 32, 48, 64}) {
            const auto level = uint8_t(std::min(255, whites * 4));
            const Image image =
                baked(filled({8, 8}, {level, level, level}), "remap palette=#000,#fff dither=" + dither);
            EXPECT_EQ(std::ranges::count(colors_of(image), Color{255, 255, 255}), whites) << dither;
        }
}

TEST(Passes, ColorAdjustments) {
    check(pixels, {
                      {"f00 0000 f008", "tint color=#00f mix=0.2", "c03 0030 c038"},
                      {"f00 c630 888", "adjust hue=120", "0f0 3c60 888"},
                      {"f00", "adjust hue=-60", "f0f"},
                      {"f00 f50", "adjust saturation=0.2 value=0.6", "997a7a 99857a"},
                      {"555 fff", "adjust contrast=3", "000 fff"},
                      {"000 404040 fff", "adjust gamma=2", "000 808080 fff"},
                      {"1238", "adjust invert=true", "edc8"},
                      {"f503 fff0", "premultiply", "3103 0000"},
                      {"123", "adjust value=0.01 -p adjust value=100", "123"},
                  });
}

TEST(Passes, LutInterpolatesOverTetrahedra) {
    const Folder folder;
    folder.write("turn.cube", "LUT_3D_SIZE 2\n0 0 0\n0 1 0\n0 0 1\n0 1 1\n1 0 0\n1 1 0\n1 0 1\n1 1 1\n");
    folder.write("least.cube", "LUT_3D_SIZE 2\n0 0 0\n0 0 0\n0 0 0\n0 0 0\n0 0 0\n0 0 0\n0 0 0\n1 1 1\n");
    folder.write("peak.cube", "LUT_1D_SIZE 3\n0 0 0\n1 1 1\n0 0 0\n");
    check(pixels,
          {
              {"1590 195 519 591 915 951", "lut file=turn.cube", "9150 519 951 159 591 195"},
              {"c96 777 fff", "lut file=least.cube", "666 777 fff"},
              {"f00", "lut file=least.cube mix=0.2", "c00"},
              {"03f", "lut file=peak.cube", "060"},
          },
          folder.path());
}

TEST(Passes, ThoseWithASecondImage) {
    const Folder folder;
    folder.save("light.png", pixels("000 f00 0f0 00f"));
    folder.save("normals.png", pixels("80ff80 800080 ff8080 008080"));
    folder.save("top.png", pixels("6c3 6c3 6c33 0000"));
    folder.save("two.png", pixels("f00 00f"));
    const std::string gray = "999 999 999 999";
    const std::string below = "3cc 3cc0 000 1230";
    check(
        pixels,
        {
            {gray, "toon light=light.png", "000 999 000 000"},
            {gray, "toon light=light.png key-color=#f55 shadow-color=#111 fill-color=#050 kick-color=#007",
             "111 933 141 118"},
            {gray, "toon light=light.png ramp=#500,#fff", "333 999 333 333"},
            {gray, "toon normals=normals.png direction=0,1,0", "999 000 000 000"},
            {gray, "toon normals=normals.png direction=-1,0,0", "000 000 000 999"},
            {gray, "mask from=light.png channel=r -p xray alternate=top.png", "666 6c3 666 666"},
            {"000 000 000 f00", "box size=99,99 -p xray alternate=top.png dim=1", "6c3 6c3 14290a f00"},
            {below, "blend from=top.png", "6c3 6c3 14290a 1230"},
            {below, "blend from=top.png opacity=0", below},
            {below, "blend from=top.png mode=add", "9ff 6c3 14290a 1230"},
            {below, "blend from=top.png mode=subtract", "009 6c3 000 1230"},
            {below, "blend from=top.png mode=multiply", "14a329 6c3 000 1230"},
            {below, "blend from=top.png mode=screen", "85f5d6 6c3 14290a 1230"},
            {below, "blend from=top.png mode=overlay", "29ebad 6c3 000 1230"},
            {gray, "blend from=two.png fit=tile", "f00 00f f00 00f"},
            {gray, "blend from=two.png fit=stretch", "f00 bf0040 4000bf 00f"},
            {gray, "pack g=top.png:a b=0.2 a=light.png", "0f30 0f3 0330 0030"},
            {"123 4560", "mask channel=b as=m -p tint color=red as=t -p pack r=@m g=@t b=@input", "3f1 6f4"},
        },
        folder.path());
    EXPECT_THAT([&] { baked(pixels(gray), "blend from=two.png", {.base = folder.path()}); },
                fails_with("two.png is 2x1, but the image is 4x1"));
}

TEST(Passes, ThoseThatUseTheMask) {
    const std::string red = "mask channel=r -p ";
    check(pixels,
          {
              {"0ff 3ff fff8", red + "cut", "0ff0 3ff3 fff8"},
              {"000 300 f000 0120", red + "fill color=#00f", "000 290033 00f 0120"},
              {"f00 f000", "fill color=#00f3", "c03 00f3"},
              {"000 300 f00", red + "tint color=#00f -p adjust invert=true", "fff d6ffcc ff0"},
              {"000 800 f00", red + "dissolve amount=0", "000 800 f00"},
              {"000 800 f00", red + "dissolve amount=1", "0000 8000 f000"},
              {"700 8008 f00", red + "dissolve amount=0.5 edge-width=0.1 edge-color=#0f0", "7000 0f08 f00"},
              {"f00 0f0", red + "tint color=#00f as=aside", "f00 0f0"},
          });
    const Palette dissolved = colors_of(baked(filled({200, 200}, {}), "dissolve amount=0.25 scale=5"));
    EXPECT_NEAR(std::ranges::count(dissolved, 0, &Color::a), 10000, 1000);
}

TEST(Passes, OutlineLeavesNoSeamAtASoftEdgeAndDoesNotFillGlass) {
    const std::string ball = "circle radius=12.3 -p circle radius=4 op=subtract -p fill color=red -p circle "
                             "radius=6 -p fill color=#f00a";
    const Image outlined = baked(baked(Size{40, 40}, ball), "outline width=3 edge=smooth");
    for (int y = 0; y < 40; ++y)
        for (int x = 0; x < 40; ++x)
            if (std::abs(std::hypot(x - 19.5, y - 19.5) - 12.3) < 2) {
                EXPECT_EQ(color_at(outlined, x, y).a, 255) << x << "," << y;
            }
    EXPECT_EQ(color_at(outlined, 20, 20), (Color{255, 0, 0, 0xaa}));
}

TEST(Passes, BlurLeavesHiddenColorWhereNothingShows) {
    const Image blurred = baked(pixels("f00 0f00 0f00 0f00 0f00 0f00 1230"), "blur radius=1");
    EXPECT_EQ(color_at(blurred, 1, 0).g, 0);
    EXPECT_EQ(color_at(blurred, 6, 0), (Color{0x11, 0x22, 0x33, 0}));
}

TEST(Passes, OutlineOnPixelArt) {
    const std::string dot = "..... ..... ..#.. ..... .....";
    check(drawing, {
                       {dot, "outline", "..... ..k.. .k#k. ..k.. ....."},
                       {dot, "outline shape=square color=red", "..... .rrr. .r#r. .rrr. ....."},
                       {dot, "outline width=2", ".kkk. kkkkk kk#kk kkkkk .kkk."},
                       {dot, "outline width=2 shape=diamond", "..k.. .kkk. kk#kk .kkk. ..k.."},
                       {dot, "outline width=0", dot},
                       {"### ### ###", "outline side=inside", "kkk k#k kkk"},
                       {"..#####..", "outline side=center width=2 border=extend", ".kk###kk."},
                       {"#...", "outline border=wrap", "#k.k"},
                       {".+++.", "outline", "k+++k"},
                       {".+#+.", "outline threshold=0.9 color=#fff", ".###."},
                       {"ggrgg", "color-mask color=red -p outline", "gkrkg"},
                       {"...", "outline width=99", "..."},
                   });
}

TEST(Passes, DistanceEffects) {
    check(pixels, {
                      {"fff 0000 0000 0000", "outline width=1.2 edge=smooth", "fff 000 0003 0000"},
                      {"f00 0000 0000", "shadow offset=1,0 color=#00f3", "f00 00f3 0000"},
                      {"0000 / 0000 / f00", "shadow offset=0,-2 color=#00f", "00f / 0000 / f00"},
                      {"f00 f00 0000 0000", "sdf spread=2 border=extend", "dfdfdf 9f9f9f 606060 202020"},
                      {"f00 00f 0000 0000", "sdf spread=2 border=extend channel=alpha",
                       "ff0000df 0000ff9f 0000ff60 0000ff20"},
                      {"f00 f00 0000 0000", "sdf spread=2 border=extend downscale=2", "bfbfbf 404040"},
                      {"0000 0000", "sdf", "000 000"},
                      {"f00 f00", "sdf border=wrap", "fff fff"},
                      {"f00 1230 1230 1230 1230 00f1", "bleed", "f00 f000 f000 00f0 00f0 00f1"},
                      {"f00 1230 1230", "bleed radius=1", "f00 f000 1230"},
                      {"1230", "bleed", "1230"},
                  });
}

TEST(Passes, GlowAndShadowFallOffWithDistance) {
    for (const char* chain : {"glow radius=5 color=red", "shadow offset=0,0 blur=5 color=red"}) {
        const Image image = baked(drawing("#......."), chain);
        const std::vector<float> alpha = levels_of(image, 3);
        EXPECT_EQ(color_at(image, 0, 0), parse_color("fff")) << chain;
        EXPECT_EQ(color_at(image, 2, 0).r - color_at(image, 2, 0).g, 255) << chain;
        EXPECT_TRUE(alpha[1] > alpha[2] && alpha[2] > alpha[4] && alpha[4] > 0 && alpha[7] == 0) << chain;
    }
    const Image inner = baked(drawing("kkkk."), "glow radius=2 side=inside border=extend");
    EXPECT_THAT(levels_of(inner, 3), testing::ElementsAre(255, 255, 255, 255, 0));
    EXPECT_TRUE(color_at(inner, 3, 0).r > color_at(inner, 2, 0).r && color_at(inner, 1, 0).r == 0);
}

TEST(Passes, PadAndResize) {
    check(drawing, {
                       {"rg", "pad size=1", ".... .rg. ...."},
                       {"rg", "pad size=2,1 mode=extend", "rrrggg rrrggg rrrggg"},
                       {"rg", "resize scale=3", "rrrggg rrrggg rrrggg"},
                       {"rgbcmy", "resize size=2x1", "gm"},
                       {"r", "resize scale=0.01", "r"},
                       {"r", "pad size=1 -p outline", ".k. krk .k."},
                   });
    check(pixels, {
                      {"f00 0f00 0f00", "resize size=1,1 filter=area", "f005"},
                      {"000 900 f00", "resize size=2,1 filter=area", "300 d00"},
                      // Catmull-Rom weighs the far side of a step 0.203 a quarter pixel before it, and -0.070
                      // one further.
                      {"400 c00", "resize size=4,1 filter=cubic", "3a0000 600000 b00000 d60000"},
                      {"f00 0f00", "resize size=3,1 filter=cubic", "f00 ff000080 0000", 1},
                      {"f00 0f00", "pack r=@input a=@input:a -p resize size=1,1 filter=area", "80000080", 1},
                  });
}

TEST(Passes, BlurIsGaussianAndWeightedByAlpha) {
    const Image image = filled({201, 1}, {0, 255, 0, 0});
    paste(filled({100, 1}, {255, 0, 0}), {0, 0, 100, 1}, image, 0, 0);
    for (const int sigma : {2, 3, 20, 300}) {
        const Image blurred = baked(image, "blur radius=" + std::to_string(sigma));
        const Image upright = baked(turned(image, true), "blur radius=" + std::to_string(sigma));
        EXPECT_THAT(turned(upright, false), looks_like(blurred, 1));
        for (int x = 0; x < 201; ++x) {
            const Color color = color_at(blurred, x, 0);
            ASSERT_NEAR(color.a, 127.5 * std::erfc((x - 99.5) / sigma / std::sqrt(2)), 1.5)
                << sigma << " at " << x;
            ASSERT_TRUE(color.a == 0 || (color.r == 255 && color.g == 0)) << sigma << " at " << x;
        }
    }
}

TEST(Passes, AnOutlineThatNothingReadsChangesNothing) {
    EXPECT_THAT(baked(drawing("rg."), "outline side=inside as=spare"), looks_like(drawing("rg.")));
}

TEST(Passes, ReportWhatTheyFind) {
    using enum Finding::Weight;
    const std::tuple<const char*, const char*, std::vector<Finding::Weight>> cases[] = {
        {"r.", "swap from=#f00 to=#00f require=all", {}},
        {"rg", "swap from=#f00 to=#00f require=any", {}},
        {"rg", "swap from=#f00 to=#00f require=all", {failure}},
        {"g.", "swap from=#000 to=#00f", {warning}},
        {"g.", "swap from=#000 to=#00f require=any", {failure}},
        {"rg", "hue-mask hue=0 -p swap from=#f00 to=#00f require=all", {}},
        {"... .#. ...", "outline", {}},
        {"... .#. ...", "outline width=2", {once_a_run}},
        {"... .#. ...", "glow", {once_a_run}},
        {"... .#. ...", "sdf spread=1", {}},
        {"... .#. ...", "sdf spread=4", {once_a_run}},
        {"... .#. ...", "shadow offset=1,1", {}},
        {"... .#. ...", "shadow offset=1,1 blur=2", {once_a_run}},
    };
    for (const auto& [input, chain, expected] : cases) {
        std::vector<Finding::Weight> found;
        for (const Finding& finding : bake_picture({{drawing(input)}}, chain).findings)
            found.push_back(finding.weight);
        EXPECT_EQ(found, expected) << chain;
    }
}

} // namespace
} // namespace fragbake::test
