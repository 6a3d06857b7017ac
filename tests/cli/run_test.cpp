#include "fixtures/folder.hpp"
#include "support/text.hpp"

namespace fragbake::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Running : testing::Test, Folder {
    Running() {
        save("in/a.png", drawing("r."));
        save("in/deep/b c.PNG", drawing("g."));
        save("in/.hidden.png", drawing("b."));
        write("in/notes.txt", "not an image");
    }
};

TEST_F(Running, MirrorsAFolderQuietlyAndLeavesOutItsOwnResults) {
    for (int round = 0; round < 2; ++round) {
        const Exit exit = fragbake("run in -o in/out -p adjust invert=true");
        EXPECT_THAT(exit, succeeds());
        EXPECT_EQ(exit.out + exit.err, "");
        EXPECT_THAT(fragbake("run in/deep -o 'in/deep/{stem}-copy.png'"), succeeds());
        EXPECT_THAT(files("in/deep"), ElementsAre("b c-copy.png", "b c.PNG"));
    }
    EXPECT_THAT(files("in/out"), ElementsAre("a.png", "deep/b c-copy.png", "deep/b c.PNG"));
    EXPECT_THAT(image("in/out/deep/b c.PNG"), looks_like(pixels("f0f fff0")));
}

TEST_F(Running, NamesResultsByFolderFileOrTemplate) {
    write("list.txt", "\xef\xbb\xbfin/deep/b c.PNG\r\n\r\nin/a.png\r\n");
    const std::string teams = " --vary team red blue -p tint 'color={team}'";
    const std::pair<std::string, const char*> cases[] = {
        {"in/ -o out/", "out/a.png|out/deep/b c.PNG"},
        {"in -o out --format webp", "out/a.webp|out/deep/b c.webp"},
        {"in --exclude deep -o one.gif", "one.gif"},
        {"in --exclude 'a.*' -o out", "out/deep/b c.PNG"},
        {"in/a.png in/a.png -o out", "out/a.png"},
        {"@list.txt -o out", "out/b c.PNG|out/a.png"},
        {"in -o '{dir}/{stem}_x.{ext}'", "a_x.png|deep/b c_x.PNG"},
        {"in -o 'out/{dir}/small/'", "out/small/a.png|out/deep/small/b c.PNG"},
        {"--size 4x4 -o out", "out/canvas.png"},
        {"in/a.png -o out" + teams, "out/a-red.png|out/a-blue.png"},
        {"in/a.png -o 'out/{team}/'" + teams, "out/red/a.png|out/blue/a.png"},
        {"in/a.png -o 'out/{stem}/'" + teams, "out/a/a-red.png|out/a/a-blue.png"},
        {"in/a.png -o 'out/{set}' --set set=v2" + teams, "out/v2/a-red.png|out/v2/a-blue.png"},
        {"in/a.png -o 'out/{mix}' --preset spooky", "out/1/a.png"},
        {"in/a.png -o out.dds/", "out.dds/a.png"},
        {"in/a.png -o out --sheet 2" + teams, "out/a.png"},
    };
    for (const auto& [arguments, expected] : cases) {
        const Exit exit = fragbake("run " + arguments + " --dry-run");
        EXPECT_THAT(exit, succeeds());
        EXPECT_EQ(replace_all(trim(exit.out), "\n", "|"), expected) << arguments;
    }
    EXPECT_FALSE(has("out"));
}

TEST_F(Running, AWrongCallIsExplainedAndWritesNothing) {
    ASSERT_THAT(shell("mkdir empty && ln -s in link && cp in/a.png in/deep/"), succeeds());
    const std::vector<std::string> before = files();
    const std::pair<std::string, const char*> cases[] = {
        {"rnu in -o out", "did you mean 'run'?"},
        {"run in -o out --gird 1x1", "did you mean '--grid'?"},
        {"run in -o out -p gradient-mpa", "did you mean 'gradient-map'?"},
        {"run in -o out -p gradient-map gradient=spoky", "spooky"},
        {"run in -o out -p gradient-map gradient=gone.tres", "gone.tres"},
        {"run in -o out --preset spoky", "did you mean 'spooky'?"},
        {"run in -o out --preset spooky --set mx=1", "did you mean 'mix'?"},
        {"run in -o 'out/{steam}.png'", "did you mean 'stem'?"},
        {"run -o out -p outline in/a.png", "put inputs before it"},
        {"run in -o out --vary m 0 1 2 -p tint color=red 'mix={m}'", "2 is outside"},
        {"run in -o out -p outline width 2", "without spaces"},
        {"run in -o out -p 'outline width=2'", "separate words"},
        {"run in -o out -p outline --width 2", "-p outline width=VALUE"},
        {"run in -o out --preset spooky --mix=1", "--set mix=VALUE"},
        {"run in -o out --preset spooky mix=1", "need --set"},
        {"run in -o out -p spooky", "--preset spooky"},
        {"run in -o out -p Flash.gdshader", "-p shader file=Flash.gdshader"},
        {"run in -o out --preset outline", "-p outline"},
        {"run in -o out --preset fire", "gradient=fire"},
        {"run in -o out --vary w=1,2 -p outline 'width={w}'", "separate words"},
        {"run -o out -p outline 'width={w}' --vary w 1 2 in", "put inputs before it"},
        {"run 'in/*.png' -o out", "only a shell expands"},
        {"run in -o out -p swap from=red to=blue --tolerance 3", "tolerance=N"},
        {"run in -o out --check --dry-run", "give one"},
        {"run in -o out --atlas gone.json", "gone.json: there is no such file"},
        {"run in -o out --atlas '{a}' --vary a x.json y.json", "one atlas for all"},
        {"run --size 4x4 -o out -p mask 'from={path}.png'", "--size has none"},
        {"run in/a.png -o out.avif", "does not write .avif"},
        {"run in", "needs an output"},
        {"run in --size 4x4 -o out", "either inputs"},
        {"run --size 0x4 -o out", "--size"},
        {"run in gone.png -o out", "gone.png"},
        {"run empty -o out", "no image"},
        {"run in -o out --color-type palette", "keep, rgba, indexed, smallest"},
        {"run in/a.png -o out.png --format gif", "disagree"},
        {"run in/a.png -o out.png --depth float", "cannot hold"},
        {"run in/a.png -o in/notes.txt", "is a file"},
        {"run in -o out.png", "would both be written to out.png"},
        {"run in -o 'out/{stem}.png'", "in/a.png and in/deep/a.png"},
        {"run in -o -", "standard output"},
        {"run in -o in", "never overwrites"},
        {"run in/a.png -o link/deep/../a.png", "never overwrites"},
        {"run in/a.png -o in/deep/a.png -p blend from=in/deep/a.png", "never overwrites"},
    };
    for (const auto& [arguments, words] : cases)
        EXPECT_THAT(fragbake(arguments), exits_with(2, words)) << arguments;
    EXPECT_EQ(files(), before);
}

TEST_F(Running, ABrokenImageIsNamedOnceAndTheRestAreWritten) {
    write("in/broken.png", read("in/a.png").substr(0, 45));
    const Exit exit = fragbake("run in -o out --vary c red blue -p tint 'color={c}'");
    EXPECT_THAT(exit, exits_with(1, "in/broken.png"));
    EXPECT_EQ(exit.err.find("broken"), exit.err.rfind("broken"));
    EXPECT_THAT(files("out"),
                ElementsAre("a-blue.png", "a-red.png", "deep/b c-blue.PNG", "deep/b c-red.PNG"));
}

TEST_F(Running, WorksInAPipe) {
    EXPECT_THAT(
        shell("cat in/a.png | fragbake run - -o - --format gif | fragbake run - -o - -p outline >out.png"),
        succeeds());
    EXPECT_THAT(image("out.png"), looks_like(drawing("rk")));
}

TEST_F(Running, WarnsOnceOfEffectsThatAreCutOff) {
    const Exit exit = fragbake("run in -o out -p outline -p glow");
    EXPECT_THAT(exit, exits_with(0, "pad"));
    EXPECT_EQ(lines(exit.err).size(), 1);
    EXPECT_EQ(fragbake("run in -o out -q -p outline").err, "");
}

TEST_F(Running, DepthSetsTheBitsOfTheResult) {
    ASSERT_THAT(fragbake("run --size 2x1 -o out.png --depth 16 -p linear"), succeeds());
    EXPECT_THAT(image("out.png"), looks_like(image_of<uint16_t>({16384, 49151}, {1, Depth::u16})));
    ASSERT_THAT(fragbake("run out.png -o low.png --depth 8"), succeeds());
    EXPECT_THAT(image("low.png"), looks_like(grays("64 191")));
}

TEST_F(Running, PresetsGoWhereTheyAreWrittenAndFindTheirOwnFiles) {
    write("looks/ramp.hex", "0000ff\n0000ff\n");
    write("ramp.hex", "00ff00\n00ff00\n");
    write("looks/look.toml", "\xef\xbb\xbf[VARS]\r\nramp = 'ramp.hex'\r\n\r\n[[Pass]]\r\n\tName = "
                             "'Gradient-Map'\r\nGRADIENT\t= '{ramp}'\r\n");
    const std::pair<std::string, const char*> cases[] = {
        {"-p adjust invert=true --preset looks/look.toml", "00f 00f0"},
        {"--preset looks/look.toml -p adjust invert=true", "ff0 ff00"},
        {"--set ramp=ramp.hex --preset looks/look.toml", "0f0 0f00"},
    };
    for (const auto& [arguments, expected] : cases) {
        EXPECT_THAT(fragbake("run in/a.png -o out.png " + arguments), succeeds());
        EXPECT_THAT(image("out.png"), looks_like(pixels(expected))) << arguments;
    }
}

TEST_F(Running, AVariableNamedMapDoesNotHideASwapMapsTargets) {
    write("teams.json", R"({"source": ["#f00"], "ice": ["#00f"], "moss": ["#0f0"]})");
    write("teams.toml", "[vars]\nmap = 'teams.json'\n[[pass]]\nname = 'swap'\nmap = '{map}'\n");
    for (const std::string chain : {"--preset teams.toml", "--set map=teams.json -p swap 'map={map}'"}) {
        ASSERT_THAT(shell("rm -rf out && fragbake run in/a.png -o 'out/{map}/' " + chain), succeeds());
        EXPECT_THAT(files("out"), ElementsAre("ice/a.png", "moss/a.png"));
    }
}

TEST_F(Running, TheBytesDoNotDependOnTheWorkers) {
    save("in/large.png", speckles({900, 700}, colors("0000 0000 f00 0f08")));
    for (const std::string workers : {"-j 1 -o out1", "-j 5 -o out5"})
        ASSERT_THAT(fragbake("run in --vary w 1 2 -p outline 'width={w}' " + workers), succeeds());
    EXPECT_THAT(shell("diff -r out1 out5"), succeeds());
}

TEST_F(Running, ListsPassesAndPresets) {
    EXPECT_THAT(fragbake("help run").out, HasSubstr("--vary"));
    EXPECT_THAT(fragbake("passes").out, HasSubstr("gradient-map"));
    EXPECT_THAT(fragbake("passes outline").out, HasSubstr("diamond"));
    EXPECT_THAT(fragbake("passes outlin"), exits_with(2, "did you mean 'outline'?"));
    ASSERT_THAT(shell("fragbake presets moon >m.toml && fragbake run --size 9x9 -o a.png --preset m.toml && "
                      "fragbake run --size 9x9 -o b.png --preset moon && cmp a.png b.png"),
                succeeds());
}

// The want-*.png files are what Godot 3.2.3 rendered from each effect's shader.
TEST(FiveEffects, MatchGodotsRenders) {
    const Folder folder;
    const std::tuple<std::string, std::string, int> cases[] = {
        {"gradient-map", "sprite.png -p gradient-map gradient=spooky.tres mix=0.8", 2},
        {"color-mask", "sprite.png -p color-mask from=scene.png color=#808080ff range=0.35 -p cut", 0},
        {"xray", "scene.png -p mask from=scope.png -p xray alternate=gears.png", 1},
        {"toon", "scene.png -p toon light=light.png ramp=ramp.tres key-color=#ffeecc shadow-color=#201840",
         2},
        {"moon",
         "--size 128x128 -p circle radius=10% -p circle center=50%,40% radius=10% op=subtract edge=hard", 0},
    };
    ASSERT_THAT(folder.shell("cp '" + source_path("tests/data/godot") + "'/* ."), succeeds());
    for (const auto& [effect, arguments, levels] : cases) {
        ASSERT_THAT(folder.fragbake("run -o out.png " + arguments), succeeds());
        EXPECT_THAT(
            folder.fragbake("diff out.png want-" + effect + ".png --tolerance " + std::to_string(levels)),
            succeeds());
    }
}

} // namespace
} // namespace fragbake::test
