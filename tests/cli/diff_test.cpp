#include "fixtures/folder.hpp"

#include <cmath>

namespace fragbake::test {
namespace {

struct Diff : testing::Test, Folder {};

TEST_F(Diff, GoesByVisiblePixelsWithinATolerance) {
    save("a.png", pixels("f000 808080"));
    save("b.tga", pixels("00f0 808082"));
    EXPECT_THAT(fragbake("diff a.png b.tga --tolerance 2"), succeeds());
    const Exit exit = fragbake("diff a.png b.tga -o d.png");
    EXPECT_EQ(exit.code, 1);
    EXPECT_THAT(exit.out, testing::HasSubstr("1 pixel different, by up to 2 of 255, first at 1,0"));
    EXPECT_THAT(image("d.png"), looks_like(pixels("fff f00")));
    EXPECT_THAT(fragbake("diff a.png b.tga -o a.png"), exits_with(2, "never overwrites"));
}

TEST_F(Diff, PairsFoldersByName) {
    for (const char* name : {"a/same.png", "b/same.png", "a/only.png", "a/sub/other.png"})
        save(name, pixels("f00"));
    save("b/sub/other.png", pixels("00f"));
    EXPECT_THAT(fragbake("diff a b -o d").out, testing::HasSubstr("a/only.png: missing from b"));
    EXPECT_THAT(files("d"), testing::ElementsAre("sub/other.png"));
}

TEST_F(Diff, NotANumberEqualsOnlyItself) {
    save("a.tif", image_of(std::vector<float>{NAN}, gray_float));
    save("b.tif", image_of(std::vector<float>{0.5F}, gray_float));
    EXPECT_THAT(fragbake("diff a.tif a.tif"), succeeds());
    EXPECT_THAT(fragbake("diff a.tif b.tif"), exits_with(1));
}

} // namespace
} // namespace fragbake::test
