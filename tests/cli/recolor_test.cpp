#include "fixtures/folder.hpp"

namespace fragbake::test {
namespace {

using testing::ElementsAre;

struct Recoloring : testing::Test, Folder {
    Recoloring() {
        save("in/a.png", drawing("rg."));
        write("lists.json", R"({"source": ["#f00", "#0f0"], "1": ["#00f", "#f00"], "2": ["#ff0", "#0ff"]})");
    }
};

TEST_F(Recoloring, EveryFormOfMapMakesAVariantOfEachTarget) {
    write("pairs.json", R"({"1": {"#f00": "#00f", "#0f0": "#f00"}, "2": {"#f00": "#ff0", "#0f0": "#0ff"}})");
    save("rows.png", drawing("rg br yc"));
    for (const std::string map : {"lists.json", "pairs.json", "rows.png"}) {
        ASSERT_THAT(shell("rm -rf out; fragbake run in -o out -p swap map=" + map), succeeds());
        ASSERT_THAT(files("out"), ElementsAre("a-1.png", "a-2.png"));
        EXPECT_THAT(image("out/a-1.png"), looks_like(drawing("br.")));
        EXPECT_THAT(image("out/a-2.png"), looks_like(drawing("yc.")));
    }
    write("lone.json", R"({"#f00": "#00f"})");
    ASSERT_THAT(fragbake("run in -o lone -p swap map=lone.json"), succeeds());
    EXPECT_THAT(image("lone/a.png"), looks_like(drawing("bg.")));
}

TEST_F(Recoloring, TargetsCanBePickedAndMultiplyWithOtherAxes) {
    ASSERT_THAT(fragbake("run in -o out -p swap map=lists.json only=2 --vary h 0 -120 -p adjust 'hue={h}'"),
                succeeds());
    ASSERT_THAT(files("out"), ElementsAre("a--120-2.png", "a-0-2.png"));
    EXPECT_THAT(image("out/a--120-2.png"), looks_like(drawing("my.")));
    EXPECT_THAT(fragbake("run in -o bad -p swap map=lists.json only=1,3"), exits_with(2, "no target '3'"));
    EXPECT_THAT(fragbake("run in -o 'bad/{map}.png' --sheet 2 -p swap map=lists.json"),
                exits_with(2, "--sheet"));
    EXPECT_FALSE(has("bad"));
}

TEST_F(Recoloring, FilesAsValuesGoByTheirStems) {
    write("teams/sea.hex", "0000ff\n");
    write("teams/sun.hex", "ffff00\n");
    ASSERT_THAT(
        fragbake("run in -o 'out/{team}/{stem}.png' --vary team teams/*.hex -p swap from=#f00 'to={team}'"),
        succeeds());
    EXPECT_THAT(image("out/sea/a.png"), looks_like(drawing("bg.")));
    EXPECT_THAT(image("out/sun/a.png"), looks_like(drawing("yg.")));
}

TEST_F(Recoloring, AVariantIsTheSameFileAloneOrAmongOthers) {
    save("in/a.png", speckles({64, 64}, colors("f00 0f0 0000")));
    for (const std::string type : {"keep", "indexed"}) {
        const std::string run = "run in --color-type " + type + " -p swap from=#f00 'to={c}' --vary c ";
        ASSERT_THAT(fragbake(run + "lime red blue -o all"), succeeds());
        ASSERT_THAT(fragbake(run + "blue -o one"), succeeds());
        EXPECT_EQ(read("all/a-blue.png"), read("one/a-blue.png"));
        EXPECT_THAT(image("all/a-red.png"), looks_like(image("in/a.png")));
    }
}

TEST_F(Recoloring, SidecarsMaskTheirOwnInputAndAreNotBakedThemselves) {
    save("in/a_mask.png", drawing("#kk"));
    save("in/sub/b.png", drawing("gg"));
    save("in/sub/b_mask.png", drawing("k#"));
    save("in/lonely.png", drawing("g"));
    EXPECT_THAT(fragbake("run in -o out -p mask 'from={path}_mask.png' -p tint color=blue"),
                exits_with(1, "in/lonely_mask.png"));
    ASSERT_THAT(files("out"), ElementsAre("a.png", "sub/b.png"));
    EXPECT_THAT(image("out/a.png"), looks_like(drawing("bg.")));
    EXPECT_THAT(image("out/sub/b.png"), looks_like(drawing("gb")));
}

TEST_F(Recoloring, AWrongPaletteIsAWarningOrWithRequireAFailure) {
    save("in/b.png", drawing("b"));
    EXPECT_THAT(fragbake("run in -o none -p swap from=#f00 to=#fff"), exits_with(0, "in/b.png"));
    EXPECT_THAT(fragbake("run in -o any -p swap from=#f00 to=#fff require=any"), exits_with(1, "in/b.png"));
    EXPECT_THAT(fragbake("run in -o all -p swap from=#f00,#00f to=#fff,#000 require=all"),
                exits_with(1, "#00ff00"));
    EXPECT_THAT(files("none"), ElementsAre("a.png", "b.png"));
    EXPECT_THAT(files("any"), ElementsAre("a.png"));
    EXPECT_THAT(files("all"), ElementsAre("b.png"));
}

TEST_F(Recoloring, UnusedPaletteEntriesAreNeitherMatchesNorStrays) {
    save("indexed.png", Picture{{grays("0 0"), drawing("rb")}});
    EXPECT_THAT(fragbake("run indexed.png -o out.png -p swap from=#f00 to=#fff require=all"), succeeds());
    EXPECT_THAT(fragbake("run indexed.png -o out.png -p swap from=#00f to=#fff require=any"), exits_with(1));
}

TEST_F(Recoloring, ThousandsOfKeysAllFindTheirTargets) {
    const Image keys = noise({3000, 1}, {3, Depth::u8}, 1);
    const Image targets = noise({3000, 1}, {3, Depth::u8}, 2);
    save("keys.png", keys);
    save("targets.png", targets);
    ASSERT_THAT(fragbake("run keys.png -o out.png -p swap from=keys.png to=targets.png"), succeeds());
    EXPECT_THAT(image("out.png"), looks_like(targets));
}

} // namespace
} // namespace fragbake::test
