#include "fixtures/folder.hpp"

namespace fragbake::test {
namespace {

struct Sheets : testing::Test, Folder {
    // Second images for a 4x1 sheet of 2x1 cells: of its size, of a cell's, and of neither.
    Sheets() {
        save("whole.png", drawing("rgbc"));
        save("frame.png", drawing("rg"));
        save("other.png", drawing("rrgg rrgg"));
    }
};

TEST_F(Sheets, AGridBakesEachCellAlone) {
    const std::tuple<const char*, std::string, const char*> cases[] = {
        {".#..", "2x1 -p outline", "k#.."},
        {"bbbbbbb b.#b..b bbbbbbb", "2x1+1+1 -p outline", "bbbbbbb bk#b..b bbbbbbb"},
        {"#b#", "1x1+0+1 -p adjust invert=true", "kyk"},
        {"#b#", "1x1+0+1 -p box size=9,9 -p adjust invert=true", "kbk"},
        {"....", "2x1 -p box center=25%,50% size=50%,100% -p fill color=red", "r.r."},
        {"rbg", "1x1+0+1 -p resize scale=2", "rr.gg rr.gg"},
        {"....", "2x1 -p blend from=whole.png", "rgbc"},
        {"....", "2x1 -p blend from=frame.png", "rgrg"},
        {"....", "2x1 -p blend from=other.png fit=stretch", "rrgg"},
        {"........", "4x1 -p blend from=other.png fit=frame", "rrggrrgg"},
        {"kbg#",
         "2x1 -p box size=9,9 -p gradient-map gradient=#f00@0.5,#00f@0.5 normalize=true "
         "-p gradient-map gradient=#000,#fff normalize=true",
         "##kk"},
        {"bg", "1x1 -p box size=9,9 -p gradient-map gradient=#000,#fff normalize=true", "k#"},
    };
    for (const auto& [input, arguments, expected] : cases) {
        save("in.png", drawing(input));
        EXPECT_THAT(fragbake("run in.png -o out.png --grid " + arguments), succeeds());
        EXPECT_THAT(image("out.png"), looks_like(drawing(expected))) << arguments;
    }
}

TEST_F(Sheets, ManyTinyCellsComeOutAsEachWouldAlone) {
    const Image sheet = speckles({6 * 70, 6}, colors("0000 0000 0000 0000 f00 0f0"));
    save("in.png", sheet);
    for (int cell = 0; cell < 70; ++cell)
        save("cells/" + std::to_string(cell) + ".png", crop(sheet, {6 * cell, 0, 6, 6}));
    const std::string chain = " -j 4 -p outline -p circle radius=2 -p cut -p glow radius=1";
    ASSERT_THAT(fragbake("run in.png -o out.png --grid 6x6" + chain), succeeds());
    ASSERT_THAT(fragbake("run cells -o alone" + chain), succeeds());
    for (int cell = 0; cell < 70; ++cell)
        EXPECT_THAT(crop(image("out.png"), {6 * cell, 0, 6, 6}),
                    looks_like(image("alone/" + std::to_string(cell) + ".png")))
            << cell;
}

TEST_F(Sheets, PaddingExtrudesTilesAndPrintsTheNewGrid) {
    const Exit exit = fragbake("run frame.png -o out.png --grid 1x1 -p pad size=1 mode=extend");
    EXPECT_THAT(exit.out, testing::HasSubstr("3x3"));
    EXPECT_THAT(image("out.png"), looks_like(drawing("rrrggg rrrggg rrrggg")));
}

TEST_F(Sheets, WhatDoesNotFitFailsWithTheNumbers) {
    save("anim.png", animation_of({drawing("r"), drawing("g")}));
    const std::tuple<std::string, int, const char*> cases[] = {
        {"whole.png --grid 3x1 -p outline", 1, "3x1 does not fit the 4x1"},
        {"whole.png --grid 2x1+9", 1, "does not fit"},
        {"whole.png --grid 2x1 -p blend from=other.png", 1, "4x2"},
        {"whole.png --grid 2", 2, "--grid"},
        {"whole.png --sheet 0", 2, "--sheet"},
        {"whole.png --sheet 2 --vary s 1 2 -p resize 'scale={s}'", 1, "4x1 and 8x2"},
        {"anim.png --grid 1x1", 1, "its own frames"},
        {"anim.png --format tga", 1, "--sheet"},
    };
    for (const auto& [arguments, code, words] : cases)
        EXPECT_THAT(fragbake("run -o out " + arguments), exits_with(code, words)) << arguments;
    EXPECT_THAT(files("out"), testing::IsEmpty());
}

TEST_F(Sheets, SheetJoinsVariantsInOrder) {
    ASSERT_THAT(
        fragbake("run frame.png -o out.png --sheet 2 --vary c blue cyan yellow -p swap from=#f00 'to={c}'"),
        succeeds());
    EXPECT_THAT(image("out.png"), looks_like(drawing("bgcg yg..")));
}

TEST_F(Sheets, SheetPrintsOnlyAGridThatFitsIt) {
    save("in.png", drawing("r.g"));
    const std::string two = " -p resize scale=2 --vary c red blue -p tint 'color={c}' --sheet 2";
    EXPECT_THAT(fragbake("run in.png -o out.png --grid 1x1" + two).out, testing::HasSubstr("2x2"));
    const Exit spaced = fragbake("run in.png -o out.png --grid 1x1+0+1" + two);
    EXPECT_THAT(spaced, exits_with(0, "2x2+0+1 fits each part"));
    EXPECT_EQ(spaced.out, "");
    EXPECT_THAT(fragbake("run in.png -o out.png --sheet 3"), exits_with(0, "this is one picture"));
}

TEST_F(Sheets, SheetLaysOutAnAnimationAndLeavesSpareCellsClear) {
    const Image frames = noise({1, 3}, {3, Depth::u8});
    save("in.png", Picture{{frames}, Animation{std::vector<Delay>(3)}});
    ASSERT_THAT(fragbake("run in.png -o out.png --sheet 2"), succeeds());
    Palette expected = colors_of(frames);
    expected.push_back({0, 0, 0, 0});
    EXPECT_EQ(colors_of(image("out.png")), expected);
    EXPECT_EQ(picture("out.png").frame_count(), 1);
}

TEST_F(Sheets, AnimationsStayAnimatedBetweenAllTheirFormats) {
    Picture source = animation_of({drawing("r."), drawing(".."), drawing(".g")});
    source.animation = Animation{{{50, 1000}, {1, 5}, {7, 100}}, 3};
    for (const auto& [from, to] :
         {std::pair("in.png", "out.gif"), {"in.gif", "out.webp"}, {"in.webp", "out.png"}}) {
        save(from, source);
        ASSERT_THAT(fragbake(std::string("run ") + from + " -o " + to + " -p pad size=1,0 -p outline"),
                    succeeds());
        const Picture result = picture(to);
        EXPECT_THAT(flatten(result.raster), looks_like(drawing("krk. .... .kgk"))) << to;
        ASSERT_EQ(result.frame_count(), 3) << to;
        std::vector<int> milliseconds;
        for (const Delay delay : result.animation->delays)
            milliseconds.push_back(1000 * delay.numerator / delay.denominator);
        EXPECT_THAT(milliseconds, testing::ElementsAre(50, 200, 70)) << to;
        EXPECT_EQ(result.animation->plays, 3) << to;
    }
}

TEST_F(Sheets, ASecondImageIsStretchedOverEachFrameOfAnAnimation) {
    save("in.png", animation_of({drawing(". ."), drawing(". .")}));
    save("wide.png", drawing("rr gg"));
    ASSERT_THAT(fragbake("run in.png -o out.png -p blend from=wide.png fit=stretch"), succeeds());
    EXPECT_THAT(image("out.png"), looks_like(drawing("r g r g")));
}

TEST_F(Sheets, ASecondAnimationGoesFrameByFrameAndIsNeverSquashed) {
    save("in.png", animation_of({drawing(".."), drawing("..")}));
    save("other.png", animation_of({drawing("rg"), drawing("br")}));
    write("copy.gdshader", "shader_type canvas_item; uniform sampler2D other : filter_nearest;\n"
                           "void fragment() { COLOR = texture(other, UV); }");
    for (const std::string pass : {"blend from=other.png", "shader file=copy.gdshader other=other.png"}) {
        ASSERT_THAT(fragbake("run in.png -o out.png -p " + pass), succeeds());
        EXPECT_THAT(image("out.png"), looks_like(drawing("rg br"))) << pass;
        EXPECT_THAT(fragbake("run in.png -o out.png -p " + pass + " fit=stretch"),
                    exits_with(2, "is an animation"));
    }
}

TEST(RepeatedCells, DifferOnlyWhereASecondImageDoes) {
    const Folder folder;
    folder.save("in.png", drawing("r.r.g.r."));
    folder.save("mask.png", drawing("##....##"));
    ASSERT_THAT(folder.fragbake("run in.png -o a.png --grid 2x1 -p outline"), succeeds());
    EXPECT_THAT(folder.image("a.png"), looks_like(drawing("rkrkgkrk")));
    ASSERT_THAT(folder.fragbake("run in.png -o b.png --grid 2x1 -p mask from=mask.png -p fill color=blue"),
                succeeds());
    EXPECT_THAT(folder.image("b.png"), looks_like(drawing("bbr.g.bb")));
}

} // namespace
} // namespace fragbake::test
