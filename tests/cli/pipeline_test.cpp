#include "fixtures/folder.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace fragbake::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Pipeline : testing::Test, Folder {
    void SetUp() override {
        add_art(2);
        save("ramp.png", pixels("f00 00f"));
    }
    void add_art(unsigned count) {
        for (unsigned i = 0; i < count; ++i)
            save(fmt::format("art/{}.png", i), noise({8, 8}, rgba8, i + 1));
    }
    // Why an incremental run bakes each result.
    std::string redone(const std::string& more = "") {
        const Exit exit = shell(run + " --incremental --explain " + more);
        EXPECT_THAT(exit, succeeds());
        return exit.out;
    }
    std::string run = "fragbake run art -o out -p gradient-map gradient=ramp.png";
};

TEST_F(Pipeline, GoesByContentAndSaysWhy) {
    EXPECT_THAT(redone(), HasSubstr("out/1.png: the output is missing"));
    ASSERT_THAT(shell("touch art/* out/* ramp.png"), succeeds());
    EXPECT_EQ(redone(), "");
    save("art/1.png", pixels("fff"));
    EXPECT_EQ(redone(), "out/1.png: the input art/1.png changed\n");
    save("out/0.png", pixels("fff"));
    EXPECT_EQ(redone(), "out/0.png: the output was changed since it was written\n");
    save("ramp.png", pixels("00f f00"));
    EXPECT_THAT(redone(), HasSubstr("the asset ramp.png changed"));
    EXPECT_THAT(redone("--compression best"), HasSubstr("the options"));
}

TEST_F(Pipeline, FollowsAtlasesAndIncludedShaders) {
    write("k.gdshaderinc", "const float K = 0.5;\n");
    write("s.gdshader",
          "shader_type canvas_item;\n#include \"k.gdshaderinc\"\nvoid fragment() { COLOR.r = K; }\n");
    ASSERT_THAT(shell("cp -r '" + source_path("samples/atlas") + "' ."), succeeds());
    run = "fragbake run atlas -o out --atlas '{path}.json' -p shader file=s.gdshader --depfile d";
    redone();
    for (const std::string name : {"k.gdshaderinc", "atlas/items.json"}) {
        EXPECT_EQ(redone(), "");
        EXPECT_THAT(read("d"), HasSubstr(name));
        write(name, read(name).append("\n"));
        EXPECT_THAT(redone(), HasSubstr(name + " changed"));
    }
}

TEST_F(Pipeline, StartsNoRendererWhenNothingIsStale) {
    redone();
    EXPECT_EQ(redone("--report r.json"), "");
    const auto report = nlohmann::json::parse(read("r.json"));
    EXPECT_TRUE(report["renderer"].is_null());
    EXPECT_EQ(report["results"][1]["status"], "skipped");
}

TEST_F(Pipeline, SurvivesCorruptOrUnwritableState) {
    redone();
    write(".fragbake/journal", std::string(1000, 'x'));
    EXPECT_THAT(redone(), HasSubstr("no record"));
    EXPECT_EQ(redone(), "");
    EXPECT_THAT(shell(run + " --incremental --state ramp.png"), exits_with(0, "bake these results again"));
}

TEST_F(Pipeline, ConcurrentRunsKeepEachOthersRecords) {
    add_art(24);
    EXPECT_THAT(shell("echo 1/3 2/3 3/3 1/1 | xargs -n 1 -P 4 " + run + " --incremental --shard"),
                succeeds());
    EXPECT_EQ(redone(), "");
}

TEST_F(Pipeline, ASignalLeavesOnlyWholeFilesAndTheNextRunGoesOn) {
    add_art(40);
    // Having no size, the pipe is read last; opening its other end shows that the run has got that far.
    for (const auto& [signal, code] : {std::pair("TERM", 143), {"INT", 130}}) {
        const std::string start =
            "rm -rf out p.png; mkfifo p.png; fragbake run art p.png -o out --incremental";
        EXPECT_EQ(shell(start + " -j 4 & exec 3>p.png; kill -" + signal + " $!; wait $!").code, code);
        for (const std::string& name : files("out"))
            EXPECT_THAT(image("out/" + name), looks_like(image("art/" + name)));
    }
    EXPECT_THAT(shell("fragbake run art -o out --incremental && fragbake diff art out"), succeeds());
}

TEST_F(Pipeline, WorkersAndShardsGiveTheSameBytes) {
    add_art(13);
    const std::string call = "fragbake run art --vary w 1 2 -p blur 'radius={w}' -p dissolve amount=0.3 ";
    ASSERT_THAT(shell(call + "-j 1 -o one && " + call + "-j 8 -o eight && diff -r one eight"), succeeds());
    for (const int count : {2, 5}) {
        size_t total = 0;
        for (int k = 1; k <= count; ++k) {
            ASSERT_THAT(shell(fmt::format("rm -rf part; {} --shard {}/{} -o part && cp -r part/. all{}", call,
                                          k, count, count)),
                        succeeds());
            EXPECT_NEAR(files("part").size(), 26.0 / count, 2);
            total += files("part").size();
        }
        EXPECT_EQ(total, 26);
        EXPECT_THAT(shell(fmt::format("diff -r one all{}", count)), succeeds());
    }
}

TEST_F(Pipeline, CheckAndDryRunWriteNothing) {
    EXPECT_EQ(shell(run + " --dry-run --incremental").out, "out/0.png\nout/1.png\n");
    EXPECT_THAT(shell(run + " --check").out, HasSubstr("out/0.png: missing"));
    EXPECT_FALSE(has("out") || has(".fragbake"));
    EXPECT_THAT(shell(run + " && " + run + " --check"), succeeds());
    save("out/1.png", noise({8, 8}));
    const Exit check = shell(run + " --check");
    EXPECT_EQ(check.code, 1);
    EXPECT_THAT(check.out, testing::StartsWith("out/1.png: "));
}

TEST_F(Pipeline, TakesListsAndStreams) {
    write("list.txt", "art/1.png\r\n\n");
    save("[old]/2.png", pixels("f00"));
    EXPECT_THAT(fragbake("run @list.txt '[old]' -o out"), succeeds());
    EXPECT_THAT(files("out"), ElementsAre("1.png", "2.png"));
    EXPECT_THAT(shell("cat art/0.png | fragbake run - -o - --format tga | fragbake diff - art/0.png"),
                succeeds());
    EXPECT_THAT(fragbake("run art -o -"), exits_with(2, "standard output"));
    EXPECT_THAT(fragbake("run art/0.png -o - --check"), exits_with(2, "--check"));
    EXPECT_THAT(fragbake("run art/0.png -o - -q --report -").out, IsEmpty());
}

} // namespace
} // namespace fragbake::test
