#include "fixtures/folder.hpp"
#include "support/text.hpp"

namespace fragbake::test {
namespace {

using testing::ElementsAre;

struct PaletteCommand : testing::Test, Folder {
    PaletteCommand() {
        save("in/a.png", pixels("f00 0f0 / 0f0 1230"));
        save("in/b.png", pixels("0f0 00f / 00f 00f"));
    }
};

TEST_F(PaletteCommand, ListsVisibleColorsCommonestFirst) {
    save("in/c.png", pixels("00f f008"));
    EXPECT_THAT(words(fragbake("palette in ./in/a.png").out),
                ElementsAre("#0000ff", "4", "#00ff00", "3", "#ff0000", "1", "#ff000088", "1"));
    EXPECT_THAT(words(fragbake("palette in --exclude '[ab].png'").out),
                ElementsAre("#0000ff", "1", "#ff000088", "1"));
}

TEST_F(PaletteCommand, SavesThemInReadingOrderInEveryFormat) {
    for (const std::string extension : {"gpl", "pal", "hex", "txt", "act", "json", "png"}) {
        ASSERT_THAT(fragbake("palette in -o p." + extension), succeeds());
        ASSERT_THAT(fragbake("run in/b.png -o out.png -p swap to=#0ff,#f0f,#ff0 from=p." + extension),
                    succeeds());
        EXPECT_THAT(image("out.png"), looks_like(drawing("my yy"))) << extension;
    }
}

TEST_F(PaletteCommand, CheckListsStraysWithFileCountAndPosition) {
    save("in/c.png", animation_of({pixels("f008 f00"), pixels("f00 fff")}));
    const Exit exit = fragbake("palette in --check '#f00,#0f0'");
    EXPECT_THAT(exit, exits_with(1));
    EXPECT_EQ(exit.out, "in/b.png: #0000ff in 3 pixels, first at 1,0\n"
                        "in/c.png: #ffffff in 1 pixel, first at 1,0 of frame 2\n");
    EXPECT_THAT(fragbake("palette in --check '#f00,#0f0,#00f,#fff'"), succeeds());
}

TEST_F(PaletteCommand, RefusesWhatItCannotDoAndSavesNothingPartial) {
    EXPECT_THAT(fragbake("palette in --check gone.gpl"), exits_with(2, "gone.gpl"));
    EXPECT_THAT(fragbake("palette in -o p.xyz"), exits_with(2, "gpl"));
    EXPECT_THAT(fragbake("palette in -o in/a.png"), exits_with(2, "in/a.png"));
    write("in/broken.png", "nothing");
    EXPECT_THAT(fragbake("palette in -o p.gpl"), exits_with(1, "in/broken.png"));
    EXPECT_FALSE(has("p.gpl"));
}

} // namespace
} // namespace fragbake::test
