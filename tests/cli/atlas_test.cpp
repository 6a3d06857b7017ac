#include "assets/atlas.hpp"
#include "fixtures/baking.hpp"
#include "fixtures/folder.hpp"
#include "support/text.hpp"

#include <nlohmann/json.hpp>

namespace fragbake::test {
namespace {

using nlohmann::ordered_json;
using testing::ElementsAre;
using testing::HasSubstr;

// Two names for one trimmed 2x1 sprite, and a 1x2 sprite that lies on its side.
const std::string sheet = "rg.. ..by";
const std::string hash = R"({"frames": {
 "z": {"frame": {"x":0,"y":0,"w":2,"h":1}, "trimmed": true, "spriteSourceSize": {"x":1,"y":1,"w":2,"h":1},
       "sourceSize": {"w":4,"h":3}, "duration": 70, "pivot": {"x":0.5,"y":1}},
 "a": {"frame": {"x":0,"y":0,"w":2,"h":1}, "trimmed": true, "spriteSourceSize": {"x":1,"y":1,"w":2,"h":1},
       "sourceSize": {"w":4,"h":3}},
 "m": {"frame": {"x":2,"y":1,"w":1,"h":2}, "rotated": true, "ours": [1, 2]}},
 "meta": {"image": "in.png", "size": {"w":4,"h":2}, "frameTags": [{"name": "walk"}]}})";
const std::string sparrow = R"(<?xml version="1.0"?><!-- kept -->
<TextureAtlas imagePath="in.png">
 <SubTexture name="z" x="0" y="0" width="2" height="1" frameX="-1" frameY="-1" frameWidth="4" frameHeight="3"/>
 <SubTexture name="a" x="0" y="0" width="2" height="1" frameX="-1" frameY="-1" frameWidth="4" frameHeight="3"/>
 <SubTexture name="m" x="2" y="1" width="2" height="1" rotated="true" ours="&lt;1"/>
</TextureAtlas>)";

class Atlases : public testing::Test, public Folder {
protected:
    Exit bake(const std::string& name, const std::string& metadata, const std::string& passes) {
        save("in.png", drawing(sheet));
        write(name, metadata);
        return fragbake("run in.png -o out/new.png --atlas " + name + " " + passes);
    }

    std::vector<Image> frames_in(const std::string& name) {
        const Image picture = image("out/new.png");
        std::vector<Image> frames;
        for (const Frame& frame : parse_atlas(read(name), name, picture.size).frames)
            frames.push_back(extract(picture, frame));
        return frames;
    }
};

TEST_F(Atlases, FramesAreBakedUprightAndUntrimmedAndNothingIsClipped) {
    for (const auto& [kind, metadata] : {std::pair("json", hash), {"xml", sparrow}}) {
        ASSERT_THAT(bake(std::string("in.") + kind, metadata, "-p pad size=1 -p outline"), succeeds());
        const Image lying = drawing("...... ..kk.. .krgk. ..kk.. ......");
        // A clockwise turn puts the top at the right.
        EXPECT_THAT(
            frames_in(std::string("out/new.") + kind),
            ElementsAre(looks_like(lying), looks_like(lying), looks_like(drawing(".k. kyk kbk .k."))));
    }
}

TEST_F(Atlases, EverythingButTheRectanglesIsKept) {
    ASSERT_THAT(bake("in.json", hash, "-p pad size=1 -p outline"), succeeds());
    const ordered_json written = ordered_json::parse(read("out/new.json"));
    EXPECT_EQ(written["frames"].begin().key(), "z");
    EXPECT_EQ(written["frames"]["z"]["duration"], 70);
    EXPECT_EQ(written["frames"]["z"]["pivot"]["y"], 1);
    EXPECT_EQ(written["frames"]["z"]["frame"], written["frames"]["a"]["frame"]);
    EXPECT_EQ(written["frames"]["m"]["ours"][1], 2);
    EXPECT_EQ(written["meta"]["frameTags"][0]["name"], "walk");
    EXPECT_EQ(written["meta"]["image"], "new.png");
    EXPECT_EQ(written["meta"]["size"]["w"], image("out/new.png").size.width);

    ASSERT_THAT(bake("in.xml", sparrow, "-p pad size=1"), succeeds());
    EXPECT_THAT(read("out/new.xml"), testing::AllOf(HasSubstr("<!-- kept -->"), HasSubstr("ours=\"&lt;1\""),
                                                    HasSubstr("imagePath=\"new.png\"")));
}

TEST_F(Atlases, TheLayoutStaysWhileTheResultsFit) {
    ASSERT_THAT(bake("in.json", "\xef\xbb\xbf" + replace_all(hash, "\n", "\r\n"), "-p outline side=inside"),
                succeeds());
    EXPECT_THAT(image("out/new.png"), looks_like(drawing("kk.. ..kk")));
    EXPECT_EQ(ordered_json::parse(read("out/new.json"))["frames"], ordered_json::parse(hash)["frames"]);
}

TEST_F(Atlases, FramesThatShareARectanglePartIfTheirResultsDiffer) {
    const std::string shifted =
        replace_all(sparrow, R"(name="a" x="0" y="0" width="2" height="1" frameX="-1")",
                    R"(name="a" x="0" y="0" width="2" height="1" frameX="-2")");
    ASSERT_THAT(
        bake("in.xml", shifted, "-p box center=1,50% size=2,100% -p tint color=white -p bleed radius=0"),
        succeeds());
    const std::vector<Image> frames = frames_in("out/new.xml");
    EXPECT_THAT(frames[0], looks_like(drawing(".... .#g. ....")));
    EXPECT_THAT(frames[1], looks_like(drawing(".... ..rg ....")));
}

TEST_F(Atlases, BadMetadataFailsTheFileWithItsNumbersAndWritesNothing) {
    const std::pair<std::string, std::string> cases[] = {
        {replace_all(hash, R"("x":2,"y":1)", R"("x":3,"y":1)"),
         "in.json:6: frame 'm': 2x1 at 3,1 lies outside the 4x2 image"},
        {replace_all(hash, R"("w":4,"h":2)", R"("w":8,"h":4)"), "describes a 8x4 image, and this one is 4x2"},
        {replace_all(hash, R"("w":4,"h":2)", R"("w":2,"h":2)"), "describes a 2x2 image"},
        {replace_all(hash, R"("w":4,"h":3)", R"("w":2,"h":3)"), "untrimmed size of 2x3"},
        {replace_all(hash, R"("a":)", R"("z":)"), "two frames are named 'z'"},
        {hash.substr(0, 90), "in.json:2"},
        {R"({"frames": []})", "no frames"},
        {replace_all(sparrow, R"(x="2")", R"(x="two")"), "in.json:5: frame 'm': 'two' is not a number"},
        {"page.png\nsize: 4,2", "not Aseprite"},
    };
    for (const auto& [metadata, words] : cases)
        EXPECT_THAT(bake("in.json", metadata, "-p outline"), exits_with(1, words));
    EXPECT_THAT(files("out"), testing::IsEmpty());
}

TEST_F(Atlases, APictureIsNotWrittenWithoutItsMetadata) {
    write("out/new.json/in-the-way", "");
    EXPECT_THAT(bake("in.json", hash, "-p outline"), exits_with(1, "new.json"));
    EXPECT_FALSE(has("out/new.png"));
    EXPECT_THAT(fragbake("run in.png -o in.tga --atlas in.json"), exits_with(2, "never overwrites"));
}

} // namespace
} // namespace fragbake::test
