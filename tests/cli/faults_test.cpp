#include "fixtures/folder.hpp"
#include "fixtures/png.hpp"

namespace fragbake::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Faults : public testing::Test, public Folder {
protected:
    Faults() { save("art/a.png", drawing("rg")); }
};

TEST_F(Faults, WithoutADriverItNamesTheRemedyAndWritesNothing) {
    const std::string no_driver = "mkdir -p none; __EGL_VENDOR_LIBRARY_FILENAMES=none/x.json fragbake ";
    EXPECT_THAT(shell(no_driver + "run art -o out -p tint color=red"), exits_with(3, "libegl-mesa0"));
    EXPECT_FALSE(has("out"));
    EXPECT_THAT(shell(no_driver + "doctor"), exits_with(3, "EGL"));
    EXPECT_THAT(shell(no_driver + "run art -o out"), succeeds());
    EXPECT_THAT(shell(no_driver + "run art -o out -p blur radius=1 -p resize scale=2 filter=cubic"),
                succeeds());
    EXPECT_THAT(fragbake("run art -o out -p tint color=red --device 99"), exits_with(3, "no EGL device 99"));
}

TEST_F(Faults, ItNeedsNoEnvironmentAndNoWritableHome) {
    const Exit bare = shell("env -i DISPLAY=junk HOME=/proc/none $(command -v fragbake) run art -o out "
                            "--device software -p tint color=blue");
    EXPECT_THAT(bare, succeeds());
    EXPECT_EQ(bare.err, "");
    EXPECT_THAT(image("out/a.png"), looks_like(drawing("bb")));
    EXPECT_THAT(fragbake("doctor").out, HasSubstr("test bake: right"));
}

TEST_F(Faults, ADamagedOrMixedUpProgramCacheChangesNothing) {
    const std::string run =
        "mkdir -p cache; env -u MESA_SHADER_CACHE_DISABLE XDG_CACHE_HOME=$PWD/cache fragbake run art -q "
        "--device software -o out ";
    ASSERT_THAT(shell(run + "-p tint color=red -p premultiply"), succeeds());
    const std::string other = read("cache/fragbake/" + files("cache/fragbake").at(0));
    ASSERT_THAT(shell("rm -r cache/fragbake; " + run + "-p tint color=blue"), succeeds());
    const std::string entry = "cache/fragbake/" + files("cache/fragbake").at(0);
    const std::string good = read(entry);
    for (const std::string& content : {good, other, good.substr(0, good.size() / 2), std::string("x")}) {
        write(entry, content);
        const Exit exit = shell("rm -r out; " + run + "-p tint color=blue");
        EXPECT_EQ(exit.err, "");
        EXPECT_THAT(image("out/a.png"), looks_like(drawing("bb")));
        EXPECT_GT(read(entry).size(), good.size() * 3 / 4);
    }
}

TEST_F(Faults, AWriteThatFailsLeavesTheEarlierOutput) {
    save("art/a.png", noise({256, 256}));
    save("out/a.png", drawing("b"));
    EXPECT_THAT(shell("ulimit -f 64; fragbake run art -o out"),
                exits_with(1, "out/a.png: cannot write it: File too large"));
    EXPECT_THAT(image("out/a.png"), looks_like(drawing("b")));
    EXPECT_THAT(files("out"), ElementsAre("a.png"));
    EXPECT_THAT(fragbake("run art -o - > /dev/full"), exits_with(1, "No space left"));
}

TEST_F(Faults, AFolderThatCannotBeMadeFailsOnlyItsOwnFiles) {
    save("art/sub/b.png", drawing("b"));
    write("out/sub", "a file in the way");
    EXPECT_THAT(fragbake("run art -o out"), exits_with(1, "out/sub/b.png"));
    EXPECT_THAT(image("out/a.png"), looks_like(drawing("rg")));
}

TEST_F(Faults, LinksThatLoopOrLeadNowhereAreNamedOrPassedOver) {
    ASSERT_THAT(shell("ln -s .. art/up && ln -s . art/again && ln -s self.png art/self.png && ln -s gone "
                      "art/gone.png && mkfifo art/pipe.png"),
                succeeds());
    const Exit run = fragbake("run art -o out");
    EXPECT_THAT(run, exits_with(1, "art/self.png"));
    EXPECT_THAT(run.err, HasSubstr("art/gone.png"));
    EXPECT_THAT(files("out"), ElementsAre("a.png"));
}

TEST_F(Faults, NoLinkLetsASourceBeOverwritten) {
    ASSERT_THAT(
        shell(
            "mkdir soft hard && ln -s art alias && ln -s ../art/a.png soft/a.png && ln art/a.png hard/a.png"),
        succeeds());
    EXPECT_THAT(fragbake("run art -o alias -p tint color=blue"), exits_with(2, "never overwrites"));
    EXPECT_THAT(fragbake("run soft -o art -p tint color=blue"), exits_with(2, "never overwrites"));
    for (const std::string folder : {"soft", "hard"}) {
        EXPECT_THAT(fragbake("run art -o " + folder + " -p tint color=blue"), succeeds());
        EXPECT_THAT(image(folder + "/a.png"), looks_like(drawing("bb")));
    }
    EXPECT_THAT(image("art/a.png"), looks_like(drawing("rg")));
}

TEST_F(Faults, RunsThatRaceOrAreKilledLeaveOnlyWholePictures) {
    const Image source = noise({300, 300});
    for (int i = 0; i < 12; ++i)
        save("many/" + std::to_string(i) + ".png", source);
    ASSERT_THAT(shell("fragbake run many -o out & first=$!; fragbake run many -o out && wait $first"),
                succeeds());
    EXPECT_EQ(files("out").size(), 12);
    static_cast<void>(
        shell("for t in 0.005 0.01 0.02 0.04; do timeout -s KILL $t fragbake run many -o out; done"));
    EXPECT_THAT(fragbake("diff many out"), succeeds());
}

TEST_F(Faults, SizesPastTheLimitsAreRefusedFromTheHeader) {
    const auto claim = [&](int side) {
        std::vector<Chunk> chunks = chunks_of(read("art/a.png"));
        chunks[0].data.replace(0, 8, numbers({side, side}, 4));
        write("big.png", file_of_chunks(chunks));
        return fragbake("run big.png -o out.png");
    };
    EXPECT_THAT(claim(900000), exits_with(1, "900000x900000 is past the limit"));
    EXPECT_THAT(claim(30000), exits_with(1, "cut short"));
    EXPECT_THAT(fragbake("run --size 99999x99999 -o out.png"), exits_with(2, "past the limit"));
    EXPECT_THAT(fragbake("run art -o out -p resize scale=60000"), exits_with(2, "past the limit"));
    EXPECT_THAT(shell("fragbake run art -o out $(seq 257 | sed 's/.*/-p premultiply/')"),
                exits_with(2, "limit of 256"));
    EXPECT_THAT(
        shell("fragbake run art -o out --vary a $(seq 300) --vary b $(seq 300) -p adjust hue={a} value={b}"),
        exits_with(2, "65536 variants"));
    EXPECT_THAT(shell("fragbake run art -o out -p polygon points=$(yes 1 | head -n 32770 | paste -sd,)"),
                exits_with(2, "16384"));
    write("deep.toml", "[[pass]]\nname = 'tint'\ncolor = " + std::string(100000, '['));
    EXPECT_THAT(fragbake("run art -o out --preset deep.toml"), exits_with(2, "deep.toml:3"));
}

TEST_F(Faults, LackOfMemoryIsAnErrorAndNotABlankPicture) {
    EXPECT_THAT(shell("ulimit -v 1500000; fragbake run --size 30000x30000 -o out.png"),
                exits_with(1, "not enough memory"));
    EXPECT_FALSE(has("out.png"));
}

TEST_F(Faults, AKernelThatDiscardsIsRefused) {
    write("a.glsl", "vec4 apply(vec4 pixel, Params p) {\n if (pixel.r > 0.5) discard;\n return pixel;\n}\n");
    const Exit run = fragbake("run art -o out -p shader file=a.glsl");
    EXPECT_THAT(run, exits_with(2, "a.glsl:2: "));
    EXPECT_THAT(run.err, HasSubstr("instead_of_discard"));
}

TEST_F(Faults, AShadowThatLeavesTheFrameIsReported) {
    save("dot.png", drawing("... .r. ..."));
    EXPECT_THAT(fragbake("run dot.png -o out.png -p shadow offset=2,0"),
                exits_with(0, "cuts off the shadow"));
    EXPECT_EQ(fragbake("run dot.png -o out.png -p shadow offset=1,1").err, "");
}

} // namespace
} // namespace fragbake::test
