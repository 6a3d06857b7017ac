#include "fixtures/folder.hpp"

namespace fragbake::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Build : testing::Test, Folder {
    // The first job reads the results of both others, one as inputs and one as an asset.
    void write_project(const std::string& more = "") {
        save("game/art/a.png", pixels("f00"));
        save("game/art/b.png", pixels("0f0"));
        write("game/fragbake.toml", R"([[job]]
inputs = ["copies"]
output = "final"
vary = { ramp = ["made/blue.png"] }
pass = [{ name = "gradient-map", gradient = "{ramp}" )" +
                                        more + R"( }]
[[job]]
inputs = ["art"]
output = "copies"
[[job]]
size = [2, 1]
output = "made/blue.png"
pass = [{ name = "fill", color = "#00f" }]
)");
    }
};

TEST_F(Build, OrdersJobsByTheirFilesAndRedoesOnlyWhatIsStale) {
    write_project();
    ASSERT_THAT(fragbake("build game"), succeeds());
    EXPECT_THAT(image("game/final/a-blue.png"), looks_like(pixels("00f")));
    EXPECT_EQ(shell("cd game && fragbake build --dry-run && fragbake build --explain").out, "");
    save("game/art/a.png", pixels("fff"));
    EXPECT_EQ(fragbake("build game --dry-run").out, "game/copies/a.png\ngame/final/a-blue.png\n");
}

TEST_F(Build, CheckListsResultsWhoseAssetIsNotBakedYet) {
    write_project();
    const Exit check = fragbake("build game --check");
    EXPECT_EQ(check.code, 1);
    EXPECT_THAT(check.out, HasSubstr("game/final/b-blue.png"));
}

TEST_F(Build, ChecksLaterJobsBeforeWritingAnything) {
    write_project(", mixx = 1");
    EXPECT_THAT(fragbake("build game"), exits_with(2, "fragbake.toml:5"));
    EXPECT_FALSE(has("game/made"));
}

TEST_F(Build, EachShardWorksInACheckoutOfItsOwn) {
    write_project();
    EXPECT_THAT(shell("mkdir all; for k in 1 2 3 4; do cp -r game $k && fragbake build $k --shard $k/4 && cp "
                      "-r $k/* all || exit; done"),
                succeeds());
    EXPECT_THAT(files("all/final"), ElementsAre("a-blue.png", "b-blue.png"));
}

TEST_F(Build, SpreadsSmallJobsOverTheShards) {
    write("fragbake.toml", "job = [{ size = '1x1', output = 'a.png' }, { size = '1x1', output = 'b.png' }]");
    EXPECT_EQ(fragbake("build --dry-run --shard 2/2").out, "b.png\n");
}

TEST_F(Build, RefusesCyclesAndUnknownKeys) {
    write("fragbake.toml", "job = [{ inputs = 'a', output = 'b' }, { inputs = 'b', output = 'a' }]");
    EXPECT_THAT(fragbake("build"), exits_with(2, "cycle"));
    write("fragbake.toml", "[[job]]\nouput = 'b'");
    EXPECT_THAT(fragbake("build").err,
                testing::ContainsRegex("fragbake.toml:2: unknown key 'ouput'.*output"));
}

TEST_F(Build, BakesTheSample) {
    EXPECT_THAT(shell("cp -r '" + source_path("samples") +
                      "' . && fragbake build samples && fragbake build samples --check"),
                succeeds());
    EXPECT_TRUE(has("out/moon-gem.png"));
}

TEST_F(Build, MisplacedKeysAreToldWhereTheyGo) {
    const std::pair<const char*, const char*> cases[] = {
        {"[[pass]]\nname = 'outline'", "toml:4: a project's passes are [[job.pass]]"},
        {"[job.pass]\nname = 'outline'", "toml:4: write it as [[job.pass]]"},
        {"[job.vars]\nmix = 1", "set = {"},
        {"[[job.pass]]\nname = 'outline'\ngrid = '2x2'", "toml:6: 'grid' belongs to the job"},
        {"[[job.pass]]\nname = 'tint'\ncolor = 0xff0000", "toml:6: write a colour as \"#ff0000\""},
    };
    const std::string job = "[[job]]\nsize = '4x4'\noutput = 'canvas.png'\n";
    for (const auto& [rest, words] : cases) {
        write("slip.toml", job + rest);
        EXPECT_THAT(fragbake("build slip.toml"), exits_with(2, words));
    }
    write("fine.toml", job + "[[job.pass]]\nname = 'pad'\nsize = 1");
    EXPECT_THAT(fragbake("build fine.toml"), succeeds());
}

} // namespace
} // namespace fragbake::test
